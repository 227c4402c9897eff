"""The biplot of a PCA (chapter 2). Its other plots suit most methods, and are in `maps.py` and `bars.py`."""

import numpy as np
from matplotlib.axes import Axes

from ..core.table import TableLike
from ..methods.pca import PCA
from .circle import arrows
from .grouping import groups_of
from .labels import note
from .plane import in_plane, plane_axes, plane_titles, points
from .style import COLOURS, MAP, axes_or_new, styled
from .views import view_of


@styled
def biplot(
    result: PCA,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    groups: TableLike | str | None = None,
    labels: bool = False,
) -> Axes:
    """Draw individuals and variables together, so that their inner products rebuild the centred table.

    The points are the individuals' coordinates. The arrows are the rows of ``result.axes``, all lengthened
    by one factor: project a point on an arrow to read its approximate value of that variable.

    Parameters
    ----------
    result : PCA
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1.
    groups : the name of a column, or n values, optional
        Colour the individuals by group.
    labels : bool
        Name the individuals as well as the variables.
    """
    titles = plane_titles(result.explained, plane)
    ax = axes_or_new(ax, MAP)
    plane_axes(ax, *titles)
    rows = result.rows.coordinates.index
    cloud, tips = in_plane(result.rows.coordinates, plane), in_plane(result.axes, plane)
    stretch = float(f"{0.9 * np.hypot(*cloud.T).max() / np.hypot(*tips.T).max():.2g}")
    arrows(ax, stretch * tips, result.axes.index, colour=COLOURS["variable" if groups is None else "ink"])
    groups = groups_of(view_of(result, "plots.biplot"), groups)
    points(ax, cloud, rows if labels else None, groups=groups, colour=COLOURS["muted"])
    ax.margins(0.16)
    note(ax, f"Arrows are the coefficients of the axes, times {stretch:g}.")
    return ax
