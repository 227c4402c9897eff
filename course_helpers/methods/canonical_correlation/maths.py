"""Canonical correlation analysis, in the symbols of chapter 3. Every table is centred.

A block is written on its principal axes, where its covariance matrix is the diagonal of its eigenvalues.
Whitening then divides each coordinate by a square root, and an axis with no variance is simply absent.
"""

import numpy as np

from ...core.linear_algebra import Array, covariance_eigenpairs


def principal_axes(Z: Array, q: int | None = None) -> tuple[Array, Array]:
    """The eigenvalues above 0 and the eigenvectors U of V = ZᵀZ/n."""
    return covariance_eigenpairs(Z, np.full(len(Z), 1 / len(Z)), q)


def inverse_root(eigenvalues: Array, gamma: float = 0) -> Array:
    """(V + γI)^(−1/2), which whitens a block when the ridge γ is 0."""
    return np.diag((eigenvalues + gamma) ** -0.5)


def canonical_pairs(Wx: Array, Vxy: Array, Wy: Array) -> tuple[Array, Array, Array]:
    """Whiten, then rotate: the correlations ρ, then the weights a and b, in columns.

    Wx and Wy are the inverse roots of the two blocks.
    """
    K = Wx @ Vxy @ Wy
    alpha, rho, beta_rows = np.linalg.svd(K, full_matrices=False)
    return np.minimum(rho, 1), Wx @ alpha, Wy @ beta_rows.T


def correlations(Z: Array, variates: Array) -> Array:
    """The cosine between each column of Z and each variate. With a block's own variates, its loadings."""
    lengths = np.outer(np.linalg.norm(Z, axis=0), np.linalg.norm(variates, axis=0))
    return np.clip(Z.T @ variates / lengths, -1, 1)


def principal_angles(X: Array, Y: Array) -> Array:
    """The angles between the spaces that two sets of independent columns span."""
    narrow, wide = sorted((np.linalg.qr(X)[0], np.linalg.qr(Y)[0]), key=np.size)
    shadow = wide.T @ narrow
    cosines = np.linalg.svd(shadow, compute_uv=False)
    # The cosine of a tiny angle rounds to 1, but its sine keeps its digits.
    sines = np.linalg.svd(narrow - wide @ shadow, compute_uv=False)[::-1]
    return np.arctan2(sines, cosines)


def common_variates(whitened_blocks: list[Array], q: int) -> tuple[Array, Array]:
    """The eigenpairs of the sum of the projectors, by a PCA of the whitened blocks."""
    Z = np.hstack(whitened_blocks)
    eigenvalues, U = principal_axes(Z, q)
    return eigenvalues, Z @ U / np.sqrt(eigenvalues)


def kernel_components(gram: Array) -> tuple[Array, Array]:
    """The eigenvalues and principal components of features whose inner products are in `gram`."""
    eigenvalues, vectors = np.linalg.eigh(gram / len(gram))
    kept = eigenvalues > 1e-12 * eigenvalues[-1]  # the rest is rounding
    return eigenvalues[kept], vectors[:, kept] * np.sqrt(len(gram) * eigenvalues[kept])
