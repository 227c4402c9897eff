"""`orthogonal_regression`: check the points, run the mathematics of `maths.py`, and label the line."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ...core.axes import TIE_TOLERANCE
from ...core.errors import DataError, warn
from ...core.gaps import treat_gaps_together
from ...core.linear_algebra import RANK_TOLERANCE, covariance_eigenpairs
from ...core.pairing import as_weights, pair_tables
from ...core.result import Result, Summary, output
from ...core.table import Array, Table, TableLike, as_column, constant_columns
from . import maths


def orthogonal_regression(
    x: TableLike, y: TableLike, weights: TableLike | None = None, *, missing: str | None = None
) -> "OrthogonalLine":
    """Fit the line with the least mean squared perpendicular distance to the points (x, y).

    Parameters
    ----------
    x, y : Series, arrays or lists of n numbers
        The two coordinates. They are not standardised, so the line depends on their units.
    weights : n numbers, optional
        The weight of each point, rescaled to add up to 1.
    missing : {"drop", "impute"}, optional
        Leave out the incomplete points, or estimate their missing coordinate. Without it, a gap is an error.

    Examples
    --------
    >>> import course_helpers as ch
    >>> round(ch.orthogonal_regression([0, 1, 2, 3], [1, 3, 5, 7]).slope, 9)
    2.0
    """
    columns = pair_tables(as_column(x, "x", gaps=True), as_column(y, "y", gaps=True))
    first, second = treat_gaps_together(columns, missing, weights=weights)
    names = [first.columns[0], second.columns[0]]
    labels = pd.Index(names if names[0] != names[1] else ["x", "y"], tupleize_cols=False)
    table = replace(first, values=np.array([first.values[:, 0], second.values[:, 0]]).T, columns=labels)
    w = as_weights(weights, table)
    varies = ~constant_columns(table, w)
    if not varies.any():
        raise DataError("x and y are both constant: the points coincide, and define no line.")

    g, Z, V = maths.moments(table.values, w)

    V *= np.outer(varies, varies)
    if abs(V[0, 1]) <= RANK_TOLERANCE * np.sqrt(V.diagonal()).prod():
        V[0, 1] = V[1, 0] = 0  # or rounding would tilt a vertical line, and give it a huge slope
    if maths.half_gap(V) <= TIE_TOLERANCE * V.trace() / 4:
        warn(
            "The cloud is round: x and y are uncorrelated and have the same variance, so the two "
            "eigenvalues are tied and every line through the centroid fits equally well."
        )
        return OrthogonalLine(table, w, g, Z, V, None)
    return OrthogonalLine(table, w, g, Z, V, maths.axes(V) + 0.0)  # adding 0 turns −0 into 0


class OrthogonalLine(Result):
    """The result of `orthogonal_regression`.

    A vertical line has no ``slope`` or ``intercept``. A round cloud has no best line, so its ``direction``,
    ``scores`` and ``projections`` are None as well.
    """

    def __init__(self, table: Table, w: Array, g: Array, Z: Array, V: Array, U: Array | None) -> None:
        self._table, self._columns = table, table.columns
        self._w, self._g, self._Z, self._V, self._axes = w, g, Z, V, U
        self._equation = None if U is None or U[0, 0] == 0 else maths.equation(g, U[:, 0])

    @output
    def points(self) -> pd.DataFrame:
        """The data, once checked and paired."""
        return self._table.frame()

    @output
    def weights(self) -> pd.Series:
        """The weight of each point. They add up to 1."""
        return pd.Series(self._w, self._table.rows, name="weight")

    @output
    def centroid(self) -> pd.Series:
        """The mean point, which the line goes through."""
        return pd.Series(self._g, self._columns, name="centroid")

    @output
    def covariance(self) -> pd.DataFrame:
        """The 2×2 covariance matrix, with divisor n."""
        return pd.DataFrame(self._V, self._columns, self._columns)

    @output
    def direction(self) -> pd.Series | None:
        """A unit vector along the line."""
        return None if self._axes is None else pd.Series(self._axes[:, 0], self._columns, name="direction")

    @output
    def slope(self) -> float | None:
        """b in y = a + bx."""
        return None if self._equation is None else float(self._equation[1])

    @output
    def intercept(self) -> float | None:
        """a in y = a + bx."""
        return None if self._equation is None else float(self._equation[0])

    @output
    def eigenvalues(self) -> pd.Series:
        """The inertia along the line, then across it: the second is the mean squared distance to the line."""
        along, across = [*covariance_eigenpairs(self._Z, self._w)[0], 0.0][:2]
        return pd.Series([along, across], ["along", "across"], name="eigenvalue")

    @output
    def total_inertia(self) -> float:
        """var x + var y."""
        return float(self._V.trace())

    @output
    def explained(self) -> pd.Series:
        """Each eigenvalue as a fraction of the total inertia."""
        return (self.eigenvalues / self.total_inertia).rename("explained")

    @output
    def scores(self) -> pd.DataFrame | None:
        """Each point's coordinate along the line and across it, from the centroid."""
        if self._axes is None:
            return None
        return pd.DataFrame(self._Z @ self._axes, self._table.rows, ["along", "across"])

    @output
    def projections(self) -> pd.DataFrame | None:
        """The foot of the perpendicular from each point to the line."""
        if self._axes is None:
            return None
        feet = maths.projections(self._Z, self._g, self._axes[:, 0])
        return pd.DataFrame(feet, self._table.rows, self._columns)

    def _summary(self) -> Summary:
        x, y = self._columns
        if self._axes is None:
            line = "a round cloud, which every line through the centroid fits equally well"
        elif self.slope is None:
            line = f"the vertical line {x} = {self._g[0]:.6g}"
        else:
            line = f"{y} = {self.intercept:.4g} {'-' if self.slope < 0 else '+'} {abs(self.slope):.4g} × {x}"
        conventions = "Perpendicular distances in the data's own units; weights add up to 1 (divisor n)."
        return Summary(
            f"Orthogonal regression of {len(self.weights)} points: {line}",
            pd.concat([self.eigenvalues, self.explained], axis=1),
            conventions,
            notes=self._table.notes,
        )
