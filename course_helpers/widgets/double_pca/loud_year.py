"""The loud year: in a sum of covariance matrices, the widest table decides."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import inertia_ellipse, length, normal, plane_rotation, principal_angle, unit_vector
from .parts import line_towards, losses_on

QUIET_ANGLES = (12, 21, 29, 38)
SHAPE = np.diag([1, 0.16])
WIDEST = 3


def loud_year() -> live.LiveFigure:
    """Stretch one date among five: it captures the axis of the inertia criterion, until dates are normalised.

    Returns
    -------
    LiveFigure
        With parameters ``spread`` and ``angle`` (degrees) of the loud date, and ``normalised``.
    """
    scene = live.Scene(
        "The loud year",
        "Five inertia ellipses about one centre. Four point roughly the same way. The fifth points "
        "elsewhere and can be stretched. Past twice their spread it captures the common axis, and they bear "
        "the loss. When each date is normalised, its spread has no effect on the axis.",
    )
    spread = scene.slider("spread", "Spread of the loud date", 0.5, WIDEST, 1, 0.05, "× {:.2f}")
    angle = scene.slider("angle", "Its direction", 0, 180, 100, 1, "{:.0f}°")
    normalised = scene.toggle("normalised", "Normalise each date")

    # Every first eigenvalue is 1 before the stretch, so normalising just undoes it.
    shapes = np.array([turn @ SHAPE @ turn.T for turn in map(plane_rotation, (*QUIET_ANGLES, angle))])
    heard = live.where(normalised, 1, spread)
    weights = np.array([1, 1, 1, 1, heard**2]) / (4 + heard**2)
    common = principal_angle((weights[:, None, None] * shapes).sum(axis=0)) % 180
    direction = unit_vector(common)
    losses = losses_on(direction, shapes)

    panel = scene.plane("Drag the ring to stretch the loud date", 2.25 * WIDEST, size=(400, 330))
    outline = inertia_ellipse(SHAPE) @ plane_rotation(angle).T
    panel.polygon(spread * outline, "other", fill=0, width=1, dashed=True)
    panel.polygon(heard * outline, "other", fill=0.16, width=1.8)
    for quiet in QUIET_ANGLES:
        panel.polygon(inertia_ellipse(SHAPE) @ plane_rotation(quiet).T, "ink", fill=0.05, opacity=0.75)
    panel.axis((0, 0), direction, "kept", width=2.6)
    tip, end = 2 * spread * unit_vector(angle), 1.8 * WIDEST * direction
    panel.labels(
        [end, tip + 0.2 * unit_vector(angle), (-2, 0)],
        ["common axis", "loud date", "four quiet dates"],
        ["kept", "other", "ink"],
        away_from=[end + normal(direction), (0, 0), (0, 0)],
    )

    def stretch(pointer: live.Pointer) -> dict[str, Any]:
        return {"spread": length(pointer.at) / 2, "angle": line_towards(pointer)}

    panel.handle(tip, stretch, "other")
    panel.handle(-tip, stretch, "other")

    names = [*(f"quiet {t + 1}" for t in range(4)), "loud"]
    style: dict[str, Any] = {"format": "{:.0%}", "width": 320}
    live.bars(scene, "weights", "Share of the sum", weights, names, colour=["muted"] * 4 + ["other"], **style)
    live.bars(scene, "losses", "Loss on the common axis", losses, names, colour="lost", below=True, **style)
    scene.readout("common_angle", "Common axis", common, "{:.1f}°", "kept")
    scene.readout("mean_loss", "Mean loss", losses.mean(), "{:.1%}", "lost")
    scene.preset("Triple the spread", seconds=2, printed=True, spread=WIDEST, normalised=False)
    scene.preset("Triple it, normalised", spread=WIDEST, normalised=True)
    return scene.finish()
