"""Every choice of speed and precision, behind the names that the chapters use.

X is a table, Z a centred one, and w the weights of their rows. D is the diagonal matrix of w.
A diagonal matrix is held as the vector of its entries, so that p variables never cost p² cells.
"""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from .progress import waiting

Array: TypeAlias = np.ndarray

EPSILON = float(np.finfo(float).eps)
RANK_TOLERANCE = 1e-12  # a singular value below this share of the largest is rounding error
# V gives each eigenvalue to about 1e-16 of the largest. Above this share of it, nine digits or more hold.
SAFE_SPREAD = 1e-5
LARGE_MATRIX = 250  # from this size, it pays to compute only the eigenpairs that are kept
SLOW_MATRIX = 1_000  # and from this one, a decomposition may take seconds


def centre(X: Array, w: Array) -> tuple[Array, Array]:
    """The centroid g and the centred table Z = X − g, which is a new array."""
    g = w @ X
    Z = X - g
    if Z.size > 100_000 and _are_equal(w) and (np.abs(g) <= 100 * np.abs(Z[:20]).max(axis=0)).all():
        return g, Z  # this near zero, two more passes over a large table would gain two digits at most
    error = w @ Z  # far from zero, g is rounded more coarsely than Z needs
    Z -= error
    return g + error, Z


def variances(Z: Array, w: Array) -> Array:
    """The diagonal of V = ZᵀDZ."""
    if not _are_equal(w):
        return np.einsum("i,ij,ij->j", w, Z, Z)
    by_columns = Z.flags.f_contiguous  # as pandas stores a table
    return (np.vecdot(Z.T, Z.T) if by_columns else np.einsum("ij,ij->j", Z, Z)) * w[0]


def squared_lengths(Z: Array) -> Array:
    """‖z‖² for each row."""
    return np.einsum("ij,ij->i", Z, Z)


def covariance(Z: Array, w: Array) -> Array:
    """V = ZᵀDZ."""
    if _are_equal(w):
        return Z.T @ Z * w[0]
    blocks = (Z[rows] * np.sqrt(w[rows, None]) for rows in _blocks(len(Z)))
    return sum((block.T @ block for block in blocks), np.array(0))


def cross_covariance(X: Array, A: Array, Y: Array, B: Array, faintest: float) -> Array:
    """The covariances of XA with YB, for centred tables whose rows weigh the same.

    `faintest` is the smallest variance of a column of XA or YB, as a share of the largest in its table.
    Forming XᵀY first is quicker, but would lose the digits of a direction that is faint in both.
    """
    if faintest > SAFE_SPREAD:
        return A.T @ (X.T @ Y) @ B / len(X)
    return A.T @ sum(X[rows].T @ (Y[rows] @ B) for rows in _blocks(len(X))) / len(X)


def co_occurrences(Y: Any) -> Array:
    """YᵀY for a sparse table of 0s and 1s."""
    n, p = Y.shape
    with waiting("Counting the pairs", Y.nnz**2 / n > 1e7):
        if Y.nnz < n * p / 12:
            return (Y.T @ Y).toarray()
        # Dense products are quicker, and single precision counts the rows of a block exactly.
        blocks = (Y[rows].astype(np.float32).toarray() for rows in _blocks(n))
        return sum((block.T @ block for block in blocks), np.zeros((p, p)))


def eigenpairs(V: Array, q: int | None = None) -> tuple[Array, Array]:
    """The q largest eigenvalues of a symmetric matrix (all by default), and their unit eigenvectors."""
    if q is not None and len(V) >= max(LARGE_MATRIX, 30 * q) and (size := np.abs(V.diagonal()).max()):
        from scipy.sparse.linalg import eigsh

        start = np.cos(np.arange(len(V)) ** 2)  # fixed, and unrelated to any table
        eigenvalues, U = eigsh(V / size, q, which="LA", v0=start)
        eigenvalues *= size
    else:
        with waiting("Finding the axes", len(V) > SLOW_MATRIX):
            eigenvalues, U = np.linalg.eigh(V)
    return eigenvalues[::-1][:q], U[:, ::-1][:, :q]


def covariance_eigenpairs(Z: Array, w: Array, q: int | None = None) -> tuple[Array, Array]:
    """`eigenpairs(covariance(Z, w), q)`, less those whose eigenvalue is zero, for a table of any shape."""
    n, p = Z.shape
    if n >= p:
        eigenvalues, U = eigenpairs(covariance(Z, w), q)
    else:  # the n×n matrix of the individuals has the same eigenvalues, and is smaller
        root = np.sqrt(w)[:, None]
        eigenvalues, vectors = eigenpairs(root * (Z @ Z.T) * root.T, q)
        U = Z.T @ (root * vectors / np.sqrt(np.maximum(eigenvalues, 1e-300)))  # the transition formula
    if eigenvalues[-1] > SAFE_SPREAD * eigenvalues[0]:
        return eigenvalues, U
    # Squaring the table has lost the digits of the small eigenvalues. Its singular values keep them.
    with waiting("Finding the faint axes", n * p * min(n, p) > SLOW_MATRIX**3):
        U, singular_values, _ = np.linalg.svd(_short_root(Z, w).T, full_matrices=False)
    rank = np.count_nonzero(singular_values[:q] > RANK_TOLERANCE * singular_values[0])
    return singular_values[:rank] ** 2, U[:, :rank]


def axis_signs(U: Array) -> Array:
    """+1 or −1 for each column, to make its largest coefficient positive (the first, among near ties)."""
    sizes = np.abs(U)
    leading = (sizes >= (1 - 1e-8) * sizes.max(axis=0)).argmax(axis=0)
    return np.copysign(1.0, U[leading, np.arange(U.shape[1])])


def times(A: Array, B: Array) -> Array:
    """The product AB, where either matrix may be diagonal. Multiplying by the identity copies nothing."""
    if B.ndim == 1:
        return A if (B == 1).all() else A * B
    return A[:, None] * B if A.ndim == 1 else (B.T @ A.T).T  # quicker than A @ B for a tall A


def solve(A: Array, B: Array) -> Array:
    """A⁻¹B."""
    return B / A[:, None] if A.ndim == 1 else np.linalg.solve(A, B)


def cholesky(M: Array) -> Array:
    """The triangular L with M = LLᵀ."""
    return np.sqrt(M) if M.ndim == 1 else np.linalg.cholesky(M)


def symmetric_root(M: Array) -> Array:
    """The symmetric matrix whose square is M."""
    if M.ndim == 1:
        return np.sqrt(M)
    vectors, singular_values, _ = np.linalg.svd(cholesky(M))
    return vectors * singular_values @ vectors.T


def one_thread() -> AbstractContextManager:
    """For a loop that uses numpy and scipy in turn. Each has its own threads, and they would fight."""
    return _thread_pools().limit(limits=1)


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _are_equal(w: Array) -> bool:
    return bool((w == w[0]).all())


def _blocks(n: int, size: int = 5_000) -> list[slice]:
    """The rows a few at a time, so that the table is not copied again."""
    return [slice(start, start + size) for start in range(0, n, size)]


def _short_root(Z: Array, w: Array) -> Array:
    """A matrix R of at most p rows with RᵀR = V."""
    root: Any = np.empty((0, Z.shape[1]))
    for rows in _blocks(len(Z)):
        root = np.vstack([root, Z[rows] * np.sqrt(w[rows, None])])
        if len(root) > Z.shape[1]:
            root = np.linalg.qr(root, mode="r")
    return root
