"""The correlation matrix that every function of this chapter starts from, computed or given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ...core.correlations import ROUNDING, as_correlation_matrix
from ...core.errors import DataError, quoted
from ...core.gaps import treat_gaps
from ...core.individuals import Names, sort_columns
from ...core.linear_algebra import covariance
from ...core.shares import exact_shares
from ...core.table import Array, Table, TableLike, as_count, has_gaps, refuse_constant
from ..pca.maths import standardise
from . import maths

MOST_VARIABLES = 1000
SINGULAR = 1e-12


@dataclass(frozen=True, eq=False)
class Correlations:
    """R and its labels; the number of individuals, if known; and what a table adds, if one was given."""

    matrix: Array
    names: pd.Index
    n_obs: int | None
    table: Table | None = None  # standardised
    pair_counts: Array | None = None  # the rows behind each correlation, if they differ

    @property
    def notes(self) -> tuple[str, ...]:
        return () if self.table is None else self.table.notes

    @cached_property
    def eigenvalues(self) -> Array:
        return np.linalg.eigvalsh(self.matrix)[::-1]

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.eigenvalues >= SINGULAR * self.eigenvalues[0]))

    @property
    def is_singular(self) -> bool:
        return self.rank < len(self.names)

    def why_singular(self) -> str:
        p = len(self.names)
        if self.n_obs is not None and self.n_obs <= p:
            return f"{self.n_obs} rows are too few for {p} variables. Use more rows than variables."
        relation = np.abs(np.linalg.eigh(self.matrix)[1][:, 0])
        involved = self.names[relation > 1e-4 * relation.max()]
        return f"one of {quoted(involved)} is a linear combination of the others. Leave it out."

    def require_invertible(self, purpose: str) -> None:
        if self.is_singular:
            raise DataError(f"{purpose} needs an invertible correlation matrix, but {self.why_singular()}")

    def unexplained(self) -> Array:
        """1 − R² for each variable regressed on the others; on the closest one alone if R is singular."""
        if self.is_singular:
            return 1 - np.abs(self.matrix - np.eye(len(self.matrix))).max(axis=1) ** 2
        return 1 / np.linalg.inv(self.matrix).diagonal()

    def test(self, Sigma: Array, q: int) -> pd.Series:
        """The likelihood-ratio test of the model Σ, which has q factors. With q = 0 it tests sphericity."""
        from scipy.special import chdtrc

        n, p = self.require_n_obs("The test"), len(self.names)
        if n <= p:
            raise DataError(f"The test needs more individuals than the {p} variables, but n_obs={n}.")
        chi2, df = maths.chi_square(Sigma, self.matrix, n, q), maths.degrees_of_freedom(p, q)
        return pd.Series({"chi2": chi2, "df": df, "p_value": chdtrc(df, chi2) if df else np.nan}, name="test")

    def require_n_obs(self, purpose: str) -> int:
        if self.n_obs is None:
            raise DataError(f"{purpose} needs the number of individuals. Pass n_obs= with correlation=.")
        return self.n_obs

    def labelled(self, square: Array) -> pd.DataFrame:
        return pd.DataFrame(square, self.names, self.names)


def as_correlations(
    X: TableLike | None,
    correlation: TableLike | None,
    n_obs: int | None,
    missing: str | None,
    categories: Names,
    supplementary: Names,
    n_axes: int | None = None,
) -> Correlations:
    """Check the arguments through which users give their data. Gaps are imputed on `n_axes` axes."""
    if n_obs is not None and as_count(n_obs, "n_obs") < 3:
        raise DataError(f"n_obs={n_obs} is too few: correlations need at least 3 individuals.")
    if correlation is not None and X is None:
        if any(option is not None for option in (missing, categories, supplementary)):
            raise DataError("missing=, categories= and supplementary= need a table X, not correlation=.")
        R, names = as_correlation_matrix(correlation)
        _check_size(len(names), "correlation")
        return Correlations(R, names, n_obs)
    if X is None or correlation is not None:
        raise DataError("Pass either a table X or a matrix correlation=, and only one of them.")

    table = sort_columns(X, "X", categories, supplementary, min_rows=3)
    _check_size(len(table.columns), "X")
    table = treat_gaps(table, missing, n_axes=n_axes, treatments=("drop", "impute", "pairwise"))
    n = len(table.rows)
    if n_obs not in (None, n):
        raise DataError(f"X has {n} rows, but n_obs={n_obs}. Give n_obs only with correlation=.")
    if missing == "pairwise" and has_gaps(table):
        return _pairwise(table)
    refuse_constant(table)
    w = np.full(n, 1 / n)
    g, s, Z = standardise(exact_shares(table.values), w, scale=True)
    R = covariance(Z, w)
    np.fill_diagonal(R, 1)
    return Correlations(R, table.columns, n, table.standardised(g, s, Z))


def _check_size(p: int, name: str) -> None:
    if not 2 <= p <= MOST_VARIABLES:
        raise DataError(
            f"{name} has {p} column{'s' * (p > 1)}, but must have from 2 to {MOST_VARIABLES}. "
            "Variables go in columns; for more of them than that, use ch.pca."
        )


def _pairwise(table: Table) -> Correlations:
    """Each correlation on the rows that have both of its variables."""
    X, R = table.values, table.frame().corr(min_periods=3).to_numpy()
    if np.isnan(R).any():
        pair = table.columns[np.argwhere(np.isnan(R) & ~np.eye(len(R), dtype=bool))[0]]
        raise DataError(
            f"{quoted(pair)} have no correlation: they share fewer than 3 rows, or one is constant on those. "
            "Leave one of them out."
        )
    if (smallest := np.linalg.eigvalsh(R)[0]) < -ROUNDING:
        raise DataError(
            f"Computed on different rows, these correlations contradict each other: their matrix has the "
            f"eigenvalue {smallest:.3g}. Use missing='impute' or missing='drop'."
        )
    g, s, seen = np.nanmean(X, axis=0), np.nanstd(X, axis=0), 1.0 - np.isnan(X)
    return Correlations(R, table.columns, len(X), table.standardised(g, s, (X - g) / s), seen.T @ seen)
