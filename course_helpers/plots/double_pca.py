"""Still plots of a double PCA (chapter 5)."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import FancyArrowPatch, Rectangle

from ..core.axes import axis_position
from ..core.errors import DataError, quoted
from ..core.labels import as_text
from ..core.table import Array
from ..methods.double_pca import DoublePCA
from .circle import arrows, unit_circle
from .heatmap import heatmap
from .labels import keep_clear, label_points, note
from .plane import axis_title, group_style, in_plane, plane_axes, plane_titles
from .selection import few_of, largest
from .style import CIRCLE, COLOURS, MAP, WIDTH, axes_or_new, plain, styled

MOST_PATHS = 150
MOST_STEPS = 2000


@styled
def interstructure(result: DoublePCA, ax: Axes | None = None, *, plane: tuple[int, int] = (1, 2)) -> Axes:
    """Draw the path of the centroid, from date to date, on the axes of the centroids' own PCA.

    Parameters
    ----------
    result : DoublePCA
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1. Two dates give one axis, and are drawn along a line.
    """
    between = result.interstructure
    if between.eigenvalues.empty:
        raise DataError("The centroids of all the dates coincide, so there is no path to draw.")
    titles, path = plane_titles(between.explained, plane), in_plane(between.rows.coordinates, plane)
    width, height = np.ptp(path, axis=0)
    ax = axes_or_new(ax, (WIDTH, float(np.clip(1.6 + 4.4 * height / max(width, height), 2.5, 5))))
    plane_axes(ax, *titles)
    _path(ax, path, COLOURS["between"], dot=5.5)
    dates = date_names(result.centroids.index)
    named = _dates_that_fit(dates, 70)
    label_points(ax, path[named], [dates[t] for t in named], colour=COLOURS["between"])
    note(ax, f"Between dates: {result.between_share:.1%} of the total inertia. The first date is hollow.")
    return ax


@styled
def loss_table(result: DoublePCA, ax: Axes | None = None) -> Axes:
    """Draw what each date (row) loses on the axes of each date (column), in percent.

    The last row holds the mean of each column, and the column with the least mean loss is outlined.

    Parameters
    ----------
    result : DoublePCA
    ax : matplotlib axes, optional
    """
    dates, loss = date_names(result.loss.index), 100 * result.loss.to_numpy()
    T, means = len(dates), loss.mean(axis=0)
    side = float(np.clip(1.4 + 0.32 * T, 4.2, 5.2)) + 0.1 * np.clip(max(map(len, dates)) - 6, 0, 16)
    ax = axes_or_new(ax, (side + 0.3, side))
    table = pd.DataFrame(np.vstack([loss, means]), [*dates, "mean"], dates)
    worst = max(loss.max(), 1e-6)
    digits = 0 if worst >= 30 and T > 8 else 1 if worst >= 1 else 2
    heatmap(ax, table, limit=worst, colour=COLOURS["lost"], number_format=f".{digits}f", legend="loss (%)")
    ax.axhline(T - 0.5, color=COLOURS["ink"], linewidth=1)
    best = int(np.argmax(means <= means.min() + 1e-10))
    outline: dict[str, Any] = {"fill": False, "color": COLOURS["kept"], "linewidth": 1.8, "zorder": 5}
    ax.add_artist(Rectangle((best - 0.5, -0.5), 1, T + 1, clip_on=False, **outline))
    ax.set(xlabel="on the axes of", ylabel="loss (%) of the cloud of")
    note(ax, f"Least mean loss: the axes of {plain(dates[best])}, {means[best]:.3g}%.")
    return ax


@styled
def trajectories(
    result: DoublePCA,
    ax: Axes | None = None,
    *,
    highlight: Iterable[Hashable] | Hashable | None = None,
    plane: tuple[int, int] = (1, 2),
    axis: int | None = None,
    drift: bool = False,
) -> Axes:
    """Draw the path of each individual on the common axes, from a hollow dot to an arrowhead.

    Parameters
    ----------
    result : DoublePCA
    ax : matplotlib axes, optional
    highlight : labels of individuals, optional
        Those to colour and name. By default, all of them if there are five or fewer, and otherwise the four
        that end farthest from where they began.
    plane : two axis numbers
        Counted from 1.
    axis : int, optional
        Draw this one axis against the dates, instead of a plane. A result with one axis is always drawn so.
    drift : bool
        Add the movement of the centroid. By default a position is relative to the mean of its date.
    """
    table = result.trajectories_with_drift if drift else result.trajectories
    dates, individuals = date_names(result.centroids.index), result.weights.index
    T, n = len(dates), len(individuals)
    if axis is None and len(result.explained) > 1:
        titles, paths = plane_titles(result.explained, plane), in_plane(table, plane).reshape(T, n, 2)
        chosen = highlighted(individuals, paths, highlight)
        ax = axes_or_new(ax, MAP)
        plane_axes(ax, *titles)
    else:
        k = axis_position(1 if axis is None else axis, "axis", len(result.explained))
        heights = table.iloc[:, k].to_numpy().reshape(T, n)
        chosen = highlighted(individuals, heights[..., None], highlight)
        paths = np.dstack([np.broadcast_to(np.arange(T)[:, None], (T, n)), heights])
        ax = axes_or_new(ax, (WIDTH, 3.9))
        _time_axis(ax, dates)
        ax.set_ylabel(axis_title(table.columns[k], result.explained.iloc[k]))

    others = np.setdiff1d(np.random.default_rng(0).permutation(n)[: min(MOST_PATHS, MOST_STEPS // T)], chosen)
    faint: dict[str, Any] = {"color": COLOURS["muted"], "alpha": 0.3}
    ax.add_collection(LineCollection(list(paths[:, others].swapaxes(0, 1)), linewidth=0.7, **faint))
    ax.scatter(paths[-1, others, 0], paths[-1, others, 1], s=8, linewidths=0, **faint)
    colours = [group_style(number)[0] for number in range(len(chosen))]
    for i, colour in zip(chosen, colours, strict=True):
        _path(ax, paths[:, i], colour, dot=3)
    label_points(ax, paths[-1, chosen], individuals[chosen], colour=colours, weight="bold")
    origin = "all dates together" if drift else "each date"
    note(ax, f"From {plain(dates[0], 16)} (hollow) to {plain(dates[-1], 16)}. Zero is the mean of {origin}.")
    if highlight is None and len(chosen) < n:
        note(ax, f"The {len(chosen)} that move most are named; highlight= names others.")
    if (drawn := len(others) + len(chosen)) < n:
        note(ax, f"{drawn:,} of {n:,} individuals drawn.")
    return ax


@styled
def compromise_circle(
    result: DoublePCA, ax: Axes | None = None, *, plane: tuple[int, int] = (1, 2), by_date: bool = False
) -> Axes:
    """Draw each variable at its correlations with two common components, pooled within dates.

    Parameters
    ----------
    result : DoublePCA
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1.
    by_date : bool
        Also draw each variable's correlations at each date, as a path.
    """
    titles, tips = plane_titles(result.explained, plane), in_plane(result.compromise, plane)
    ax = axes_or_new(ax, CIRCLE)
    unit_circle(ax, *titles)
    arrows(ax, tips, result.compromise.index)
    note(ax, "Arrows: correlations pooled within dates.")
    if by_date:
        paths = in_plane(result.correlations_by_date, plane).reshape(-1, len(tips), 2)
        for j in largest(np.hypot(*tips.T), 12):
            _path(ax, paths[:, j], COLOURS["other"], dot=2.5, width=0.9)
        note(ax, "Paths: correlations at each date, the first hollow.")
    if (np.hypot(*tips.T) > 1 + 1e-9).any():
        note(ax, "These two components are correlated, so an arrow can leave the circle.")
    return ax


def date_names(dates: pd.Index) -> list[str]:
    """Dates as text. Calendar dates lose a time of day that is always midnight."""
    return [as_text(date) for date in (dates.astype(str) if isinstance(dates, pd.DatetimeIndex) else dates)]


def highlighted(individuals: pd.Index, paths: Array, highlight: Any) -> np.ndarray:
    """The positions of the individuals asked for, or of those whose T×n×q `paths` go farthest."""
    if highlight is None:
        return largest(np.linalg.norm(paths[-1] - paths[0], axis=1), few_of(len(individuals)))
    wanted = list(highlight) if pd.api.types.is_list_like(highlight) else [highlight]
    if unknown := [label for label in wanted if label not in individuals]:
        raise DataError(f"highlight names {quoted(unknown)}, but the individuals are {quoted(individuals)}.")
    return individuals.get_indexer_for(wanted)


def _path(ax: Axes, path: Array, colour: str, dot: float, width: float = 1.6) -> None:
    """A line through the dates, hollow at the first and with an arrowhead at the last."""
    style: dict[str, Any] = {"color": colour, "marker": "o", "zorder": 4}
    ax.plot(
        *path.T, linewidth=width, markersize=dot if len(path) <= 30 else 0, markevery=slice(0, -1), **style
    )
    ax.plot(*path[0], markersize=dot + 2, markerfacecolor=COLOURS["paper"], **style)
    earlier = path[(path != path[-1]).any(axis=1)]
    if len(earlier):
        head: dict[str, Any] = {"arrowstyle": "-|>", "mutation_scale": 8 * width, "shrinkA": 0, "shrinkB": 0}
        ax.add_artist(FancyArrowPatch(earlier[-1], path[-1], color=colour, linewidth=0.3, zorder=5, **head))
    keep_clear(ax, np.linspace(path[:-1], path[1:], 6))


def _time_axis(ax: Axes, dates: list[str]) -> None:
    """Dates at equal steps, with room on the right for the names of the paths."""
    named = _dates_that_fit(dates, 42)
    ax.set_xticks(named, [plain(dates[t], 14) for t in named])
    ax.set_xlim(-0.04 * (len(dates) - 1), 1.2 * (len(dates) - 1))
    ax.axhline(0, color=COLOURS["muted"], linewidth=0.8, linestyle=(0, (4, 3)))


def _dates_that_fit(dates: list[str], characters: int) -> np.ndarray:
    """The positions of evenly spaced dates whose names, together, take about so many characters."""
    most = characters // (1 + min(max(map(len, dates)), 14))
    return np.arange(0, len(dates), -(-len(dates) // most))
