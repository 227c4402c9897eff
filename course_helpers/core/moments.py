"""The means and covariances of a tall table, from one pass over its rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from .table import Array

CELLS_PER_BLOCK = 100_000
FEWEST_ROWS = 4096  # numpy takes twice as long over each cell of a shorter column


def row_blocks(values: Array) -> Iterator[slice]:
    """Blocks of rows, small enough that a tall table is worked on in the cache and never copied whole."""
    n, p = values.shape
    step = max(CELLS_PER_BLOCK // p, 4 * p, FEWEST_ROWS)
    return (slice(start, start + step) for start in range(0, n, step))


def column_spans(tables: Sequence[Array]) -> list[slice]:
    """The columns that each table takes up, once they are set side by side."""
    ends = accumulate((values.shape[1] for values in tables), initial=0)
    return [slice(start, stop) for start, stop in pairwise(ends)]


@dataclass(frozen=True, eq=False)
class Moments:
    """The centroid is `origin + offset`: a point inside the cloud, and the small step that remains."""

    origin: Array
    offset: Array
    covariance: Array

    def of(self, columns: slice) -> "Moments":
        return Moments(self.origin[columns], self.offset[columns], self.covariance[columns, columns])


@np.errstate(all="ignore")  # a column too large to square is refused by name afterwards
def find_moments(tables: Sequence[Array], weights: Array | None = None) -> Moments:
    """The moments of `tables` set side by side. The weights add up to 1, and are equal by default."""
    heaviest = 0 if weights is None else weights.argmax()
    found = _seen_from(np.concatenate([values[heaviest] for values in tables]), tables, weights)
    if (found.offset**2 > 25 * found.covariance.diagonal()).any():  # that row was an outlier
        found = _seen_from(found.origin + found.offset, tables, weights)
    return found


def _seen_from(origin: Array, tables: Sequence[Array], weights: Array | None) -> Moments:
    p, spans, widest = len(origin), column_spans(tables), max(tables, key=np.size)
    parts = list(row_blocks(widest))
    # The last column is all ones, so that one product gives the sums along with the cross-products.
    buffer, products = np.empty_like(widest, shape=(len(widest[parts[0]]), p + 1)), np.zeros((p + 1, p + 1))
    for rows in parts:
        block = buffer[: len(widest[rows])]
        for values, columns in zip(tables, spans, strict=True):
            np.subtract(values[rows], origin[columns], out=block[:, columns])
        block[:, p] = 1
        if weights is not None:
            block *= np.sqrt(weights[rows, None])
        products += block.T @ block
    products /= products[p, p]
    offset = products[p, :p]
    return Moments(origin, offset, products[:p, :p] - offset * offset[:, None])  # Huygens' theorem
