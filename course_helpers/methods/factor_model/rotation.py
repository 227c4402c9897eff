"""Other axes for the same space of factors, chosen to be easy to read."""

import numpy as np
import pandas as pd

from ...core.errors import DataError, check_choice
from ...core.linear_algebra import axis_signs
from ...core.result import Result, Summary, axis_names, output
from ...core.table import Array, TableLike, as_table, column_names
from .simple_structure import oblimin, orthomax, promax

ROTATIONS = ("varimax", "quartimax", "oblimin", "promax")
OBLIQUE = ("oblimin", "promax")
NEGLIGIBLE = 1e-7


def rotate(loadings: TableLike, method: str, *, kaiser: bool = True) -> "Rotation":
    """Turn the factors until each variable loads on as few of them as possible.

    Parameters
    ----------
    loadings : DataFrame, array or list of rows
        p variables by q uncorrelated factors.
    method : {"varimax", "quartimax", "oblimin", "promax"}
        The first two keep the factors uncorrelated. Oblimin is direct quartimin. Promax has power 4 and
        builds its target as R's ``stats::promax`` does.
    kaiser : bool
        Give every row length 1 during the search, so that all variables have the same say.

    Examples
    --------
    >>> import course_helpers as ch
    >>> ch.rotate([[0.6, 0.5], [0.6, -0.5]], "varimax").loadings.round(3).to_numpy().tolist()
    [[0.778, 0.071], [0.071, 0.778]]
    """
    check_choice("method", method, ROTATIONS)
    check_choice("kaiser", kaiser, (True, False))
    if isinstance(loadings, Result):
        raise DataError(
            "rotate needs a table of loadings, not a whole result. Pass the .loadings of an unrotated factor "
            "analysis, or the .variables.correlations of a PCA."
        )
    table = as_table(loadings, "loadings")
    strengths = np.linalg.svd(table.values, compute_uv=False)
    rank = np.count_nonzero(strengths > NEGLIGIBLE * strengths[0])
    if rank < len(table.columns):
        raise DataError(
            f"loadings has {len(table.columns)} columns but rank {rank}, so there are not that many factors "
            "to rotate. Variables go in rows; leave out any factor that is empty or repeats others."
        )
    names = table.rows if table.labelled else column_names(len(table.rows))
    return Rotation(table.values, names, method, kaiser)


class Rotation(Result):
    """The result of `rotate`. Factors F1, F2, … come in decreasing order of their squared loadings."""

    def __init__(self, unrotated: Array, names: pd.Index, method: str | None, kaiser: bool) -> None:
        change = _change_of_factors(unrotated, method, kaiser)
        change = change[:, _order(unrotated @ change)]
        change = change * axis_signs(unrotated @ change)
        # The loadings and Φ both come from this one matrix, so they cannot disagree on order or sign.
        self._pattern = unrotated @ change
        self._phi = np.linalg.inv(change.T @ change) if method in OBLIQUE else np.eye(len(change))
        np.fill_diagonal(self._phi, 1)
        self._names, self._factors = names, axis_names(len(change), "F")
        self._rotation, self._kaiser = method, kaiser

    @output
    def loadings(self) -> pd.DataFrame:
        """The pattern L: the coefficient of each factor in each variable."""
        return pd.DataFrame(self._pattern, self._names, self._factors)

    @output
    def factor_correlations(self) -> pd.DataFrame:
        """Φ, which is the identity unless the rotation is oblique."""
        return pd.DataFrame(self._phi, self._factors, self._factors)

    @output
    def structure(self) -> pd.DataFrame:
        """LΦ: the correlation of each standardised variable with each factor."""
        return pd.DataFrame(self._pattern @ self._phi, self._names, self._factors)

    @output
    def communalities(self) -> pd.Series:
        """The diagonal of LΦLᵀ: the variance that each variable owes to the factors."""
        squares = self._pattern * (self._pattern @ self._phi)
        return pd.Series(squares.sum(axis=1), self._names, name="communality")

    def _summary(self) -> Summary:
        return Summary(
            f"Loadings of {len(self._names)} variables on {len(self._factors)} rotated factors",
            pd.concat([self.loadings, self.communalities], axis=1).iloc[by_factor(self.loadings)],
            self._axes_convention(),
            self._oblique_tables(),
            max_rows=None,
        )

    def _oblique_tables(self) -> dict[str, pd.DataFrame]:
        return {"Correlations of the factors": self.factor_correlations} if self._rotation in OBLIQUE else {}

    def _axes_convention(self) -> str:
        turned = "No rotation"
        if self._rotation:
            turned = f"{self._rotation.title()} {'with' if self._kaiser else 'without'} Kaiser normalisation"
        kind = "correlated factors (pattern shown)" if self._rotation in OBLIQUE else "uncorrelated factors"
        return f"{turned}; {kind}, sorted by size, each with its largest loading positive."


def by_factor(loadings: pd.DataFrame) -> Array:
    """The order that groups variables by their main factor, strongest first."""
    sizes = loadings.abs().to_numpy()
    return np.lexsort((-sizes.max(axis=1), sizes.argmax(axis=1)))


def _change_of_factors(loadings: Array, method: str | None, kaiser: bool) -> Array:
    if method is None or loadings.shape[1] == 1:
        return np.eye(loadings.shape[1])
    rows = loadings / np.abs(loadings).max()
    if kaiser:
        lengths = np.linalg.norm(rows, axis=1)
        rows = (rows / np.maximum(lengths, NEGLIGIBLE)[:, None])[lengths > NEGLIGIBLE]
    if method == "oblimin":
        return oblimin(rows)
    turn = orthomax(rows, gamma=float(method != "quartimax"))
    return turn @ promax(loadings @ turn) if method == "promax" else turn


def _order(pattern: Array) -> Array:
    """Largest factor first. Of two equal ones, the first is that whose variables come first."""
    squares = (pattern / np.abs(pattern).max()) ** 2
    sizes = squares.sum(axis=0)
    return np.lexsort((np.arange(len(pattern)) @ squares / sizes, -(sizes / sizes.max()).round(7)))
