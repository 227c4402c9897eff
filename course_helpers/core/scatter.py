"""A covariance matrix V, known both as itself and through a root R with RᵀR = V.

The matrix is quick to form, but squaring the data loses the digits of its smallest eigenvalues. The root
keeps them, and is the smaller of the two for a wide table. Each is computed only when asked for.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial, reduce

import numpy as np

from .table import Array


class Scatter:
    """The second moments of a cloud of p variables, whose rank is at most `max_rank`."""

    def __init__(self, matrix: Callable[[], Array], root: Callable[[], Array], p: int, max_rank: int) -> None:
        self._matrix, self._root = matrix, root
        self.p, self.max_rank = p, min(max_rank, p)
        self.prefers_root = self.is_wide

    @staticmethod
    def from_root(root: Array, max_rank: int | None = None) -> "Scatter":
        rank = len(root) if max_rank is None else max_rank
        scatter = Scatter(partial(np.matmul, root.T, root), partial(np.asarray, root), root.shape[1], rank)
        scatter.prefers_root = True
        return scatter

    @staticmethod
    def combine(parts: Sequence["Scatter"], weights: Sequence[float] | Array) -> "Scatter":
        """The weighted sum of several covariance matrices. Its root is their roots, stacked."""
        terms = list(zip(weights, parts, strict=True))
        max_rank = sum(part.max_rank for part in parts)
        return Scatter(partial(_summed_matrices, terms), partial(_stacked_roots, terms), parts[0].p, max_rank)

    @cached_property
    def matrix(self) -> Array:
        return self._matrix()

    @cached_property
    def root(self) -> Array:
        return self._root()

    @property
    def is_wide(self) -> bool:
        return self.max_rank < self.p

    @cached_property
    def variances(self) -> Array:
        return np.einsum("ij,ij->j", self.root, self.root) if self.prefers_root else self.matrix.diagonal()

    def times(self, vectors: Array) -> Array:
        """V times the columns of `vectors`."""
        return (vectors.T @ self.root.T @ self.root).T if self.prefers_root else self.matrix @ vectors

    def scaled(self, divisors: Array) -> "Scatter":
        """The scatter once each variable is divided by its divisor."""
        return _Scaled(self, divisors)

    def transformed(self, change: Array) -> "Scatter":
        """The scatter once the table is multiplied on the right by the square matrix `change`."""
        return Scatter.from_root(self.root @ change, self.max_rank)


class _Scaled(Scatter):
    """Its variances and products come from the original, whose root may be too large to copy."""

    def __init__(self, original: Scatter, divisors: Array) -> None:
        self._original, self._divisors = original, divisors
        self.p, self.max_rank, self.prefers_root = original.p, original.max_rank, original.prefers_root

    @cached_property
    def matrix(self) -> Array:
        return self._original.matrix / self._divisors / self._divisors[:, None]

    @cached_property
    def root(self) -> Array:
        return self._original.root / self._divisors

    @cached_property
    def variances(self) -> Array:
        return self._original.variances / self._divisors / self._divisors

    def times(self, vectors: Array) -> Array:
        return self._original.times(vectors / self._divisors[:, None]) / self._divisors[:, None]


def _summed_matrices(terms: list[tuple[float, Scatter]]) -> Array:
    return reduce(np.add, (weight * part.matrix for weight, part in terms))


def _stacked_roots(terms: list[tuple[float, Scatter]]) -> Array:
    return np.vstack([np.sqrt(weight) * part.root for weight, part in terms])
