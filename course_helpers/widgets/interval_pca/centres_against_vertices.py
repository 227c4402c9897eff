"""Centres against vertices: widths reach the covariance matrix through its diagonal alone."""

from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...core.errors import DataError
from ...core.geometry import plane_eigenvalues
from ...core.labels import shortened
from ...core.table import Array
from ..inputs import dot_size, number_format, sample_rows
from ..parts import rightwards
from .parts import CORNERS, MOST_BOXES, coordinate_sliders, first_axis, first_intervals


def centres_against_vertices(data: Any = None, upper: Any = None, *, scale: bool = True) -> live.LiveFigure:
    """Widen the intervals of each variable, and watch the first axes of the two methods part.

    Parameters
    ----------
    data : (lower, upper), optional
        An interval table, of which the first two variables are drawn. By default, the three boxes of the
        chapter's blackboard example, shrunk to their centres.
    upper : table, optional
        The upper bounds, if `data` holds the lower bounds alone.
    scale : bool
        Standardise the variables of `data` once, so that both methods share one scale.

    Returns
    -------
    LiveFigure
        With parameter ``half_widths``: the root mean square of each variable's half-widths.
    """
    boxes = (
        first_intervals(_blackboard(), None, 2, False)
        if data is None
        else first_intervals(data, upper, 2, scale)
    )
    n = len(boxes.centres)
    of_centres = boxes.centres.T @ boxes.centres / n
    larger, smaller = plane_eigenvalues(of_centres)
    if larger - smaller <= 1e-9 * larger:
        raise DataError(
            "The midpoints spread equally in every direction, so they have no first axis to compare."
        )
    given = np.sqrt((boxes.half_widths**2).mean(axis=0))
    # Each variable keeps the proportions of its widths. One that has none gets equal widths.
    proportions = np.divide(boxes.half_widths, given, out=np.ones((n, 2)), where=given > 0)
    widest = float(f"{max(1.3 * np.sqrt(of_centres.trace()), 1.3 * given.max()):.2g}")

    scene = live.Scene(
        "Centres against vertices",
        "Boxes whose widths can be changed, with the first axis of their centres and that of their vertices. "
        "Beside them, the covariance matrix of the vertices is that of the centres plus a diagonal matrix. "
        "Widening one variable raises one diagonal entry, and turns the axis of the vertices towards it.",
    )
    typical = scene.parameter("half_widths", 0 * given if data is None else given, (0, widest))
    limits, amount = (0, widest), number_format(widest)
    coordinate_sliders(scene, "half_widths", typical, "Half-widths", boxes.names, limits, amount)
    added = np.diag(typical**2)
    of_vertices = of_centres + added
    (centres_angle, centres_axis), (vertices_angle, vertices_axis) = map(
        first_axis, (of_centres, of_vertices)
    )

    rows, row_note = sample_rows(n, MOST_BOXES)
    centres = boxes.centres[rows]
    reach = 1.12 * (np.abs(centres) + np.maximum(widest, boxes.half_widths[rows])).max()
    panel = scene.panel(
        "Pull a ring to widen every box",
        (-reach, reach),
        (-reach, reach),
        size=(430, 400),
        equal=True,
        xlabel=boxes.names[0],
        ylabel=boxes.names[1],
    )
    _draw_boxes(panel, centres, proportions[rows], typical)
    panel.axis((0, 0), vertices_axis, "kept", width=3)
    panel.axis((0, 0), centres_axis, "other", width=2, dashed=True)
    panel.key({"axis of the centres (dashed)": "other", "axis of the vertices": "kept"})

    largest = of_centres.max() + widest**2
    names = [shortened(name, 9) for name in boxes.names]
    matrices = [
        ("centres", "Covariance of the centres", of_centres, "other"),
        ("added", "+ mean squared half-widths", added, "lost"),
        ("vertices", "= covariance of the vertices", of_vertices, "kept"),
    ]
    for k, (name, title, values, colour) in enumerate(matrices):
        style: dict[str, Any] = {"format": number_format(0.5 * largest), "colours": (colour, colour)}
        live.matrix(
            scene,
            name,
            title,
            values,
            names,
            names,
            limit=0.7 * largest,
            width=270,
            below=k > 0,
            **style,
        )

    scene.readout("centres_angle", "Axis of the centres", centres_angle, "{:.1f}°", "other")
    scene.readout("vertices_angle", "Axis of the vertices", vertices_angle, "{:.1f}°", "kept")
    apart = abs(rightwards(vertices_angle - centres_angle))
    scene.readout("apart", "Angle between them", apart, "{:.1f}°")
    scene.note(f"{boxes.note} {row_note}".strip())
    scene.preset("The table", half_widths=given)
    scene.preset("Points", half_widths=[0, 0])
    scene.preset("Only the first is wide", printed=True, half_widths=[0.9 * widest, 0])
    scene.preset("Both equally wide", half_widths=[0.6 * widest] * 2)
    return scene.finish()


def _blackboard() -> tuple[pd.DataFrame, pd.DataFrame]:
    lower, upper, names = [[1, 1], [2, 5], [4, 3]], [[3, 3], [6, 7], [8, 5]], ["x¹", "x²"]
    return pd.DataFrame(lower, columns=names), pd.DataFrame(upper, columns=names)


def _draw_boxes(panel: live.Panel, centres: Array, proportions: Array, typical: Any) -> None:
    half, size = proportions * typical, dot_size(4 * len(centres))
    faint = min(1, 4 / np.sqrt(len(centres)))
    for centre, reach in zip(centres, half, strict=True):
        panel.rectangles(centre - reach, centre + reach, "muted", fill=0.09 * faint, width=1, opacity=faint)
    panel.points(centres[:, None] + CORNERS * half[:, None], "kept", size=0.85 * size, opacity=faint)
    panel.points(centres, "other", size=size + 1)
    for j in range(2):
        # The ring goes on the outermost box that has at least the mean width.
        wide = np.flatnonzero(proportions[:, j] >= 0.999 * proportions[:, j].mean())
        i = wide[centres[wide, j].argmax()]
        if proportions[i, j] > 0:
            _add_ring(panel, centres[i], proportions[i, j], typical, j)


def _add_ring(panel: live.Panel, centre: Array, proportion: float, typical: Any, j: int) -> None:
    """A ring on a short stalk, so that it does not hide a box of no width."""
    along, stalk = np.eye(2)[j], 24 / panel.frame.scale[0]
    side = centre + along * proportion * typical

    def pull(pointer: live.Pointer) -> dict[str, Any]:
        return {"half_widths": live.where(along, (pointer.at - centre - stalk) / proportion, typical)}

    panel.segments(side, side + stalk * along, "lost", width=1.2)
    panel.handle(live.minimum(side + stalk * along, panel.frame.high), pull, "lost")
