"""Still plots of an interval PCA (chapter 6)."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Circle

from ..core.axes import axis_position
from ..core.table import Array, TableLike
from ..methods.interval_pca import IntervalPCA
from ..methods.interval_pca.shadows import outlines
from .circle import MOST_ARROWS, arrows, unit_circle
from .grouping import as_classes, groups_of, largest_groups
from .labels import MOST_LABELS, keep_clear, label_points, note
from .plane import (
    MOST_GROUPS,
    MOST_POINTS,
    axis_title,
    group_style,
    in_plane,
    plane_axes,
    plane_titles,
    points,
)
from .selection import evenly, largest, sampled
from .style import CIRCLE, COLOURS, MAP, WIDTH, axes_or_new, plain, styled
from .views import placed_by, view_of

MOST_BOXES = 300
MOST_COLOURED = 12  # up to this many, a colour ties each object to its name
MOST_BARS = 30
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


@styled
def rectangles(
    result: IntervalPCA,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    groups: TableLike | str | None = None,
) -> Axes:
    """Draw each object as the rectangle of its intervals on two principal axes.

    A rectangle is exact along each axis, and too large in the plane: see `shadows`.

    Parameters
    ----------
    result : IntervalPCA
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1.
    groups : the name of a column, or n values, optional
        Colour the objects by group. A Series is matched to them by label.
    """
    ax, drawn = _map(result, ax, plane)
    _objects(ax, result, plane, drawn, _rectangles(result, plane)[drawn], groups)
    return ax


@styled
def shadows(
    result: IntervalPCA,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    groups: TableLike | str | None = None,
    rectangles: bool | None = None,
    records: TableLike | None = None,
) -> Axes:
    """Draw the true shadow of each box on two principal axes.

    Parameters
    ----------
    result : IntervalPCA
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1.
    groups : the name of a column, or n values, optional
        Colour the objects by group. A Series is matched to them by label.
    rectangles : bool, optional
        Outline the enclosing rectangles too. By default they are drawn for up to 20 objects, and
        only if there are no `groups`.
    records : table, optional
        Ordinary rows to draw as dots. One whose label is that of an object takes the object's colour.
    """
    ax, drawn = _map(result, ax, plane)
    polygons = outlines(result.scaled_half_widths.to_numpy()[drawn], in_plane(result.axes, plane))
    polygons += in_plane(result.centres, plane)[drawn, None]
    colours = _objects(ax, result, plane, drawn, polygons, groups)
    if records is not None:
        placed = placed_by(result, "supplementary_rows", records).coordinates
        stride = -(-len(placed) // MOST_POINTS)
        placed = placed.iloc[::stride]
        colour_of = dict(zip(result.centres.index[drawn], colours, strict=True))
        paints = [colour_of.get(label, COLOURS["muted"]) for label in placed.index]
        x, y = in_plane(placed, plane).T
        ax.scatter(x, y, s=7, c=paints, alpha=0.8, linewidths=0, gid="records")
        note(ax, "Small dots: the records." if stride == 1 else f"Small dots: one record in {stride}.")
    if (len(drawn) <= 20 and groups is None) if rectangles is None else rectangles:
        frames = _rectangles(result, plane)[drawn]
        style: dict[str, Any] = {
            "edgecolors": COLOURS["muted"],
            "linewidths": 0.6,
            "linestyles": [(0, (4, 3))],
        }
        ax.add_collection(PolyCollection(list(frames), facecolors="none", gid="rectangles", **style))
        note(ax, "Dashed: the rectangle that encloses each shadow.")
    return ax


@styled
def axis_intervals(result: IntervalPCA, ax: Axes | None = None, *, axis: int = 1) -> Axes:
    """Draw each object's interval on one principal axis, in the order of their centres.

    Parameters
    ----------
    result : IntervalPCA
    ax : matplotlib axes, optional
    axis : int
        Counted from 1.
    """
    k = axis_position(axis, "axis", len(result.eigenvalues))
    lower, centres, upper = (table.to_numpy()[:, k] for table in (result.lower, result.centres, result.upper))
    n = len(centres)
    drawn = np.argsort(centres, kind="stable")[evenly(n, MOST_BARS)]
    heights = np.arange(len(drawn))
    ax = axes_or_new(ax, (WIDTH, 1.2 + 0.24 * len(drawn)))
    ax.axvline(0, color=COLOURS["grid"], linewidth=1, zorder=0.5)
    ax.grid(axis="y", linewidth=0.5, linestyle=(0, (1, 3)))
    ax.hlines(heights, lower[drawn], upper[drawn], COLOURS["kept"], linewidth=7, alpha=0.45, gid="intervals")
    ax.plot(centres[drawn], heights, "o", color=COLOURS["ink"], markersize=3.5)
    ax.set_yticks(heights, [plain(name) for name in result.centres.index[drawn]])
    ax.tick_params(axis="y", length=0, labelcolor=COLOURS["ink"])
    ax.spines["left"].set_visible(False)
    ax.set(
        xlabel=axis_title(result.explained.index[k], result.explained.iloc[k]), ylim=(-0.7, len(drawn) - 0.3)
    )
    if len(drawn) < n:
        note(ax, f"{len(drawn)} of {n:,} objects, evenly spaced in rank from the first to the last.")
    return ax


@styled
def interval_circle(result: IntervalPCA, ax: Axes | None = None, *, plane: tuple[int, int] = (1, 2)) -> Axes:
    """Draw the correlation circle. With the centres method, each arrow's tip gets its interval version.

    Those rectangles are projections, not correlations. They are cut at the circle, with a note.

    Parameters
    ----------
    result : IntervalPCA
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1.
    """
    titles = plane_titles(result.explained, plane)
    ax = axes_or_new(ax, CIRCLE)
    unit_circle(ax, *titles)
    tips = in_plane(result.correlations, plane)
    arrows(ax, tips, result.correlations.index)
    if result.method == "centres":
        longest = largest(np.hypot(*tips.T), MOST_ARROWS)
        reach = in_plane(result.interval_correlations()[1], plane) - tips
        frames = (tips[:, None] + SQUARE * reach[:, None])[longest]
        drawn = _polygons(ax, frames, [COLOURS["variable"]] * len(frames))
        drawn.set_clip_path(Circle((0, 0), 1, transform=ax.transData))
        note(ax, "Rectangles: where a tip can go as its cells range over their intervals.")
        if cut := np.count_nonzero((np.linalg.norm(frames, axis=2) > 1 + 1e-9).any(axis=1)):
            note(
                ax, f"They are not correlations: {cut} of {len(frames)} cross the circle, and are cut there."
            )
    return ax


def _map(result: IntervalPCA, ax: Axes | None, plane: tuple[int, int]) -> tuple[Axes, Array]:
    """Axes ready for a principal plane, and the objects to draw: the outermost, then a seeded sample."""
    titles = plane_titles(result.explained, plane)
    ax = axes_or_new(ax, MAP)
    plane_axes(ax, *titles)
    ax.margins(0.06)
    reach = np.linalg.norm(_rectangles(result, plane), axis=2).max(axis=1)
    drawn = sampled(len(reach), MOST_BOXES, np.argsort(-reach)[:20])
    if len(drawn) < len(reach):
        note(ax, f"{len(drawn)} of {len(reach):,} objects drawn: the outermost, and a random sample.")
    return ax, drawn


def _rectangles(result: IntervalPCA, plane: tuple[int, int]) -> Array:
    return in_plane(result.centres, plane)[:, None] + SQUARE * in_plane(result.half_widths, plane)[:, None]


def _objects(
    ax: Axes,
    result: IntervalPCA,
    plane: tuple[int, int],
    drawn: Array,
    polygons: Array,
    groups: TableLike | str | None,
) -> list[str]:
    """Draw named polygons, each with a dot so that one of no width still shows. Return their colours."""
    centres, index = in_plane(result.centres, plane)[drawn], result.centres.index
    categories = groups_of(view_of(result, "This plot"), groups)
    if categories is None:
        few = len(drawn) <= MOST_COLOURED
        colours = [group_style(k)[0] if few else COLOURS["kept"] for k in range(len(drawn))]
        inks = colours if few else [COLOURS["ink"]] * len(drawn)
        ax.scatter(centres[:, 0], centres[:, 1], s=9, c=colours, linewidths=0, zorder=3)
    else:
        classes = as_classes(categories).iloc[drawn]
        colours = inks = [group_style(code)[0] for code in largest_groups(classes, MOST_GROUPS)[0]]
        points(ax, centres, groups=classes)
    _polygons(ax, polygons, colours)
    if len(drawn) <= 20:
        keep_clear(ax, np.linspace(polygons, np.roll(polygons, 1, axis=1), 3, endpoint=False))
    if len(drawn) <= 20 or not pd.api.types.is_integer_dtype(index):
        most = MOST_LABELS if len(drawn) <= MOST_LABELS else 20
        label_points(ax, centres, index[drawn], colour=inks, most=most)
    return colours


def _polygons(ax: Axes, polygons: Array, colours: list[str]) -> PolyCollection:
    crowding = max(len(polygons) / 12, 1)
    collection = PolyCollection(
        list(polygons),
        facecolors=to_rgba_array(colours, 0.11 / crowding**0.6),
        edgecolors=to_rgba_array(colours, 1 / crowding**0.35),
        linewidths=1.1 / crowding**0.25,
        joinstyle="round",
        gid="objects",
    )
    ax.add_collection(collection)
    return collection
