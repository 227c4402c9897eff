"""Still plots of a factor analysis (chapter 4)."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.ticker import MaxNLocator

from ..core.errors import DataError, check_choice
from ..core.table import Array, as_count
from ..methods.factor_model import FactorAnalysis, ParallelAnalysis, Rotation
from ..methods.factor_model.rotation import by_factor
from .circle import arrows, unit_circle
from .heatmap import heatmap
from .labels import keep_clear, note
from .plane import legend
from .selection import largest
from .style import CIRCLE, COLOURS, SMALL_PRINT, WIDTH, axes_or_new, plain, styled

MOST_ROWS = 30
MOST_COLUMNS = 5
MOST_RANKS = 20


@styled
def sorted_loadings(result: Rotation, ax: Axes | None = None, *, threshold: float = 0.3) -> Axes:
    """Draw the loadings as bars, with the variables grouped under the factor they load on most.

    Parameters
    ----------
    result : FactorAnalysis or Rotation
        With more than 30 variables or 5 factors, the bars give way to coloured cells.
    ax : matplotlib axes, optional
    threshold : float
        Loadings smaller than this are drawn faintly.
    """
    order = by_factor(result.loadings)
    loadings, (p, q) = result.loadings.iloc[order], result.loadings.shape
    if p > MOST_ROWS or q > MOST_COLUMNS:
        ax = axes_or_new(ax, (WIDTH, min(1.2 + 0.26 * p, 6.4)))
        heatmap(ax, loadings, legend="loading", square=False)
        return ax

    ax = axes_or_new(ax, (WIDTH, 0.7 + 0.29 * p))
    values, shared = loadings.to_numpy(), result.communalities.to_numpy()[order]
    for k, column in enumerate(values.T):
        meanings = np.where(column > 0, "kept", "lost")
        _bars(ax, k, column, max(1, np.abs(values).max()), meanings, np.abs(column) < threshold)
    _bars(ax, q + 0.15, shared, max(1, shared.max()), np.full(p, "muted"), np.zeros(p, bool))
    for gap in np.flatnonzero(np.diff(np.abs(values).argmax(axis=1))):
        ax.axhline(gap + 0.5, color=COLOURS["muted"], linewidth=0.5)
    ax.set_yticks(range(p), [plain(name) for name in loadings.index])
    headings = [*loadings.columns, "communality" if q < 4 else "h²"]
    ax.set_xticks([*range(q), q + 0.15], headings, weight="bold", ha="left")
    ax.xaxis.tick_top()
    ax.set(xlim=(0, q + 1.1), ylim=(p - 0.5, -0.5))
    ax.tick_params(length=0, labelcolor=COLOURS["ink"])
    ax.spines[:].set_visible(False)
    return ax


@styled
def loading_plane(
    result: Rotation, ax: Axes | None = None, *, plane: tuple[int, int] = (1, 2), variable: Hashable = None
) -> Axes:
    """Draw each variable projected on the plane of two factors, whose axes meet at their true angle.

    Parameters
    ----------
    result : FactorAnalysis or Rotation
    ax : matplotlib axes, optional
    plane : two factor numbers
        Counted from 1.
    variable : label, optional
        A variable whose two kinds of coordinates, pattern and structure, are drawn.
    """
    q = len(result.factor_correlations)
    if q < 2 or np.shape(plane) != (2,) or plane[0] == plane[1]:
        raise DataError(
            f"A plane needs two different factors, such as plane=(1, 2); this result has {q}. "
            "ch.plots.sorted_loadings shows any number of them."
        )
    pair = [as_count(k, "plane", q, "the number of factors is") - 1 for k in plane]
    cosine, structure = result.factor_correlations.to_numpy()[*pair], result.structure.iloc[:, pair]
    check_choice("variable", variable, (None, *structure.index))
    axes = np.array([[1, 0], [cosine, np.sqrt(1 - cosine**2)]])
    tips = np.linalg.solve(axes, structure.to_numpy().T).T
    ax = axes_or_new(ax, CIRCLE)
    unit_circle(ax, "", "")
    reach = max(1, np.hypot(*tips.T).max())
    ax.set(xlim=(-1.45 * reach, 1.45 * reach), ylim=(-1.15 * reach, 1.2 * reach), xticks=[], yticks=[])
    for line in ax.lines:
        line.set_visible(False)
    for name, axis in zip(structure.columns, reach * axes, strict=True):
        ax.plot(*np.outer([-1, 1.04], axis).T, color=COLOURS["kept"], linewidth=1.2)
        x, y = 1.12 * axis
        ax.text(x, y, name, color=COLOURS["kept"], weight="bold", ha="center", va="center")
        keep_clear(ax, np.linspace(-1, 1.18, 40)[:, None] * axis)
    if variable is not None:
        _two_readings(ax, tips[structure.index.get_loc(variable)], axes)
    arrows(ax, tips, structure.index)
    angle = f"The factors meet at {np.degrees(np.arccos(cosine)):.0f}°, a correlation of {_number(cosine)}."
    note(ax, f"{angle} The circle has radius 1.")
    return ax


@styled
def path_diagram(result: Rotation, ax: Axes | None = None, *, threshold: float = 0.3) -> Axes:
    """Draw the model: factors in circles, variables in boxes, and an arrow for each sizeable loading.

    Parameters
    ----------
    result : FactorAnalysis or Rotation
        Past 30 variables, those of highest communality are drawn.
    ax : matplotlib axes, optional
    threshold : float
        Smaller loadings get no arrow.
    """
    kept = np.sort(largest(result.communalities.to_numpy(), MOST_ROWS))
    kept = kept[by_factor(result.loadings.iloc[kept])]
    loadings, (p, q) = result.loadings.iloc[kept], (len(kept), result.loadings.shape[1])
    inches, left = max(0.36 * p, 0.55 * q), 0.52 if q <= 4 else 0.85
    ax = axes_or_new(ax, (5.4 + 2 * left, 0.7 + inches))
    paths = []
    heights = (np.arange(q) + 0.5) * p / q - 0.5
    for name, height in zip(loadings.columns, heights, strict=True):
        disc = {"boxstyle": "circle,pad=0.55", "facecolor": COLOURS["kept"], "edgecolor": "none"}
        ax.text(0, height, name, color=COLOURS["paper"], weight="bold", ha="center", va="center", bbox=disc)
    for row, (name, values) in enumerate(zip(loadings.index, loadings.to_numpy(), strict=True)):
        ax.barh(row, 1.02, 0.74, 1, color=COLOURS["panel"], edgecolor=COLOURS["variable"], linewidth=0.9)
        ax.text(1.51, row, plain(name, 25), fontsize=9, ha="center", va="center")
        for k in np.flatnonzero(np.abs(values) >= threshold):
            paths.append(_loading_arrow(ax, np.array([[0, heights[k]], [0.994, row]]), values[k]))
        if isinstance(result, FactorAnalysis):
            error = f"{result.uniquenesses.iloc[kept[row]]:.2f}"
            ax.text(2.2, row, error, va="center", color=COLOURS["lost"], fontsize=SMALL_PRINT)
            _arrow(ax, np.array([[2.175, row], [2.03, row]]), COLOURS["lost"], 0.9, head=8.5)
    links = _factor_links(ax, result.factor_correlations.to_numpy(), heights, left)
    paths.sort(key=lambda path: -abs(path.value))
    unwritten = _write_values(ax, paths + links, size=np.array([0.2, 0.165 * (p + 0.2) / inches]))
    ax.set(xlim=(-left - 0.1, 2.4), ylim=(p - 0.4, -0.6), xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    errors = " Error variances are on the right." * isinstance(result, FactorAnalysis)
    note(ax, f"Loadings under {threshold:g} and factor correlations under 0.1 are not drawn.{errors}")
    if unwritten:
        note(ax, f"There is no room for {unwritten} of the values: raise the threshold.")
    if p < len(result.loadings):
        note(ax, f"The {p} variables of highest communality, out of {len(result.loadings)}.")
    return ax


@styled
def residual_correlations(result: FactorAnalysis, ax: Axes | None = None, *, limit: float = 0.2) -> Axes:
    """Draw observed less fitted correlations, on a fixed scale so that a good fit looks faint.

    Parameters
    ----------
    result : FactorAnalysis
    ax : matplotlib axes, optional
    limit : float
        The residual that gets the full colour, unless a larger one occurs.
    """
    ax, residuals = (
        axes_or_new(ax, (WIDTH, 4.5) if len(result.loadings) <= 9 else (6.6, 5.4)),
        result.residuals,
    )
    pairs = residuals.to_numpy()[np.tril_indices(len(residuals), -1)]
    lower = residuals.where(np.tri(len(residuals), k=-1, dtype=bool)).iloc[1:, :-1]
    image = heatmap(ax, lower, limit=max(limit, np.abs(pairs).max()), legend="residual")
    image.set_cmap(image.get_cmap().with_extremes(bad=COLOURS["paper"]))
    sizes = f"largest {np.abs(pairs).max():.3f}\nroot mean square {np.sqrt(np.mean(pairs**2)):.3f}"
    ax.text(1, 1, sizes, transform=ax.transAxes, ha="right", va="top", fontsize=9, color=COLOURS["muted"])
    return ax


@styled
def parallel_analysis(result: ParallelAnalysis, ax: Axes | None = None) -> Axes:
    """Draw the observed eigenvalues against what chance gives.

    Parameters
    ----------
    result : ParallelAnalysis
    ax : matplotlib axes, optional
    """
    ax, q = axes_or_new(ax, (WIDTH, 3.5)), result.n_factors
    observed = result.eigenvalues.head(max(MOST_RANKS, q + 5))
    chance = result.thresholds.head(len(observed))
    ax.plot(observed, color=COLOURS["muted"], linewidth=1)
    ax.fill_between(chance.index, 0, chance, color=COLOURS["other"], alpha=0.1, linewidth=0)
    ax.plot(observed.iloc[:q], "o", color=COLOURS["kept"], markersize=7, label=f"kept ({q})")
    ax.plot(observed.iloc[q:], "o", color=COLOURS["muted"], mfc=COLOURS["paper"], label="not kept")
    ax.plot(chance, "--", color=COLOURS["other"], linewidth=1.4, label="reach of chance")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlabel="rank", ylabel="eigenvalue of the correlation matrix", ylim=(0, None))
    legend(ax)
    if len(observed) < len(result.eigenvalues):
        note(ax, f"The first {len(observed)} of {len(result.eigenvalues)} eigenvalues.")
    return ax


def _two_readings(ax: Axes, tip: Array, axes: Array) -> None:
    """Join an arrow's tip to each axis, parallel to the other axis and at a right angle."""
    readings = (
        ("pattern: parallel", np.linalg.solve(axes.T, tip), "kept", "--"),
        ("structure: perpendicular", axes @ tip, "other", ":"),
    )
    for label, (first, second), meaning, dashes in readings:
        path = np.array([first * axes[0], tip, second * axes[1]])
        ax.plot(*path.T, dashes, color=COLOURS[meaning], marker="o", ms=5, markevery=[0, 2], label=label)
    legend(ax)


def _number(value: float) -> str:
    return format(value, "z.2f" if abs(value) < 10 else ".3g").replace("-", "−")


def _bars(ax: Axes, left: float, values: Array, reach: float, meanings: Array, faint: Array) -> None:
    """A column of tracks, each filled in proportion to the size of its value, which is written on it."""
    ax.barh(range(len(values)), 0.93, 0.72, left, color=COLOURS["panel"])
    lengths = 0.93 * np.abs(values) / reach
    colours = [(COLOURS[meaning], 0.3 if pale else 1) for meaning, pale in zip(meanings, faint, strict=True)]
    ax.barh(range(len(values)), lengths, 0.72, left, color=colours)
    for row, (value, length, pale) in enumerate(zip(values, lengths, faint, strict=True)):
        inside = length > 0.5 and not pale
        place, side = (left + length - 0.03, "right") if inside else (left + length + 0.03, "left")
        colour = COLOURS["paper" if inside else "muted" if pale else "ink"]
        ax.text(place, row, _number(value), ha=side, va="center_baseline", fontsize=SMALL_PRINT, color=colour)


class _Path(NamedTuple):
    """A line of the diagram, as the places where its value may be written, best first."""

    places: Array
    value: float
    colour: str


def _loading_arrow(ax: Axes, ends: Array, value: float) -> _Path:
    colour = COLOURS["kept" if value > 0 else "lost"]
    _arrow(ax, ends, colour, 0.3 + 1.9 * min(value**2, 1), head=9)
    # Arrows are farthest apart near the boxes.
    return _Path(ends[0] + np.linspace(0.82, 0.24, 30)[:, None] * (ends[1] - ends[0]), value, colour)


def _arrow(ax: Axes, ends: Array, colour: str, width: float, head: float) -> None:
    """Matplotlib is slow to trim the ends of an arrow, and to measure it for the layout: it does neither."""
    arrow = FancyArrowPatch(ends[0], ends[1], arrowstyle="-|>", mutation_scale=head, shrinkA=0, shrinkB=0)
    arrow.set(color=colour, linewidth=width, in_layout=False)
    ax.add_artist(arrow)


def _factor_links(ax: Axes, phi: Array, heights: Array, widest: float) -> list[_Path]:
    """Half-ellipses between correlated factors; the farther apart two are, the wider the arc."""
    turn, links = np.linspace(0, np.pi, 45), []
    from_middle = np.abs(turn - np.pi / 2).argsort()[:30]
    for k, m in np.argwhere(np.triu(np.abs(phi), 1) >= 0.1):
        width = widest * ((m - k) / max(len(phi) - 1, 2)) ** 0.9
        middle, half = (heights[k] + heights[m]) / 2, (heights[m] - heights[k]) / 2
        arc = np.c_[-width * np.sin(turn), middle + half * np.cos(turn)]
        ax.plot(*arc.T, color=COLOURS["muted"], linewidth=0.9)
        links.append(_Path(arc[from_middle], phi[k, m], COLOURS["muted"]))
    return links


def _write_values(ax: Axes, paths: list[_Path], size: Array) -> int:
    """Write each value on its line, clear of other values and across few lines. Count those left out."""
    taken, behind = np.empty((0, 2)), {"facecolor": COLOURS["paper"], "edgecolor": "none", "pad": 0.8}
    lines = np.array([path.places for path in paths])
    for path in paths:
        free = path.places[~(np.abs(path.places[:, None] - taken) < size).all(axis=2).any(axis=1)]
        if len(free):
            crossed = (np.abs(free[:, None, None] - lines) < size / 2).all(axis=3).any(axis=2).sum(axis=1)
            x, y = free[crossed.argmin()]
            tag = ax.text(x, y, _number(path.value), size=SMALL_PRINT, ha="center", va="center", bbox=behind)
            tag.set(color=path.colour, in_layout=False)
            taken = np.vstack([taken, [x, y]])
    return len(paths) - len(taken)
