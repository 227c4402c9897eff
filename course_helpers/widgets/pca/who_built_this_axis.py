"""Who built this axis? Move an individual or change its weight, and compare contributions with cos²."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import normal, plane_eigenvalues, principal_angle, unit_vector
from ...core.labels import shortened
from ...core.table import TableLike, refuse_constant
from ..inputs import dot_size, first_columns, number_format, plane_cloud
from .parts import olympics

MOST_MOVABLE = 8


def who_built_this_axis(data: TableLike | None = None) -> live.LiveFigure:
    """Drag one individual or lower its weight: shaping an axis and being well shown by it are not the same.

    Parameters
    ----------
    data : table, optional
        Its first two columns are analysed, and the eight rows that contribute most can be moved.
        By default, two throws by eight decathletes.

    Returns
    -------
    LiveFigure
        With parameters ``points`` and ``weights`` (of the rows that can be moved), and ``standardise``.
    """
    if data is None:
        throws = olympics()[["javelin", "discus"]].add_suffix(" (m)")
        data = throws.iloc[[2, 0, 1, 3, 4, 5, 6, 7]]
    cloud, (table, _) = plane_cloud(data), first_columns(data, 2)
    refuse_constant(table)  # it would have no place on the circle
    centred = table.values - cloud.centroid
    start = unit_vector(principal_angle(cloud.covariance))
    rows = np.sort(np.argsort(-abs(centred @ start))[:MOST_MOVABLE])
    names = list(table.rows[rows])
    scene = live.Scene(
        "Who built this axis?",
        "Points that can be moved and reweighted, with their first principal axis; bars of each point's "
        "contribution to the axis and of its cos² on it; and the correlation circle. A distant point turns "
        "the axis towards itself. A point on the axis near the centroid has a cos² of 1 and contributes "
        "nothing.",
    )
    half = 2 * max(cloud.radius, np.linalg.norm(centred[rows], axis=1).max())
    x, y = (cloud.centroid[:, None] + [-half, half]).tolist()
    panel = scene.panel(
        "Drag a point", x, y, size=(380, 380), equal=True, xlabel=cloud.names[0], ylabel=cloud.names[1]
    )
    points, picked = scene.movable(
        "points",
        panel,
        table.values[rows],
        names,
        noun="Individual",
        axes=cloud.names,
        format=number_format(half),
    )
    weights, is_picked = (
        scene.parameter("weights", np.ones(len(rows)), (0, 3)),
        picked == np.arange(len(rows)),
    )

    def weighing(weight: Any) -> dict[str, Any]:
        return {"weights": live.where(is_picked, weight, weights)}

    scene.linked_slider("Its weight", 0, 3, live.lookup(weights, picked), weighing, 0.05)
    standardise = scene.toggle("standardise", "Standardise")

    # The rows that cannot be moved enter through their sums.
    fixed, moved = np.delete(centred, rows, axis=0), points - cloud.centroid
    mass = len(fixed) + weights.sum()
    drift = (fixed.sum(axis=0) + weights @ moved) / mass
    covariance = (fixed.T @ fixed + (moved.T * weights) @ moved) / mass - np.outer(drift, drift)
    scales = live.where(standardise, live.sqrt(covariance.diagonal()), 1.0)
    analysed, z = covariance / np.outer(scales, scales), (moved - drift) / scales
    u = unit_vector(principal_angle(analysed))
    u = u * live.sign(u @ start)
    eigenvalues, scores = np.array(plane_eigenvalues(analysed)), z @ u
    contributions, cos2 = weights / mass * scores**2 / eigenvalues[0], scores**2 / (z**2).sum(axis=1)

    centroid, here = cloud.centroid + drift, live.lookup(points, picked)
    if len(fixed):
        still = ~(cloud.points[:, None] == table.values[rows]).all(axis=2).any(axis=1)
        panel.points(cloud.points[still], "muted", size=dot_size(len(cloud.points)), opacity=0.4)
    panel.axis(cloud.centroid, start, "muted", width=1, dashed=True)
    panel.axis(centroid, u * scales, "kept", width=2.2)
    panel.segments(points, centroid + np.outer(scores, u * scales), "lost", opacity=0.7)
    panel.points(centroid, "between", size=7)
    panel.points(points, "ink", size=9 * live.sqrt(weights))
    panel.points(points, "ink", size=9 + 10 * is_picked, hollow=True, opacity=0.6)
    name = live.Choice(picked, [shortened(name, 14) for name in names])
    inside = live.clip(here, panel.frame.low + [0.3 * half, 0], panel.frame.high - [0.3 * half, 0.17 * half])
    panel.text(inside, "{}", name, offset=(0, 19), bold=True)

    _draw_bars(scene, names, contributions, cos2, picked)
    correlations = np.c_[u, normal(u)] * live.sqrt(eigenvalues) / live.sqrt(analysed.diagonal())[:, None]
    _draw_circle(scene, correlations, cloud.names)
    scene.readout("contribution", "Its contribution", live.lookup(contributions, picked), "{:.0%}")
    scene.readout("quality", "Its cos²", live.lookup(cos2, picked), colour="kept")
    scene.readout("explained", "Inertia on the axis", eigenvalues[0] / eigenvalues.sum(), "{:.0%}")
    scene.note(
        "The dashed line is the axis at the start. The plot stays in the original units when you standardise."
    )
    scene.note(f"{cloud.note} {len(rows)} rows can be moved.".strip() if len(fixed) else cloud.note)

    # Both presets place the point relative to the axis that the others would have without it.
    others = weights * (1 - is_picked)
    middle = (fixed.sum(axis=0) + others @ moved) / (len(fixed) + others.sum())
    spread = (
        fixed.T @ fixed + (moved.T * others) @ moved - (len(fixed) + others.sum()) * np.outer(middle, middle)
    )
    along = unit_vector(principal_angle(spread))
    for label, place in (
        ("Well shown, no influence", 0.06 * half * along),
        ("Outlier", 0.88 * half * (normal(along) + 0.15 * along)),
    ):
        scene.preset(
            label,
            0.7,
            points=live.where(is_picked[:, None], cloud.centroid + middle + place, points),
            standardise=False,
            **weighing(1),
        )
    scene.preset("Make it supplementary", 0.7, **weighing(0))
    return scene.finish()


def _draw_bars(scene: live.Scene, names: list, contributions: Any, cos2: Any, picked: Any) -> None:
    """Back-to-back bars: contributions to the left of the names, and cos² to the right."""
    scene.expose("contributions", contributions)
    scene.expose("cos2", cos2)
    size = (340, 12 + 22 * (len(names) + 1))
    panel = scene.panel("", (-1.9, 1.9), (0.5 - len(names), 1.5), size=size, xticks=False, yticks=False)
    panel.rectangles((-1.9, -picked - 0.5), (1.9, 0.5 - picked), "grid", fill=0.55, width=0)
    columns = (("contribution", contributions, "{:.0%}", "ink", -1), ("cos²", cos2, "{:.2f}", "kept", 1))
    for title, values, format, colour, side in columns:
        anchor = "start" if side > 0 else "end"
        panel.text((0.5 * side, 1), title, colour=colour, anchor=anchor, bold=True, halo=False)
        for i, value in enumerate(values):
            end = side * (0.5 + value)
            panel.rectangles((0.5 * side, -i - 0.3), (end, 0.3 - i), colour, fill=0.85, width=0)
            panel.text((end, -i), format, value, anchor=anchor, offset=(4 * side, 0), size=11, halo=False)
    for i, name in enumerate(names):
        panel.text((0, -i), "{}", shortened(name, 12), colour="muted", halo=False)


def _draw_circle(scene: live.Scene, correlations: Any, names: tuple[str, str]) -> None:
    scene.expose("correlations", correlations)
    panel = scene.plane("Correlation circle", 1.2, size=(340, 175), below=True)
    panel.circle(colour="muted", width=0.8)
    panel.segments((-1, 0), (1, 0), "kept", width=1.4)
    panel.segments((0, -1), (0, 1), "grid")
    panel.arrows((0, 0), correlations)
    panel.labels(correlations, names, "variable", away_from=(0, 0))
