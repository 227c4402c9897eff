"""Jacobi's method by hand: diagonalise a 3×3 matrix by turning the frame in one plane at a time."""

from itertools import combinations
from typing import Any

import numpy as np

from ... import live
from ...core.errors import DataError
from ...core.geometry import (
    angle_of,
    camera,
    inertia_ellipse,
    length,
    plane_rotation,
    principal_angle,
    unit_vector,
)
from ...core.table import TableLike, constant_columns, refuse_constant
from ...methods.pca.maths import standardise
from ..inputs import dot_size, first_columns, number_format, sample_rows
from ..parts import rightwards, wrapped
from .parts import covariance_panel, olympics

AXIS_COLOURS = ("kept", "lost", "other")
PLANES = list(combinations(range(3), 2))


def diagonalise_3d(data: TableLike | None = None, *, scale: bool = True) -> live.LiveFigure:
    """Clear the covariances of three variables one at a time, until the frame is the principal one.

    Parameters
    ----------
    data : table, optional
        Its first three columns are drawn. By default, three race times of 28 decathletes.
    scale : bool
        Standardise the variables first.

    Returns
    -------
    LiveFigure
        With parameters ``frame`` (the axes, in columns), and ``azimuth`` and ``elevation`` for the view.
    """
    table, column_note = first_columns(olympics()[["100 m", "400 m", "1500 m"]] if data is None else data, 3)
    if constant_columns(table).all():
        raise DataError("All three columns are constant: the cloud is a single point, and has no axis.")
    if scale:
        refuse_constant(table)
    n = len(table.rows)
    _, _, Z = standardise(table.values, np.full(n, 1 / n), scale)
    covariance = Z.T @ Z / n
    total = covariance.trace()
    rows, row_note = sample_rows(len(table.rows))
    scene = live.Scene(
        "One plane at a time",
        "A cloud in three dimensions with a frame of three axes, its covariance matrix in that frame, and "
        "the ellipse of the cloud in the plane of each pair of axes. Levelling one ellipse clears one "
        "covariance and disturbs the others, but the sum of their squares falls each time, until the "
        "matrix is diagonal.",
    )
    frame = _orthonormal(scene.parameter("frame", np.eye(3)))
    turned = frame.T @ covariance @ frame

    view = scene.plane("Drag to look around", 1.15, size=(350, 340))
    covariance_panel(scene, turned, total, AXIS_COLOURS, format=number_format(total), width=370)
    _add_planes(scene, frame, turned, total)
    _draw_space(scene, view, Z[rows], frame, list(table.columns))

    remaining = sum(turned[plane] ** 2 for plane in PLANES)
    scene.readout(
        "remaining", "Sum of the squared covariances", remaining, number_format(total**2 / 100), "variable"
    )
    scene.readout("first", "Variance on axis 1", turned[0, 0], number_format(total), "kept")
    scene.readout("trace", "Trace", turned.diagonal().sum(), number_format(total))
    scene.note(f"{column_note} {row_note}".strip())
    axes = np.linalg.eigh(covariance).eigenvectors[:, ::-1]
    scene.preset("Show the optimum", 0.8, frame=axes * live.sign((axes * frame).sum(axis=0)))
    return scene.finish()


def _orthonormal(columns: np.ndarray) -> np.ndarray:
    """Gram–Schmidt, which keeps the frame rigid while it glides from one position to another."""
    basis: list[np.ndarray] = []
    for column in columns.T:
        rest = column - sum(unit * (unit @ column) for unit in basis)
        basis.append(rest / length(rest))
    return np.array(basis).T


def _add_planes(scene: live.Scene, frame: np.ndarray, turned: np.ndarray, total: float) -> None:
    """The cloud's ellipse in each plane of the frame, with a ring, a slider and a button to turn it."""
    panel = scene.panel(
        "Drag a ring until its ellipse lies level",
        (-3.45, 3.45),
        (-1.35, 1.35),
        size=(370, 175),
        equal=True,
        xticks=False,
        yticks=False,
        below=True,
    )
    for place, (j, k) in enumerate(PLANES):
        block, centre = turned[np.ix_([j, k], [j, k])], np.array([2.3 * (place - 1), 0.15])
        tilt, name = principal_angle(block), f"{j + 1}–{k + 1}"

        def tilted(wanted: Any, j: int = j, k: int = k, tilt: Any = tilt) -> dict[str, Any]:
            return {"frame": frame @ plane_rotation(rightwards(tilt - wanted), j, k, 3)}

        def follow(pointer: live.Pointer, centre: Any = centre, tilted: Any = tilted) -> dict[str, Any]:
            return tilted(angle_of(pointer.at - centre))

        panel.polygon(centre + inertia_ellipse(block / total, 1.0)[:-1:2], "variable", fill=0.14, width=1.2)
        for step, axis in zip(np.eye(2), (j, k), strict=True):
            panel.segments(centre - step, centre + step, AXIS_COLOURS[axis], width=1.6)
        ring = 0.9 * unit_vector(tilt)
        panel.segments(centre - ring, centre + ring, "variable", dashed=True)
        panel.text(centre - (0, 1.3), f"plane {name}", colour="muted")
        panel.handle(centre + ring, follow, "variable")
        scene.linked_slider(f"Tilt in plane {name}", -89, 89, tilt, tilted, 0.5, "{:.1f}°")
        scene.preset(f"Clear {name}", 0.6, **tilted(0))


def _draw_space(
    scene: live.Scene, panel: live.Panel, points: np.ndarray, frame: np.ndarray, names: list
) -> None:
    azimuth = scene.slider("azimuth", "Turn the view", -180, 180, 38, 1, "{:.0f}°")
    elevation = scene.slider("elevation", "Raise the view", -90, 90, 20, 1, "{:.0f}°")
    screen = camera(azimuth, elevation)[:, :2]
    points = points / np.linalg.norm(points, axis=1).max()
    outline = inertia_ellipse(screen.T @ (points.T @ points / len(points)) @ screen, 2.2)
    panel.polygon(outline, "muted", fill=0.08, width=0)
    panel.segments(-screen, screen, "muted", dashed=True, opacity=0.7)
    panel.points(points @ screen, "ink", size=dot_size(len(points)), opacity=0.75)
    tips = 0.66 * frame.T @ screen
    for tip, colour in zip(tips, AXIS_COLOURS, strict=True):
        panel.arrows(-tip, tip, colour, width=2.2)
    labels = [*names, "axis 1", "axis 2", "axis 3"]
    panel.labels(np.vstack([screen, tips]), labels, ["muted"] * 3 + [*AXIS_COLOURS], away_from=(0, 0))

    def look(pointer: live.Pointer) -> dict[str, Any]:
        right, up = 70 * pointer.moved
        return {"azimuth": wrapped(azimuth - right), "elevation": elevation - up}

    panel.drag(look)
