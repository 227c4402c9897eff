"""A few leading eigenpairs of a large symmetric matrix A, from its products with vectors (Lanczos's method).

They are sought in the space spanned by S, AS, A²S, …, which soon holds them. S has two random columns,
because a single one would show a repeated eigenvalue only once.
"""

from collections.abc import Callable

import numpy as np

from .table import Array

ANGLE = 1e-11  # the error allowed on an eigenvector
SEED = 0x9E3779B97F4A7C15  # S must owe nothing to the data, which may have been simulated from a usual seed


def leading_eigenpairs(times: Callable[[Array], Array], size: int, count: int) -> tuple[Array, Array] | None:
    """The `count` largest eigenpairs, in increasing order. None if they are slow to settle, as when tied."""
    steps = 4 * count + 40
    basis, images = np.empty((2, 2 * steps, size))  # one vector per row
    newest = np.random.default_rng(SEED).standard_normal((2, size))
    next_look = count + 4.0
    for step in range(1, steps + 1):
        old, new = slice(2 * step - 2), slice(2 * step - 2, 2 * step)
        for _ in range(2):  # once is not enough when little is new
            newest = np.linalg.qr((newest - newest @ basis[old].T @ basis[old]).T)[0].T
        basis[new] = newest
        images[new] = newest = times(newest.T).T
        if step >= min(next_look, steps):
            eigenvalues, vectors, angle = _best_within(basis[: new.stop], images[: new.stop], count)
            if angle < ANGLE:
                return eigenvalues, vectors
            if angle > 0.1 and step > 2 * count + 6:  # too far off to arrive in time
                break
            next_look *= 1.25
    return None


def _best_within(basis: Array, images: Array, count: int) -> tuple[Array, Array, float]:
    """The eigenpairs of A restricted to a subspace, and how far those vectors may be from A's own.

    That angle is at most ‖Au − λu‖ over the gap to the nearest other eigenvalue, here that of the subspace.
    """
    spectrum, combinations = np.linalg.eigh(basis @ images.T)
    eigenvalues, combinations = spectrum[-count:], combinations[:, -count:]
    vectors = basis.T @ combinations
    residuals = np.hypot.reduce(images.T @ combinations - vectors * eigenvalues)  # squares could underflow
    gaps = np.diff(spectrum[-count - 1 :], append=np.inf)
    gaps = np.minimum(gaps[:-1], gaps[1:])
    return eigenvalues, vectors, float((residuals / gaps).max()) if (residuals < gaps).all() else np.inf
