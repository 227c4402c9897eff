"""The factor plane: a variable, its projection and its error, in the space of the variables."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import angle_of, camera, normal, unit_vector
from ...core.table import Array
from ...data.students import MODEL
from ..parts import wrapped
from .parts import disc_panel

ELEVATION = 27


def factor_plane() -> live.LiveFigure:
    """Tilt a standardised variable out of the plane of two factors: its communality is a squared length.

    Returns
    -------
    LiveFigure
        With parameters ``tilt`` (from the plane to the variable), ``angle`` (from the first factor to the
        projection) and ``view``, all in degrees.
    """
    verbal, mathematical, error = MODEL.loc["astronomy", ["verbal", "mathematical", "error_sd"]]
    astronomy = {
        "tilt": angle_of((np.hypot(verbal, mathematical), error)),
        "angle": angle_of((verbal, mathematical)),
    }
    scene = live.Scene(
        "The factor plane",
        "A unit vector rises above the plane of two perpendicular factors. Its shadow on the plane is its "
        "common part, and the vertical from the shadow to its tip is its error. Their squared lengths, the "
        "communality and the uniqueness, add up to 1. Turning the factors moves neither.",
    )
    tilt = scene.slider("tilt", "Tilt of the variable", 0, 90, 51, 0.5, "{:.1f}°")
    angle = scene.slider("angle", "Angle from f¹ to the shadow", -180, 180, 45, 0.5, "{:.1f}°")
    view = scene.slider("view", "Point of view", -50, 50, 10, 1, "{:.0f}°")

    shadow_length, height = unit_vector(tilt)
    first = unit_vector(-angle)
    factors = np.array([first, normal(first)])  # the shadow always lies along the first coordinate
    loadings = factors[:, 0] * shadow_length

    def turn_to(direction: Array) -> dict[str, Any]:
        return {"angle": wrapped(-angle_of(direction))}

    _draw_space(scene, camera(view, ELEVATION)[:, :2], factors, shadow_length, height, view)
    above = disc_panel(scene, "The plane from above: turn the factors", (290, 225), 1.28)
    steps, shadow = loadings[:, None] * factors, np.array([shadow_length, 0])
    above.segments(steps, shadow, "kept", dashed=True)
    above.arrows((0, 0), factors, "ink", width=1.4)
    above.segments((0, 0), steps, "kept", width=4, opacity=0.45)
    above.arrows((0, 0), shadow, "kept", width=2.6)
    for name, factor in zip(("f¹", "f²"), factors, strict=True):
        above.text(1.16 * factor, name, size=14)
    above.handle(0.7 * first, lambda pointer: turn_to(pointer.at), "ink")

    parts, colours = np.array([*loadings**2, height**2]), ["kept", "kept", "lost"]
    live.bars(
        scene, "squares", "Squared lengths", parts, ["ℓ₁²", "ℓ₂²", "ψ"], colour=colours, width=290, below=True
    )
    scene.split_bar([(parts[0] + parts[1], "kept"), (parts[2], "lost")], 1, (1, live.Template("variance 1")))
    scene.readout("loadings", "Loadings ℓ₁, ℓ₂", loadings, "{:.2f}, {:.2f}", "kept")
    scene.readout("communality", "Communality ℓ₁² + ℓ₂²", parts[0] + parts[1], colour="kept")
    scene.readout("uniqueness", "Uniqueness ψ", parts[2], colour="lost")
    scene.preset("Astronomy", 0.6, **astronomy)
    scene.preset("No error", 0.6, tilt=0)
    scene.preset("Nothing in common", 0.6, tilt=90)
    scene.preset("Aim f¹ at the shadow", 0.6, angle=0)
    return scene.finish()


def _draw_space(
    scene: live.Scene, screen: Array, factors: Array, shadow_length: Any, height: Any, view: Any
) -> None:
    panel = scene.panel(
        "Drag the tip of the variable",
        (-1.12, 1.3),
        (-0.75, 1.15),
        size=(430, 340),
        equal=True,
        xticks=False,
        yticks=False,
    )
    ground, outwards, upwards = screen[:2], screen[0], screen[2]
    shadow = shadow_length * outwards
    tip = shadow + height * upwards
    panel.polygon(unit_vector(np.arange(0, 360, 5.0)) @ ground, "kept", fill=0.09, width=0.8)
    panel.line(
        unit_vector(np.linspace(0, 90, 20)) @ screen[[0, 2]], "muted", width=1, dashed=True, opacity=0.6
    )
    panel.segments((factors[:, :1] * shadow_length * factors) @ ground, shadow, "kept", dashed=True)
    panel.arrows((0, 0), factors @ ground, "ink", width=1.4)
    panel.polygon(np.array([0 * tip, shadow, tip]), "variable", fill=0.1, width=0)
    corner = live.minimum(0.07, shadow_length, height)
    panel.line(shadow + corner * np.array([-outwards, upwards - outwards, upwards]), "muted", width=1)
    panel.arrows((0, 0), shadow, "kept", width=3)
    panel.segments(shadow, tip, "lost", width=3)
    panel.arrows((0, 0), tip, "variable", width=3)
    places = np.vstack([factors @ ground, tip + 0.04 * upwards, (shadow + tip) / 2, shadow / 2])
    sides = np.array([(0, 0), (0, 0), places[2] - (0.3, 1), places[3] + (1, 0), places[4] + (0, 1)])
    names, colours = ["f¹", "f²", "variable", "error", "shadow"], ["ink", "ink", "variable", "lost", "kept"]
    panel.labels(places, names, colours, away_from=sides, size=14)

    def lift(pointer: live.Pointer) -> dict[str, Any]:
        along = pointer.at[0] / outwards[0]
        return {"tilt": angle_of((along, (pointer.at[1] - along * outwards[1]) / upwards[1]))}

    panel.drag(lambda pointer: {"view": view - 50 * pointer.moved[0]})
    panel.handle(tip, lift, "variable")
