"""One axis for several dates: every choice is a compromise, and the criterion says who loses."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ... import live
from ...core.errors import DataError
from ...core.geometry import angle_of, inertia_along, inertia_ellipse, plane_eigenvalues, unit_vector
from ...core.labels import shortened
from ...core.table import Array
from ...methods.double_pca.clouds import CRITERIA, CandidateAxes
from ...plots.double_pca import date_names
from ..parts import degree_ticks
from .parts import covariances_of, line_towards, losses_on, plane_clouds

MOST_DATES = 5
DATE_COLOURS = ("variable", "other", "ink", "muted", "between")


def common_axis(
    tables: Any = None, *, date: Hashable | None = None, individual: Hashable | None = None
) -> live.LiveFigure:
    """Turn one axis across several centred clouds, and see what each date loses on it.

    Parameters
    ----------
    tables : mapping of date to table, T×n×p array, or long DataFrame, optional
        As for `double_pca`, with at most five dates. The first two variables are drawn, in the global
        scaling. By default, the four crosses of the chapter's blackboard example.
    date, individual : labels, optional
        The two columns that identify a row of a long table.

    Returns
    -------
    LiveFigure
        With the parameter ``angle``, in degrees.
    """
    own = tables is not None
    clouds, note = plane_clouds(
        tables if own else _four_crosses(), date, individual, "global" if own else None
    )
    if (T := len(clouds.dates)) > MOST_DATES:
        raise DataError(f"This figure has room for {MOST_DATES} dates, but tables has {T}. Select a few.")
    candidates, names = CandidateAxes(clouds, np.ones(2), 1), date_names(clouds.dates)
    covariances = covariances_of(clouds)
    own_angles = np.array([angle_of(U[:, 0]) % 180 for U in candidates.own])
    winners = {name: angle_of(candidates.choose(name)[1][:, 0]) % 180 for name in CRITERIA}

    scene = live.Scene(
        "Choose the common axis",
        f"The inertia ellipses of {T} dates about one centre, with an axis that turns. Bars show what "
        "each date loses on it, and a table what it loses on the others' axes. The mean loss is least at "
        f"{winners['normalised']:.0f} degrees, and the inertia kept is greatest at {winners['inertia']:.0f}.",
    )
    angle = scene.slider("angle", "Angle of the axis", 0, 180, 160, 0.1, "{:.1f}°")
    within = covariances.mean(axis=0)

    def mean_loss(at: Any) -> Any:
        return losses_on(unit_vector(at), covariances).mean()

    def kept(at: Any) -> Any:
        return inertia_along(within, unit_vector(at)) / within.trace()

    _draw_ellipses(scene, covariances, own_angles, names, angle)
    losses = losses_on(unit_vector(angle), covariances)
    live.bars(scene, "losses", "Each date's loss", losses, names, colour="lost", format="{:.0%}", width=210)
    _draw_table(scene, candidates.losses(candidates.own), own_angles, names, angle)
    best_date = {"normalised": winners["normalised"], "best date": winners["loss"]}
    _draw_curve(scene, "Mean loss", mean_loss, "lost", angle, best_date, below=False)
    _draw_curve(scene, "Inertia kept", kept, "kept", angle, {"inertia": winners["inertia"]}, below=True)

    scene.readout("mean_loss", "Mean loss", mean_loss(angle), "{:.1%}", "lost")
    scene.readout("worst_loss", "Worst loss", live.maximum(*losses), "{:.1%}", "lost")
    scene.readout("kept", "Inertia kept", kept(angle), "{:.1%}", "kept")
    scene.readout(
        "proximity", "Mean proximity", np.mean((unit_vector(own_angles) @ unit_vector(angle)) ** 2), "{:.3f}"
    )
    scene.note(note)
    for label, name in (
        ("Most inertia", "inertia"),
        ("Normalised", "normalised"),
        ("Date of least loss", "loss"),
        ("Date of most proximity", "proximity"),
    ):
        scene.preset(label, angle=winners[name])
    return scene.finish()


def _four_crosses() -> dict[int, Array]:
    arms = np.array([[(10, 0), (0, 9)], [(12, 6), (-3, 6)], [(0, 8), (-2, 0)], [(-12, 12), (-11, -11)]])
    return {t: np.vstack([pair, -pair]) for t, pair in enumerate(arms, start=1)}


def _draw_ellipses(
    scene: live.Scene, covariances: Array, own_angles: Array, names: list[str], angle: Any
) -> None:
    radii = np.array([2 * np.sqrt(plane_eigenvalues(V)[0]) for V in covariances])
    panel = scene.plane("Turn the axis", 1.2 * radii.max(), size=(290, 320))
    tips, colours = radii[:, None] * unit_vector(own_angles), DATE_COLOURS[: len(names)]
    for V, tip, colour in zip(covariances, tips, colours, strict=True):
        panel.polygon(inertia_ellipse(V), colour, fill=0.07, width=1.5)
        panel.segments(-tip, tip, colour, dashed=True)
        panel.points(tip, colour, size=6)
    direction = unit_vector(angle)
    panel.axis((0, 0), direction, "kept", width=2.6)
    panel.labels(tips, [shortened(name, 10) for name in names], colours, away_from=(0, 0), size=13)
    panel.drag(lambda pointer: {"angle": line_towards(pointer)})
    for side in (1, -1):
        panel.handle(side * 1.11 * radii.max() * direction, lambda pointer: {"angle": line_towards(pointer)})


def _draw_table(scene: live.Scene, loss: Array, own_angles: Array, names: list[str], angle: Any) -> None:
    T = len(names)
    panel = live.matrix(
        scene,
        "loss_table",
        "Pick a date's axis (loss, %)",
        100 * np.vstack([loss, loss.mean(axis=0)]),
        [*names, "mean"],
        names,
        limit=100,
        format="{:.0f}",
        width=210,
        cell_height=140 / (T + 1),
        colours=("lost", "lost"),
        below=True,
    )
    panel.segments((0, -T), (T, -T), "muted")
    for s, on_it in enumerate(live.less(0.99999, abs(unit_vector(own_angles) @ unit_vector(angle)))):
        panel.rectangles((s + 0.04, -0.04), (s + 0.96, -T - 0.96), "kept", fill=0, width=2, opacity=on_it)
    panel.drag(lambda pointer: {"angle": live.lookup(own_angles, pointer.at[0] - 0.5)})


def _draw_curve(
    scene: live.Scene, title: str, score: Any, colour: str, angle: Any, marks: dict[str, float], below: bool
) -> None:
    """A score at every angle, with a ring where each criterion stops."""
    angles = np.linspace(0, 180, 91)
    scores = np.array([score(at) for at in angles])
    room = max(np.ptp(scores), 0.01)
    low, high = scores.min() - 0.45 * room, scores.max() + 0.45 * room
    levels = sorted({round(scores.min(), 2), round(scores.max(), 2)})
    panel = scene.panel(
        title,
        (-6, 186),
        (low, high),
        size=(220, 148),
        xticks=degree_ticks(0, 180, 90),
        yticks={level: f"{level:.0%}" for level in levels},
        below=below,
    )
    panel.axis((angle, low), (0, 1), "kept", width=1, opacity=0.6)
    panel.line(np.c_[angles, scores], colour)
    rings = np.array([(at, score(at)) for at in marks.values()])
    panel.points((angle, score(angle)), colour, size=9)
    panel.points(rings, "ink", size=7, hollow=True)
    # The first name goes on the outer side of the curve, and the second beside its ring.
    outwards = np.sign(rings[0, 1] - scores.mean()) * np.array([(0, 1), (-1, 0)])[: len(rings)]
    panel.labels(rings, list(marks), away_from=rings - outwards, size=11)
    panel.drag(lambda pointer: {"angle": pointer.at[0]})
