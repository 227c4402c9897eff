"""Look for the best partition that k-means can reach, from many starts."""

import numpy as np
from scipy.spatial.distance import cdist

from ...core.association import group_centroids
from ...core.linear_algebra import squared_lengths
from ...core.progress import progress, waiting
from ...core.table import Array
from .maths import inertia_within, kmeans, merger_cost

MARGIN = 1e-9  # a move must gain more than rounding error


def best_of(starts: int, X: Array, w: Array, G: int, random: np.random.Generator) -> Array:
    """The partition with the least inertia within. X needs G distinct rows.

    The first half of the starts are drawn afresh. The others keep all but one centroid of the best so far.
    """
    best, least = np.zeros(len(X), int), np.inf
    for start in progress(range(starts), "Starts of k-means"):
        kept = X[:0] if start < starts / 2 else random.permutation(group_centroids(X, w, best)[1])[1:]
        member = improve(X, w, spread_centres(X, w, G, kept, random))
        if (within := inertia_within(X, w, member)) < least:
            best, least = member, within
    return best


def spread_centres(X: Array, w: Array, G: int, centres: Array, random: np.random.Generator) -> Array:
    """k-means++: add centres up to G, with chances proportional to the squared distance from the others."""
    nearest = cdist(centres, X, "sqeuclidean").min(axis=0, initial=np.inf)
    while len(centres) < G:
        chances = w * nearest if len(centres) else w
        centres = np.vstack([centres, random.choice(X, p=chances / chances.sum())])
        nearest = np.minimum(nearest, cdist(centres[-1:], X, "sqeuclidean")[0])
    return centres


def improve(X: Array, w: Array, centres: Array) -> Array:
    """Run k-means, then move single rows to another cluster for as long as that lowers the inertia within.

    k-means overlooks such moves, since it ignores that a row pulls its own centroid towards it.
    """
    with waiting("Running k-means", X.size * len(centres) > 1e6):
        return _move_single_rows(X, w, kmeans(X, w, centres), len(centres))


def _move_single_rows(X: Array, w: Array, member: Array, G: int) -> Array:
    rows = np.arange(len(X))
    while True:
        member = np.cumsum(np.bincount(member) > 0)[member] - 1  # leave no gap in the numbers
        pi, g = group_centroids(X, w, member)
        squared, sizes = cdist(g, X, "sqeuclidean"), np.bincount(member)
        shared = sizes[member] > 1
        saved = shared * _saving(w, np.where(shared, pi[member], 2), squared[member, rows])
        if len(g) < G:  # a cluster has emptied: the row that gains most from it starts another
            member[saved.argmax()] = len(g)
            continue
        squared[member, rows] = np.inf
        change = merger_cost(w, pi[:, None], squared).min(axis=0) - saved
        tempted = np.flatnonzero(change < -MARGIN * saved)
        if not _move_in_turn(tempted[change[tempted].argsort(kind="stable")], X, w, member, pi, g, sizes):
            return member


def _saving(w: Array, pi: Array, squared_distance: Array) -> Array:
    """The fall in the inertia within when a row of weight w leaves a cluster of weight π."""
    return w * pi / (pi - w) * squared_distance


def _move_in_turn(rows: Array, X: Array, w: Array, member: Array, pi: Array, g: Array, sizes: Array) -> bool:
    """Move each row that still gains by it, update the clusters in place, and say whether any row moved."""
    moved = False
    for i in rows:
        own, gaps = member[i], X[i] - g
        squared = squared_lengths(gaps)
        costs = merger_cost(w[i], pi, squared)
        costs[own] = np.inf
        other = costs.argmin()
        if sizes[own] > 1 and costs[other] < (1 - MARGIN) * _saving(w[i], pi[own], squared[own]):
            for h, sign in ((own, -1), (other, 1)):
                sizes[h] += sign
                pi[h] += sign * w[i]
                g[h] += sign * w[i] / pi[h] * gaps[h]
            member[i], moved = other, True
    return moved
