"""One noisy variable: the principal axis follows it, and the factor does not."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import angle_of
from ...core.table import Array
from ...methods.factor_model import factor_analysis
from ..parts import made_round

N_STUDENTS, LOADING, USUAL_NOISE = 200, 8.0, 4.0
NOISES = np.arange(2.0, 21)
NAMES = ["oral", "paper 1", "paper 2", "paper 3"]


def noisy_variable() -> live.LiveFigure:
    """Add noise to one of four marks that measure one ability, and compare PCA with the factor model.

    Returns
    -------
    LiveFigure
        With the parameter ``noise``, the standard deviation of the oral's error, in marks.
    """
    scene = live.Scene(
        "One noisy variable",
        "Marks in an oral against marks in a written paper. As the oral's error grows the cloud stretches "
        "upwards and the first principal axis turns towards the oral, while the direction of the common "
        "factor and its four loadings stay where they were.",
    )
    noise = scene.slider("noise", "Error of the oral (sd, in marks)", NOISES[0], NOISES[-1], 4, 0.1, "{:.1f}")
    draws = made_round(np.random.default_rng(4).standard_normal((N_STUDENTS, 5)))  # an ability, four errors

    def marks(oral_noise: float) -> Array:
        return LOADING * draws[:, :1] + draws[:, 1:] * [oral_noise, *[USUAL_NOISE] * 3]

    fitted = [factor_analysis(X, method="ml").loadings["F1"] * X.std(axis=0) for X in map(marks, NOISES)]
    factor = live.interpolate(np.array(fitted), noise - NOISES[0])
    covariance = LOADING**2 + np.eye(4) * np.array([noise, *[USUAL_NOISE] * 3]) ** 2
    eigenvalues, axes = live.eigh(covariance, towards=np.ones((4, 1)))
    component = live.sqrt(eigenvalues[0]) * axes[:, 0]

    panel = scene.panel(
        "Drag the ring to make the oral noisier",
        (-50, 50),
        (-50, 50),
        size=(390, 360),
        equal=True,
        xlabel="paper 1 (marks from the mean)",
        ylabel="oral",
    )
    panel.points(marks(noise)[:, [1, 0]], size=4, opacity=0.45)
    ends = []
    for loadings, colour, dashed in ((factor, "kept", False), (component, "other", True)):
        direction = loadings[[1, 0]] / live.sqrt(loadings[:2] @ loadings[:2])
        panel.axis((0, 0), direction, colour, width=2.4, dashed=dashed)
        ends.append(42 * direction)
    panel.text(ends[0], "factor", colour="kept", anchor="start", offset=(8, -8), bold=True)
    panel.text(ends[1], "first principal axis", colour="other", anchor="end", offset=(-9, 6), bold=True)
    panel.segments((-40, -noise), (-40, noise), "lost", width=4)
    panel.text((-40, -noise), "± error", colour="lost", offset=(0, -12))
    panel.handle((-40, noise), lambda pointer: {"noise": pointer.at[1]}, "lost")

    scale: dict[str, Any] = {"limits": (0, 22), "format": "{:.1f}", "width": 330}
    live.bars(
        scene, "component", "Loadings on the first component", component, NAMES, colour="other", **scale
    )
    live.bars(scene, "factor", "Loadings on the factor (likelihood)", factor, NAMES, below=True, **scale)
    errors = live.sqrt(covariance.diagonal() - factor**2)
    live.bars(
        scene, "errors", "Errors left by the factor (sd)", errors, NAMES, colour="lost", below=True, **scale
    )
    scene.readout("axis_angle", "Angle of the principal axis", angle_of(ends[1]), "{:.0f}°", "other")
    scene.readout("factor_angle", "Angle of the factor", angle_of(ends[0]), "{:.0f}°", "kept")
    scene.readout("share", "Oral's share of the component", axes[0, 0] ** 2, "{:.0%}", "other")
    scene.note(f"{N_STUDENTS} simulated students, whose ability and four errors are exactly uncorrelated.")
    scene.preset("Equal errors", 0.8, noise=USUAL_NOISE)
    scene.preset("A very noisy oral", 0.8, printed=True, noise=NOISES[-1])
    return scene.finish()
