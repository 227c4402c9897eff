"""The results of `pca`: the arrays of `maths.py`, under the labels of the table."""

from functools import cached_property, partial
from typing import Never

import numpy as np
import pandas as pd

from ...core.axes import PrincipalAxes
from ...core.categories import Scores
from ...core.errors import NotInResult
from ...core.linear_algebra import EPSILON, cholesky, squared_lengths, times, variances
from ...core.maps import Rows, Variables, distances_from
from ...core.pairing import as_new_rows
from ...core.result import Summary, inertia_table, output, weights_in_words
from ...core.scored_rows import ScoredRows
from ...core.table import Array, Table, TableLike, as_count
from . import maths


class AxesOfVariables(PrincipalAxes):
    """Axes that combine numeric variables, under the metric `_M`. A subclass gives their `_deviations`."""

    _M: Array
    _deviations: Array

    @output
    def variables(self) -> Variables:
        """The variables: their ``coordinates``, ``correlations``, ``cos2`` and ``contributions``."""
        coordinates = maths.variable_coordinates(self._U, self._eigenvalues)
        contributions = maths.variable_contributions(self._U, self._M)
        return Variables(self._variables, self._names, coordinates, self._deviations, contributions)


class AxesOfCloud(AxesOfVariables, ScoredRows):
    """The axes of a standardised table whose rows weigh w. Interval PCA builds on it too."""

    def __init__(self, table: Table, w: Array, M: Array, scaled: bool, eigenvalues: Array, U: Array) -> None:
        super().__init__(table.columns, eigenvalues, U)
        self._table, self._Z, self._w, self._M, self._scaled = table, table.values, w, M, scaled

    @cached_property
    def _C(self) -> Array:
        return maths.components(self._Z, self._M, self._U)

    @output
    def centroid(self) -> pd.Series:
        """The weighted mean of each variable."""
        return pd.Series(self._table.g, self._variables, name="centroid")

    @output
    def scales(self) -> pd.Series:
        """What each variable was divided by."""
        return pd.Series(self._table.s, self._variables, name="scale")

    @output
    def weights(self) -> pd.Series:
        """The weight of each row of the table. They add up to 1."""
        return pd.Series(self._w, self._table.rows, name="weight")

    def supplementary_rows(self, T: TableLike) -> Rows:
        """Place other individuals, measured on the same variables, without moving the axes."""
        return self._points(as_new_rows(T, "T", self._table))

    def _points(self, table: Table) -> Rows:
        C = maths.components(table.values, self._M, self._U)
        return Rows(table.rows, self._names, C, _distances(table.values, self._M, self._eigenvalues))

    def _scores(self) -> Scores:
        return Scores(self._C, self._names, self._w, times(self._Z, cholesky(self._M)))


class PCA(AxesOfCloud):
    """The result of `pca`. Every table has one column per kept axis: PC1, PC2, …"""

    @output
    def table(self) -> pd.DataFrame:
        """The rows that were analysed, in their own units, with any supplementary columns."""
        return pd.concat([self._table.uncentred(), self._table.supplementary, self._table.categories], axis=1)

    @output
    def rows(self) -> Rows:
        """The individuals: their ``coordinates``, ``cos2`` and ``contributions``."""
        distances = partial(_distances, self._Z, self._M, self._eigenvalues)
        contributions = partial(maths.row_contributions, self._C, self._w, self._eigenvalues)
        return Rows(self._table.rows, self._names, self._C, distances, contributions)

    def supplementary_variables(self, T: TableLike | None = None) -> Variables:
        """Place other variables without moving the axes: by default, those named in ``supplementary=``."""
        names, r, deviations = self._correlations(T)
        lengths = np.sign(deviations) if self._scaled else deviations
        return Variables(names, self._names, r * lengths[:, None], lengths)

    def reconstruct(self, q: int | None = None) -> pd.DataFrame:
        """The table rebuilt in its own units from the first q axes (by default, all that were kept)."""
        if q not in (None, 0):
            as_count(q, "q", len(self._names), "the number of axes kept is")
        X = maths.reconstruction(self._C[:, :q], self._U[:, :q], self._table.g, self._table.s)
        return pd.DataFrame(X, self._table.rows, self._variables)

    @cached_property
    def _total(self) -> float:  # type: ignore[override]
        return maths.total_inertia(self._Z, self._w, self._M)

    @property
    def _deviations(self) -> Array:  # type: ignore[override]
        deviations = np.sqrt(variances(self._Z, self._w))
        only_rounding = deviations * self._table.s <= 2 * EPSILON * np.abs(self._table.g)
        return np.where(only_rounding, 0, deviations)

    def _summary(self) -> Summary:
        conventions = (
            f"Variables centred{' and scaled' if self._scaled else ', in their own units'}; "
            f"{weights_in_words(self.weights)}; "
            f"{'identity' if np.all(self._M == 1) else 'given'} metric; shares are fractions of "
            f"the total inertia, {self.total_inertia:.4g}; each axis has its largest coefficient positive."
        )
        return Summary(
            f"PCA of {len(self._w)} individuals and {len(self._U)} variables",
            inertia_table(self.eigenvalues, self.explained),
            conventions,
            notes=self._table.notes,
        )


class CorrelationPCA(AxesOfVariables):
    """The result of ``pca(correlation=R)``: the eigenvalues, axes and variables of a normed PCA."""

    def __init__(self, variables: pd.Index, eigenvalues: Array, U: Array) -> None:
        super().__init__(variables, eigenvalues, U)
        self._total, self._M, self._deviations = len(U), np.ones(len(U)), np.ones(len(U))

    @property
    def rows(self) -> Never:
        """A correlation matrix has no individuals, so reading this is an error."""
        raise NotInResult(
            "A correlation matrix says nothing of the individuals. To map them, pass the table."
        )

    def _summary(self) -> Summary:
        return Summary(
            f"PCA of the correlation matrix of {len(self._variables)} variables",
            inertia_table(self.eigenvalues, self.explained),
            "Shares are fractions of that number; each axis has its largest coefficient positive.",
        )


def _distances(Z: Array, M: Array, eigenvalues: Array) -> Array:
    return distances_from(squared_lengths(times(Z, cholesky(M))), eigenvalues.sum())
