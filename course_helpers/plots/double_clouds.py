"""The cloud of each date, side by side on one grid (chapter 5)."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..core.errors import DataError
from ..core.geometry import inertia_ellipse, moments
from ..core.labels import as_text
from ..core.table import Array
from ..methods.double_pca import DoublePCA
from .double_pca import date_names
from .labels import keep_clear, label_points
from .selection import evenly
from .style import COLOURS, plain, styled

MOST_PANELS = 12
MOST_POINTS = 300
MOST_NAMED = 8
PANELS_PER_ROW = 4
# At this many standard deviations, the ends of an ellipse's axes are four points with the cloud's covariance.
RADIUS = np.sqrt(2)


@styled
def clouds_by_date(result: DoublePCA) -> Figure:
    """Draw the first two variables at each date, with the centroid and the shape of the cloud.

    The variables keep their units, and the panels are stretched to the scaling of the analysis. The first
    axis of each cloud is solid and the second dashed. A faint line joins the centroids of all the dates.

    Parameters
    ----------
    result : DoublePCA

    Returns
    -------
    matplotlib figure
        One panel per date, for at most twelve evenly spaced dates.
    """
    variables, weights = result.centroids.columns[:2], result.weights
    if len(variables) < 2:
        raise DataError("A cloud needs two variables to be drawn. For one, use ch.plots.trajectories.")
    dates, analyses = date_names(result.centroids.index), list(result.by_date.values())
    drawn, shown = evenly(len(dates), MOST_PANELS), evenly(len(weights), MOST_POINTS)
    ruler, path = result.scales.to_numpy()[:, :2].mean(axis=0), result.centroids.to_numpy()[:, :2]

    rows = -(-len(drawn) // PANELS_PER_ROW)
    columns = -(-len(drawn) // rows)
    figure = plt.figure(figsize=(0.6 + 1.7 * columns, 0.7 + 1.8 * rows))
    panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).ravel()
    for t, ax in zip(drawn, panels, strict=False):
        points = analyses[t].reconstruct().to_numpy()[:, :2]
        ax.plot(*path.T, color=COLOURS["between"], linewidth=1, alpha=0.4)
        _draw_shape(ax, path[t], moments(points / ruler, weights.to_numpy())[1], ruler)
        size = np.clip(120 / len(shown), 3, 22)
        ax.scatter(*points[shown].T, s=size, color=COLOURS["ink"], linewidths=0, zorder=3)
        title = dates[t] if len(dates[t]) > 2 else f"{result.centroids.index.name} {dates[t]}"
        ax.set(title=plain(title, 13), aspect=ruler[0] / ruler[1])
        ax.margins(0.16)
        ax.locator_params(nbins=4)
        ax.grid(alpha=0.5)
        if len(points) <= MOST_NAMED and all(len(as_text(name)) <= 8 for name in weights.index):
            label_points(ax, points, weights.index)
    for ax in panels[len(drawn) :]:
        ax.remove()
    left_out = [(len(drawn), len(dates), "dates"), (len(shown), len(weights), "individuals")]
    notes = [f"{some} of {every:,} {kind} drawn." for some, every, kind in left_out if some < every]
    small: dict[str, Any] = {"color": COLOURS["muted"], "fontsize": 10}
    figure.supxlabel("\n".join([plain(variables[0]), " ".join(notes)]).strip(), **small)
    figure.supylabel(plain(variables[1]), **small)
    return figure


def _draw_shape(ax: Axes, centroid: Array, covariance: Array, ruler: Array) -> None:
    outline = centroid + inertia_ellipse(covariance, RADIUS)[:-1] * ruler
    ax.fill(*outline.T, color=COLOURS["lost"], alpha=0.14, linewidth=0)
    ends = outline[:: len(outline) // 4]
    ax.plot(*ends[::2].T, color=COLOURS["kept"], linewidth=1.6)
    ax.plot(*ends[1::2].T, color=COLOURS["kept"], linewidth=1, linestyle="dashed")
    ax.plot(*centroid, "o", color=COLOURS["between"], zorder=4)
    keep_clear(ax, np.linspace(centroid, ends, 12))
