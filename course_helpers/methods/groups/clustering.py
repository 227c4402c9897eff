"""Clustering: look for the partition with the least inertia within, by Ward's method or by k-means."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster.vq import vq

from ...core.association import group_centroids
from ...core.errors import DataError, check_choice, warn
from ...core.individuals import as_individuals
from ...core.linear_algebra import squared_lengths
from ...core.pairing import as_weights, pair_frame
from ...core.randomness import seeded
from ...core.result import Result, Summary, output
from ...core.scored_rows import ScoredRows
from ...core.table import Array, Table, TableLike, as_count, as_table, refuse_constant
from ..pca.maths import standardise
from . import maths
from .description import describe_clusters
from .restarts import best_of, improve
from .tree import cut, ward_tree

MOST_ROWS = 10_000  # for Ward's method, which compares every pair of rows


def cluster(
    X: TableLike | Result,
    n_clusters: int,
    *,
    method: str = "ward",
    scale: bool = True,
    consolidate: bool = False,
    starts: int | None = None,
    seed: int = 0,
    missing: str | None = None,
) -> "Clustering":
    """Split the rows of a table into clusters, with as little inertia within them as the method can find.

    Ties are broken by the rows' values, so the order of the rows changes nothing.

    Parameters
    ----------
    X : table, or the result of `pca`, `ca` or `mca`
        A result's coordinates and row weights are used as they are, and `scale` does not apply.
    n_clusters : int
    method : "ward" or "kmeans"
        Ward's method builds a tree and cuts it. It takes at most 10,000 rows.
    scale : bool
        Divide each variable by its standard deviation first.
    consolidate : bool
        Improve Ward's cut by k-means, started from its centroids.
    starts : int, optional
        How many times k-means is run. By default 100, falling to 10 between 1,000 and 10,000 rows.
    seed : int
        Fixes the starts of k-means.
    missing : "drop" or "impute", optional
        What to do with missing cells. By default they are refused.

    Examples
    --------
    >>> import course_helpers as ch
    >>> ch.cluster([9, 0, 1, 10, 2], 2).labels.tolist()
    [2, 1, 1, 2, 1]
    """
    check_choice("method", method, ("ward", "kmeans"))
    check_choice("scale", scale, (True, False))
    check_choice("consolidate", consolidate, (True, False))
    G, random = as_count(n_clusters, "n_clusters"), seeded(seed)
    table, w, Z = _cloud(X, scale, missing)
    if method == "ward" and len(Z) > MOST_ROWS:
        raise DataError(
            f"X has {len(Z):,} rows, and Ward's method takes at most {MOST_ROWS:,}, because it "
            "compares every pair. Use method='kmeans'."
        )
    starts = as_count(int(np.clip(100_000 // len(Z), 10, 100)) if starts is None else starts, "starts")

    order, points = _in_a_fixed_order(Z, w)
    distinct = 1 + int(np.diff(points, axis=0).any(axis=1).sum())
    if distinct == 1:
        raise DataError("All the rows of X are the same: the cloud is a single point, and has no clusters.")
    as_count(G, "n_clusters", distinct, "the distinct rows of X allow")
    tree = ward_tree(points, w[order]) if method == "ward" else None
    if tree is None:
        found, how = best_of(starts, points, w[order], G, random), f"k-means, best of {starts} starts"
    else:
        found, how = cut(tree, G), "Ward's method"
        if 1 < G < distinct and tree[1 - G, 2] - tree[-G, 2] <= 1e-9 * tree[1 - G, 2]:
            warn(f"The cut falls between two mergers of equal cost, so other {G} clusters are just as good.")
        if consolidate:
            found = improve(points, w[order], group_centroids(points, w[order], found)[1])
            how += ", then k-means"

    g = group_centroids(points, w[order], found)[1]
    member = np.empty(len(Z), int)
    member[order] = found
    if (weightless := w == 0).any():
        member[weightless] = vq(Z[weightless], g)[0]
    member = np.argsort(np.lexsort(g.T[::-1]))[member]
    return Clustering(table, Z, w, member, tree, order, how, scale, X if isinstance(X, Result) else None)


def _cloud(X: Any, scale: bool, missing: str | None) -> tuple[Table, Array, Array]:
    """The table that describes the clusters, the weights of its rows, and the centred points to cluster."""
    if isinstance(X, Result):
        if not (hasattr(X, "table") and hasattr(X, "rows") and hasattr(X, "weights")):
            raise DataError(f"X must be a table, or the result of pca, ca or mca, not a {type(X).__name__}.")
        table, w = as_table(X.rows.coordinates), X.weights.to_numpy()
        # The order of the rows changes the last digits of the axes, and these must not decide a tie.
        grain = 2.0 ** (np.frexp(np.abs(table.values).max())[1] - 36)
        return table, w, np.rint(table.values / grain) * grain
    table = as_individuals(X, "X", missing)
    w = as_weights(None, table)
    if scale:
        refuse_constant(table)
    order, Z = _sorted_rows(table.values.T), np.empty(table.values.shape)
    Z[order] = standardise(np.ascontiguousarray(table.values[order]), w, scale)[2]  # sums in a fixed order
    return replace(table, values=table.values.copy()), w, Z


def _in_a_fixed_order(Z: Array, w: Array) -> tuple[Array, Array]:
    """The positions and the points of the rows that have a weight, sorted by their values.

    Ties and random starts then fall the same way, whatever the order of the table.
    """
    order = _sorted_rows([*Z.T, w])
    order = order[w[order] > 0]
    return order, np.ascontiguousarray(Z[order])


def _sorted_rows(columns: Array | list[Array]) -> Array:
    """The order of the rows by the first column, then by the next ones if that leaves a tie."""
    order = np.argsort(columns[0])
    return order if np.diff(columns[0][order]).all() else np.lexsort(columns[::-1])


class Clustering(Result):
    """The result of `cluster`. Clusters are numbered from 1, by their mean on the first variable or axis."""

    def __init__(
        self,
        table: Table,
        Z: Array,
        w: Array,
        member: Array,
        tree: Array | None,
        order: Array,
        how: str,
        scaled: bool,
        analysis: Any,
    ) -> None:
        self._table, self._Z, self._w, self._member = table, Z, w, member
        self._tree, self._order, self._how, self._scaled, self._analysis = tree, order, how, scaled, analysis
        self._pi, self._g = group_centroids(Z, w, member)
        self._numbers = pd.RangeIndex(1, len(self._g) + 1, name="cluster")

    @property
    def analysis(self) -> Any:
        """The PCA, CA or MCA whose coordinates were clustered. None if X was a table."""
        return self._analysis

    @output
    def labels(self) -> pd.Series:
        """The cluster of each row."""
        return pd.Series(self._member + 1, self._table.rows, name="cluster")

    @output
    def sizes(self) -> pd.Series:
        """The number of rows in each cluster."""
        return pd.Series(np.bincount(self._member), self._numbers, name="size")

    @output
    def weights(self) -> pd.Series:
        """The weight of each row. They add up to 1."""
        return pd.Series(self._w, self._table.rows, name="weight")

    @output
    def points(self) -> pd.DataFrame:
        """The rows as they were clustered: centred, and scaled if that was asked."""
        return pd.DataFrame(self._Z, self._table.rows, self._table.columns)

    @output
    def centroids(self) -> pd.DataFrame:
        """The mean of each cluster, in the units of X."""
        means = group_centroids(self._table.values, self._w, self._member)[1]
        return pd.DataFrame(means, self._numbers, self._table.columns)

    @output
    def within(self) -> float:
        """The inertia within clusters: the mean squared distance from a row to its own centroid."""
        return maths.inertia_within(self._Z, self._w, self._member)

    @output
    def between(self) -> float:
        """The inertia between clusters: that of their centroids."""
        return float(self._pi @ squared_lengths(self._g))

    @output
    def total_inertia(self) -> float:
        """The sum of `within` and `between`."""
        return self.within + self.between

    @output
    def gains(self) -> pd.Series | None:
        """What each of Ward's mergers costs, the last first. Entry G is what G clusters gain over G − 1.

        None for k-means.
        """
        if self._tree is None:
            return None
        return pd.Series(
            self._tree[::-1, 2], pd.RangeIndex(2, len(self._tree) + 2, name="clusters"), name="gain"
        )

    @output
    def tree(self) -> pd.DataFrame | None:
        """Ward's mergers, the first first, in the layout of scipy's ``linkage``. None for k-means.

        The rows of X that have a weight are numbered from 0, and each merger takes the next number.
        """
        if self._tree is None:
            return None
        n = len(self._order)
        numbers = np.r_[np.argsort(np.argsort(self._order)), n : 2 * n - 1]
        first, second = numbers[self._tree[:, :2].astype(int)].T
        mergers = {
            "first": first,
            "second": second,
            "cost": self._tree[:, 2],
            "size": self._tree[:, 3].astype(int),
        }
        return pd.DataFrame(mergers, pd.RangeIndex(n, 2 * n - 1))

    def typical(self, count: int = 3) -> pd.Series:
        """The rows nearest to the centroid of each cluster, with their distances from it."""
        distances = np.sqrt(squared_lengths(self._Z - self._g[self._member]))
        rows = pd.MultiIndex.from_arrays([self.labels, self._table.rows.to_flat_index()])
        ranked = pd.Series(distances, rows, name="distance").iloc[np.lexsort([distances, self._member])]
        return ranked.groupby(level=0).head(as_count(count, "count"))

    def describe(self, T: TableLike | None = None) -> pd.DataFrame:
        """Each cluster's mean of each variable, or share of each category, beside the overall one.

        The strongest test values come first. T is any table on the same rows, by default the one that was
        analysed. For the variables that made the clusters, test values only rank: they are not tests.
        """
        table = self._table
        if T is None:
            T = (
                pd.concat([table.frame(), table.categories], axis=1)
                if self._analysis is None
                else self._analysis.table
            )
        elif isinstance(self._analysis, ScoredRows):  # which may have left out rows, or renamed them
            T = self._analysis.paired(T)
        return describe_clusters(pair_frame(table, T, "T"), self._w, self._member)

    def _summary(self) -> Summary:
        own = np.bincount(self._member, self._w * squared_lengths(self._Z - self._g[self._member]))
        table = pd.DataFrame({"size": self.sizes, "weight": self._pi, "inertia within": own})
        units = f"Variables {'scaled' if self._scaled else 'in their own units'}"
        if self._analysis is not None:
            units = f"The coordinates and weights are those of the {type(self._analysis).__name__}"
        conventions = (
            f"{self.between / self.total_inertia:.1%} of the total inertia, {self.total_inertia:.4g}, lies "
            f"between the clusters. {units}. Numbered by their mean on '{self._table.columns[0]}'."
        )
        title = f"{len(table)} cluster{'s' * (len(table) > 1)} of {len(self._w)} individuals, by {self._how}"
        return Summary(title, table, conventions, notes=self._table.notes)
