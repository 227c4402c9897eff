"""The round cloud: an axis is only as firm as the gap between the two inertias."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import (
    inertia_along,
    inertia_ellipse,
    moments,
    plane_eigenvalues,
    plane_rotation,
    principal_angle,
    unit_vector,
)
from ...core.table import as_count
from ..parts import degree_ticks, made_round, rightwards

TILT = 35  # degrees
RESAMPLES = 40
DRAWS = 12


def round_cloud(n: int = 60, seed: int = 0) -> live.LiveFigure:
    """Squeeze a simulated cloud towards a circle, and watch the axes of its resamples fan out.

    Parameters
    ----------
    n : int
        The number of points, up to 1,000.
    seed : int
        Fixes the simulated cloud and its resamples.

    Returns
    -------
    LiveFigure
        With parameters ``roundness`` (short half-axis over long half-axis) and ``draw`` (which resamples).
    """
    ball, resampled = round_sample(max(as_count(n, "n", 1000, "the figure draws"), 3), seed)
    scene = live.Scene(
        "The round cloud",
        "A cloud that can be squeezed from a thin ellipse to a circle, with the best axis of each of forty "
        "resamples. As the cloud becomes round, its curve of inertia against angle flattens and the forty "
        "axes fan out in every direction.",
    )
    roundness = scene.slider("roundness", "Roundness", 0.1, 1, 0.4, 0.01)
    draw = scene.steps("draw", "Set of resamples", range(1, DRAWS + 1))

    # The total inertia is held at 2, so that only the shape changes.
    half_axes = np.array([1.0, roundness]) * np.sqrt(2 / (1 + roundness**2))
    shape = plane_rotation(TILT) * half_axes
    covariance = shape @ shape.T
    covariances = [shape @ resample @ shape.T for resample in live.lookup(resampled, draw)]
    angles = np.array([principal_angle(resample) for resample in covariances])
    errors = abs(rightwards(angles - TILT))
    has_axis = roundness < 0.999

    panel = scene.plane("Drag the ring to fatten the cloud", 3.6)
    panel.polygon(inertia_ellipse(covariance), "muted", fill=0.06, width=0.8, dashed=True)
    for ray in 3.5 * unit_vector(angles):
        panel.segments(-ray, ray, "other", opacity=0.35)
    panel.axis((0, 0), unit_vector(TILT), "kept", width=2.6, opacity=has_axis)
    panel.points(ball @ shape.T, "ink", size=5.5, opacity=0.8)
    short_axis = unit_vector(TILT + 90)

    def fatten(pointer: live.Pointer) -> dict[str, Any]:
        half_axis = live.clip(pointer.at @ short_axis / 2, 0, 1)
        return {"roundness": half_axis / live.sqrt(2 - half_axis**2)}

    panel.handle(2 * half_axes[1] * short_axis, fatten)

    _draw_curve(scene, covariance, angles % 180, has_axis)
    largest, smallest = plane_eigenvalues(covariance)
    scene.readout("largest", "Kept at best, λ₁", largest, colour="kept")
    scene.readout("smallest", "Lost, λ₂", smallest, colour="lost")
    scene.readout("gap", "Gap, λ₁ − λ₂", largest - smallest)
    scene.readout("wobble", "Mean wobble of the axis", errors.mean(), "{:.1f}°", "other")
    scene.expose("angles", angles)
    scene.preset("Thin", roundness=0.15)
    scene.preset("Nearly round", roundness=0.88)
    scene.preset("Round", roundness=1)
    scene.preset("Resample", draw=(draw + 1) % DRAWS)
    return scene.finish()


def round_sample(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """n points whose covariance matrix is exactly the identity, and the covariance matrices of resamples."""
    random = np.random.default_rng(seed)
    ball = made_round(random.standard_normal((n, 2)))
    counts = random.multinomial(n, np.full(n, 1 / n), (DRAWS, RESAMPLES))
    return ball, np.array([[moments(ball, times_drawn)[1] for times_drawn in draw] for draw in counts])


def _draw_curve(scene: live.Scene, covariance: Any, peaks: Any, has_axis: Any) -> None:
    panel = scene.panel(
        "Inertia kept at every angle",
        (-4, 184),
        (-0.05, 2.2),
        xlabel="angle of the line",
        xticks=degree_ticks(0, 180, 45),
    )
    angles = np.linspace(0, 180, 61)
    panel.line(np.c_[angles, [inertia_along(covariance, u) for u in unit_vector(angles)]], "kept", width=2.4)
    panel.points((TILT, plane_eigenvalues(covariance)[0]), "kept", size=10, opacity=has_axis)
    for peak in peaks:
        panel.segments((peak, 2.05), (peak, 2.17), "other", width=1.5, opacity=0.5)
    panel.text((184, 1.95), "best angle of each resample", colour="other", anchor="end", size=11)
