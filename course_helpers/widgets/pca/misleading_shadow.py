"""The misleading shadow: two points, or two arrows, that the principal plane shows closer than they are."""

from typing import Any

import numpy as np

from ... import live
from ...core.errors import DataError, check_choice
from ...core.geometry import DEGREE, angle_of, length, unit_vector
from ...core.individuals import as_individuals
from ...core.labels import as_text, shortened
from ...core.table import TableLike
from ...methods.pca import pca
from ..inputs import dot_size, number_format, sample_rows
from ..parts import wrapped
from .parts import olympics

MOST_CHOICES = 60
SIZE = (360, 350)
PAIR_COLOURS = ("ink", "other")


def misleading_shadow(
    data: TableLike | None = None, *, of: str = "rows", scale: bool = True
) -> live.LiveFigure:
    """Tilt the principal plane towards the third axis, and see which neighbours on the map are really close.

    Parameters
    ----------
    data : table, optional
        At least three variables. By default, the ten results of 28 decathletes.
    of : {"rows", "variables"}
        Show the map of the individuals, or the correlation circle.
    scale : bool
        Standardise the variables first.

    Returns
    -------
    LiveFigure
        With parameters ``tilt`` (degrees), and ``first`` and ``second``, the labels of the pair.
    """
    check_choice("of", of, ("rows", "variables"))
    complete = as_individuals(olympics() if data is None else data, "data", missing="drop")
    result = pca(complete, scale=scale)
    if len(result.eigenvalues) < 3:
        raise DataError(
            "This cloud lies in a plane, so its map hides nothing. Give at least 3 variables and 4 rows."
        )
    as_arrows = of == "variables"
    table = result.variables.correlations.dropna() if as_arrows else result.rows.coordinates
    drawn, note = sample_rows(len(table))
    table = table.iloc[drawn]
    offered = table.iloc[sample_rows(len(table), MOST_CHOICES)[0]]
    vectors, names = offered.to_numpy(), [as_text(label) for label in offered.index]
    if len(set(names)) < len(names):
        names = [f"{name} ({k + 1})" for k, name in enumerate(names)]
    misleading, well_shown = _telling_pairs(vectors, as_arrows)

    scene = live.Scene(
        "The misleading shadow",
        f"The {of} of a table projected on a plane, and the same cloud from the side, where the plane is a "
        f"line that tilts from axis 2 towards axis 3. {names[misleading[0]]} and {names[misleading[1]]} "
        "look close in the principal plane and separate as it tilts, because they are poorly represented "
        "in it.",
    )
    tilt = scene.slider("tilt", "Tilt of the plane", -90, 90, 0, 1, "{:.0f}°")
    noun = "variable" if as_arrows else "individual"
    chosen = [
        scene.choice(key, f"{key.title()} {noun}", names, names[start])
        for key, start in zip(("first", "second"), misleading, strict=True)
    ]
    pair = np.array([live.lookup(vectors[:, :3], position) for position in chosen])
    labels = [live.Choice(position, [shortened(name, 16) for name in names]) for position in chosen]
    upwards = unit_vector(tilt)  # the map's vertical, in terms of axes 2 and 3
    plane = np.array([[1, 0], [0, upwards[0]], [0, upwards[1]]])

    cloud = table.to_numpy()[:, :3]
    reach = 1.12 * (1 if as_arrows else np.linalg.norm(cloud, axis=1).max())
    front = scene.plane(
        "The map: click to choose", reach, size=SIZE, xlabel="axis 1", ylabel="axis 2, tilted"
    )
    side = scene.plane("From the side: drag the plane", reach, size=SIZE, xlabel="axis 3", ylabel="axis 2")
    for panel, view in ((front, plane), (side, np.eye(3)[:, :0:-1])):
        _draw_view(panel, cloud @ view, pair @ view, labels, as_arrows)
    _draw_side(side, pair, upwards, reach)

    def pick(pointer: live.Pointer) -> dict[str, Any]:
        nearest = live.argmin(((vectors[:, :3] @ plane - pointer.at) ** 2).sum(axis=1))
        return {"first": nearest, "second": live.where(nearest == chosen[0], chosen[1], chosen[0])}

    if not as_arrows:
        front.line(pair @ plane, "kept", width=1.6)
    front.drag(lambda pointer: {}, pick)
    _compare(scene, vectors, chosen, pair @ plane, as_arrows)
    shares = result.explained.to_numpy()
    scene.readout("kept", "Inertia on the map", shares[0] + shares[1:3] @ upwards**2, "{:.1%}", "kept")
    scene.note(" ".join([*complete.notes, note]).strip())
    if len(offered) < len(table):
        scene.note(f"{len(offered)} {noun}s, picked at random, can be chosen.")
    scene.preset("Principal plane", 0.9, tilt=0)
    scene.preset("Tilt to axis 3", 0.9, tilt=90)
    for label, (first, second) in (("A misleading pair", misleading), ("A pair with high cos²", well_shown)):
        scene.preset(label, 0, first=names[first], second=names[second], tilt=0)
    return scene.finish()


def _gaps(vectors: np.ndarray, as_angles: bool) -> np.ndarray:
    """The distance, or the angle in degrees, between every two rows."""
    if as_angles:
        units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-300)
        return np.arccos(np.clip(units @ units.T, -1, 1)) / DEGREE
    return np.linalg.norm(vectors[:, None] - vectors, axis=2)


def _telling_pairs(vectors: np.ndarray, as_angles: bool) -> tuple[np.ndarray, np.ndarray]:
    """The neighbours that axis 3 separates most, and the closest two among the best shown."""
    pairs = np.transpose(np.triu_indices(len(vectors), 1))
    on_map, in_three, in_all = (_gaps(vectors[:, :q], as_angles)[tuple(pairs.T)] for q in (2, 3, None))
    quality = (vectors[:, :2] ** 2).sum(axis=1) / np.maximum((vectors**2).sum(axis=1), 1e-300)
    worse = quality[pairs].min(axis=1)
    well_shown = worse >= np.quantile(worse, 0.95, method="lower")
    return pairs[(in_three - 4 * on_map).argmax()], pairs[np.where(well_shown, in_all, np.inf).argmin()]


def _draw_view(panel: live.Panel, cloud: Any, pair: Any, labels: list, as_arrows: bool) -> None:
    for direction in np.eye(2):
        panel.axis((0, 0), direction, "grid", width=1)
    if as_arrows:
        panel.circle(colour="muted", width=0.8)
        panel.arrows((0, 0), cloud, "muted", width=1, opacity=0.4)
    else:
        panel.points(cloud, "muted", size=dot_size(len(cloud)), opacity=0.55)
    above = live.sign(pair[0, 1] - pair[1, 1])
    half_width = panel.frame.high[0] - 60 / panel.frame.scale[0]
    for (x, y), label, colour, side in zip(pair, labels, PAIR_COLOURS, (above, -above), strict=True):
        if as_arrows:
            panel.arrows((0, 0), (x, y), colour, width=2.6)
            x = x + live.clip(4 * x, -0.2, 0.2)  # clear of the shaft
        else:
            panel.points((x, y), colour, size=12, opacity=0.9)
        panel.text(
            (live.clip(x, -half_width, half_width), y),
            "{}",
            label,
            colour=colour,
            offset=(0, 15 * side),
            bold=True,
        )


def _draw_side(panel: live.Panel, pair: Any, upwards: Any, reach: float) -> None:
    edge, seen = upwards[::-1], pair[:, :0:-1]
    panel.axis((0, 0), edge, "kept", width=2.4)
    panel.segments(seen, np.outer(seen @ edge, edge), "lost", width=1.6, dashed=True)

    def tilt_to(pointer: live.Pointer) -> dict[str, Any]:
        along = live.sign(pointer.at @ edge) * pointer.at
        return {"tilt": angle_of(along[::-1])}

    panel.drag(tilt_to)
    for end in (edge, -edge):
        panel.handle(0.88 * reach * end, tilt_to)


def _compare(scene: live.Scene, vectors: np.ndarray, chosen: list, shadows: Any, as_angles: bool) -> None:
    gaps = _gaps(vectors, as_angles)
    true = live.lookup(gaps, *chosen)
    if as_angles:
        shown = abs(wrapped(angle_of(shadows[0]) - angle_of(shadows[1])))
        scene.readout("shown", "Angle on the map", shown, "{:.0f}°", "kept")
        scene.readout("true", "True angle", true, "{:.0f}°")
    else:
        shown, amount = length(shadows[0] - shadows[1]), number_format(gaps.max())
        parts = [(shown**2, "kept"), (live.maximum(true**2 - shown**2, 0), "lost")]
        scene.split_bar(parts, true**2, (true**2, live.Template("squared distance: shown, and hidden")))
        scene.readout("shown", "Distance on the map", shown, amount, "kept")
        scene.readout("true", "True distance", true, amount)
    for key, position, shadow, colour in zip(("first", "second"), chosen, shadows, PAIR_COLOURS, strict=True):
        quality = shadow @ shadow / live.lookup((vectors**2).sum(axis=1), position)
        scene.readout(f"{key}_cos2", f"cos² of the {key}", quality, colour=colour)
