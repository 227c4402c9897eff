"""Ward's tree, in the layout of scipy's `linkage`: each merger's two clusters, cost and size.

Rows are the clusters 0 to n − 1, and merger k makes the cluster n + k.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import cdist, pdist

from ...core.progress import progress
from ...core.table import Array
from .maths import merger_cost


def ward_tree(X: Array, w: Array) -> Array:
    """Every merger, the cheapest first."""
    n, p = X.shape
    # scipy has no weights, and on a long narrow table it is slower than the chain and shows no progress.
    if np.ptp(w) > 1e-12 * w[0] or (n > 5000 and p <= 50):
        return _tree_by_chain(X, w)
    tree = linkage(_distances(X), "ward")
    tree[:, 2] = w[0] * tree[:, 2] ** 2 / 2
    return tree


def cut(tree: Array, G: int) -> Array:
    """The cluster of each row, from 0, when the last G − 1 mergers are not made."""
    ranked = tree.copy()
    ranked[:, 2] = np.arange(1, len(tree) + 1)  # so that a cut can pass between equal costs
    return fcluster(ranked, len(tree) + 1 - G, "distance").astype(int) - 1


def _distances(X: Array) -> Array:
    """Between every two rows. A large table goes row by row, so that it can show its progress."""
    if len(X) * X.size < 1e9:
        return pdist(X)
    return np.concatenate([cdist(X[[i]], X[i + 1 :])[0] for i in progress(range(len(X)), "Distances")])


def _tree_by_chain(X: Array, w: Array) -> Array:
    """Two clusters that are each other's cheapest partner can merge at once, because no other merger can make
    a cheaper partner for them. Going from partner to partner finds such a pair."""
    n = len(X)
    g, pi, gone = X.copy(), w.copy(), np.zeros(n)
    number, size, level = list(range(n)), [1] * n, [0.0] * n
    chain: list[int] = []
    mergers: list[tuple[int, int, float, int]] = []
    for _ in progress(range(n - 1), "Ward's mergers"):
        chain = chain or [int(gone.argmin())]
        while True:
            a = chain[-1]
            costs = merger_cost(pi[a], pi, cdist(g[[a]], g, "sqeuclidean")[0]) + gone
            costs[a] = np.inf
            if len(chain) > 1 and costs[chain[-2]] <= costs.min():
                break
            chain.append(int(costs.argmin()))
        b = chain[-2]
        del chain[-2:]
        level[a] = max(costs[b], level[a], level[b])  # rounding must not put a merger below its own parts
        size[a] += size[b]
        mergers.append((number[a], number[b], level[a], size[a]))
        g[a] += pi[b] / (pi[a] + pi[b]) * (g[b] - g[a])
        pi[a] += pi[b]
        number[a], gone[b] = n + len(mergers) - 1, np.inf

    tree = np.array(mergers)
    order = np.argsort(tree[:, 2], kind="stable")
    renumbered = np.r_[np.arange(n), n + np.argsort(order)]
    tree[:, :2] = np.sort(renumbered[tree[:, :2].astype(int)], axis=1)
    return tree[order]
