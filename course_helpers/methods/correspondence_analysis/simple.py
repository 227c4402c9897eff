"""`ca`: check a table of counts, run the mathematics of `maths.py`, and label what it finds."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...core.axes import PrincipalAxes, axes_to_keep, warn_of_ties
from ...core.errors import DataError, warn
from ...core.maps import Rows, distances_from
from ...core.pairing import as_new_rows, pair_rows
from ...core.result import Summary, inertia_table, output
from ...core.table import Array, Table, TableLike, as_count, as_table
from ..pca.maths import row_contributions
from . import maths
from .counts import as_counts, check_amounts, transposed

ROUNDING = 1e-28  # profiles are known to 1e-16, so an inertia below this is not a link


def ca(counts: TableLike, n_components: int | None = None) -> "CA":
    """Map the rows and the columns of a table of counts.

    This is the PCA of the row profiles, weighted by their masses, with the χ² metric. The columns follow
    from the barycentric formula.

    Parameters
    ----------
    counts : DataFrame, array or list of rows
        Counts, or amounts in one unit, with no margin of totals. A column of names labels the rows.
    n_components : int, optional
        How many axes to keep. By default, every axis that carries inertia.

    Examples
    --------
    >>> import course_helpers as ch
    >>> ch.ca([[21, 3, 1], [18, 14, 18], [1, 3, 21]]).eigenvalues.round(2).tolist()
    [0.4, 0.04]
    """
    table = as_counts(counts)
    possible = min(table.values.shape) - 1
    q = axes_to_keep(n_components, possible, "min(rows, columns) − 1 gives this table")
    w, X = maths.profiles(table.values)
    g = w @ X
    Z = X - g
    if (total := w @ maths.squared_distances(Z, g)) < ROUNDING:
        raise DataError(
            "The rows of counts are proportional, so its two variables are exactly independent: χ² and the "
            "inertia are 0, and there is no axis."
        )

    eigenvalues, B = maths.correspondence_axes(Z, w, g, min(q + 1, possible))  # one more, to see a tie

    eigenvalues = np.minimum(eigenvalues[eigenvalues > ROUNDING], 1)
    if len(eigenvalues) < q:
        warn(
            f"The table has {len(eigenvalues)} of its {possible} possible axes: some profiles are equal, or "
            "are combinations of others. Axes that carry no inertia are left out."
        )
    warn_of_ties(eigenvalues, q)
    table = replace(table, values=table.values.copy(order="K"))
    return CA(table, w, g, Z, total, eigenvalues[:q], B[:, : len(eigenvalues[:q])])


class CA(PrincipalAxes):
    """The result of `ca`. Every table has one column per kept axis: CA1, CA2, …"""

    _prefix = "CA"

    def __init__(
        self, table: Table, w: Array, g: Array, Z: Array, total: float, eigenvalues: Array, B: Array
    ) -> None:
        self._table, self._w, self._g, self._B = table, w, g, B
        self._C, self._total = maths.barycentres(Z, B), total
        super().__init__(table.columns, eigenvalues, self._g[:, None] * B)

    @output
    def table(self) -> pd.DataFrame:
        """The rows that were analysed: the row profiles."""
        return pd.DataFrame(maths.profiles(self._table.values)[1], self._table.rows, self._table.columns)

    @output
    def weights(self) -> pd.Series:
        """The mass of each row. They add up to 1."""
        return pd.Series(self._w, self._table.rows, name="weight")

    @output
    def centroid(self) -> pd.Series:
        """The mean row profile, which is also the mass of each column."""
        return pd.Series(self._g, self._table.columns, name="centroid")

    @output
    def mean_eigenvalue(self) -> float:
        """The total inertia, divided by the min(I, J) − 1 axes that the table can have."""
        return self.total_inertia / (min(self._table.values.shape) - 1)

    @output
    def rows(self) -> Rows:
        """The row profiles: their principal ``coordinates``, ``cos2`` and ``contributions``."""
        return self._placed(self._table, self._g, self._B, active=True)

    @output
    def columns(self) -> Rows:
        """The column profiles: their principal ``coordinates``, ``cos2`` and ``contributions``."""
        return self._placed(transposed(self._table), self._w, self._A, active=True)

    @output
    def test(self) -> pd.Series:
        """``chi2``, ``df`` and ``p_value`` of Pearson's test of independence, with no continuity correction.

        It is valid for counts of separate individuals, if few expected counts are below 5.
        """
        from scipy.special import chdtrc

        chi2, df = self._table.values.sum() * self._total, (len(self._w) - 1) * (len(self._g) - 1)
        return pd.Series({"chi2": chi2, "df": df, "p_value": chdtrc(df, chi2)}, name="test")

    def supplementary_rows(self, T: TableLike) -> Rows:
        """Place other rows of counts, over the same columns, without moving the axes."""
        table = as_new_rows(T, "T", self._table)
        check_amounts(table, "row")
        return self._placed(table, self._g, self._B)

    def supplementary_columns(self, T: TableLike) -> Rows:
        """Place other columns of counts, over the same rows, without moving the axes."""
        table = transposed(pair_rows(self._table, as_table(T, "T")))
        check_amounts(table, "column")
        return self._placed(table, self._w, self._A)

    def reconstruct(self, q: int | None = None) -> pd.DataFrame:
        """The counts rebuilt from the first q axes (by default, all that were kept).

        With q = 0 these are the expected counts under independence.
        """
        if q not in (None, 0):
            as_count(q, "q", len(self._names), "the number of axes kept is")
        P = maths.reconstruction(self._w, self._g, self._C[:, :q], self._B[:, :q])
        return pd.DataFrame(self._table.values.sum() * P, self._table.rows, self._table.columns)

    @property
    def _A(self) -> Array:
        return self._C / np.sqrt(self._eigenvalues)

    def _placed(self, table: Table, mean: Array, standard: Array, active: bool = False) -> Rows:
        """The rows of `table`, from the `mean` profile and the `standard` coordinates of the other side."""
        masses, X = maths.profiles(table.values)
        X -= mean  # centring moves no barycentre, and saves digits on a weak link
        C, distances = maths.barycentres(X, standard), distances_from(maths.squared_distances(X, mean), 1)
        contributions = row_contributions(C, masses, self._eigenvalues) if active else None
        return Rows(table.rows, self._names, C, distances, contributions)

    def _summary(self) -> Summary:
        N, (chi2, df, p_value) = self._table.values, self.test
        small = np.mean(N.sum() * np.outer(self._w, self._g) < 5)
        test = f"χ² = {chi2:,.1f} on {df:.0f} df, p {'< 1e-16' if p_value < 1e-16 else f'= {p_value:.2g}'}"
        if (N % 1).any():
            test += ", which holds only if the cells count individuals"
        elif small > 0.2:
            test += f", which is rough, since {small:.0%} of the expected counts are below 5"
        conventions = (
            f"{test}. Shares are fractions of the total inertia, χ²/n = {self._total:.4g}; coordinates are "
            "principal; the column that contributes most to an axis is on its positive side."
        )
        return Summary(
            f"Correspondence analysis of {len(self._w)} rows and {len(self._g)} columns, n = {N.sum():,.10g}",
            inertia_table(self.eigenvalues, self.explained),
            conventions,
            notes=self._table.notes,
        )
