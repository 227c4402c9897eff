"""The border between two groups: by the usual distance, and by Mahalanobis's."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import length, normal, plane_rotation, unit_vector
from ..parts import made_round
from .parts import draw_group

CENTROIDS = np.array([[-1.5, 0.0], [1.5, 0.0]])
NAMES = ("A", "B")
REACH = 5.0


def group_border() -> live.LiveFigure:
    """Move a new individual between two simulated groups, and see which one each distance assigns it to.

    Returns
    -------
    LiveFigure
        With parameters ``x`` and ``y`` (the new individual), ``elongation`` (long half-axis of the groups
        over short half-axis), ``tilt`` (degrees) and ``prior`` (of group A).
    """
    scene = live.Scene(
        "The border",
        "Two elongated groups of the same shape, and a new point that can be moved. The border of the "
        "usual distance is perpendicular to the segment between the centroids. The border of the Mahalanobis "
        "distance leans with the groups. A second panel stretches the plane until the groups are round, and "
        "there it is the Mahalanobis border that is perpendicular.",
    )
    elongation = scene.slider("elongation", "Elongation", 1, 4, 3, 0.05)
    tilt = scene.slider("tilt", "Tilt", 0, 180, 50, 1, "{:.0f}°")
    prior = scene.slider("prior", "Prior of group A", 0.01, 0.99, 0.5, 0.01, "{:.0%}")
    x = scene.slider("x", "New point, x", -4, 4, 0.5, 0.05)
    y = scene.slider("y", "New point, y", -4, 4, 1.4, 0.05)
    point = np.array([x, y])

    # The two matrices are the square root of W and its inverse. The groups keep their area.
    turn, half_axes = plane_rotation(tilt), np.array([np.sqrt(elongation), 1 / np.sqrt(elongation)])
    root, whiten = (turn * half_axes) @ turn.T, (turn / half_axes) @ turn.T
    usual = ((point - CENTROIDS) ** 2).sum(axis=1)
    mahalanobis = (((point - CENTROIDS) @ whiten) ** 2).sum(axis=1)
    log_odds = np.log(prior / (1 - prior))
    probability = 1 / (1 + np.exp((mahalanobis[0] - mahalanobis[1]) / 2 - log_odds))
    gap = CENTROIDS[0] - CENTROIDS[1]
    fisher = whiten @ whiten @ gap
    crossing = -log_odds * gap / (fisher @ gap)

    balls = made_round(np.random.default_rng(1).standard_normal((80, 2))).reshape(2, 40, 2)
    balls = balls - balls.mean(axis=1, keepdims=True)
    views = [
        ("Drag the new point", np.eye(2), np.eye(2)),
        ("The same, with the groups made round", whiten, root),
    ]
    for title, view, back in views:
        panel = scene.plane(title, REACH, size=(360, 340))
        centres, shape, along = CENTROIDS @ view, root @ view, normal(fisher) @ view
        _shade_side(panel, crossing @ view, along, gap @ view)
        for h, centre in enumerate(centres):
            draw_group(panel, centre + balls[h] @ shape, h, 5.5, 0.5)
            panel.polygon(
                centre + 2 * unit_vector(np.arange(0, 360, 6)) @ shape, "lost", fill=0.06, width=1.2
            )
        panel.axis((0, 0), normal(gap) @ view, "other", width=1.6, dashed=True)
        panel.axis(crossing @ view, along, "kept", width=2.2)
        panel.segments(centres[0], centres[1], "between", width=1.5)
        panel.segments(centres, point @ view, "ink", width=1, dashed=True)
        panel.points(centres, "between", size=11)
        for centre, name in zip(centres, NAMES, strict=True):
            panel.text(centre, name, colour="between", offset=(0, -16), size=15, bold=True)
        panel.key({"Mahalanobis border": "kept", "usual border": "other"})

        def move(pointer: live.Pointer, back: Any = back) -> dict[str, Any]:
            return dict(zip("xy", pointer.at @ back, strict=True))

        panel.drag(move)
        panel.handle(live.clip(point @ view, -REACH, REACH), move, "ink")

    scene.readout("probability", "Probability of A", probability, "{:.1%}")
    scene.readout("usual", "Usual distance² to A, B", usual, "{:.1f}, {:.1f}", "other")
    scene.readout("mahalanobis", "Mahalanobis² to A, B", mahalanobis, "{:.1f}, {:.1f}", "kept")
    scene.note(
        "The usual distance chooses {}. The rule, with its priors, chooses {}. Its region for A is shaded.",
        live.Choice(usual[1] < usual[0], NAMES),
        live.Choice(probability < 0.5, NAMES),
    )
    scene.preset("Round groups", elongation=1, prior=0.5)
    scene.preset("Long groups", elongation=4, tilt=35, prior=0.5)
    scene.preset("A is rare", prior=0.02)
    return scene.finish()


def _shade_side(panel: live.Panel, through: Any, along: Any, towards: Any) -> None:
    """Tint the half-plane on one side of a line."""
    along = 6 * REACH * along / length(along)
    inwards = normal(along) * live.sign(normal(along) @ towards)
    corners = np.array([along, along + inwards, inwards - along, -along])
    panel.polygon(through + corners, "kept", fill=0.07, width=0)
