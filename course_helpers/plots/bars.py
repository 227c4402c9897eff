"""The scree and the contributions, for every result that has them."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..core.axes import axis_position
from ..core.errors import DataError, check_choice
from ..core.table import as_count
from .labels import note
from .selection import largest
from .style import COLOURS, SMALL_PRINT, WIDTH, axes_or_new, plain, styled
from .views import view_of

MOST_BARS = 20


@styled
def scree(result: object, ax: Axes | None = None, *, keep: int | None = None) -> Axes:
    """Draw the eigenvalues as bars, each with its share of the total inertia.

    Parameters
    ----------
    result : a result that has axes
        A CCA shows its correlations, a discriminant analysis its η², and a factor analysis the variance
        that each factor explains.
    ax : matplotlib axes, optional
    keep : int, optional
        Colour the first `keep` axes as kept and the others as lost.
    """
    view = view_of(result, "plots.scree")
    heights, shares, mean = view.heights(), view.shares(), view.mean_height()
    if keep is not None:
        keep = as_count(keep, "keep", len(heights), "the number of axes in the result is")
    ax = axes_or_new(ax, (WIDTH, 3.1))
    numbers = np.arange(1, min(len(heights), 2 * MOST_BARS) + 1)
    colours = [COLOURS["kept" if keep is None or k <= keep else "lost"] for k in numbers]
    bars = ax.bar(numbers, heights.iloc[: len(numbers)], width=0.7, color=colours)
    if len(numbers) <= 12:
        ax.set_xticks(numbers)
        behind = {"facecolor": COLOURS["paper"], "edgecolor": "none", "pad": 0.8}
        form = ".2f" if shares is None else ".1%" if len(numbers) <= 10 else ".0%"
        texts = [format(value, form) for value in (heights if shares is None else shares)]
        ax.bar_label(bars, texts, padding=3, fontsize=SMALL_PRINT, bbox=behind)
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        if shares is not None:
            note(ax, "The first axes hold " + ", ".join(f"{share:.1%}" for share in shares.iloc[:5]) + ".")
    ax.set(xlabel="axis", ylabel=heights.name, xlim=(0.4, max(len(numbers), 4) + 0.6))
    ax.margins(y=0.12)
    if mean is not None and shares is not None:
        _mark_level(ax.axhline(mean), f"mean eigenvalue, {mean:.3g}")
        ax.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0)
        if (shown := shares.iloc[: len(numbers)].sum()) < 1 - 1e-9:
            note(ax, f"The axes not drawn hold {1 - shown:.1%} of the inertia.")
    elif len(numbers) < len(heights):
        note(ax, f"The first {len(numbers)} of {len(heights):,} axes.")
    return ax


@styled
def contributions(result: object, ax: Axes | None = None, *, axis: int = 1, of: str = "variables") -> Axes:
    """Draw the largest contributions to one axis, coloured by the side of the axis that they come from.

    Parameters
    ----------
    result : a result that has axes
    ax : matplotlib axes, optional
    axis : int
        Counted from 1.
    of : {"variables", "rows"}
        The variables of a CA are its columns, and those of an MCA its categories.
    """
    check_choice("of", of, ("variables", "rows"))
    view = view_of(result, "plots.contributions")
    k = axis_position(axis, "axis", len(view.heights()))
    cloud = view.variables() if of == "variables" else view.rows()
    if (found := cloud.aid("contributions", (k + 1,))) is None:
        raise DataError(view.no_contributions(of))
    shares = pd.Series(found[:, 0], cloud.coordinates.index, name=cloud.coordinates.columns[k])
    positive = cloud.coordinates.iloc[:, k].to_numpy() >= 0
    drawn = largest(shares.to_numpy(), MOST_BARS)
    ax = axes_or_new(ax, (WIDTH, 1.3 + 0.24 * len(drawn)))
    for name, colour, members in (("positive", "kept", positive), ("negative", "lost", ~positive)):
        if len(ranks := np.flatnonzero(members[drawn])):
            ax.barh(ranks, shares.iloc[drawn[ranks]], 0.7, color=COLOURS[colour], label=f"{name} side")
    _mark_level(ax.axvline(1 / len(shares)), "equal shares")
    ax.set_yticks(range(len(drawn)), [plain(label) for label in shares.index[drawn]])
    ax.tick_params(axis="y", length=0, labelcolor=COLOURS["ink"])
    ax.set(xlabel=f"contribution to {shares.name}", ylim=(len(drawn) - 0.4, -0.6))
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    ax.xaxis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    ax.legend(
        loc="lower right", bbox_to_anchor=(1, 1), ncols=3, borderaxespad=0, handlelength=1.3, columnspacing=1
    )
    if len(drawn) < len(shares):
        note(ax, f"The {len(drawn)} largest of {len(shares):,}, together {shares.iloc[drawn].sum():.1%}.")
    return ax


def _mark_level(line: Line2D, name: str) -> None:
    line.set(color=COLOURS["ink"], linewidth=0.9, linestyle=(0, (4, 3)), label=name)
