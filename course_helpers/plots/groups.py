"""Still plots of groups, known or found (chapter 8)."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy.cluster.hierarchy import leaves_list

from ..core.association import group_centroids
from ..core.errors import DataError
from ..core.result import axis_names
from ..core.table import TableLike
from ..methods.groups import Clustering, DiscriminantAnalysis
from ..methods.pca.maths import principal_axes
from .labels import keep_clear, label_points
from .plane import group_style, in_plane, legend, plane_axes, plane_titles, points
from .style import COLOURS, WIDTH, axes_or_new, plain, styled
from .views import placed_by

MOST_NAMES = 50
MOST_NAMES_ON_A_MAP = 30
MOST_GAINS = 10


@styled
def discriminant_map(
    result: DiscriminantAnalysis,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    supplementary: TableLike | None = None,
) -> Axes:
    """Draw the groups on two discriminant axes, and ring the rows that are wrongly assigned when left out.

    Parameters
    ----------
    result : DiscriminantAnalysis
        With a single axis, each group is drawn as a histogram of its scores.
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1.
    supplementary : table, optional
        More rows with the same variables, drawn hollow.
    """
    titles = plane_titles(result.explained, plane)
    xy, groups = in_plane(result.rows.coordinates, plane), result.groups
    member = result.priors.index.get_indexer(groups)
    if len(result.eigenvalues) == 1:
        ax = axes_or_new(ax, (WIDTH, 3))
        edges = np.histogram_bin_edges(xy[:, 0], min(int(2 * np.sqrt(len(xy))), 50))
        for h, name in enumerate(result.priors.index):
            counts, colour = np.histogram(xy[member == h, 0], edges)[0], group_style(h)[0]
            ax.stairs(counts, edges, fill=True, color=colour, alpha=0.25, label=f"\u200a{plain(name)}")
            ax.stairs(counts, edges, color=colour, linewidth=1.2)
        ax.set(xlabel=result.eigenvalues.index[0], ylabel="individuals")
        ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    else:
        ax = axes_or_new(ax, _size_for(xy))
        plane_axes(ax, *titles)
        points(ax, xy, groups=pd.Categorical.from_codes(member, result.priors.index))
        _mark_centroids(ax, xy, np.ones(len(xy)), member)
        wrong = xy[groups.to_numpy() != result.left_out.to_numpy()]
        if 0 < len(wrong) <= MOST_NAMES:
            ax.plot(*wrong.T, "o", ms=9, mew=1, mfc="none", color=COLOURS["lost"], label="error")
    if supplementary is not None:
        extra = placed_by(result, "supplementary_rows", supplementary).coordinates
        at = in_plane(extra, plane)
        if len(result.eigenvalues) == 1:  # on a line of their own, above the histograms
            at[:, 1] = 1.08 * ax.get_ylim()[1]
            ax.set_ylim(0, 1.2 * at[0, 1])
        points(ax, at, extra.index, hollow=True, name="supplementary")
    legend(ax)
    return ax


@styled
def cluster_map(result: Clustering, ax: Axes | None = None, *, plane: tuple[int, int] = (1, 2)) -> Axes:
    """Draw the clusters on a principal plane of the cloud that was clustered, and name their typical rows.

    Parameters
    ----------
    result : Clustering
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1. The axes are those of the analysis that was clustered, or of a PCA of the table.
    """
    w, member = result.weights.to_numpy(), result.labels.to_numpy() - 1
    if result.analysis is None:
        Z = result.points.to_numpy()
        eigenvalues, U = principal_axes(Z, w, np.ones(Z.shape[1]), min(Z.shape))
        coordinates = pd.DataFrame(Z @ U)
        shares = pd.Series(eigenvalues / result.total_inertia, axis_names(len(eigenvalues)))
    else:
        coordinates, shares = result.points, result.analysis.explained
    titles, xy = plane_titles(shares, plane), in_plane(coordinates, plane)
    ax = axes_or_new(ax, _size_for(xy))
    plane_axes(ax, *titles)
    rows = result.labels.index.to_flat_index()
    points(ax, xy, groups=member + 1)
    _mark_centroids(ax, xy, w, member)
    if not pd.api.types.is_integer_dtype(rows):
        named = rows.isin(result.typical(1).index.get_level_values(1)) | (len(rows) <= MOST_NAMES_ON_A_MAP)
        # Among many points, a name in their own colour cannot be read.
        colours = [group_style(h)[0] if named.all() else COLOURS["ink"] for h in member[named]]
        label_points(ax, xy[named], rows[named], colour=colours)
    legend(ax)
    return ax


@styled
def dendrogram(result: Clustering) -> Figure:
    """Draw Ward's tree with its cut, beside the gains of the last mergers. A merger's height is its cost.

    Parameters
    ----------
    result : Clustering
        Found by Ward's method.
    """
    if result.tree is None or result.gains is None:
        raise DataError("k-means builds no tree. Use method='ward', or draw plots.cluster_map.")
    size = (7.4, 4.2) if 20 < len(result.labels) <= MOST_NAMES else (WIDTH, 3.4)  # names need room
    figure, (tree, bars) = plt.subplots(1, 2, figsize=size, width_ratios=(3, 1), sharey=True)
    G, gains = len(result.sizes), result.gains
    _draw_tree(tree, result.tree.to_numpy(dtype=float), result.labels[result.weights > 0], G)
    last = gains.iloc[:MOST_GAINS]
    bars.bar(last.index, last, color=[COLOURS["between" if k <= G else "lost"] for k in last.index])
    bars.set(title="Gains", xlabel="clusters", xticks=last.index[:: 1 + len(last) // 7])
    if 1 < G <= len(gains):
        height = (gains[G] + gains[G + 1]) / 2
        for ax in (tree, bars):
            ax.axhline(height, color=COLOURS["kept"], linewidth=1.2, linestyle="--")
    return figure


def _draw_tree(ax: Axes, tree: np.ndarray, labels: pd.Series, G: int) -> None:
    n, leaves = len(labels), leaves_list(tree)
    x, y = np.r_[np.argsort(leaves), np.zeros(n - 1)], np.r_[np.zeros(n), tree[:, 2]]
    links = []
    for k, (a, b) in enumerate(tree[:, :2].astype(int), n):
        x[k] = (x[a] + x[b]) / 2
        links.append([(x[a], y[a]), (x[a], y[k]), (x[b], y[k]), (x[b], y[b])])
    colours = [COLOURS["lost"]] * (n - G) + [COLOURS["between"]] * (G - 1)
    ax.add_collection(LineCollection(links, colors=colours, linewidths=1.2))
    ax.set(
        xlim=(-0.5 - n / 50, n - 0.5 + n / 50),
        ylim=(-0.07 * y[-1], 1.04 * y[-1]),
        ylabel="cost of the merger",
    )
    ax.spines["bottom"].set_visible(False)
    ax.tick_params(axis="x", length=0)
    names = [plain(row, 18) for row in labels.index[leaves]] if n <= MOST_NAMES else []
    ax.set_xticks(
        range(len(names)), names, rotation=90 * (sum(map(len, names)) > 40), fontsize=9 if n <= 30 else 8
    )
    if not names:
        ax.set_xlabel(f"{n:,} individuals")
    if G <= MOST_GAINS:  # after consolidation, a branch takes the number that most of its rows have
        starts = np.sort([0, *(_first_leaf(tree, x, b) for b in tree[n - G :, 1].astype(int))])
        for start, end in zip(starts, [*starts[1:], n], strict=True):
            number = np.bincount(labels.to_numpy()[leaves[start:end]]).argmax()
            ax.text(
                (start + end - 1) / 2, -0.04 * y[-1], str(number), ha="center", va="center", weight="bold"
            )


def _first_leaf(tree: np.ndarray, x: np.ndarray, node: int) -> int:
    while node > len(tree):
        node = int(tree[node - len(tree) - 1, 0])
    return int(x[node])


def _size_for(xy: np.ndarray) -> tuple[float, float]:
    """A flat cloud gets a flat figure."""
    width, height = np.ptp(xy, axis=0)
    return WIDTH, float(np.clip(0.9 + WIDTH * height / (width or 1), 2.8, 4.3))


def _mark_centroids(ax: Axes, xy: np.ndarray, w: np.ndarray, member: np.ndarray) -> None:
    g = group_centroids(xy, w, member)[1]
    ax.plot(*g.T, "P", ms=10, color=COLOURS["between"], mec=COLOURS["paper"], zorder=4, label="centroid")
    keep_clear(ax, g)
