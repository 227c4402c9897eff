"""Principal component analysis, in the symbols of chapter 2.

X is the n×p table, w the weights of its rows, D their diagonal matrix, and M the metric.
`times` is the matrix product, for a matrix that may be held as its diagonal.
"""

import numpy as np

from ...core.linear_algebra import (
    Array,
    axis_signs,
    centre,
    cholesky,
    covariance_eigenpairs,
    solve,
    symmetric_root,
    times,
    variances,
)


def standardise(X: Array, w: Array, scale: bool) -> tuple[Array, Array, Array]:
    """The centroid g, the divisors s, and the table Z = (X − g) / s."""
    g, Z = centre(X, w)
    s = np.sqrt(variances(Z, w)) if scale else np.ones(len(g))
    Z /= s
    return g, s, Z


def principal_axes(Z: Array, w: Array, M: Array, q: int) -> tuple[Array, Array]:
    """The first q solutions of VMu = λu with uᵀMu = 1, where V = ZᵀDZ."""
    L = cholesky(M)  # M = LLᵀ, so the table ZL has ordinary distances
    eigenvalues, vectors = covariance_eigenpairs(times(Z, L), w, q)
    U = solve(L.T, vectors)
    return eigenvalues, U * axis_signs(U)


def total_inertia(Z: Array, w: Array, M: Array) -> float:
    """tr(VM), the sum of all the eigenvalues."""
    return variances(times(Z, cholesky(M)), w).sum()


def components(Z: Array, M: Array, U: Array) -> Array:
    """C = ZMU: the coordinate of each individual on each axis."""
    return times(Z, times(M, U))


def row_contributions(C: Array, w: Array, eigenvalues: Array) -> Array:
    """wᵢ cᵢₖ² / λₖ: each individual's share of each axis's inertia."""
    return w[:, None] * C**2 / eigenvalues


def variable_coordinates(U: Array, eigenvalues: Array) -> Array:
    """√λₖ uₖ: the variables' covariances with each standardised component."""
    return U * np.sqrt(eigenvalues)


def variable_contributions(U: Array, M: Array) -> Array:
    """Each variable's share of each axis: uⱼₖ², with the identity metric."""
    return times(symmetric_root(M), U) ** 2


def reconstruction(C: Array, U: Array, g: Array, s: Array) -> Array:
    """Z ≈ CUᵀ, put back in the units of X."""
    return g + s * (C @ U.T)
