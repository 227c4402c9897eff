"""Drift and shape: move the centroids, and only the inertia between dates changes."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ... import live
from ...core.errors import DataError
from ...core.geometry import (
    inertia_along,
    inertia_ellipse,
    moments,
    normal,
    plane_eigenvalues,
    plane_rotation,
    principal_angle,
    unit_vector,
)
from ...core.labels import shortened
from ...plots.double_pca import date_names
from ...plots.selection import evenly
from ..inputs import dot_size, sample_rows
from ..parts import degree_ticks, made_round
from .parts import covariances_of, plane_clouds, sample_note

MOST_CLOUDS = 12
MOST_DOTS = 360
AXES = {"between": "between", "within": "lost", "stacked": "other"}


def drift_and_shape(
    tables: Any = None, *, date: Hashable | None = None, individual: Hashable | None = None
) -> live.LiveFigure:
    """Drag the centroids of dated clouds: the inertia between dates changes, and that within dates does not.

    Parameters
    ----------
    tables : mapping of date to table, T×n×p array, or long DataFrame, optional
        As for `double_pca`. The first two variables are drawn, in the global scaling.
        By default, four made-up clouds.
    date, individual : labels, optional
        The two columns that identify a row of a long table.

    Returns
    -------
    LiveFigure
        With parameters ``centroids`` and ``drift``, the share of their spread that the centroids keep.
    """
    own = tables is not None
    clouds, note = plane_clouds(tables if own else _made_up(), date, individual, "global" if own else None)
    if clouds.constant.all():
        raise DataError("At every date all the individuals coincide, so there is no shape to draw.")
    covariances = covariances_of(clouds)
    T, names, within = len(clouds.dates), date_names(clouds.dates), covariances.mean(axis=0)
    drawn, start = evenly(T, MOST_CLOUDS), clouds.drifts / clouds.common_scales
    rows, _ = sample_rows(len(clouds.individuals), MOST_DOTS // len(drawn))
    shapes = clouds.Z[drawn][:, rows]
    outlines = np.array([inertia_ellipse(covariances[t])[::2] for t in drawn])
    reach = 1.15 * np.abs(start[drawn, None] + np.hstack([shapes, outlines])).max()

    scene = live.Scene(
        "Drift and shape",
        f"{T} clouds of points, one per date, whose centroids can be moved. Three lines show the first "
        "axis of the centroids, of the shapes and of the stacked table. A bar splits the inertia between "
        "and within dates. As the centroids come together, the inertia between dates vanishes and the "
        "stacked axis turns towards the axis of the shapes.",
    )
    x_name, y_name = (shortened(name) for name in clouds.variables)
    box = (-reach, reach)
    panel = scene.panel(
        "Drag the centroids", box, box, size=(400, 360), equal=True, xlabel=x_name, ylabel=y_name
    )
    drift = scene.slider("drift", "Drift", 0, 1, 1, 0.01, "{:.0%}")
    rings, picked = scene.movable(
        "centroids", panel, start[drawn], [names[t] for t in drawn], noun="Centroid", axes=(x_name, y_name)
    )
    placed = start.astype(object)
    placed[drawn] = rings
    centre, spread = moments(placed)
    centroids, between = centre + drift * (rings - centre), drift**2 * spread
    matrices = {"between": between, "within": within, "stacked": between + within}
    # Centroids that coincide have no axis.
    visible = {"between": live.clip(400 * between.trace() / within.trace(), 0, 1), "within": 1, "stacked": 1}

    panel.polygon(
        centroids[:, None] + outlines, "lost", fill=0.07, width=0.8, opacity=min(0.8, 4 / len(drawn))
    )
    panel.points(centroids[:, None] + shapes, "ink", size=0.8 * dot_size(shapes.size // 2), opacity=0.55)
    _draw_axes(panel, centre, matrices, visible)
    panel.segments(rings, centroids, "between", opacity=0.5, dashed=True)
    panel.points(rings, "between", size=14 + 4 * (picked == np.arange(len(drawn))), hollow=True)
    panel.points(centroids, "between", size=7)
    named = evenly(len(drawn), 4)
    _add_labels(
        panel, centroids[named], outlines[named], [names[t] for t in drawn[named]], centre, matrices, visible
    )

    at_start = moments(start)[1] + within
    _draw_curves(scene, matrices, 1.25 * plane_eigenvalues(at_start)[0])
    _add_numbers(scene, matrices, 1.25 * at_start.trace())
    scene.note(note)
    scene.note(sample_note(individuals=(len(rows), len(clouds.individuals)), dates=(len(drawn), T)))
    along_shapes = plane_rotation(principal_angle(within) - principal_angle(moments(start)[1]))
    scene.preset("Centre each date", seconds=1.6, drift=0)
    scene.preset("Full drift", seconds=1.6, drift=1)
    scene.preset("Drift along the shapes", drift=1, centroids=start[drawn] @ along_shapes.T)
    return scene.finish()


def _made_up() -> dict[str, Any]:
    """Four clouds that fall from left to right, while their centroids rise."""
    noise = np.random.default_rng(4).uniform(size=(4, 22, 2))
    dates = zip(noise, (-25, -38, -30, -42), [(-2.7, -2.5), (-1.1, -0.6), (1, 0.6), (2.8, 2.5)], strict=True)
    tables = {}
    for t, (points, angle, centroid) in enumerate(dates, start=1):
        x, y = ((made_round(points) * [1.6, 0.4]) @ plane_rotation(angle).T + centroid).T
        tables[f"date {t}"] = {"x": x, "y": y}
    return tables


def _add_labels(
    panel: live.Panel,
    centroids: Any,
    outlines: np.ndarray,
    names: list[str],
    centre: Any,
    matrices: dict[str, Any],
    visible: dict[str, Any],
) -> None:
    """Name each axis beside one of its ends, and each cloud at its left end."""
    reach = 0.95 * panel.frame.high[1]
    directions = [unit_vector(principal_angle(matrix)) for matrix in matrices.values()]
    ends = [centre + side * reach * u for side, u in zip((1, 1, -1), directions, strict=True)]
    leftmost = centroids + outlines[np.arange(len(names)), outlines[..., 0].argmin(axis=1)]
    panel.labels(
        [*ends, *leftmost],
        [*AXES, *names],
        [*AXES.values(), *["muted"] * len(names)],
        away_from=[*(end - normal(u) for end, u in zip(ends, directions, strict=True)), *centroids],
        opacity=[*visible.values(), *[1] * len(names)],
    )


def _draw_axes(panel: live.Panel, centre: Any, matrices: dict[str, Any], visible: dict[str, Any]) -> None:
    for name, colour in AXES.items():
        direction = unit_vector(principal_angle(matrices[name]))
        stacked = name == "stacked"
        panel.axis(
            centre, direction, colour, width=2.6 if stacked else 1.8, dashed=stacked, opacity=visible[name]
        )


def _draw_curves(scene: live.Scene, matrices: dict[str, Any], top: float) -> None:
    """The inertia along every direction: that within dates, with that between dates piled on it."""
    panel = scene.panel(
        "Inertia along each direction",
        (-99, 96),
        (0, 1),
        size=(320, 360),
        xlabel="angle of the direction",
        xticks=degree_ticks(-90, 90, 45),
        yticks=False,
    )
    full = live.maximum(top, 1.15 * plane_eigenvalues(matrices["stacked"])[0])

    def on_curve(name: str, angle: Any) -> tuple[Any, Any]:
        return angle, inertia_along(matrices[name], unit_vector(angle)) / full

    angles = np.linspace(-90, 90, 46)
    lower, upper = (np.array([on_curve(name, angle) for angle in angles]) for name in ("within", "stacked"))
    panel.polygon(np.vstack([lower, [(90, 0), (-90, 0)]]), "lost", fill=0.3, width=0)
    panel.polygon(np.vstack([lower, upper[::-1]]), "between", fill=0.3, width=0)
    panel.line(lower, "lost", width=1.8)
    panel.line(upper, "other", width=2.4, dashed=True)
    peaks = np.array([on_curve(name, principal_angle(matrices[name])) for name in ("within", "stacked")])
    for peak, colour in zip(peaks, ("lost", "other"), strict=True):
        panel.segments(peak * [1, 0], peak, colour)
        panel.points(peak, colour, size=10)
    panel.labels(peaks, ["within", "within + between"], ["lost", "other"])


def _add_numbers(scene: live.Scene, matrices: dict[str, Any], full: float) -> None:
    between, within, total = (matrix.trace() for matrix in matrices.values())
    scene.split_bar(
        [(within, "lost"), (between, "between")],
        live.maximum(full, total),
        (total, live.Template("total {:.2f}", total)),
    )
    scene.readout("within", "Inertia within dates", within, colour="lost")
    scene.readout("between", "Inertia between dates", between, colour="between")
    scene.readout("share", "Share between dates", between / total, "{:.1%}")
    scene.readout("stacked_angle", "Stacked axis", principal_angle(matrices["stacked"]), "{:.1f}°", "other")
