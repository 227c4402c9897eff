"""The result of `interval_pca`: the arrays of `maths.py`, under the labels of the table."""

import numpy as np
import pandas as pd

from ...core.axes import plane_positions
from ...core.errors import DataError, quoted, warn
from ...core.result import Summary, inertia_table, output, weights_in_words
from ...core.table import Array
from ..pca.results import AxesOfCloud
from . import maths, shadows
from .boxes import Boxes
from .mean_cosines import mean_squared_cosines


class IntervalPCA(AxesOfCloud):
    """The result of `interval_pca`. Most tables have a row per object and a column per kept axis.

    The axes are those of the cloud of the vertices, or of the centres, so the two methods share out different
    totals in ``explained``. The squares of ``axes`` are the variables' contributions.
    ``categories`` and ``describe`` take each object at its centre, and ``supplementary_rows`` places ordinary
    records, such as those that the boxes were made from.
    """

    def __init__(
        self, boxes: Boxes, method: str, deviations: Array, scale: bool, eigenvalues: Array, U: Array
    ) -> None:
        s = deviations if scale else np.ones(len(U))
        table = boxes.table.standardised(boxes.centroid, s, boxes.centres / s)
        super().__init__(table, boxes.w, np.ones(len(U)), scale, eigenvalues, U)
        self._boxes, self._method, self._objects = boxes, method, table.rows
        self._delta, self._deviations = boxes.half_widths / s, deviations / s
        self._total = (self._deviations**2).sum()
        self._C, self._omega = maths.intervals_on_axes(self._Z, self._delta, U)

    @property
    def method(self) -> str:
        """Which cloud gave the axes: "vertices" or "centres"."""
        return self._method

    @output
    def scaled_half_widths(self) -> pd.DataFrame:
        """δ: the half-width of each cell of the table, divided by its variable's scale."""
        return pd.DataFrame(self._delta, self._objects, self._variables)

    @output
    def centres(self) -> pd.DataFrame:
        """The coordinate of the centre of each box."""
        return self._by_object(self._C)

    @output
    def half_widths(self) -> pd.DataFrame:
        """How far each box reaches on either side of its centre: the sum of |u| times the half-widths."""
        return self._by_object(self._omega)

    @output
    def lower(self) -> pd.DataFrame:
        """The smallest coordinate of any point of each box."""
        return self._by_object(self._C - self._omega)

    @output
    def upper(self) -> pd.DataFrame:
        """The largest coordinate of any point of each box."""
        return self._by_object(self._C + self._omega)

    @output
    def cos2(self) -> pd.DataFrame:
        """The ratio of means: the vertices' mean squared coordinate over their mean squared distance."""
        distances = maths.mean_squared_distances(self._Z, self._delta)
        return self._by_object(self._mean_squares() / self._unless_at_centroid(distances))

    @output
    def vertex_cos2(self) -> pd.DataFrame:
        """The mean of ratios: the plain mean of the cos² of each object's vertices."""
        outwards = np.copysign(self._delta, self._Z)
        near, far = self._Z - outwards, self._Z + outwards
        touching = self._is_rounding(near).all(axis=1, keepdims=True)
        for ends in (near, far):
            ends[touching & self._is_rounding(ends)] = 0
        if (cornered := (touching & (far != 0)).any(axis=1)).any():
            warn(
                f"{quoted(self._objects[cornered])}: a vertex lies at the centroid and has no cos². It "
                "counts as 0, so this row adds up to less than 1. The ratio of means, .cos2, is not affected."
            )
        means = mean_squared_cosines(near, far, self._U)
        return self._by_object(means * self._unless_at_centroid(np.ones(len(means))))

    @output
    def centre_cos2(self) -> pd.DataFrame:
        """The cos² of each centre alone, which says nothing about the rest of the box."""
        return self._points(self._table).cos2

    @output
    def contributions(self) -> pd.DataFrame:
        """Each object's share of the inertia of each axis. Each column adds up to 1."""
        squares = self._mean_squares() if self._method == "vertices" else self._C**2
        return self._by_object(self._w[:, None] * squares / self._eigenvalues)

    @output
    def inertia_shares(self) -> pd.Series:
        """Each object's share of the total inertia."""
        squares = self._Z**2 + self._delta**2 if self._method == "vertices" else self._Z**2
        return (self.weights * squares.sum(axis=1) / self.total_inertia).rename("share of inertia")

    @output
    def width_shares(self) -> pd.Series:
        """For each variable, the share of the vertices' variance that the widths bring: 0 for points."""
        within = self._boxes.width_variances
        total = within + self._boxes.centre_variances
        return pd.Series(within / np.where(within > 0, total, 1), self._variables, name="share of widths")

    @output
    def correlations(self) -> pd.DataFrame:
        """The correlation of each variable with each component, in the cloud that gave the axes."""
        return self.variables.correlations

    def interval_correlations(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """How far each variable's arrow moves as its cells range over their intervals (centres method).

        The component and the variable's scale stay fixed, so these bounds are projections rather than
        correlations, and can leave [−1, 1].
        """
        if self._method != "centres":
            raise DataError("Interval correlations are defined for method='centres'. Use .correlations here.")
        standard_components = self._C / np.sqrt(self._eigenvalues)
        reach = (self._delta.T * self._w) @ np.abs(standard_components)
        reach /= np.where(self._deviations > 0, self._deviations, np.nan)[:, None]
        return self.correlations - reach, self.correlations + reach

    def shadows(self, plane: tuple[int, int] = (1, 2)) -> pd.Series:
        """The true shadow of each box on two axes: an array of its corners, anticlockwise from the lowest.

        A shadow that is a segment has two corners, and a point has one.
        """
        axes = self._two_axes(plane)
        outlines = shadows.outlines(self._delta, axes)
        placed, kept = outlines + (self._Z @ axes)[:, None], shadows.true_corners(outlines)
        polygons = [outline[corners] for outline, corners in zip(placed, kept, strict=True)]
        return pd.Series(polygons, self._objects, dtype=object, name="shadow")

    def areas(self, plane: tuple[int, int] = (1, 2)) -> pd.DataFrame:
        """The area of each ``shadow``, that of its ``rectangle``, and the share that is ``filled``."""
        axes = self._two_axes(plane)
        shadow, rectangle = shadows.areas(self._delta, axes), 4 * (self._delta @ np.abs(axes)).prod(axis=1)
        filled = shadow / np.where(rectangle > 0, rectangle, np.nan)
        return pd.DataFrame({"shadow": shadow, "rectangle": rectangle, "filled": filled}, self._objects)

    def _by_object(self, values: Array) -> pd.DataFrame:
        return pd.DataFrame(values, self._objects, self._names, copy=False)

    def _mean_squares(self) -> Array:
        return maths.mean_squared_coordinates(self._Z, self._delta, self._U)

    def _is_rounding(self, values: Array) -> np.ndarray:
        return np.abs(values) <= 2 * self._boxes.rounding / self._table.s

    def _unless_at_centroid(self, values: Array) -> Array:
        """`values` as a column, missing for an object that is a single point at the centroid."""
        null = self._is_rounding(np.abs(self._Z) + self._delta).all(axis=1)
        if null.any():
            warn(
                f"{quoted(self._objects[null])}: this object is a point at the centroid, so it makes no "
                "angle with any axis. Its cells are missing."
            )
        return np.where(null, np.nan, values)[:, None]

    def _two_axes(self, plane: tuple[int, int]) -> Array:
        return self._U[:, plane_positions(plane, len(self._eigenvalues))]

    def _summary(self) -> Summary:
        n, p = self._Z.shape
        scaling = f" and scaled on the {self._method}" if self._scaled else ", in their own units"
        return Summary(
            f"Interval PCA of {n} objects and {p} variables, by the {self._method} method",
            inertia_table(self.eigenvalues, self.explained),
            f"Variables centred{scaling}; {weights_in_words(self.weights)}; "
            f"shares are fractions of the inertia of the {self._method}, {self.total_inertia:.4g}; "
            "each axis has its largest coefficient positive.",
            notes=self._table.notes,
        )
