"""Confidence ellipses of centroids, as FactoMineR's ``coord.ellipse(bary = TRUE)`` defines them."""

from typing import Any

import numpy as np

from ..core.geometry import unit_vector
from ..core.table import Array

LEVEL = 0.95
SHORTFALL = 0.02  # a caption states the true level if it is this far below the one asked for


def centroid_and_error(C: Array, w: Array) -> tuple[Array, Array]:
    """The centroid of a group's rows, and its covariance matrix: S/n, where S has divisor n − 1.

    With unequal weights, n is the effective size 1/Σw². One row alone gives no estimate, and gets zeros.
    """
    w = w / w.sum()
    g, n = w @ C, 1 / (w @ w)
    return g, (C - g).T * w @ (C - g) / (n - 1 if n > 1 + 1e-9 else np.inf)


def ellipse(centre: Any, V: Any, level: float = LEVEL, corners: int = 48) -> Array:
    """Points whose squared Mahalanobis distance for the 2×2 matrix V is the quantile of χ² on 2 df."""
    a = V[0, 0] ** 0.5
    b = V[0, 1] / (a + 1e-150)
    root = np.array([[a, b], [0, abs(V[1, 1] - b * b) ** 0.5]])
    return centre + np.sqrt(-2 * np.log(1 - level)) * unit_vector(np.arange(corners) * 360 / corners) @ root


def true_level(level: float, n: float) -> float:
    """How often the ellipse of n normal rows holds their true centroid, by Hotelling's distribution."""
    return 1 - (1 - 2 * np.log(1 - level) / (n - 1)) ** -max(n / 2 - 1, 0)


def caption(weights: list[Array], level: float = LEVEL) -> str:
    """What to write under the ellipses of groups whose rows have these weights."""
    sizes = sorted({round(w.sum() ** 2 / (w @ w)) for w in weights} - {1})  # one row has no ellipse
    levels = {n: true_level(level, n) for n in sizes[:2]}
    short = [f"{true:.0%} for a group of {n}" for n, true in levels.items() if true < level - SHORTFALL]
    falls = f" The level falls to {' and '.join(short[::-1])}." if short else ""
    return f"Crosses are centroids, in {100 * level:g}% confidence ellipses.{falls}"
