"""The metric M that measures distances between individuals: ‖z‖² = zᵀMz."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .errors import DataError, quoted
from .pairing import pair_columns
from .scatter import Scatter
from .table import Array, Table, TableLike, as_table


@dataclass(frozen=True, eq=False)
class Metric:
    """M = LLᵀ, held as its `root` L: a vector when M is diagonal, a triangular matrix otherwise."""

    root: Array

    @property
    def is_diagonal(self) -> bool:
        return self.root.ndim == 1

    @cached_property
    def is_identity(self) -> bool:
        return self.is_diagonal and bool((self.root == 1).all())

    def euclidean(self, scatter: Scatter) -> Scatter:
        """The scatter LᵀVL of the table ZL, whose ordinary distances are those that M gives to Z."""
        if self.is_identity:
            return scatter
        return scatter.scaled(1 / self.root) if self.is_diagonal else scatter.transformed(self.root)

    def from_euclidean(self, vectors: Array) -> Array:
        """Take directions found for ZL back to the variables of Z."""
        if self.is_identity:
            return vectors
        return vectors / self.root[:, None] if self.is_diagonal else np.linalg.solve(self.root.T, vectors)

    def times(self, vectors: Array) -> Array:
        """M times the columns of `vectors`."""
        if self.is_identity:
            return vectors
        if self.is_diagonal:
            return self.root[:, None] ** 2 * vectors
        return self.root @ (self.root.T @ vectors)

    def squared_lengths(self, rows: Array) -> Array:
        moved = rows * self.root if self.is_diagonal else rows @ self.root
        return np.einsum("ij,ij->i", moved, moved)

    def shares(self, axes: Array) -> Array:
        """Split each unit axis's squared length among the variables, through the symmetric root of M."""
        if self.is_diagonal:
            return axes * self.times(axes)
        left, singular_values, _ = np.linalg.svd(self.root)
        return ((left * singular_values) @ left.T @ axes) ** 2


def as_metric(metric: TableLike | None, table: Table) -> Metric:
    """Check a p×p symmetric positive definite matrix, or the p entries of a diagonal one."""
    p = len(table.columns)
    if metric is None:
        return Metric(np.ones(p))
    given = as_table(metric, "metric", min_rows=1)
    if given.values.shape not in ((p, p), (p, 1)):
        raise DataError(
            f"metric must be a {p}×{p} matrix, or the {p} entries of its diagonal, since {table.name} has "
            f"{p} columns. It is {len(given.rows)}×{len(given.columns)}."
        )
    turned = replace(given, values=given.values.T, rows=given.columns, columns=given.rows)
    matrix = pair_columns(table, turned).values.T
    if len(given.columns) > 1:
        matrix = pair_columns(table, replace(given, values=matrix)).values
    diagonal = matrix[:, 0] if len(given.columns) == 1 else matrix.diagonal()
    if (diagonal <= 0).any():
        raise DataError(
            f"metric is not positive definite: its diagonal entry for {quoted(table.columns[diagonal <= 0])} "
            "is not above 0. Give every variable a positive entry, or leave the variable out."
        )
    if np.count_nonzero(matrix) == p:
        return Metric(np.sqrt(diagonal))
    return Metric(_cholesky(matrix, table))


def _cholesky(matrix: Array, table: Table) -> Array:
    lengths = np.sqrt(matrix.diagonal())
    cosines = matrix / lengths / lengths[:, None]  # free of units, so that one tolerance fits every table
    asymmetry = np.abs(cosines - cosines.T)
    if asymmetry.max() > 1e-8:
        pair = np.unravel_index(asymmetry.argmax(), asymmetry.shape)
        raise DataError(
            f"metric is not symmetric: its two entries for {quoted(table.columns[list(pair)])} differ. "
            "A metric must be symmetric and positive definite."
        )
    cosines = (cosines + cosines.T) / 2
    if np.linalg.eigvalsh(cosines)[0] <= 1e-14 * len(cosines):
        raise DataError(
            "metric is not positive definite: it gives some direction a squared length of 0 or less. "
            "Check that all its eigenvalues are above 0."
        )
    return lengths[:, None] * np.linalg.cholesky(cosines)
