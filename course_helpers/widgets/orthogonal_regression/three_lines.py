"""Three lines: the choice of a distance chooses the line."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import inertia_ellipse, moments, normal, principal_angle, unit_vector
from ...core.table import TableLike
from ..inputs import dot_size, number_format, plane_cloud
from ..parts import cloud_panel
from .parts import LINES, regression_directions, without_rounding

MOST_MOVABLE = 60
NO_CORRELATION = "With no correlation the lines are horizontal or vertical. A dash stands for infinity."


def three_lines(data: TableLike | None = None) -> live.LiveFigure:
    """Drag points under three lines: the regressions of y on x and of x on y, and the orthogonal line.

    Parameters
    ----------
    data : table, optional
        Its first two columns are drawn. By default, nine made-up points.

    Returns
    -------
    LiveFigure
        With parameters ``points`` and ``squares`` (whose residuals are drawn).
    """
    made_up = {"x": [1, 2, 3, 3.5, 5, 6, 6.5, 8, 9], "y": [3, 1.8, 5, 3.2, 6.6, 3.6, 7.4, 5.2, 7.4]}
    cloud = plane_cloud(made_up if data is None else data, most=MOST_MOVABLE)
    scene = live.Scene(
        "Three lines through one cloud",
        "Points that can be moved, with three lines through their centroid: the regression of y on x, the "
        "regression of x on y, and between them the orthogonal line, the long axis of the inertia ellipse. "
        "The residuals of one line are drawn as squares. "
        "The lines close like scissors as the correlation nears 1.",
    )
    panel = cloud_panel(scene, "Drag the points", cloud, (420, 370), margin=1.15)
    shown = scene.choice("squares", "Residuals drawn", [*LINES, "none"], "orthogonal")
    numbers = range(1, len(cloud.points) + 1)
    position = number_format(cloud.radius)
    points, picked = scene.movable("points", panel, cloud.points, numbers, axes=cloud.names, format=position)

    # Moments are updated from those of the whole table, so rows that are not drawn still count.
    before, after, weight = cloud.points - cloud.centroid, points - cloud.centroid, cloud.weights[0]
    drift = weight * (after - before).sum(axis=0)
    covariance = cloud.covariance + weight * (after.T @ after - before.T @ before) - np.outer(drift, drift)
    covariance = without_rounding(covariance, cloud)
    centroid = cloud.centroid + drift
    correlation = covariance[0, 1] / live.sqrt(covariance[0, 0] * covariance[1, 1])
    y_on_x, x_on_y = regression_directions(covariance)
    orthogonal = live.denoised(unit_vector(principal_angle(covariance)), 1e-5)
    directions = [y_on_x, orthogonal, x_on_y]
    measured_along = [np.array([0.0, 1]), normal(orthogonal), np.array([1.0, 0])]

    panel.polygon(centroid + inertia_ellipse(covariance), "muted", fill=0.06, width=0.8, dashed=True)
    for k, colour in enumerate(LINES.values()):
        _draw_squares(panel, points, centroid, directions[k], measured_along[k], colour, shown == k)
    for k, colour in enumerate(LINES.values()):
        panel.axis(centroid, directions[k], colour, width=1.6 + 1.2 * (shown == k))
    panel.points(centroid, "between", size=8)
    panel.points(points, "ink", size=dot_size(len(points)) + 1)
    panel.points(live.lookup(points, picked), "ink", size=16, hollow=True, opacity=0.5)
    panel.key(LINES)

    _tabulate_errors(scene, covariance, directions, measured_along, cloud.covariance.trace())
    for (name, colour), direction in zip(LINES.items(), directions, strict=True):
        slope = direction[1] / direction[0]
        scene.readout(name.replace(" ", "_"), f"Slope, {name}", slope, "{:.3g}", colour)
    scene.readout("correlation", "Correlation", correlation)
    scene.note(cloud.note)
    scene.note("{}", live.Choice(covariance[0, 1] == 0, ["", NO_CORRELATION]))
    if len(points) * weight > 1 - 1e-9:  # every row is drawn
        _add_correlation_control(scene, points, correlation)
    return scene.finish()


def _draw_squares(
    panel: live.Panel,
    points: Any,
    centroid: Any,
    direction: Any,
    measured_along: Any,
    colour: str,
    visible: Any,
) -> None:
    across = normal(direction)
    residuals = np.outer((points - centroid) @ across / (measured_along @ across), measured_along)
    feet, sides = points - residuals, residuals[:, ::-1] * [-1, 1]
    panel.polygon(
        np.stack([points, feet, feet + sides, points + sides], 1), colour, fill=0.13, width=0, opacity=visible
    )
    panel.segments(points, feet, colour, width=1.5, opacity=visible)


def _tabulate_errors(
    scene: live.Scene, covariance: Any, directions: Any, measured_along: Any, total: float
) -> None:
    """Score every line by every distance. Each wins its own contest."""
    normals = [normal(direction) for direction in directions]
    vertical, _, horizontal = measured_along
    contests = {
        "vertical": [(v @ vertical) ** 2 for v in normals],
        "perpendicular": [v @ v for v in normals],
        "horizontal": [(v @ horizontal) ** 2 for v in normals],
    }
    for k, (name, divisors) in enumerate(contests.items()):
        errors = [
            live.denoised(v @ covariance @ v, v**2 @ covariance.diagonal()) / divisor
            for v, divisor in zip(normals, divisors, strict=True)
        ]
        live.bars(
            scene,
            name,
            f"Mean squared {name} distance",
            errors,
            list(LINES),
            limits=(0, 0.6 * total),
            colour=list(LINES.values()),
            format="{:.3g}",
            width=300,
            below=k > 0,
        )


def _add_correlation_control(scene: live.Scene, points: Any, correlation: Any) -> None:
    """Give the cloud any correlation, by stretching it along the diagonals of its standardised picture."""
    diagonals = np.array([[1, 1], [1, -1]]) / np.sqrt(2)
    centroid, covariance = moments(points)
    deviations = live.sqrt(covariance.diagonal())
    turned = (points - centroid) / deviations @ diagonals

    def with_correlation(wanted: Any) -> dict[str, Any]:
        stretch = live.sqrt(np.array([(1 + wanted) / (1 + correlation), (1 - wanted) / (1 - correlation)]))
        return {"points": centroid + (turned * stretch) @ diagonals * deviations}

    scene.linked_slider("Correlation", -0.99, 0.99, correlation, with_correlation, 0.01)
    scene.preset("Tight cloud", **with_correlation(0.97))
    scene.preset("Loose cloud", **with_correlation(0.25))
