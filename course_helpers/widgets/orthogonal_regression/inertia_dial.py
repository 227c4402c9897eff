"""The inertia dial: turn an axis through a cloud, and watch the inertia split."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import angle_of, inertia_along, normal, principal_angle, unit_vector
from ...core.table import TableLike
from ..inputs import PlaneCloud, dot_size, number_format, plane_cloud
from ..parts import cloud_panel, degree_ticks
from .parts import gentoo


def inertia_dial(data: TableLike | None = None, weights: TableLike | None = None) -> live.LiveFigure:
    """Turn a line through a cloud: the inertia along it and the inertia about it always add up to the total.

    Parameters
    ----------
    data : table, optional
        Its first two columns are drawn. By default, the flipper and bill lengths of 123 Gentoo penguins.
    weights : n numbers, optional
        The weight of each row.

    Returns
    -------
    LiveFigure
        With parameters ``angle`` (degrees) and ``shift`` (the signed distance from centroid to line).
    """
    cloud = plane_cloud(gentoo() if data is None else data, weights)
    total, best = cloud.covariance.trace(), principal_angle(cloud.covariance) % 180
    farthest = 0.6 * np.sqrt(total)
    scene = live.Scene(
        "The inertia dial",
        f"A cloud of points, {cloud.names[1]} against {cloud.names[0]}, with a line that turns and a "
        "perpendicular from each point to it. As the line turns, the inertia kept along it and the inertia "
        "lost about it change but keep the same sum. "
        f"The first peaks at {best:.0f} degrees, where the second is least.",
    )
    angle = scene.slider("angle", "Angle of the line", 0, 180, round(best + 40) % 180, 0.5, "{:.1f}°")
    shift = scene.slider(
        "shift", "Distance from the centroid", -farthest, farthest, 0, format=number_format(farthest)
    )

    direction = unit_vector(angle)
    kept = inertia_along(cloud.covariance, direction)
    lost = inertia_along(cloud.covariance, normal(direction))

    _draw_cloud(scene, cloud, direction, shift)
    _draw_curves(scene, cloud, angle, kept, lost, shift**2, total + farthest**2)
    amount = number_format(total)
    scene.split_bar(
        [(kept, "kept"), (lost, "lost"), (shift**2, "between")],
        total + farthest**2,
        (total, live.Template("total inertia " + amount, total)),
    )
    scene.readout("kept", "Kept along the line", kept, amount, "kept")
    scene.readout("lost", "Lost about the line", lost, amount, "lost")
    scene.readout("off_centre", "Extra loss, off the centroid", shift**2, amount, "between")
    scene.readout("share", "Share of the total kept", kept / total, "{:.1%}")
    scene.note(cloud.note)
    scene.preset("Show the optimum", angle=best, shift=0)
    scene.preset("Worst line", angle=(best + 90) % 180, shift=0)
    scene.preset("Horizontal", angle=0)
    scene.preset("Vertical", angle=90)
    return scene.finish()


def _draw_cloud(scene: live.Scene, cloud: PlaneCloud, direction: np.ndarray, shift: Any) -> None:
    panel = cloud_panel(scene, "Drag the line to turn it, its middle to shift it", cloud, (390, 370))
    centroid, across = cloud.centroid, normal(direction)
    pivot = centroid + shift * across
    feet = pivot + np.outer((cloud.points - centroid) @ direction, direction)
    n = len(feet)
    panel.segments(cloud.points, feet, "lost", width=dot_size(n) / 5, opacity=0.6 if n < 300 else 0.3)
    panel.axis(pivot, direction, "kept", width=1.5)
    panel.points(feet, "kept", size=1.3 * dot_size(n), opacity=0.6)
    panel.points(cloud.points, "ink", size=cloud.sizes, opacity=0.8)
    panel.segments(centroid, pivot, "between", width=3.5)
    panel.points(centroid, "between", size=8)

    def turn(pointer: live.Pointer) -> dict[str, Any]:
        # Aim the line so that it passes under the pointer while keeping its distance from the centroid.
        towards = pointer.at - centroid
        along = live.sign(towards @ direction) * live.sqrt(towards @ towards - shift**2)
        aimed = (angle_of(towards) - angle_of((along, shift))) % 360
        half_turned = aimed > 180
        return {"angle": aimed - 180 * half_turned, "shift": live.where(half_turned, -shift, shift)}

    ends = pivot + 0.88 * live.sqrt(cloud.radius**2 - shift**2) * np.array([direction, -direction])
    panel.drag(turn)
    panel.grip(ends, turn)
    for end in ends:
        panel.handle(end, turn)
    panel.handle(pivot, lambda pointer: {"shift": (pointer.at - centroid) @ across}, "between")


def _draw_curves(
    scene: live.Scene, cloud: PlaneCloud, angle: Any, kept: Any, lost: Any, extra: Any, top: float
) -> None:
    total = cloud.covariance.trace()
    panel = scene.panel(
        "Inertia at every angle",
        (-4, 184),
        (-0.02 * top, 1.02 * top),
        size=(330, 370),
        xlabel="angle of the line",
        xticks=degree_ticks(0, 180, 45),
    )
    angles = np.linspace(0, 180, 91)
    curve = np.array([inertia_along(cloud.covariance, u) for u in unit_vector(angles)])
    about = np.c_[angles, total - curve]
    raised = np.c_[angles, total - curve + extra]
    panel.polygon(np.vstack([about, raised[::-1]]), "between", fill=0.18, width=0)
    panel.axis((90, total), (1, 0), "muted", width=1, dashed=True)
    panel.text((180, total), "total", colour="muted", anchor="end", offset=(0, 9))
    panel.line(np.c_[angles, curve], "kept", width=2.2)
    panel.line(about, "lost", width=2.2)
    panel.axis((angle, total / 2), (0, 1), "muted", width=1)
    panel.segments((angle, lost), (angle, lost + extra), "between", width=3.5)
    panel.points((angle, lost), "lost", size=11)
    panel.points((angle, kept), "kept", size=11)
    panel.key({"kept": "kept", "lost": "lost"})
    panel.drag(lambda pointer: {"angle": pointer.at[0]})
