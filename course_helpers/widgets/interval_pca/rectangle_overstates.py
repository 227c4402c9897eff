"""The rectangle overstates: two boxes in space, their true shadows, and the rectangles round them."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...core.geometry import camera, length, normal, plane_rotation
from ...core.table import Array
from ..parts import wrapped
from .parts import DrawnBoxes, first_intervals

VIEWS: dict[str, dict[str, Any]] = {
    "Only the rectangles overlap": {"turn": 60, "tilt": 50, "spin": 0},
    "The shadows overlap too": {"turn": 35, "tilt": 18, "spin": 20},
    "Face on": {"turn": 0, "tilt": 90, "spin": 0},
}


def rectangle_overstates(data: Any = None, upper: Any = None, *, scale: bool = True) -> live.LiveFigure:
    """Turn two boxes behind a principal plane: their rectangles can overlap when they do not.

    Parameters
    ----------
    data : (lower, upper), optional
        An interval table, of which the first two objects and the first three variables are drawn.
    upper : table, optional
        The upper bounds, if `data` holds the lower bounds alone.
    scale : bool
        Standardise the variables of `data`.

    Returns
    -------
    LiveFigure
        With parameters ``turn``, ``tilt`` and ``spin``, in degrees.
    """
    boxes = _two_bricks() if data is None else first_intervals(data, upper, 3, scale)
    centres, halves = boxes.centres[:2] - boxes.centres[:2].mean(axis=0), boxes.half_widths[:2]
    names = list(boxes.objects[:2])
    scene = live.Scene(
        "The rectangle overstates",
        "Two boxes in space, seen from a direction that you choose. Each casts a hexagonal shadow, inside "
        "an upright rectangle whose corners are empty. From many directions the rectangles overlap although "
        "the shadows do not, and from others the shadows overlap although the boxes do not.",
    )
    start = VIEWS["Only the rectangles overlap"]
    turn = scene.slider("turn", "Turn", -180, 180, start["turn"], 1, "{:.0f}°")
    tilt = scene.slider("tilt", "Tilt", -90, 90, start["tilt"], 1, "{:.0f}°")
    spin = scene.slider("spin", "Spin in the plane", -90, 90, start["spin"], 1, "{:.0f}°")
    view = camera(turn, tilt) @ plane_rotation(-spin, size=3)
    plane = view[:, :2]

    reach = 1.02 * np.linalg.norm(np.abs(centres) + halves, axis=1).max() or 1.0
    panel = scene.plane("Drag to turn the space", reach, size=(430, 390))
    images, omegas = centres @ plane, halves @ abs(plane)
    outlines = np.array(
        [image + _hexagon(half[:, None] * plane) for image, half in zip(images, halves, strict=True)]
    )
    for image, omega in zip(images, omegas, strict=True):
        panel.rectangles(image - omega, image + omega, "lost", fill=0.09, width=0)
    for outline in outlines:
        panel.polygon(outline, "paper", fill=1, width=0)
    panel.rectangles(images - omegas, images + omegas, "lost", fill=0, width=1.2, dashed=True)
    for centre, half, outline in zip(centres, halves, outlines, strict=True):
        panel.polygon(outline, "kept", fill=0.24, width=2)
        _draw_edges(panel, centre, half, view)
    panel.labels(images, names, size=13)

    def follow(pointer: live.Pointer) -> dict[str, Any]:
        right, up = 80 / reach * pointer.moved @ plane_rotation(spin)
        return {"turn": wrapped(turn - right), "tilt": tilt - up}

    panel.drag(follow)

    difference, together = centres[0] - centres[1], halves.sum(axis=0)
    across_sides = [plane @ normal(row) / (length(row) + 1e-12) for row in plane]
    gaps = {
        "rectangles": _gap(difference, together, plane.T),
        "shadows": _gap(difference, together, [*plane.T, *across_sides]),
        "boxes": _gap(difference, together, np.eye(3)),
    }
    _draw_verdicts(scene, gaps, 1e-9 * reach)
    areas = [
        4 * sum(abs(normal(a) @ b) for a, b in combinations(half[:, None] * plane, 2)) for half in halves
    ]
    empty = 1 - np.array(areas) / (4 * omegas.prod(axis=1))
    live.bars(
        scene,
        "empty",
        "Empty share of each rectangle",
        empty,
        names,
        colour="lost",
        format="{:.0%}",
        width=270,
        below=True,
    )
    scene.readout("shadow_area", "Area of the shadows", sum(areas), "{:.3g}", "kept")
    scene.readout("rectangle_area", "Area of the rectangles", 4 * omegas.prod(axis=1).sum(), "{:.3g}", "lost")
    scene.note(boxes.note)
    for label, settings in VIEWS.items():
        if data is None or label == "Face on":
            scene.preset(label, 0.7, **settings)
    return scene.finish()


def _two_bricks() -> DrawnBoxes:
    centres, halves = np.array([[0, -0.95, 0], [0, 0.95, 0]]), np.array([[2, 0.45, 0.5], [1.6, 0.55, 0.4]])
    return DrawnBoxes(centres, halves, pd.Index(["A", "B"]), [], "")


def _hexagon(generators: Any) -> Any:
    """The zonogon of three generators. They are sorted by exchanges, which a figure can record."""
    upwards = generators * live.sign(generators[:, 1:])
    rows = np.c_[np.arctan2(abs(upwards[:, 1]), upwards[:, 0]), upwards]
    for i, j in combinations(range(3), 2):
        rows[[i, j]] = live.where(live.less(rows[j, 0], rows[i, 0]), rows[[j, i]], rows[[i, j]])
    right_side = np.array([[-1, -1, -1], [1, -1, -1], [1, 1, -1]]) @ rows[:, 1:]
    return np.vstack([right_side, -right_side])


def _draw_edges(panel: live.Panel, centre: Array, half: Array, view: Any) -> None:
    """The three edges that meet at the corner nearest the reader, and faintly the three at the farthest."""
    nearest = live.sign(view[:, 2]) * half
    for corner, opacity in ((nearest, 0.8), (-nearest, 0.18)):
        neighbours = corner * (1 - 2 * np.eye(3))
        start, ends = ((centre + points) @ view[:, :2] for points in (corner, neighbours))
        panel.segments(start, ends, "kept", opacity=opacity)


def _gap(difference: Array, together: Array, directions: Any) -> Any:
    """The widest gap between the two boxes along these directions; negative if there is none."""
    return live.maximum(*(abs(difference @ u) - together @ abs(u) for u in directions))


def _draw_verdicts(scene: live.Scene, gaps: dict[str, Any], rounding: float) -> None:
    panel = scene.panel("Do they meet?", (0, 1), (-3, 0), size=(270, 150), xticks=False, yticks=False)
    for row, (name, gap) in enumerate(gaps.items()):
        meet = 1 - live.less(rounding, gap)
        scene.expose(f"{name}_meet", meet)
        low, high, middle = (0, -row - 0.92), (1, -row - 0.08), -row - 0.5
        panel.rectangles(low, high, "panel", fill=1, width=0)
        panel.text((0.05, middle), f"The {name}", anchor="start", size=14, halo=False)
        for word, colour, shown in (("overlap", "lost", meet), ("are apart", "kept", 1 - meet)):
            panel.rectangles(low, high, colour, fill=0.12 * shown, width=0)
            style: dict[str, Any] = {"anchor": "end", "size": 14, "bold": True, "halo": False}
            panel.text((0.95, middle), word, colour=colour, opacity=shown, **style)
