"""The shadow of a box on an axis: the signs of the axis pick the two corners that matter."""

from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...core.geometry import angle_of, normal, unit_vector
from ...core.labels import shortened
from ..inputs import number_format
from ..parts import degree_ticks
from .parts import CORNERS, MOST_BOXES, DrawnBoxes, coordinate_sliders, first_intervals

COLOURS = ("variable", "other")


def box_shadow(data: Any = None, upper: Any = None, *, scale: bool = True) -> live.LiveFigure:
    """Resize a box and turn an axis: the half-width of its shadow is a sum with one term per variable.

    Parameters
    ----------
    data : (lower, upper), optional
        An interval table, of which the first two variables are drawn. The view closes in on
        the largest box, which is the one that moves.
    upper : table, optional
        The upper bounds, if `data` holds the lower bounds alone.
    scale : bool
        Standardise the variables of `data`.

    Returns
    -------
    LiveFigure
        With parameters ``angle`` (degrees), ``half_widths`` and ``shift``.
    """
    boxes = _one_box() if data is None else first_intervals(data, upper, 2, scale)
    largest = int((boxes.half_widths**2).sum(axis=1).argmax())
    middle = boxes.centres[largest]
    nearest = np.argsort(np.linalg.norm(boxes.centres - middle, axis=1))[:MOST_BOXES]
    others = nearest[nearest != largest]
    widest = 1.2 * np.linalg.norm(boxes.half_widths[largest]) or np.abs(boxes.centres).max()
    reach = 1.5 * widest
    amount = number_format(widest)

    scene = live.Scene(
        "The shadow of a box",
        "A rectangle, an axis that turns, and the segment that the rectangle casts on it. Two opposite "
        "corners cast the ends. Half the segment is a sum of two pieces, one for each variable, which "
        "a second panel shows at every angle. The segment is longest along a diagonal.",
    )
    angle = scene.slider("angle", "Angle of the axis", 0, 360, 15, 0.5, "{:.1f}°")
    half = scene.parameter("half_widths", boxes.half_widths[largest], (0, widest))
    shift = scene.parameter("shift", (0, 0), (-widest / 2, widest / 2))
    coordinate_sliders(scene, "half_widths", half, "Half-width", boxes.names, (0, widest), amount)
    coordinate_sliders(scene, "shift", shift, "Shift", boxes.names, (-widest / 2, widest / 2), amount)

    u, centre = unit_vector(angle), middle + shift
    terms = abs(u) * half
    omega = terms.sum()

    panel = scene.panel(
        "Drag the rings to turn, move or resize",
        (middle[0] - reach, middle[0] + reach),
        (middle[1] - reach, middle[1] + reach),
        size=(410, 380),
        equal=True,
        xlabel=boxes.names[0],
        ylabel=boxes.names[1],
    )
    still, still_half = boxes.centres[others], boxes.half_widths[others]
    panel.rectangles(still - still_half, still + still_half, "muted", fill=0.04, width=0.7, opacity=0.6)
    _draw_box(panel, middle, centre, half, u, reach)
    _draw_terms(scene, angle, half, widest, boxes.names)

    scene.split_bar(list(zip(terms, COLOURS, strict=True)), np.sqrt(2) * widest)
    scene.readout("axis", "Axis u", u, "({:+.2f}, {:+.2f})")
    scene.readout("terms", "|u₁| δ₁ + |u₂| δ₂", terms, f"{amount} + {amount}")
    scene.readout("omega", "Half-width ω", omega, amount, "kept")
    ends = centre @ u + omega * np.array([-1, 1])
    scene.readout("interval", "Interval on the axis", ends, f"[{amount}, {amount}]", "kept")
    if data is not None:
        scene.note(
            "The largest box, {}, with its nearest neighbours. {}",
            shortened(boxes.objects[largest]),
            boxes.note,
        )
    scene.preset("Longest shadow", angle=angle_of(half))
    scene.preset("Horizontal", angle=0)
    scene.preset("Vertical", angle=90)
    scene.preset("Opposite signs", angle=130)
    return scene.finish()


def _one_box() -> DrawnBoxes:
    return DrawnBoxes(
        np.array([[3.0, 2.0]]), np.array([[2.0, 1.0]]), pd.RangeIndex(1), ["variable 1", "variable 2"], ""
    )


def _draw_box(panel: live.Panel, middle: np.ndarray, centre: Any, half: Any, u: Any, reach: float) -> None:
    """The axis runs beside the box, not through the origin. A parallel line gives the same coordinates."""
    outwards = -reach * normal(u)
    pivot, ring = middle + 0.68 * outwards, middle + 0.88 * outwards
    corners, signs = centre + CORNERS * half, live.sign(u)
    casts_an_end = abs(CORNERS @ signs) / 2
    ends = centre + np.outer([1, -1], signs * half)
    # From the centre to the corner that casts the upper end, one variable at a time.
    walk = centre + np.array([[0, 0], [1, 0], [1, 1]]) * signs * half
    feet, shadow, steps = (pivot + np.outer((points - middle) @ u, u) for points in (corners, ends, walk))

    panel.polygon([*ends, *shadow[::-1]], "kept", fill=0.08, width=0)
    panel.rectangles(centre - half, centre + half, "paper", fill=0.8, width=0)
    panel.rectangles(centre - half, centre + half, "ink", fill=0.07, width=1.4)
    panel.segments(pivot, ring, "muted")
    panel.axis(pivot, u, "muted", width=1.2)
    panel.arrows(pivot, pivot + 0.7 * reach * u, "muted", width=1.2)
    for corner, foot, extreme in zip(corners, feet, casts_an_end, strict=True):
        panel.segments(corner, foot, "kept", width=0.7 + 0.6 * extreme, opacity=0.35 + 0.6 * extreme)
    panel.segments(shadow[0], shadow[1], "kept", width=7)
    beside = 0.045 * outwards
    for j, colour in enumerate(COLOURS):
        panel.segments(walk[j], steps[j] + beside, "muted", width=0.8, opacity=0.7, dashed=True)
        panel.segments(walk[j], walk[j + 1], colour, width=3.5)
        panel.segments(steps[j] + beside, steps[j + 1] + beside, colour, width=4.5)
    panel.points(feet, "paper", size=3.5)
    panel.points(corners, "ink", size=7, hollow=True)
    panel.points(corners, "kept", size=10, opacity=casts_an_end)
    for sign, end in zip((1, -1), ends, strict=True):
        at = panel.frame.pixels(end) - sign * signs[1] * np.array([0, 16])
        inside = live.clip(at, (panel.frame.left + 30, 10), (panel.frame.right - 26, panel.frame.bottom - 8))
        bounds = (live.Choice(live.less(0, sign * side), ("low", "high")) for side in signs)
        panel.text(panel.frame.data(inside), "{}, {}", *bounds, colour="kept")

    def turn(pointer: live.Pointer) -> dict[str, Any]:
        return {"angle": angle_of(normal(pointer.at - middle)) % 360}

    panel.handle(ring, turn)
    panel.handle(centre, lambda pointer: {"shift": pointer.at - middle}, "ink")
    panel.handle(corners[3], lambda pointer: {"half_widths": abs(pointer.at - centre)}, "ink")


def _draw_terms(scene: live.Scene, angle: Any, half: Any, widest: float, names: list[str]) -> None:
    top = 1.5 * widest
    panel = scene.panel(
        "Half-width ω at every angle",
        (-8, 368),
        (0, top),
        size=(310, 380),
        xlabel="angle of the axis",
        xticks=degree_ticks(0, 360, 90),
    )
    angles = np.linspace(0, 360, 97)
    first, both = (np.abs(unit_vector(angles)) * half).cumsum(axis=1).T
    floor, middle, roof = (np.c_[angles, heights] for heights in (0 * angles, first, both))
    panel.polygon(np.vstack([floor[[0, -1]], middle[::-1]]), COLOURS[0], fill=0.16, width=0)
    panel.polygon(np.vstack([middle, roof[::-1]]), COLOURS[1], fill=0.16, width=0)
    panel.line(roof, "kept", width=2.2)
    levels = [0, *(abs(unit_vector(angle)) * half).cumsum()]
    for j, colour in enumerate(COLOURS):
        panel.segments((angle, levels[j]), (angle, levels[j + 1]), colour, width=4.5)
    panel.key({f"due to {names[j]}": COLOURS[j] for j in (1, 0)})
    panel.points((angle, levels[2]), "kept", size=11)
    panel.drag(lambda pointer: {"angle": pointer.at[0]})
