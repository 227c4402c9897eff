"""`mca`: check a table of answers, run the mathematics of `maths.py`, and label what it finds."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ...core.axes import PrincipalAxes, axes_to_keep, warn_of_ties
from ...core.categories import Categories, Scores
from ...core.errors import DataError
from ...core.individuals import Names, as_categories
from ...core.linear_algebra import co_occurrences
from ...core.maps import Rows, Variables
from ...core.pairing import pair_frame
from ...core.progress import waiting
from ...core.result import Summary, axis_names, inertia_table, output
from ...core.scored_rows import ScoredRows
from ...core.table import Array, Table, TableLike
from ..pca.maths import row_contributions
from . import maths
from .answers import as_answers, as_new_answers, indicator_table

ROUNDING = 1e-12  # eigenvalues lie between 0 and 1, and are known to about 1e-15


def mca(
    table: Any,
    n_components: int | None = None,
    *,
    missing: str | None = None,
    categories: Names = None,
    supplementary: Names = None,
) -> "MCA":
    """Map the individuals and the categories of a table of answers.

    This is the correspondence analysis of the indicator table Y. Its axes are found from the Burt table YᵀY.

    Parameters
    ----------
    table : DataFrame, array or list of rows
        n individuals by Q questions, as text, booleans or categorical columns. A column of measurements
        becomes a supplementary variable, and names or identifiers label the rows.
    n_components : int, optional
        How many axes to keep. By default, every axis that carries inertia.
    missing : {"drop", "category"}, optional
        Leave out the rows that lack an answer to an active question, or make "(missing)" a category.
        Without it, a missing answer is an error.
    categories : column names, optional
        Columns whose numbers are codes for answers, such as a scale from 1 to 5.
    supplementary : column names, optional
        Columns, of categories or of numbers, that are to shape no axis.

    Examples
    --------
    >>> import course_helpers as ch
    >>> drink, milk = ["tea"] * 3 + ["coffee"] * 3, ["yes", "yes", "no", "yes", "no", "no"]
    >>> ch.mca({"drink": drink, "milk": milk}).eigenvalues.round(2).tolist()
    [0.67, 0.33]
    """
    answers, others = as_answers(table, missing, categories, supplementary)
    Y = indicator_table(answers)
    (n, K), Q = Y.shape, answers.shape[1]
    possible = min(K - Q, n - 1)
    q = axes_to_keep(n_components, possible, "min(K − Q, n − 1) gives this table")

    burt = co_occurrences(Y)
    eigenvalues, B = maths.multiple_axes(burt, Q, min(q + 1, possible))  # one more, to see a tie

    eigenvalues = np.minimum(eigenvalues[eigenvalues > ROUNDING], 1)
    warn_of_ties(eigenvalues, q)
    return MCA(answers, others, Y, burt, eigenvalues[:q], B[:, : len(eigenvalues[:q])])


class IndicatorCategories(Categories):
    """Categories as columns of an indicator table. Tables are indexed by variable, then category."""

    def __init__(self, columns: pd.DataFrame, scores: Scores, active: bool = False) -> None:
        super().__init__(columns, scores)
        self._active = active

    @output
    def coordinates(self) -> pd.DataFrame:
        """Principal coordinates: the ``means`` of the category's individuals, divided by √λ."""
        return self.means / np.sqrt(self._variance)

    @output
    def cos2(self) -> pd.DataFrame:
        """The share of the squared distance 1/π − 1 that each axis shows. At the origin it is missing."""
        counts = self.counts.where(self.counts.between(1, self._n - 1))
        return (self.coordinates**2).div(self._n / counts - 1, axis=0).clip(upper=1)

    @output
    def contributions(self) -> pd.DataFrame:
        """Each category's share of the inertia of each axis: 0 for a supplementary one."""
        masses = self._active * self.weights.to_numpy() / len(self._groups)
        return self._labelled([row_contributions(self.coordinates.to_numpy(), masses, self._variance)])


class MCA(PrincipalAxes, ScoredRows):
    """The result of `mca`. Every table has one column per kept axis: MCA1, MCA2, …"""

    _prefix = "MCA"

    def __init__(
        self, answers: pd.DataFrame, table: Table, Y: Any, burt: Array, eigenvalues: Array, B: Array
    ) -> None:
        """`table` has the labels of the rows, and the supplementary columns."""
        self._answers, self._table, self._Y, self._burt, self._B = answers, table, Y, burt, B
        n, self._Q = answers.shape
        self._w, self._shares = np.full(n, 1 / n), burt.diagonal() / n
        self._total = len(burt) / self._Q - 1
        super().__init__(answers.columns, eigenvalues, self._shares[:, None] / self._Q * B)

    @output
    def axes(self) -> pd.DataFrame:
        """The unit vectors u of the axes, one row per category."""
        return pd.DataFrame(self._U, self.categories.counts.index, self._names)

    @output
    def table(self) -> pd.DataFrame:
        """The rows that were analysed: their answers, with any supplementary columns."""
        return pd.concat([self._answers, self._table.supplementary, self._table.categories], axis=1)

    @output
    def weights(self) -> pd.Series:
        """The weight of each row, 1/n."""
        return pd.Series(self._w, self._table.rows, name="weight")

    @output
    def mean_eigenvalue(self) -> float:
        """1/Q. Every eigenvalue has this value if the questions are independent in pairs."""
        return 1 / self._Q

    @output
    def corrected(self) -> pd.DataFrame:
        """For each axis above 1/Q, kept or not: its ``adjusted`` inertia, and two corrected shares.

        ``Benzécri`` divides by the sum of the adjusted inertias, and ``Greenacre`` by the mean inertia of
        the two-way tables.
        """
        eigenvalues = np.linalg.eigvalsh(maths.burt_residuals(self._burt, self._Q))[self._Q :][::-1]
        adjusted, mean_inertia = maths.adjusted_inertias(eigenvalues, self._Q)
        adjusted = adjusted[eigenvalues > 1 / self._Q + ROUNDING]
        shares = {"Benzécri": adjusted / adjusted.sum(), "Greenacre": adjusted / mean_inertia}
        return pd.DataFrame({"adjusted": adjusted, **shares}, axis_names(len(adjusted), self._prefix))

    @output
    def _C(self) -> Array:
        with waiting("Placing the rows", self._Y.nnz * len(self._names) > 1e8):
            return maths.barycentres(self._Y, self._B / self._Q)

    @output
    def rows(self) -> Rows:
        """The individuals: their ``coordinates``, ``cos2`` and ``contributions``."""
        contributions = partial(row_contributions, self._C, self._w, self._eigenvalues)
        return Rows(self._table.rows, self._names, self._C, self._distances(self._Y), contributions)

    @output
    def categories(self) -> IndicatorCategories:
        """The active categories: ``coordinates``, ``cos2``, ``contributions``, ``test_values``, ``eta2``."""
        return IndicatorCategories(self._answers, self._scores(), active=True)

    def supplementary_categories(self, T: Any = None, name: str = "T") -> IndicatorCategories:
        """Place other categories of the same individuals: by default, the table's supplementary ones."""
        columns = self._table.categories if T is None else pair_frame(self._table, T, name)
        if columns is None:
            raise DataError("Pass the categories to place, or name them in ch.mca(…, supplementary=[…]).")
        return IndicatorCategories(as_categories(columns), self._scores())

    def supplementary_variables(self, T: TableLike | None = None) -> Variables:
        """The correlations of numeric variables with the axes: by default, of the table's own."""
        names, r, deviations = self._correlations(T)
        return Variables(names, self._names, r, np.sign(deviations))

    def supplementary_rows(self, T: Any) -> Rows:
        """Place other individuals, who answered the same questions, without moving the axes."""
        answers = as_new_answers(T, self._answers)
        Y = indicator_table(answers)
        return Rows(answers.index, self._names, maths.barycentres(Y, self._B / self._Q), self._distances(Y))

    def _distances(self, Y: Any) -> Array:
        """The χ² distance of each profile y/Q to the centroid, without the dense table."""
        return np.sqrt(Y @ (1 / self._shares) / self._Q - 1)

    def _scores(self) -> Scores:
        return Scores(self._C, self._names, self._w, space=None)

    def _all_categories(self) -> Categories:
        if self._table.categories is None:
            return self.categories
        columns = as_categories(pd.concat([self._answers, self._table.categories], axis=1))
        return IndicatorCategories(columns, self._scores())

    def _summary(self) -> Summary:
        conventions = (
            f"Eigenvalues are those of the indicator table; shares are fractions of K/Q − 1 = "
            f"{self._total:.4g}, and are low by construction (see .corrected); coordinates are principal; "
            "the category that contributes most to an axis is on its positive side."
        )
        return Summary(
            f"MCA of {len(self._w)} individuals and {self._Q} questions, with {len(self._burt)} categories",
            inertia_table(self.eigenvalues, self.explained),
            conventions,
            notes=self._table.notes,
        )
