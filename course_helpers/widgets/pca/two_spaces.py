"""Two spaces, one table: three individuals in the plane, and their two variables as arrows."""

from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...core.errors import DataError
from ...core.geometry import (
    angle_of,
    length,
    moments,
    normal,
    plane_eigenvalues,
    principal_angle,
    unit_vector,
)
from ...core.table import TableLike, as_table, refuse_constant
from ..inputs import first_columns, number_format, plane_cloud
from ..parts import cloud_panel, feet_on, wrapped

# Takes a centred column of three numbers to the plane that holds them all, so that its length is its
# standard deviation. Row i is the direction in which individual i's value grows.
FLATTEN = np.sqrt(2) / 3 * unit_vector(np.array([170.0, 290.0, 50.0]))


def two_spaces(data: TableLike | None = None) -> live.LiveFigure:
    """Edit a table of three rows and two columns, and see it both as points and as arrows.

    Parameters
    ----------
    data : table, optional
        Its first three rows and two columns are drawn. By default, three made-up points.

    Returns
    -------
    LiveFigure
        With parameters ``points`` and ``angle`` (of the axis u, in degrees).
    """
    made_up = pd.DataFrame({"x": [1, 7, 7], "y": [2, 3, 7]}, index=list("ABC"))
    table, column_note = first_columns(made_up if data is None else data, 2)
    if len(table.rows) < 3:
        raise DataError("This figure needs three rows, but data has two.")
    three = as_table(table.frame().iloc[:3], "the first three rows of data")
    refuse_constant(three)  # it would make no angle
    cloud, individuals = plane_cloud(three.frame()), list(three.rows)
    reach, position = 1.1 * cloud.radius, number_format(10 * cloud.radius)
    scene = live.Scene(
        "Two spaces, one table",
        "On the left, three individuals as points, with an axis u. On the right, their two centred "
        "variables as arrows, whose lengths are the standard deviations and whose angle has the "
        "correlation for its cosine. A third arrow, Zu, holds the coordinates on u. It is longest when u "
        "is the first principal axis.",
    )
    angle = scene.slider("angle", "Angle of u", -180, 180, 150, 1, "{:.0f}°")
    left = cloud_panel(scene, "Individuals: drag the points, or u", cloud, (370, 390), margin=1.25)

    def within_reach(point: np.ndarray) -> np.ndarray:
        offset = point - cloud.centroid
        return cloud.centroid + offset * reach / live.maximum(length(offset), reach)

    points, _ = scene.movable(
        "points",
        left,
        cloud.points,
        individuals,
        noun="Individual",
        axes=cloud.names,
        format=position,
        constrain=within_reach,
    )
    (centroid, covariance), u = moments(points), unit_vector(angle)
    centred = points - centroid
    feet = feet_on(centroid, u, points)
    left.axis(centroid, u, "kept", width=1.8)
    left.segments(points, feet, "muted", dashed=True)
    left.points(feet, "kept", size=8)
    left.points(centroid, "between", size=7)
    left.points(points, "ink", size=12)
    ring = centroid + 0.85 * reach * u
    left.labels(
        np.vstack([points, ring + 0.1 * reach * normal(u)]),
        [*individuals, "u"],
        ["ink"] * 3 + ["kept"],
        away_from=centroid,
        size=13,
    )
    left.handle(ring, lambda pointer: {"angle": angle_of(pointer.at - centroid)})

    # The view of the variables zooms out if the longest Zu would leave it.
    variables = centred.T @ FLATTEN / live.maximum(live.sqrt(plane_eigenvalues(covariance)[0]), 0.62 * reach)
    between = _draw_variables(scene, variables, u, cloud.names)
    cells = np.c_[points, centred @ u]
    columns = [*cloud.names, "Zu"]
    live.matrix(
        scene,
        "table",
        "",
        cells,
        individuals,
        columns,
        limit=1e300,
        format=position,
        width=350,
        cell_height=22,
        below=True,
    )

    correlation = covariance[0, 1] / live.sqrt(covariance[0, 0] * covariance[1, 1])
    scene.readout("between", "Angle between the variables", abs(between), "{:.0f}°", "variable")
    scene.readout("correlation", "Its cosine: the correlation", correlation, colour="variable")
    scene.readout(
        "inertia", "Squared length of Zu: the inertia", u @ covariance @ u, number_format(reach**2), "kept"
    )
    scene.note(column_note)
    scene.note(f"The first 3 of the {len(table.rows):,} rows are used." if len(table.rows) > 3 else "")
    scene.preset("Show the optimum", angle=principal_angle(covariance))
    for label, shape in (
        ("Nearly in line", [[-3, -2], [0.5, 0], [2.5, 2]]),
        ("Uncorrelated", [[-3, -1], [3, -1], [0, 2]]),
    ):
        scene.preset(label, points=cloud.centroid + np.array(shape) * reach / 4)
    return scene.finish()


def _draw_variables(scene: live.Scene, variables: Any, u: Any, names: tuple[str, str]) -> Any:
    """Draw the space of variables, and return the angle from the first to the second."""
    panel = scene.plane("Variables: the same table by columns", 1.05, size=(350, 300))
    first, second = variables
    between = wrapped(angle_of(second) - angle_of(first))
    sweep = angle_of(first) + between * np.linspace(0, 1, 13)
    sector = np.vstack([(0, 0), 0.3 * unit_vector(sweep)])
    panel.polygon(unit_vector(np.arange(0, 360, 5.0)) @ variables, "kept", fill=0.05, width=1, dashed=True)
    panel.polygon(sector, "variable", fill=0.2, width=0)
    panel.arrows((0, 0), variables, "variable", width=2.2)
    panel.arrows((0, 0), u @ variables, "kept", width=2.6)
    panel.points((0, 0), "ink", size=5)
    tips = np.vstack([variables, u @ variables])
    panel.labels(tips, [*names, "Zu"], ["variable", "variable", "kept"], away_from=(0, 0), size=13)
    return between
