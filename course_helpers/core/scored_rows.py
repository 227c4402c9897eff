"""What every result that places individuals on axes offers: categories, and the description of an axis."""

from typing import Any

import numpy as np
import pandas as pd

from . import association
from .axes import axis_position
from .categories import Categories, Scores
from .description import AxisDescription
from .errors import DataError
from .individuals import as_categories
from .pairing import keyed, pair_frame, pair_rows
from .result import Result, output
from .table import Array, Table, TableLike, as_table, refuse_constant


class ScoredRows(Result):
    """Base of the results that place individuals on axes.

    A subclass keeps its checked table, centred, in `_table`, and provides `_scores`.
    """

    _table: Table

    def _scores(self) -> Scores:
        raise NotImplementedError

    def _numeric_variables(self) -> pd.DataFrame:
        """The variables that `describe` looks at."""
        return pd.concat([self._table.frame(), self._table.supplementary], axis=1)

    def _all_categories(self) -> Categories:
        """The categories that `describe` looks at."""
        return self.categories

    @output
    def categories(self) -> Categories:
        """The table's own columns of categories, which shaped no axis."""
        columns = self._table.categories
        return Categories(
            pd.DataFrame(index=self._table.rows) if columns is None else columns, self._scores()
        )

    def paired(self, T: Any) -> pd.DataFrame:
        """Other columns on the same individuals, with the rows and the labels of this analysis."""
        return pair_frame(self._table, T, "T")

    def supplementary_categories(self, T: Any, name: str = "T") -> Categories:
        """Place other categories of the same individuals: a Series, a list, or a table of several.

        `name` is what an error message, or a list's single column, is called.
        """
        return Categories(as_categories(pair_frame(self._table, T, name)), self._scores())

    def _correlations(self, T: TableLike | None) -> tuple[pd.Index, Array, Array]:
        """Other variables, or the table's supplementary ones: their names, correlations and deviations."""
        scores = self._scores()
        if T is not None:
            given = as_table(pair_rows(self._table, as_table(keyed(T, self._table), "T", gaps=True)), "T")
            refuse_constant(given, scores.w)
            extra = given.frame()
        elif (extra := self._table.supplementary) is None:
            raise DataError("Pass the variables to place, or name them in supplementary=[…] when you fit.")
        found = [association.correlations_with(x, scores.C, scores.w) for x in extra.to_numpy().T]
        return extra.columns, np.array([r for r, _, _ in found]), np.array([s for _, s, _ in found])

    def describe(self, axis: int = 1, level: float = 0.05) -> AxisDescription:
        """The variables and categories tied to an axis (numbered from 1), with p-values up to `level`."""
        if not (isinstance(level, int | float) and 0 < level <= 1):
            raise DataError(f"level must be a fraction above 0 and at most 1, such as 0.05, not {level!r}.")
        scores = self._scores()
        k = axis_position(axis, "axis", len(scores.axes))
        return AxisDescription(scores, k, self._numeric_variables(), self._all_categories(), level)
