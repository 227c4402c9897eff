"""A table as a weighted cloud of points, seen from its centroid."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any

import numpy as np

from .errors import DataError, quoted
from .moments import Moments, column_spans, find_moments, row_blocks
from .scatter import Scatter
from .table import Array, Table

EPSILON = float(np.finfo(float).eps)
MANY_VARIABLES = 500  # beyond, a few axes may be found sooner than the covariance matrix, so it is put off


class Cloud:
    """The rows of `table`, with `weights` that add up to 1 (equal by default).

    Centring is done in two steps, first to an `origin` inside the cloud and then by the small `offset` that
    remains. Data far from zero keep their digits that way, and a constant column becomes exactly zero.
    """

    def __init__(self, table: Table, weights: Array | None = None, moments: Moments | None = None) -> None:
        n, p = table.values.shape
        self.table, self._weights = table, weights
        count = n if weights is None else int(np.count_nonzero(weights))
        if moments or (count > p and p <= MANY_VARIABLES):
            moments = moments or find_moments([table.values], weights)
            self.origin, self.offset = moments.origin, moments.offset
            triangle = partial(_centred_root, table.values, weights, self.origin, self.offset)
            self.scatter = Scatter(partial(np.asarray, moments.covariance), triangle, p, count - 1)
        else:
            self.origin = table.values[self.weights.argmax()]
            with np.errstate(all="ignore"):
                root = table.values - self.origin
                self.offset = self.weights @ root
                root -= self.offset
                root *= np.sqrt(self.weights)[:, None]
            self.scatter = Scatter.from_root(root, count - 1)
        self.variances = self.scatter.variances
        self._check_magnitudes()
        self.centroid = self.origin + self.offset
        self.deviations = np.sqrt(self.variances)
        # A variable is constant if it varies only by the rounding of its last digit.
        self.constant = self.deviations <= 2 * EPSILON * np.abs(self.centroid)

    @cached_property
    def weights(self) -> Array:
        n = len(self.table.values)
        return np.full(n, 1 / n) if self._weights is None else self._weights

    def centred(self, values: Array | None = None) -> Array:
        """The table, or other `values` of the same variables, seen from the centroid."""
        centred = (self.table.values if values is None else values) - self.origin
        centred -= self.offset
        return centred

    def project(self, matrix: Array, values: Array | None = None) -> Array:
        """The centred table, or other `values` centred the same way, times `matrix`."""
        values = self.table.values if values is None else values
        if (np.abs(self.centroid) <= 100 * self.deviations).all():
            # This near zero, centring afterwards costs two digits at most. pandas stores tables by
            # columns, and the product is quicker in that order.
            product = (matrix.T @ values.T).T
            product -= self.centroid @ matrix
            return product
        return np.vstack([self.centred(values[rows]) @ matrix for rows in row_blocks(values)])

    def standard_deviations(self) -> Array:
        """The divisors that standardise the table. A constant column is an error."""
        if self.constant.any():
            raise DataError(
                f"Column {quoted(self.table.columns[self.constant])} of {self.table.name} is constant, so it "
                "cannot be standardised and has no correlations. Leave it out."
            )
        return self.deviations

    def _check_magnitudes(self) -> None:
        ordinary = (self.variances > 1e-280) & (self.variances < 1e280)
        if not ordinary.all():
            counted = self.table.values[:, ~ordinary][self.weights > 0]
            varying = self.table.columns[~ordinary][counted.max(axis=0) > counted.min(axis=0)]
            if len(varying):
                raise DataError(
                    f"Column {quoted(varying)} of {self.table.name} spreads over more than 1e140 or less "
                    "than 1e-140, too much to square in double precision. Change its units."
                )


class JointClouds(list[Cloud]):
    """The clouds of several tables on the same rows. If they are tall, one pass gives every covariance."""

    def __init__(self, tables: Sequence[Table]) -> None:
        values = [table.values for table in tables]
        n, widths = len(values[0]), [len(table.columns) for table in tables]
        # Many blocks can be wide together though each is tall, and their joint matrix would be huge.
        self.are_tall = max(widths) < n and sum(widths) < 2 * n
        if self.are_tall:
            self._moments, self._spans = find_moments(values), column_spans(values)
            parts = zip(tables, self._spans, strict=True)
            super().__init__(Cloud(table, moments=self._moments.of(columns)) for table, columns in parts)
        else:
            super().__init__(map(Cloud, tables))

    def covariances(self, first: int, second: int) -> Array:
        """Those between the variables of two of the tables, provided that they `are_tall`."""
        return self._moments.covariance[self._spans[first], self._spans[second]]


def short_root(blocks: Iterable[Array], p: int) -> Array:
    """At most p rows with the same cross-products as `blocks` stacked: the R of their QR factorisation."""
    root: Any = np.empty((0, p))
    for block in blocks:
        root = np.vstack([root, block])
        if len(root) > p:
            root = np.linalg.qr(root, mode="r")
    return root


def _centred_root(values: Array, weights: Array | None, origin: Array, offset: Array) -> Array:
    def weighted_blocks() -> Iterator[Array]:
        for rows in row_blocks(values):
            block = values[rows] - origin - offset
            block *= np.sqrt(1 / len(values) if weights is None else weights[rows, None])
            yield block

    return short_root(weighted_blocks(), values.shape[1])
