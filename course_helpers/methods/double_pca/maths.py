"""Double PCA, in the symbols of chapter 5.

X and Z hold T tables of n rows and p columns, one per date. w weighs the individuals, and M is the metric.
A `system` U has q axes in its columns; `own[t]` is U_t, the first q axes of date t.
"""

import numpy as np

from ...core.linear_algebra import Array, centre, times, variances
from ..pca.maths import components, principal_axes


def drift_and_shape(X: Array, w: Array) -> tuple[Array, Array, Array]:
    """Split X_t = g + (g_t − g) + Z_t: centroid, drifts and centred tables."""
    T, n, p = X.shape
    g, around_g = centre(X.reshape(T * n, p), np.tile(w, T) / T)
    tables = around_g.reshape(T, n, p)
    drifts, Z = zip(*(centre(X_t, w) for X_t in tables), strict=True)
    return g, np.array(drifts), np.array(Z)


def between_share(drifts: Array, Z: Array, w: Array, M: Array) -> float:
    """tr(BM) / tr((B + W)M): the share of the inertia that lies between dates."""
    between = (times(drifts, M) * drifts).sum()
    within = sum(w @ (times(Z_t, M) * Z_t).sum(axis=1) for Z_t in Z)
    return between / (between + within)


def inertia(Z: Array, w: Array, M: Array, U: Array) -> Array:
    """uᵀMV_tMu: the inertia of each date (rows) along each axis (columns)."""
    return np.array([variances(components(Z_t, M, U), w) for Z_t in Z])


def losses(Z: Array, w: Array, M: Array, systems: Array, best: Array) -> Array:
    """Φ(t, U) = 1 − I_t(U) / I_t*, by date and system. `best` holds the I_t*."""
    by_axis = inertia(Z, w, M, np.hstack(list(systems)))
    kept = by_axis.reshape(len(Z), len(systems), -1).sum(axis=2)
    return np.clip(1 - kept / best[:, None], 0, 1)


def proximities(own: Array, M: Array, systems: Array) -> Array:
    """‖U_tᵀMU‖², the sum of the squared cosines, by date and system."""
    cosines = (times(M, U_t).T @ systems for U_t in own)
    sums = np.array([(table**2).sum(axis=(1, 2)) for table in cosines])
    return np.minimum(sums, own.shape[2])


def pooled_axes(Z: Array, w: Array, M: Array, q: int, divisors: Array) -> tuple[Array, Array]:
    """The first q axes of the mean of the V_t / divisor_t, by one stacked PCA.

    Divisors of 1 keep the most inertia. The I_t* give the least mean loss.
    """
    T, n, p = Z.shape
    weights = np.outer(1 / (T * divisors), w).ravel()
    return principal_axes(Z.reshape(T * n, p), weights, M, q)


def best_date(merits: Array) -> int:
    """The date s whose column has the greatest mean: of −Φ(t, s), or of prox(t, s). The earliest, if tied."""
    means = merits.mean(axis=0)
    return int((means >= means.max() - 1e-12).argmax())
