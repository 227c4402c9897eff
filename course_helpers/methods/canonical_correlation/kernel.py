"""Regularised kernel CCA: ridge CCA between smooth functions of two blocks."""

import numpy as np
import pandas as pd

from ...core.errors import DataError, warn
from ...core.pairing import as_weights
from ...core.progress import progress
from ...core.result import Summary, output
from ...core.table import Array, Table, TableLike, as_count
from ..pca.maths import standardise
from . import maths
from .blocks import Components, PerBlock, paired_tables, per_block
from .pairs import PairedBlocks

MOST_ROWS = 3000


def kernel_cca(
    X: TableLike,
    Y: TableLike,
    n_components: int = 2,
    *,
    ridge: PerBlock = 0.01,
    bandwidth: PerBlock | None = None,
    missing: str | None = None,
) -> "KernelCCA":
    """Find smooth functions of the rows of X and of Y that correlate most.

    Each block is standardised, and its rows are compared by the Gaussian kernel exp(−d² / 2h²).

    Parameters
    ----------
    X, Y : DataFrame, array or list of rows
        Two blocks on the same individuals, with at most 3,000 rows: memory grows as n² and time as n³.
    n_components : int
        How many pairs to keep, at most.
    ridge : number above 0, or a pair for X and Y
        Added to the covariance of the kernel's features, whose total variance is below 1. Without it every
        correlation would be 1.
    bandwidth : number above 0, or a pair, optional
        The distance h, in standard deviations. By default, the median distance between distinct rows.
    missing : {"drop", "impute"}, optional
        As in `cca`.

    Returns
    -------
    KernelCCA
        Its correlations flatter the fit: judge it by ``held_out_correlations`` or ``permutation_test``.
    """
    n_components = as_count(n_components, "n_components")
    ridges = per_block(ridge, "ridge", zero=False)
    widths = (None, None) if bandwidth is None else per_block(bandwidth, "bandwidth", zero=False)
    tables = paired_tables({"X": X, "Y": Y}, missing)
    if (n := len(tables[0].rows)) > MOST_ROWS:
        raise DataError(
            f"Kernel CCA holds n×n matrices, so it takes at most {MOST_ROWS:,} rows, "
            f"not {n:,}. Fit a random sample, and place the others with .transform()."
        )
    if n < 3:
        raise DataError(f"X has {n} rows, but at least 3 are needed.")
    x, y = map(KernelBlock, progress(tables, "Kernels"), ridges, widths)

    Wx, Wy = maths.inverse_root(x.eigenvalues, x.ridge), maths.inverse_root(y.eigenvalues, y.ridge)
    rho, A, B = maths.canonical_pairs(Wx, x.components.T @ y.components / n, Wy)

    if len(rho) < n_components:
        warn(f"One block has so few distinct values that only {len(rho)} of the {n_components} pairs exist.")
    return KernelCCA(x, y, rho, A, B, n_components)


class KernelBlock(Components):
    """The principal components of a block's features, found from the n×n table of their inner products."""

    def __init__(self, table: Table, ridge: float, bandwidth: float | None) -> None:
        from scipy.spatial.distance import pdist

        g, s, Z = standardise(table.values, as_weights(None, table), scale=True)
        if bandwidth is None:
            distances = pdist(Z)
            bandwidth = float(np.median(distances[distances > 0]))
        self.table, self.ridge, self.bandwidth = table.standardised(g, s, Z), ridge, bandwidth
        gram = self._kernel(Z)
        self._means = gram.mean(axis=0)
        self.eigenvalues, self.components = maths.kernel_components(self._centre(gram))
        if not len(self.eigenvalues):
            raise DataError(f"With bandwidth={bandwidth:g}, all rows of {table.name} look alike. Lower it.")

    def variates(self, A: Array, Z: Array | None = None) -> Array:
        if Z is None:
            return self.components @ A
        dual = self.components @ (A / self.eigenvalues[:, None]) / len(self.components)
        parts = np.array_split(Z, len(Z) // 1000 + 1)
        return np.vstack([self._centre(self._kernel(part)) @ dual for part in progress(parts, "New rows")])

    def _kernel(self, points: Array) -> Array:
        """The kernel less 1: centring removes that constant, which would cost digits at large bandwidths."""
        from scipy.spatial.distance import cdist

        with np.errstate(over="ignore"):
            return np.expm1(-((cdist(points, self.table.values) / self.bandwidth) ** 2) / 2)

    def _centre(self, gram: Array) -> Array:
        gram -= self._means
        gram -= gram.mean(axis=1, keepdims=True)
        return gram


class KernelCCA(PairedBlocks):
    """The result of `kernel_cca`. Every table has one column or row per kept pair: CV1, CV2, …"""

    _x: KernelBlock
    _y: KernelBlock

    @output
    def bandwidth(self) -> tuple[float, float]:
        """The bandwidths of X and of Y, in standard deviations."""
        return self._x.bandwidth, self._y.bandwidth

    def _summary(self) -> Summary:
        return Summary(
            f"Kernel CCA of {len(self._table.rows)} individuals",
            pd.concat([self.correlations, self.score_correlations], axis=1),
            "Gaussian kernels on standardised variables, with bandwidths {:.3g} and {:.3g}; "
            "ridges of {:.3g} and {:.3g}, so correlations are regularised; "
            "each pair has its largest X score positive.".format(*self.bandwidth, *self.ridge),
            notes=self._table.notes,
        )
