"""The two maps of a PCA, individuals and variables, with the aids to reading them."""

import numpy as np
import pandas as pd

from ..core.cloud import EPSILON
from ..core.errors import quoted, warn
from ..core.moments import row_blocks
from ..core.result import Result, Summary, output
from ..core.table import Array, Table
from .principal_axes import Frame


def cosines(coordinates: Array, lengths: Array, labels: pd.Index, null: np.ndarray, why: str) -> Array:
    """Coordinates over lengths, row by row. A `null` vector makes no angle, so its row is left missing."""
    if null.any():
        warn(f"{quoted(labels[null])}: {why}, so it makes no angle with any axis. Its cells are missing.")
    return np.clip(coordinates / np.where(null, np.nan, lengths)[:, None], -1, 1)


class Rows(Result):
    """Individuals placed on principal axes."""

    def __init__(self, frame: Frame, table: Table) -> None:
        self._frame, self._table = frame, table

    def _labelled(self, values: Array) -> pd.DataFrame:
        return pd.DataFrame(values, self._table.rows, self._frame.names, copy=False)

    @output
    def coordinates(self) -> pd.DataFrame:
        """The coordinate of each individual on each axis. A column is a principal component."""
        frame = self._frame
        factors = frame.decomposition.factors / frame.scales[:, None]
        return self._labelled(frame.cloud.project(factors, self._table.values))

    @output
    def distances(self) -> pd.Series:
        """The distance from each individual to the centroid, in the whole space."""
        frame, values = self._frame, self._table.values
        squared = [
            frame.metric.squared_lengths(frame.cloud.centred(values[rows]) / frame.scales)
            for rows in row_blocks(values)
        ]
        return pd.Series(np.sqrt(np.concatenate(squared)), self._table.rows, name="distance")

    @output
    def cos2(self) -> pd.DataFrame:
        """The share of each individual's squared distance that each axis shows."""
        frame, distances = self._frame, self.distances.to_numpy()
        rounding = 8 * EPSILON * np.sqrt(frame.decomposition.total_inertia)
        null, why = distances <= rounding, "this individual lies at the centroid"
        return self._labelled(
            cosines(self.coordinates.to_numpy(), distances, self._table.rows, null, why) ** 2
        )

    @output
    def contributions(self) -> pd.DataFrame:
        """Each individual's share of the inertia of each axis: 0 for a supplementary one."""
        return self._labelled(np.zeros((len(self._table.rows), len(self._frame.names))))

    def _summary(self) -> Summary:
        return Summary(
            "Coordinates of the individuals", self.coordinates, "See also .cos2 and .contributions."
        )


class ActiveRows(Rows):
    """The individuals that the axes were fitted to."""

    @output
    def contributions(self) -> pd.DataFrame:
        """Each individual's share of the inertia of each axis. Each column adds up to 1."""
        shares = self.coordinates.to_numpy() ** 2
        shares *= self._frame.cloud.weights[:, None]
        shares /= self._frame.decomposition.eigenvalues
        return self._labelled(shares)


class Variables(Result):
    """Variables placed on principal components."""

    def __init__(self, frame: Frame, labels: pd.Index, coordinates: Array, lengths: Array) -> None:
        self._frame, self._labels, self._coordinates, self._lengths = frame, labels, coordinates, lengths

    def _labelled(self, values: Array) -> pd.DataFrame:
        return pd.DataFrame(values, self._labels, self._frame.names)

    @output
    def coordinates(self) -> pd.DataFrame:
        """The covariance with each standardised component. In a normed PCA it is the correlation."""
        return self._labelled(self._coordinates)

    @output
    def correlations(self) -> pd.DataFrame:
        """The correlation of each variable with each component."""
        null, why = self._lengths == 0, "this variable is constant"
        return self._labelled(cosines(self._coordinates, self._lengths, self._labels, null, why))

    @output
    def cos2(self) -> pd.DataFrame:
        """The squared correlations: the share of each variable's variance that each component carries."""
        return self.correlations**2

    @output
    def contributions(self) -> pd.DataFrame:
        """Each variable's share of each axis: 0 for a supplementary one, which takes no part in the axes."""
        return self._labelled(np.zeros_like(self._coordinates))

    def _summary(self) -> Summary:
        return Summary(
            "Coordinates of the variables",
            self.coordinates,
            "See also .correlations, .cos2 and .contributions.",
        )


class ActiveVariables(Variables):
    """The variables that the axes were fitted to."""

    def __init__(self, frame: Frame) -> None:
        cloud, found = frame.cloud, frame.decomposition
        lengths = np.where(cloud.constant, 0, cloud.deviations / frame.scales)
        super().__init__(frame, cloud.table.columns, found.axes * np.sqrt(found.eigenvalues), lengths)

    @output
    def contributions(self) -> pd.DataFrame:
        """Each variable's share of each axis, u² with the identity metric. Each column adds up to 1."""
        return self._labelled(self._frame.metric.shares(self._frame.decomposition.axes))
