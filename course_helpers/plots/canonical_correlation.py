"""Still plots of a canonical correlation analysis (chapter 3)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Patch, Rectangle, Wedge

from ..core.errors import check_choice
from ..core.table import TableLike, as_count
from ..methods.canonical_correlation import CCA, KernelCCA, RidgePath
from ..methods.canonical_correlation.linear import Side
from .circle import arrows, unit_circle
from .grouping import groups_of
from .heatmap import heatmap
from .labels import note
from .plane import in_plane, legend, plane_axes, plane_titles, points
from .selection import largest
from .style import CIRCLE, COLOURS, MAP, WIDTH, axes_or_new, plain, styled
from .views import view_of

INKS = {"X": COLOURS["variable"], "Y": COLOURS["other"]}
MOST_BARS = 12  # for each block
MOST_CELLS = 150


@styled
def block_correlations(result: CCA, ax: Axes | None = None) -> Axes:
    """Draw the correlations within each block and, in a frame, those between the blocks.

    A block of more than 20 variables is sorted by its first loadings, so that its structure shows.

    Parameters
    ----------
    result : CCA
    ax : matplotlib axes, optional
    """
    tables = []
    for side in _sides(result).values():
        first = side.loadings.to_numpy()[:, 0]
        shown = np.sort(largest(np.abs(first), MOST_CELLS))
        tables.append(side.table.iloc[:, shown if len(first) <= 20 else shown[np.argsort(-first[shown])]])
    p, m = (table.shape[1] for table in tables)
    names = [*tables[0].columns, *tables[1].columns]
    matrix = np.corrcoef(np.hstack(tables), rowvar=False)
    compact = p + m <= 8 and all(len(plain(name)) <= 20 for name in names)
    ax = axes_or_new(ax, (WIDTH, 4.6) if compact else (7, 6.2))
    heatmap(ax, pd.DataFrame(matrix, names, names), limit=1, legend="correlation")
    for axis in (ax.xaxis, ax.yaxis):
        for position, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True):
            label.set_color(INKS["X" if position < p else "Y"])
    for corner, size in (((p - 0.5, -0.5), (m, p)), ((-0.5, p - 0.5), (p, m))):
        ax.add_patch(Rectangle(corner, *size, fill=False, color=COLOURS["ink"], clip_on=False, zorder=3))
    for name, middle in (("X", (p - 1) / 2), ("Y", p + (m - 1) / 2)):
        ax.text(
            middle, 1.01, name, transform=ax.get_xaxis_transform(), **_heading(name), ha="center", va="bottom"
        )
    if max(p, m) > 20:
        note(ax, "Sorted by loading on the first pair." + _left_out(result, p + m))
    return ax


@styled
def coefficients(result: CCA, ax: Axes | None = None, *, pair: int = 1) -> Axes:
    """Draw the loadings of one pair as solid bars, and its standardised weights as hollow ones.

    Parameters
    ----------
    result : CCA
    ax : matplotlib axes, optional
    pair : int
        Counted from 1.
    """
    blocks = _pair_tables(result, pair, "loadings")
    count = sum(map(len, blocks.values()))
    ax = axes_or_new(ax, (WIDTH, 1.5 + 0.3 * (count + 1)))
    top = 0.0
    ticks: list[float] = []
    for name, table in blocks.items():
        rows = top + np.arange(len(table))
        ax.barh(rows - 0.18, table["loadings"], 0.34, color=INKS[name])
        ax.barh(rows + 0.2, table["weights"], 0.28, color=COLOURS["paper"], edgecolor=INKS[name])
        ax.axhspan(rows[0] - 0.55, rows[-1] + 0.55, color=COLOURS["panel"], linewidth=0, zorder=0)
        ax.text(1.015, rows.mean(), name, transform=ax.get_yaxis_transform(), **_heading(name), va="center")
        top, ticks = rows[-1] + 1.5, [*ticks, *rows]
    ax.set_yticks(ticks, [plain(label) for table in blocks.values() for label in table.index])
    ax.tick_params(axis="y", length=0, labelcolor=COLOURS["ink"])
    ax.axvline(0, color=COLOURS["muted"], linewidth=0.8)
    ax.grid(axis="x")
    ax.spines["left"].set_visible(False)
    reach = 1.06 * max(1, *(table["weights"].abs().max() for table in blocks.values()))
    ax.set(xlim=(-reach, reach), ylim=(top - 0.95, -0.55), xlabel=_pair_title(result, pair))
    keys = [
        Patch(color=COLOURS["muted"], label="loading"),
        Patch(fill=False, edgecolor=COLOURS["muted"], label="standardised weight"),
    ]
    ax.legend(handles=keys, loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0.1)
    if remark := _left_out(result, count):
        note(ax, remark.strip())
    return ax


@styled
def heliograph(result: CCA, ax: Axes | None = None, *, pair: int = 1, of: str = "loadings") -> Axes:
    """Draw one pair as rays from a circle, X on the left and Y on the right: outwards if positive.

    Parameters
    ----------
    result : CCA
    ax : matplotlib axes, optional
    pair : int
        Counted from 1.
    of : {"loadings", "weights"}
        Weights are the standardised ones.
    """
    check_choice("of", of, ("loadings", "weights"))
    blocks = _pair_tables(result, pair, of)
    full = 1.0 if of == "loadings" else max(table[of].abs().max() for table in blocks.values())
    brief = all(len(plain(label)) <= 12 for table in blocks.values() for label in table.index)
    ax = axes_or_new(ax, (WIDTH, 3.5) if brief else (7.4, 4.2))
    zero, ray = 0.62, 0.38  # the radius of the circle, and the length of a full ray
    for (name, table), side in zip(blocks.items(), (-1, 1), strict=True):
        start = 2 - 90 * side
        ax.add_patch(Wedge((0, 0), 1, start, start + 176, width=2 * ray, color=COLOURS["panel"]))
        ax.add_patch(
            Wedge((0, 0), zero, start, start + 176, width=0, color=COLOURS["muted"], lw=0.8, zorder=3)
        )
        ax.text(0.12 * side, 0, name, **_heading(name), ha="center", va="center")
        # Equal steps in height, not in angle, so that horizontal labels never meet.
        heights = 0.92 * np.linspace(1, -1, 2 * len(table) + 1)[1::2]
        half_width = min(0.045, 0.2 / len(table))
        for (label, value), height in zip(table[of].items(), heights, strict=True):
            along = np.array([side * np.sqrt(1 - height**2), height])
            across = half_width * np.array([-along[1], along[0]])
            foot, tip = zero * along, (zero + ray * value / full) * along
            ax.plot(*np.c_[zero * along, 1.02 * along], color=COLOURS["grid"], linewidth=0.8, zorder=1.5)
            corners = np.c_[foot - across, foot + across, tip + across, tip - across]
            ax.fill(
                *corners,
                facecolor=INKS[name] if value >= 0 else COLOURS["paper"],
                edgecolor=INKS[name],
                zorder=2,
            )
            text = f"{plain(label, 24)}  {value:+.2f}".replace("  -", "  −")
            where = (1.06 * along[0] + 0.1 * side * height**2, 1.06 * height)
            ax.text(*where, text, ha="left" if side > 0 else "right", va="center", fontsize=9)
    ax.set(xlim=(-2.3, 2.3), ylim=(-1.05, 1.05), aspect="equal", xticks=[], yticks=[])
    ax.set_xlabel(f"{of.capitalize()} of {_pair_title(result, pair)}")
    ax.spines[:].set_visible(False)
    note(ax, "Solid rays (outwards) are positive, and hollow ones negative.")
    if remark := _left_out(result, sum(map(len, blocks.values()))):
        note(ax, remark.strip())
    return ax


@styled
def canonical_variables(result: CCA, ax: Axes | None = None, *, plane: tuple[int, int] = (1, 2)) -> Axes:
    """Draw the variables of both blocks at their correlations with two variates of X.

    Parameters
    ----------
    result : CCA
    ax : matplotlib axes, optional
    plane : two pair numbers
        Counted from 1.
    """
    x, y = _sides(result).values()
    titles = _plane_titles(result, plane)
    ax = axes_or_new(ax, CIRCLE)
    unit_circle(ax, *titles)
    for name, table in (("X", x.loadings), ("Y", y.cross_loadings)):
        tips = in_plane(table, plane)
        arrows(ax, tips, table.index, colour=INKS[name], dashed=name == "Y", name=name, most=MOST_BARS)
    legend(ax)
    return ax


@styled
def canonical_individuals(
    result: CCA | KernelCCA,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    pair: int | None = None,
    groups: TableLike | str | None = None,
    labels: bool = False,
) -> Axes:
    """Draw the individuals on two variates of X. If they are few, a tail leads to where Y puts each one.

    Parameters
    ----------
    result : CCA or KernelCCA
    ax : matplotlib axes, optional
    plane : two pair numbers
        Counted from 1.
    pair : int, optional
        Instead of a plane, draw this pair's variate of Y against its variate of X. That is also what a
        result with a single pair shows.
    groups : the name of a column, or n values, optional
        Colour the individuals by group. A Series is matched to them by label.
    labels : bool
        Name the individuals.
    """
    xi, eta = result.x.scores, result.y.scores
    groups = groups_of(view_of(result, "plots.canonical_individuals"), groups)
    if pair is None and xi.shape[1] > 1:
        titles = _plane_titles(result, plane)
        ax = axes_or_new(ax, MAP)
        plane_axes(ax, *titles)
        places = in_plane(xi, plane)
        if len(xi) <= 100:
            tails = np.stack([places, in_plane(eta, plane)], axis=1)
            ax.add_collection(LineCollection(list(tails), color=COLOURS["muted"], linewidth=0.7))
            note(ax, "Points are placed by X. Each tail ends where Y places the same individual.")
    else:
        k = _pair_position(result, 1 if pair is None else pair)
        ax = axes_or_new(ax, (5.2, 4.4))
        plane_axes(ax, f"variate of X, {_pair_title(result, k + 1)}", "variate of Y")
        places = np.c_[xi.iloc[:, k], eta.iloc[:, k]]
    points(ax, places, xi.index if labels else None, groups=groups)
    return ax


@styled
def ridge_path(result: RidgePath, ax: Axes | None = None) -> Axes:
    """Draw the held-out correlation against each block's ridge, the other being at its best value.

    Parameters
    ----------
    result : RidgePath
        From `cross_validate_ridge`.
    ax : matplotlib axes, optional
    """
    ax = axes_or_new(ax, (WIDTH, 3.3))
    curves = result.scores[result.best[1]], result.scores.loc[result.best[0]]
    for (name, ink), curve, best, style in zip(INKS.items(), curves, result.best, ("o-", "s--"), strict=True):
        ax.plot(
            curve.index, curve, style, color=ink, markersize=3.5, label=f"ridge of {name}, best at {best:.2g}"
        )
        ax.plot(best, result.best_score, "o", color=ink, markersize=11, markerfacecolor="none")
    ax.set(xscale="log", xlabel="ridge", ylabel="correlation on held-out rows")
    ax.set_ylim(min(ax.get_ylim()[0], 0), 1.04)
    ax.minorticks_off()
    ax.grid(axis="y")
    legend(ax)
    return ax


def _sides(result: CCA) -> dict[str, Side]:
    return {"X": result.x, "Y": result.y}


def _heading(name: str) -> dict:
    return {"color": INKS[name], "fontweight": "bold", "fontsize": 11}


def _plane_titles(result: CCA | KernelCCA, plane: tuple[int, int]) -> list[str]:
    """The checks of a principal plane, with each pair's correlation in place of a share of inertia."""
    titles = plane_titles(result.correlations, plane)
    count = len(result.correlations)
    return [_pair_title(result, k) if k <= count else title for k, title in zip(plane, titles, strict=True)]


def _pair_position(result: CCA | KernelCCA, pair: int) -> int:
    return as_count(pair, "pair", len(result.correlations), "the number of pairs in the result is") - 1


def _pair_title(result: CCA | KernelCCA, pair: int) -> str:
    symbol = "regularised ρ" if any(result.ridge) else "ρ"
    return f"{result.correlations.index[pair - 1]} ({symbol} = {result.correlations.iloc[pair - 1]:.2f})"


def _pair_tables(result: CCA, pair: int, by: str) -> dict[str, pd.DataFrame]:
    """Each block's loadings and weights on one pair. A wide block keeps its largest, sorted."""
    k, tables = _pair_position(result, pair), {}
    for name, side in _sides(result).items():
        table = pd.DataFrame(
            {"loadings": side.loadings.iloc[:, k], "weights": side.standardised_weights.iloc[:, k]}
        )
        if len(table) > MOST_BARS:
            strongest = np.sort(largest(table[by].abs().to_numpy(), MOST_BARS))
            table = table.iloc[strongest].sort_values(by, ascending=False)
        tables[name] = table
    return tables


def _left_out(result: CCA, drawn: int) -> str:
    total = len(result.x.loadings) + len(result.y.loadings)
    return f" The {drawn} strongest of the {total:,} variables are drawn." if drawn < total else ""
