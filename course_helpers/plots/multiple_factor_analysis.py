"""Still plots of a multiple factor analysis (chapter 5), from the tables that the chapter computes."""

from collections.abc import Hashable, Iterable, Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..core.errors import DataError
from .double_pca import highlighted
from .labels import keep_clear, label_points
from .plane import group_style, legend, plane_axes, points
from .selection import few_of, largest
from .style import CIRCLE, COLOURS, axes_or_new, plain, styled


@styled
def partial_points(
    partial: Mapping[Hashable, pd.DataFrame],
    ax: Axes | None = None,
    *,
    highlight: Iterable[Hashable] | Hashable | None = None,
) -> Axes:
    """Draw each individual at the mean of its partial points, and join a few to the points themselves.

    Parameters
    ----------
    partial : mapping
        For each group, the coordinates of the same individuals. The first two columns are drawn.
    ax : matplotlib axes, optional
    highlight : labels of individuals, optional
        By default, all of five or fewer, or the four whose partial points are farthest from their mean.
    """
    tables = [_two_axes(table) for table in partial.values()]
    if not tables or not all(table.index.equals(tables[0].index) for table in tables):
        raise DataError("partial must give, for each group, a table of the same individuals in one order.")
    seen, names = np.array(tables, float), tables[0].index
    means = seen.mean(axis=0)
    if highlight is None:
        chosen = largest(seen.var(axis=0).sum(axis=1), few_of(len(names)))
    else:
        chosen = highlighted(names, seen, highlight)

    ax = axes_or_new(ax, CIRCLE)
    plane_axes(ax, *map(plain, tables[0].columns))
    points(ax, means, colour=COLOURS["muted"], strength=np.full(len(means), 0.35))
    for number, (group, ends) in enumerate(zip(partial, seen[:, chosen], strict=True)):
        colour, marker = group_style(number)
        ax.plot(*np.stack([means[chosen], ends]).transpose(2, 0, 1), color=colour, linewidth=1.2)
        ax.plot(*ends.T, marker, color=colour, label=f"\u200a{plain(group)}")
        keep_clear(ax, np.linspace(means[chosen], ends, 12))
    ax.plot(*means[chosen].T, "o", color=COLOURS["ink"], zorder=4)
    label_points(ax, means[chosen], names[chosen])
    legend(ax)
    return ax


@styled
def map_of_groups(links: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Draw each group of variables in the unit square, at its Lg coefficients with two components.

    Parameters
    ----------
    links : table
        One row per group and one column per component. The first two columns are drawn.
    ax : matplotlib axes, optional
    """
    table = _two_axes(links)
    ax = axes_or_new(ax, (4.2, 4.2))
    xlabel, ylabel = (f"Lg with {plain(name)}" for name in table.columns)
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=(0, 1), ylim=(0, 1), aspect="equal")
    ax.grid(color=COLOURS["grid"])
    styles = [group_style(number) for number in range(len(table))]
    for place, (colour, marker) in zip(table.to_numpy(), styles, strict=True):
        ax.plot(*place, marker, color=colour, markersize=6, clip_on=False)
    label_points(ax, table, table.index, colour=[colour for colour, _ in styles])
    return ax


def _two_axes(table: pd.DataFrame) -> pd.DataFrame:
    table = pd.DataFrame(table)
    if table.shape[1] < 2:
        raise DataError(f"A map needs two axes, and this table has {table.shape[1]}.")
    return table.iloc[:, :2]
