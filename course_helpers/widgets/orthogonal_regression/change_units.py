"""Change the units: what is perpendicular depends on the rulers."""

from typing import Any

import numpy as np

from ... import live
from ...core.errors import DataError
from ...core.geometry import principal_angle, unit_vector
from ...core.table import TableLike
from ..inputs import PlaneCloud, dot_size, plane_cloud
from ..parts import cloud_panel
from .parts import LINES, gentoo, regression_directions, without_rounding


def change_units(data: TableLike | None = None) -> live.LiveFigure:
    """Multiply y by a factor, fit the orthogonal line, and draw it back in the original units.

    Parameters
    ----------
    data : table, optional
        Its first two columns are drawn. By default, the flipper and bill lengths of 123 Gentoo penguins.

    Returns
    -------
    LiveFigure
        With parameter ``exponent``: y is multiplied by 10 to that power.
    """
    cloud = plane_cloud(gentoo() if data is None else data, most=400)
    if cloud.covariance[0, 1] ** 2 <= 1e-20 * cloud.covariance.diagonal().prod():
        raise DataError(
            "The two columns are uncorrelated, so the line is horizontal or vertical in any units."
        )
    scene = live.Scene(
        "Change the units",
        f"The orthogonal line is fitted after multiplying {cloud.names[1]} by a factor, "
        "then drawn in the original units. "
        "As the factor grows from a thousandth to a thousand, the line sweeps from the regression of "
        "y on x to the regression of x on y, and its residuals turn from vertical to horizontal.",
    )
    exponent = scene.slider(
        "exponent", "Multiply y by", -3, 3, 0, 0.02, lambda power: live.Template("× {:.3g}", 10**power)
    )

    stretch = np.array([1.0, 10**exponent])
    direction = _fitted_direction(cloud, stretch)
    along = ((cloud.points - cloud.centroid) * stretch) @ direction
    _draw_stretched(scene, cloud, stretch, exponent, direction, along)

    panel = cloud_panel(scene, "The same fit, back in the original units", cloud, size=(360, 340))
    restored = direction / stretch
    y_on_x, x_on_y = regression_directions(without_rounding(cloud.covariance, cloud))
    for name, line in (("y on x", y_on_x), ("x on y", x_on_y)):
        panel.axis(cloud.centroid, line, LINES[name], width=1.5, dashed=True)
    panel.axis(cloud.centroid, restored, "kept", width=2.4)
    _draw_fit(panel, cloud.points, cloud.centroid, restored, along)
    panel.key(LINES)

    scene.readout("y_on_x", "Slope, y on x", y_on_x[1] / y_on_x[0], "{:.3g}", LINES["y on x"])
    scene.readout("slope", "Slope, orthogonal", restored[1] / restored[0], "{:.3g}", "kept")
    scene.readout("x_on_y", "Slope, x on y", x_on_y[1] / x_on_y[0], "{:.3g}", LINES["x on y"])
    scene.note(cloud.note)
    scene.preset("y ÷ 1000", exponent=-3, seconds=0.8)
    x_variance, y_variance = cloud.covariance.diagonal()
    if max(x_variance, y_variance) <= 1000**2 * min(x_variance, y_variance):
        scene.preset("Equal variances", exponent=np.log10(x_variance / y_variance) / 2)
    scene.preset("y × 1000", exponent=3, seconds=0.8)
    return scene.finish()


def _fitted_direction(cloud: PlaneCloud, stretch: np.ndarray) -> np.ndarray:
    return unit_vector(principal_angle(cloud.covariance * np.outer(stretch, stretch)))


def _draw_fit(panel: live.Panel, points: Any, centroid: Any, direction: Any, along: Any) -> None:
    n = len(points)
    panel.segments(points, centroid + np.outer(along, direction), "lost", width=dot_size(n) / 5, opacity=0.55)
    panel.points(points, "ink", size=0.9 * dot_size(n), opacity=0.8)


def _draw_stretched(
    scene: live.Scene, cloud: PlaneCloud, stretch: Any, exponent: Any, direction: Any, along: Any
) -> None:
    """The stretched cloud, zoomed by the same amount on both axes so that right angles stay right."""
    title = live.Template("Fitted with y × {:.3g}. Drag to stretch", stretch[1])
    panel = scene.panel(
        title, (-1.65, 1.2), (-1.1, 1.1), size=(360, 340), equal=True, xticks=False, yticks=False
    )
    centred = cloud.points - cloud.centroid
    half_sizes = np.abs(centred).max(axis=0) * stretch
    zoom = 1 / live.maximum(*half_sizes)
    panel.line([[(-1.2, 0), (2, 0)], [(0, -2), (0, 2)]], "grid", width=1)
    panel.segments(-1.2 * direction, 1.2 * direction, "kept", width=2.4)
    _draw_fit(panel, centred * (stretch * zoom), np.zeros(2), direction, along * zoom)
    # The handle travels a logarithmic ruler, like the slider.
    panel.line([(-1.4, -0.95), (-1.4, 0.95)], "grid", width=4)
    panel.text((-1.4, 1.15), "× 1000", colour="muted", size=11)
    panel.text((-1.4, -1.15), "÷ 1000", colour="muted", size=11)
    panel.handle((-1.4, 0.95 * exponent / 3), lambda pointer: {"exponent": 3 * pointer.at[1] / 0.95})
    panel.drag(lambda pointer: {"exponent": exponent + 1.2 * pointer.moved[1]})
