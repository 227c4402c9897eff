"""Profiles in a triangle: the rows of a three-column table as a weighted cloud."""

from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...core.geometry import angle_of, inertia_along, moments, normal, principal_angle, unit_vector
from ...core.labels import shortened
from ...core.table import Table, TableLike
from ...data import datasets
from ..parts import feet_on, rightwards
from .parts import dot_sizes, small_counts


def profile_triangle(counts: TableLike | None = None) -> live.LiveFigure:
    """Edit a table of counts, stretch its triangle of profiles to the χ² metric, and turn an axis through it.

    Parameters
    ----------
    counts : table, optional
        Three columns and up to eight rows. By default, hair by eye colour in Caithness, with blue and light
        eyes counted together.

    Returns
    -------
    LiveFigure
        With parameters ``counts``, ``angle`` (degrees) and ``stretch`` (0 for the ordinary distance, 1 for
        the χ² distance).
    """
    table = small_counts(_three_eye_colours() if counts is None else counts, range(2, 9), range(3, 4))
    start = table.values
    scene = live.Scene(
        "Profiles in a triangle",
        "A table of counts with three columns, beside a triangle with one corner for each column. Each row "
        "is a dot in the triangle, nearer to the corners where its counts are large. A slider stretches the "
        "triangle towards the corners of the rare columns. A line turns about the centroid, and splits the "
        "inertia into a part that is kept and a part that is lost.",
    )
    stretch = scene.slider("stretch", "Stretch to χ²", 0, 1, 0, format="{:.0%}")
    angle = scene.slider("angle", "Angle of the axis", -90, 90, 50, 0.5, "{:.1f}°")
    panel = scene.panel(
        "Drag to turn the axis",
        (-0.56, 0.56),
        (-0.53, 0.53),
        size=(420, 360),
        equal=True,
        xticks=False,
        yticks=False,
    )
    N = _editable_table(scene, table) + 1e-9 * start.max()  # an emptied row or column stays defined
    masses, profiles, g = N.sum(axis=1) / N.sum(), N / N.sum(axis=1)[:, None], N.sum(axis=0) / N.sum()
    live.matrix(
        scene,
        "profiles",
        "Row profiles",
        profiles,
        list(table.rows),
        list(table.columns),
        format="{:.0%}",
        width=300,
        cell_height=130 / max(len(start), 5),
        below=True,
    )

    corners = _corners(g**-stretch)
    covariance = moments(profiles @ corners, masses)[1]
    direction = unit_vector(angle)
    kept, lost = inertia_along(covariance, direction), inertia_along(covariance, normal(direction))
    _draw_triangle(panel, table, corners, profiles, masses, direction)

    total = kept + lost
    scene.split_bar(
        [(kept, "kept"), (lost, "lost")],
        live.maximum(total, 0.25),
    )
    scene.readout("kept", "Kept along the axis", kept, "{:.3f}", "kept")
    scene.readout("lost", "Lost", lost, "{:.3f}", "lost")
    scene.readout("total", "Total inertia", total, "{:.3f}")
    expected = np.outer(masses, g)
    scene.readout("chi2_over_n", "χ² / n", ((N / N.sum() - expected) ** 2 / expected).sum(), "{:.3f}")
    scene.note("The area of a dot grows with the total of its row. The triangle is drawn to fit its panel.")
    scene.preset("Best axis", angle=principal_angle(covariance))
    scene.preset("Double the first row", 0.7, counts=np.vstack([2 * start[0], start[1:]]).tolist())
    scene.preset("Rare last column", 0.7, counts=(start * [1, 1, 0.25]).tolist())
    scene.preset("Independence", 0.7, counts=expected * N.sum())
    return scene.finish()


def _three_eye_colours() -> pd.DataFrame:
    counts = datasets.load("caithness")
    counts["light eyes"] += counts.pop("blue eyes")
    return counts


def _corners(metric: Any) -> np.ndarray:
    """A triangle whose squared side from corner j to corner l is metric[j] + metric[l]."""
    left, top, right = metric
    base = np.sqrt(left + right)
    return np.array([[0, 0], [left / base, np.sqrt(top + left * right / base**2)], [base, 0]])


def _editable_table(scene: live.Scene, table: Table) -> np.ndarray:
    start, most = table.values, 2 * table.values.max()
    counts = scene.parameter("counts", start, (0, max(most, start.sum())))
    names = [
        f"{shortened(row, 18)}, {shortened(column, 18)}" for row in table.rows for column in table.columns
    ]
    picked = scene.choice("cell", "Cell", names)
    is_picked, value = (
        (picked == np.arange(start.size)).reshape(start.shape),
        live.lookup(counts.ravel(), picked),
    )

    def entering(count: Any) -> dict[str, Any]:
        return {"counts": live.where(is_picked, live.minimum(count, most), counts)}

    def pick(pointer: live.Pointer) -> dict[str, Any]:
        column, row = live.clip(np.floor(pointer.at * [1, -1]), 0, [2, len(start) - 1])
        return {"cell": 3 * row + column}

    format = "{:.0f}" if most >= 20 else "{:.2f}"
    scene.linked_slider("Its count", 0, most, value, entering, 1 if most >= 20 else 0, format)
    panel = live.matrix(
        scene,
        "table",
        "Drag a count to the left or right",
        counts,
        list(table.rows),
        list(table.columns),
        limit=1e9 * most,
        format=format,
        width=300,
        cell_height=130 / max(len(start), 5),
    )
    corner = np.array([picked % 3, -np.floor(picked / 3) - 1])
    panel.rectangles(corner + 0.03, corner + 0.97, "ink", fill=0, width=1.2)
    panel.drag(lambda pointer: entering(value + pointer.moved[0] * most / 4), pick)
    return counts


def _draw_triangle(
    panel: live.Panel, table: Table, corners: Any, profiles: Any, masses: Any, direction: Any
) -> None:
    base, height = corners[2, 0], corners[1, 1]
    corners = (corners - np.array([base, height]) / 2) / live.maximum(base, height / 0.87)
    points = profiles @ corners
    centroid = masses @ points
    feet = feet_on(centroid, direction, points)

    panel.polygon(corners, "panel", fill=1, width=0)
    for share in (0.2, 0.4, 0.6, 0.8):  # along each line, one column has this share of the profile
        level = share * corners
        start, end = (level + (1 - share) * np.roll(corners, turn, axis=0) for turn in (1, 2))
        panel.segments(start, end, "grid")
    panel.polygon(corners, "muted", fill=0)
    panel.axis(centroid, direction, "kept", width=1.6)
    panel.segments(points, feet, "lost", width=1.6)
    panel.points(points, "ink", size=dot_sizes(masses), opacity=0.85)
    panel.points(feet, "kept", size=6)
    panel.points(centroid, "between", size=8)
    panel.points(corners, "variable", size=9)
    places = np.vstack([points + [0, 0.012], corners])
    beneath = places + np.array([[0, -1]] * len(points) + [[0, 1], [0, -1], [0, 1]])
    colours = ["ink"] * len(points) + ["variable"] * 3
    apart = ((points - centroid) ** 2).sum() > 1e-8  # or the names would hide the single point
    opacity = np.array([1.0 * apart] * len(points) + [1] * 3)
    panel.labels(places, [*table.rows, *table.columns], colours, away_from=beneath, opacity=opacity)

    def turn(pointer: live.Pointer) -> dict[str, Any]:
        return {"angle": rightwards(angle_of(pointer.at - centroid))}

    panel.drag(turn)
    panel.handle(
        live.clip(centroid + 0.42 * direction, panel.frame.low + 0.03, panel.frame.high - 0.03), turn
    )
