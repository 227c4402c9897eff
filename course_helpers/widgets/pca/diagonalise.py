"""Diagonalise by hand: turn a frame, and watch the covariance matrix rewrite itself."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import angle_of, inertia_ellipse, plane_rotation, principal_angle
from ...core.table import TableLike
from ..inputs import PlaneCloud, dot_size, number_format, plane_cloud
from ..parts import cloud_panel, degree_ticks, feet_on, wrapped
from .parts import covariance_panel, olympics

AXIS_COLOURS = ("kept", "lost")


def diagonalise(data: TableLike | None = None, weights: TableLike | None = None) -> live.LiveFigure:
    """Turn two perpendicular axes through a cloud: the covariance vanishes where the variance peaks.

    Parameters
    ----------
    data : table, optional
        Its first two columns are drawn. By default, two race times of 28 decathletes.
    weights : n numbers, optional
        The weight of each row.

    Returns
    -------
    LiveFigure
        With the parameter ``angle``, in degrees from the horizontal to the first axis.
    """
    if data is None:
        data = olympics()[["110 m hurdles", "100 m"]].add_suffix(" (s)")
    cloud = plane_cloud(data, weights)
    total, best = cloud.covariance.trace(), principal_angle(cloud.covariance)
    scene = live.Scene(
        "Diagonalise by hand",
        f"A cloud of points, {cloud.names[1]} against {cloud.names[0]}, with two perpendicular axes that "
        "turn, and the covariance matrix of the coordinates on them. The two variances keep the same sum. "
        f"The covariance is zero at {best:.0f} degrees, exactly where the first variance is greatest.",
    )
    angle = scene.slider("angle", "Angle of axis 1", -180, 180, round(best) - 45, 0.5, "{:.1f}°")
    frame = plane_rotation(angle)
    turned = frame.T @ cloud.covariance @ frame

    amount = number_format(total)
    _draw_cloud(scene, cloud, angle, frame)
    covariance_panel(scene, turned, total, AXIS_COLOURS, format=amount, width=330)
    _draw_curves(scene, cloud.covariance, angle, turned)
    bracket = (total, live.Template("trace " + amount, turned[0, 0] + turned[1, 1]))
    scene.split_bar(list(zip(turned.diagonal(), AXIS_COLOURS, strict=True)), total, bracket)
    scene.readout("first", "Variance on axis 1", turned[0, 0], amount, "kept")
    scene.readout("second", "Variance on axis 2", turned[1, 1], amount, "lost")
    scene.readout("covariance", "Covariance", turned[0, 1], amount, "variable")
    scene.note(cloud.note)
    scene.preset("Show the optimum", angle=best)
    scene.preset("Original axes", angle=0)
    scene.preset("Largest covariance", angle=best - 45)
    return scene.finish()


def _draw_cloud(scene: live.Scene, cloud: PlaneCloud, angle: Any, frame: np.ndarray) -> None:
    panel = cloud_panel(scene, "Drag either axis", cloud, (390, 370), margin=1.15)
    centroid, tips = cloud.centroid, cloud.centroid + 0.88 * cloud.radius * frame.T
    panel.polygon(centroid + inertia_ellipse(cloud.covariance), "muted", fill=0.07, width=0.8, dashed=True)
    for direction, colour in zip(frame.T, AXIS_COLOURS, strict=True):
        feet = feet_on(centroid, direction, cloud.points)
        panel.axis(centroid, direction, colour, width=1.8)
        panel.points(feet, colour, size=0.8 * dot_size(len(feet)), opacity=0.7)
    panel.points(cloud.points, "ink", size=cloud.sizes, opacity=0.85)
    # Each name sits beside its axis, not on it.
    beside = tips + 0.09 * cloud.radius * frame.T[::-1]
    panel.labels(beside, ["axis 1", "axis 2"], AXIS_COLOURS, away_from=tips)

    def turn(pointer: live.Pointer) -> dict[str, Any]:
        towards = pointer.at - centroid
        swept = angle_of(towards) - angle_of(towards - pointer.moved)
        return {"angle": wrapped(angle + swept)}

    panel.drag(turn)
    for k, colour in enumerate(AXIS_COLOURS):

        def aim(pointer: live.Pointer, lead: int = 90 * k) -> dict[str, Any]:
            return {"angle": wrapped(angle_of(pointer.at - centroid) - lead)}

        panel.handle(tips[k], aim, colour)


def _draw_curves(scene: live.Scene, covariance: np.ndarray, angle: Any, turned: np.ndarray) -> None:
    total, best = covariance.trace(), principal_angle(covariance)
    panel = scene.panel(
        "At every angle",
        (-184, 184),
        (-0.68 * total, 1.18 * total),
        size=(330, 245),
        xticks=degree_ticks(-180, 180, 90),
        yticks=[0],
        below=True,
    )
    angles = np.linspace(-180, 180, 121)
    curves = np.array([(plane_rotation(a).T @ covariance @ plane_rotation(a))[0] for a in angles])
    panel.axis((0, 0), (1, 0), "muted", width=1)
    panel.segments((best, 0), (best, np.linalg.eigvalsh(covariance)[1]), "muted", dashed=True)
    panel.axis((angle, 0), (0, 1), "muted", width=1)
    for k, (name, colour, height) in enumerate(
        [("variance on axis 1", "kept", 1.06), ("covariance", "variable", -0.56)]
    ):
        panel.line(np.c_[angles, curves[:, k]], colour, width=2.2)
        panel.points((angle, turned[0, k]), colour, size=11)
        panel.text((-176, height * total), name, colour=colour, anchor="start")
    panel.drag(lambda pointer: {"angle": pointer.at[0]})
