"""Rotation changes nothing: turn the factors under the fixed arrows of the variables."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import angle_of, unit_vector
from ...core.labels import shortened
from ...core.table import Array, TableLike
from ...data import datasets
from ...methods.factor_model import factor_analysis, rotate
from ..parts import wrapped
from .parts import disc_panel

MOST_NAMED = 12
OPENINGS = (20, 160)  # degrees


def rotate_factors(data: TableLike | None = None) -> live.LiveFigure:
    """Turn two factors, then let them correlate: the loadings change, and the fit does not.

    Parameters
    ----------
    data : table, optional
        At least five variables, to which two factors are fitted by MinRes. The twelve of highest
        communality are named. By default, the marks of the simulated students.

    Returns
    -------
    LiveFigure
        With parameters ``angle`` (of the first factor), ``opening`` (from it to the second, in degrees)
        and ``variable``.
    """
    fit = factor_analysis(datasets.load("students") if data is None else data, 2)
    tips, p = fit.loadings.to_numpy(), len(fit.loadings)
    named = np.sort(np.argsort(-fit.communalities.to_numpy(), kind="stable")[:MOST_NAMED])
    names = list(fit.loadings.index[named])
    scene = live.Scene(
        "Rotation changes nothing",
        f"{p} variables as fixed arrows in a disc, with two factor axes that turn. A table gives each "
        "variable's coordinates on the axes, which change, and its communality and fitted correlation "
        "with a chosen variable, which stay the same whatever the axes.",
    )
    angle = scene.slider("angle", "Turn both factors", -180, 180, 0, 0.5, "{:.1f}°")
    opening = scene.slider("opening", "Angle between them", *OPENINGS, 90, 0.5, "{:.1f}°")
    picked = scene.choice("variable", "Follow", names, names[int(tips[named, 0].argmax())])

    axes = unit_vector(np.array([angle, angle + opening]))
    (a, b), (c, d) = axes
    loadings = tips @ (np.array([[d, -b], [-c, a]]) / (a * d - b * c))  # coordinates on oblique axes
    phi = axes @ axes.T
    shown, followed = loadings[named], live.lookup(loadings[named], picked)

    _draw_plane(scene, tips, named, names, axes, followed, angle)
    columns = np.c_[shown, (shown @ phi * shown).sum(axis=1), shown @ (phi @ followed)]
    _draw_table(scene, columns, names, picked)

    squares = (loadings / np.maximum(np.hypot(*tips.T), 1e-7)[:, None]) ** 2
    varimax = ((squares**2).mean(axis=0) - squares.mean(axis=0) ** 2).sum()
    square = abs(opening - 90) < 0.01  # dividing by 0 shows a dash
    scene.readout("varimax", "Varimax (at 90° only)", varimax / square, "{:.3f}", "kept")
    scene.readout(
        "oblimin", "Cross-loadings (oblimin)", (squares[:, 0] * squares[:, 1]).sum(), "{:.3f}", "kept"
    )
    scene.readout("correlation", "Correlation of the factors", phi[0, 1])
    scene.readout("explained", "Variance they explain", (loadings.T @ loadings * phi).sum() / p, "{:.1%}")
    scene.note(
        "r̂ is the fitted correlation with {}, error aside.",
        live.Choice(picked, [shortened(name, 40) for name in names]),
    )
    scene.note(f"{p - len(named)} more variables are drawn as dots." if p > len(named) else "")
    for method in ("varimax", "oblimin"):
        rotated = _axes_of(tips, method)
        if OPENINGS[0] <= rotated["opening"] <= OPENINGS[1]:
            scene.preset(method.title(), 0.7, **rotated)
    scene.preset("Unrotated", 0.7, angle=0, opening=90)
    return scene.finish()


def _axes_of(tips: Array, method: str) -> dict[str, Any]:
    """The settings that put the axes where a rotation puts them, numbered anticlockwise."""
    axes = np.linalg.lstsq(tips, rotate(tips, method).structure.to_numpy(), rcond=None)[0].T
    first, second = axes if np.linalg.det(axes) > 0 else axes[::-1]
    return {"angle": angle_of(first), "opening": round(wrapped(angle_of(second) - angle_of(first)), 9)}


def _draw_plane(
    scene: live.Scene, tips: Array, named: Array, names: list, axes: Array, followed: Array, angle: Any
) -> None:
    reach = max(1, np.hypot(*tips.T).max())
    panel = disc_panel(scene, "Drag F1 to turn, F2 to open the angle", (420, 350), 1.24 * reach)
    ends, steps = 1.04 * reach * axes, followed[:, None] * axes
    panel.segments(-ends, ends, "kept", width=1.6)
    panel.points(np.delete(tips, named, axis=0), "variable", size=4, opacity=0.4)
    panel.arrows((0, 0), tips[named], width=1.3, opacity=0.75)
    panel.segments(steps, steps.sum(axis=0), "kept", width=1.3, dashed=True)
    panel.segments((0, 0), steps, "kept", width=4.5)
    panel.arrows((0, 0), steps.sum(axis=0), "ink", width=2.2)
    colours = ["variable"] * len(names) + ["kept"] * 2
    places = np.vstack([tips[named], 1.03 * ends])
    panel.labels(places, [*(shortened(name, 14) for name in names), "F1", "F2"], colours, away_from=(0, 0))

    def turn(pointer: live.Pointer) -> dict[str, Any]:
        return {"angle": angle_of(pointer.at)}

    def spread(pointer: live.Pointer) -> dict[str, Any]:
        wanted = wrapped(angle_of(pointer.at) - angle - 90) + 90
        # A right angle is easy to find again.
        return {"opening": live.where(abs(wanted - 90) < 2, 90, wanted)}

    for axis, rule in zip(axes, (turn, spread), strict=True):
        panel.grip(np.outer([1, 0.2], reach * axis), rule)
        panel.handle(0.42 * reach * axis, rule)


def _draw_table(scene: live.Scene, columns: Array, names: list, picked: Any) -> None:
    height = min(31, 318 / len(names))
    headings, title = ["F1", "F2", "h²", "r̂"], "Loadings move; h² and r̂ do not"
    panel = live.matrix(scene, "table", title, columns, names, headings, width=300, cell_height=height)
    panel.line([(2, 0.5), (2, -len(names))], "paper", width=7)
    panel.line([(2, 0.5), (2, -len(names))], "muted", width=1)
    panel.rectangles((0.02, -picked - 0.97), (3.98, -picked - 0.03), "ink", fill=0, width=1.2)
