"""The two maps of an analysis, individuals and variables, with the aids to reading them."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from .errors import quoted, warn
from .result import Result, Summary, output
from .table import Array

Lazy = Array | Callable[[], Array]  # a function is called only if its array is read


def cosines(coordinates: Array, lengths: Array, labels: pd.Index, why: str) -> Array:
    """Coordinates over lengths, row by row. A vector of length 0 makes no angle, so its row is missing."""
    if (null := lengths == 0).any():
        warn(f"{quoted(labels[null])}: {why}, so it makes no angle with any axis. Its cells are missing.")
    return np.clip(coordinates / np.where(null, np.nan, lengths)[:, None], -1, 1)


def distances_from(squared: Array, total_inertia: float) -> Array:
    """Distances to the centroid from their squares, with 0 for one that is only rounding error."""
    return np.where(squared <= 4e-30 * total_inertia, 0, np.sqrt(squared))


class Map(Result):
    """Points or arrows placed on axes. Supplementary ones have no `contributions` to give."""

    def __init__(
        self, labels: pd.Index, axes: pd.Index, coordinates: Array, lengths: Lazy, shares: Lazy | None = None
    ) -> None:
        self._labels, self._axes, self._coordinates = labels, axes, coordinates
        self._lengths, self._shares = lengths, np.zeros(coordinates.shape) if shares is None else shares

    def _labelled(self, values: Lazy) -> pd.DataFrame:
        return pd.DataFrame(_computed(values), self._labels, self._axes, copy=False)

    @output
    def contributions(self) -> pd.DataFrame:
        """Each one's share of the inertia of each axis. A column adds up to 1, or is 0 if supplementary."""
        return self._labelled(self._shares)


class Rows(Map):
    """Individuals placed on principal axes."""

    @output
    def coordinates(self) -> pd.DataFrame:
        """The coordinate of each individual on each axis. A column is a principal component."""
        return self._labelled(self._coordinates)

    @output
    def distances(self) -> pd.Series:
        """The distance from each individual to the centroid, in the whole space."""
        return pd.Series(_computed(self._lengths), self._labels, name="distance")

    @output
    def cos2(self) -> pd.DataFrame:
        """The share of each individual's squared distance that each axis shows."""
        why = "this point lies at the centroid"
        return self._labelled(cosines(self._coordinates, self.distances.to_numpy(), self._labels, why) ** 2)

    def _summary(self) -> Summary:
        return Summary("Coordinates", self.coordinates, "See also .cos2 and .contributions.")


class Variables(Map):
    """Variables placed on principal components."""

    @output
    def coordinates(self) -> pd.DataFrame:
        """The covariance with each standardised component. In a normed PCA it is the correlation."""
        return self._labelled(self._coordinates)

    @output
    def correlations(self) -> pd.DataFrame:
        """The correlation of each variable with each component."""
        why = "this variable is constant"
        return self._labelled(cosines(self._coordinates, _computed(self._lengths), self._labels, why))

    @output
    def cos2(self) -> pd.DataFrame:
        """The squared correlations: the share of each variable's variance that each component carries."""
        return self.correlations**2

    def _summary(self) -> Summary:
        hint = "See also .correlations, .cos2 and .contributions."
        return Summary("Coordinates of the variables", self.coordinates, hint)


def _computed(values: Lazy) -> Array:
    return values() if callable(values) else values
