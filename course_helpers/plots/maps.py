"""The map of the individuals and the correlation circle, for every result that has them."""

from collections.abc import Hashable, Iterable
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..core.errors import DataError, quoted
from ..core.table import Array, TableLike, as_count
from .circle import MOST_ARROWS, arrows, unit_circle
from .ellipses import LEVEL, caption, centroid_and_error, ellipse
from .grouping import groups_of, is_measurement, largest_groups
from .labels import MOST_ASKED, MOST_LABELS, keep_clear, label_points, note
from .plane import MOST_GROUPS, group_style, legend, plane_axes, points
from .selection import largest
from .style import CIRCLE, COLOURS, MAP, axes_or_new, styled
from .views import Cloud, View, in_plane, placed_by, titles_of, view_of

ROOM_FOR = 32  # labels, on a map of the usual size
Labels = bool | Iterable[Hashable] | None


@styled
def individuals(
    result: object,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    groups: TableLike | str | None = None,
    centroids: bool = False,
    ellipses: bool | float = False,
    supplementary: TableLike | None = None,
    fade: bool = True,
    min_cos2: float | None = None,
    top: int | None = None,
    labels: Labels = None,
) -> Axes:
    """Draw the map of the individuals on two axes.

    Parameters
    ----------
    result : a result that has axes and rows
        A double PCA puts each individual at its mean position, an interval PCA each object at its centre, a
        CCA uses the variates of X, and a factor analysis its regression scores.
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1. A result with one axis is drawn along a line.
    groups : the name of a column, or n values, optional
        Colour the individuals by category, or shade them by a measurement. A Series is matched by label.
    centroids : bool
        Mark and name the centroid of each group.
    ellipses : bool or a confidence level
        Also draw the confidence ellipse of each centroid, at 0.95 by default. It says how well the centroid
        is known, not where the individuals lie. As in FactoMineR, that level is for large groups: a note
        gives the true one for the smallest.
    supplementary : table, optional
        More rows with the same variables, or what ``supplementary_rows`` made of them. They are drawn hollow.
    fade : bool
        Fade each individual by its cos² in the plane, so that the faint ones are those not to trust.
    min_cos2, top : optional
        Select those whose cos² in the plane reaches `min_cos2`, then the `top` that contribute most to the
        plane. The others are faint and have no name.
    labels : bool or a list of names, optional
        True names them all, up to 500, even where names must overlap. By default, as many are named as
        fit, unless they are merely numbered and many.
    """
    view = view_of(result, "plots.individuals")
    titles, cloud, column = titles_of(view.titles(), plane), view.rows(), groups_of(view, groups)
    xy, rows = in_plane(cloud.coordinates, plane), cloud.coordinates.index
    chosen, rule = _selected(view, cloud, plane, min_cos2, top)
    named, every = _named(rows, chosen, labels)
    if labels is None and len(named) > 20 and pd.api.types.is_integer_dtype(rows):
        named = named[:0]
    shaded = column is not None and is_measurement(column)  # fading would change the shades
    strength = chosen if rule else cloud.quality(plane) if fade and not shaded else None

    ax = axes_or_new(ax, _roomy(MAP, len(named) if every or len(named) <= MOST_LABELS else 0))
    plane_axes(ax, *titles)
    if centroids or ellipses is not False:
        _centroids(ax, xy, view.weights(), _one_column(view, column), ellipses)
    most = MOST_LABELS if len(named) <= MOST_LABELS else 20
    points(ax, xy, rows, groups=column, strength=strength, most_labels=most, named=named, every=every)
    if supplementary is not None:
        extra = placed_by(result, "supplementary_rows", supplementary).coordinates
        names = extra.index if len(named) or (labels is None and len(extra) <= 20) else None
        colour = COLOURS["other" if column is None else "ink"]
        points(
            ax, in_plane(extra, plane), names, colour=colour, hollow=True, name="supplementary", every=every
        )
        legend(ax)
    if rule:
        note(ax, rule)
    elif strength is not None and strength.min() < 1 - 1e-9:
        grey = " Grey names: under ½." if len(named) and column is None else ""
        note(ax, f"Fainter points have a lower cos² in this plane.{grey}")
    return ax


@styled
def correlation_circle(
    result: object,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    supplementary: TableLike | None = None,
    min_cos2: float | None = None,
    top: int | None = None,
    labels: Labels = None,
) -> Axes:
    """Draw each variable at its correlations with two components. The dashed circle is where cos² is ½.

    Parameters
    ----------
    result : a result that has axes and numeric variables
        An MCA shows its supplementary variables.
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1.
    supplementary : table, optional
        More variables measured on the same individuals, or what ``supplementary_variables`` made of them.
        They are drawn dashed. By default, those named in ``supplementary=`` when the result was fitted.
    min_cos2, top : optional
        Select the variables whose cos² in the plane reaches `min_cos2`, then the `top` that contribute most
        to the plane. The others are dots.
    labels : bool or a list of names, optional
        True names them all, up to 500. By default, as many of the 30 longest arrows as fit.
    """
    view = view_of(result, "plots.correlation_circle")
    titles, cloud, extra = titles_of(view.titles(), plane), view.variables(), view.supplementary_variables()
    if supplementary is not None:
        extra = placed_by(result, "supplementary_variables", supplementary).correlations
    if not cloud.in_circle and extra is None:
        raise DataError(view.no_circle)
    chosen, rule = _selected(view, cloud, plane, min_cos2, top)
    tips, names = in_plane(cloud.coordinates, plane), cloud.coordinates.index
    named, every = _named(names, chosen, labels)
    chosen[named] = True
    most = MOST_ASKED if every else MOST_ARROWS

    ax = axes_or_new(ax, _roomy(CIRCLE, 1.8 * every * len(named)))
    unit_circle(ax, *titles)
    if cloud.in_circle and len(named) > 12:  # many names need the room on the side where the arrows are
        lean = np.clip(np.nan_to_num(tips[named, 0]).mean(), -0.4, 0.4)
        ax.set_xlim(lean - 1.45, lean + 1.45)
    if cloud.in_circle:
        among = np.searchsorted(np.flatnonzero(chosen), named)
        arrows(ax, tips[chosen], names[chosen], name=view.sets[0], most=most, named=among, every=every)
        arrows(ax, tips[~chosen], [], most=0, named=named[:0])
    if extra is not None:
        style: dict[str, Any] = {
            "colour": COLOURS["other"],
            "dashed": True,
            "name": view.sets[1],
            "every": labels is True,
        }
        arrows(ax, in_plane(extra, plane), extra.index, named=named if labels is False else None, **style)
        legend(ax)
    if rule:
        note(ax, rule)
    if cloud.in_circle and (np.hypot(*tips.T) > 1 + 1e-9).any():
        note(ax, "These two components are correlated, so an arrow can leave the circle.")
    return ax


def _selected(
    view: View, cloud: Cloud, plane: tuple[int, int], min_cos2: float | None, top: int | None
) -> tuple[Array, str]:
    """Which points are selected, and the rule in words if there is one."""
    chosen, rules = np.ones(len(cloud.coordinates), bool), []
    if min_cos2 is not None:
        if not (isinstance(min_cos2, Real) and 0 <= min_cos2 <= 1):
            raise DataError(f"min_cos2 must be a fraction from 0 to 1, such as 0.5, not {min_cos2!r}.")
        if (quality := cloud.quality(plane)) is None:
            raise DataError(f"This {view.method} gives its {cloud.plural} no cos² to select by.")
        chosen, rules = quality >= min_cos2, [f"cos² of {min_cos2:g} or more"]
    if top is not None:
        if (shares := cloud.aid("contributions", plane)) is None:
            raise DataError(view.no_contributions(cloud.plural))
        inertia = shares @ in_plane(view.inertias().to_frame().T, plane)[0]
        chosen &= np.isin(
            np.arange(len(chosen)), largest(np.where(chosen, inertia, -1), as_count(top, "top"))
        )
        rules.append("largest contributions")
    words = (
        f"{chosen.sum():,} of {len(chosen):,} {cloud.plural} selected: {' and '.join(rules)} in this plane."
    )
    return chosen, words if rules else ""


def _named(index: pd.Index, chosen: Array, labels: Labels) -> tuple[Array, bool]:
    """The positions to label, and whether each must be labelled."""
    if labels is None or isinstance(labels, bool | np.bool_):
        return np.flatnonzero(chosen & (labels is None or labels)), bool(labels)
    wanted = list(labels) if pd.api.types.is_list_like(labels) else [labels]
    if unknown := [label for label in wanted if label not in index]:
        raise DataError(
            f"labels must be True (all), False or a list of names, and {quoted(unknown)} names nothing here. "
            f"The names are {quoted(index)}."
        )
    return np.flatnonzero(index.isin(wanted)), True


def _roomy(size: tuple[float, float], labels: float) -> tuple[float, float]:
    """A larger figure for more labels than the usual one holds."""
    stretch = float(np.clip(np.sqrt(labels / ROOM_FOR), 1, 2.2))
    return size[0] * stretch, size[1] * stretch


def _one_column(view: View, column: pd.Series | None) -> pd.Series:
    if column is None or is_measurement(column):
        known = view.categories().columns
        example = f"groups={known[0]!r}" if len(known) else "groups=table['species']"
        raise DataError(
            f"Centroids and ellipses are those of categories. Name a column of them, as in {example}."
        )
    return column


def _centroids(ax: Axes, xy: Array, w: Array, column: pd.Series, ellipses: bool | float) -> None:
    level = LEVEL if ellipses is True else ellipses
    if level is not False and not (isinstance(level, Real) and 0 < level < 1):
        raise DataError(f"ellipses must be True, or a confidence level such as 0.95, not {ellipses!r}.")
    codes, names, merged = largest_groups(column, MOST_GROUPS)
    weights = []
    for code, name in enumerate(names[: len(names) - merged]):
        if not w[members := codes == code].any():
            continue
        weights.append(w[members])
        (g, error), colour = centroid_and_error(xy[members], w[members]), group_style(code)[0]
        if level:
            outline = ellipse(g, error, level, corners=120)
            ax.fill(
                *outline.T, facecolor=(colour, 0.1), edgecolor=(colour, 0.8), linewidth=0.9, gid="ellipse"
            )
        ax.plot(
            *g, "P", markersize=11, color=colour, markeredgecolor=COLOURS["paper"], zorder=5, gid="centroid"
        )
        keep_clear(ax, [g] * 4)
        label_points(ax, g, [name], colour=colour, every=True, weight="bold")
    note(ax, caption(weights, level) if level else "Crosses are centroids.")
