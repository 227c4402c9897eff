"""The separating dial: turn an axis through groups, and watch its inertia split between and within."""

from typing import Any

import numpy as np

from ... import live
from ...core.errors import DataError
from ...core.geometry import angle_of, inertia_along, inertia_ellipse, normal, principal_angle, unit_vector
from ...core.labels import shortened
from ...core.table import Array, TableLike
from ...methods.groups import discriminant_analysis
from ...methods.groups.maths import split
from ...methods.groups.membership import as_groups, without_groups
from ..inputs import dot_size, first_columns, number_format, plane_cloud, sample_rows
from ..parts import cloud_panel, degree_ticks, feet_on, rightwards
from .parts import SHAPES, draw_group, penguins, show_split

EDGES = np.linspace(-3, 3, 37)  # of the histograms' bins, in standard deviations


def separating_dial(data: TableLike | None = None, groups: Any = None) -> live.LiveFigure:
    """Turn a line through known groups: the best at separating them is not the one with the most inertia.

    Parameters
    ----------
    data : table, optional
        Its first two columns are drawn. By default, the length and depth of the bills of 342 penguins.
    groups : n labels, or the name of a column of `data`
        The group of each row, with six groups at most. Needed with `data`.

    Returns
    -------
    LiveFigure
        With the parameter ``angle`` (degrees, from −90 to 90).
    """
    if data is None:
        bills, species = penguins("bill length", "bill depth")
        data, groups = bills.add_suffix(" (mm)"), species if groups is None else groups
    if groups is None:
        raise DataError("This figure needs the group of each row: separating_dial(data, groups).")
    data, groups = without_groups(data, groups)
    table, note = first_columns(data, 2)
    known, member, names = as_groups(groups, table, drop=True)
    cloud = plane_cloud(known.frame().astype(float))
    if len(names) > len(SHAPES):
        raise DataError(f"This figure draws at most {len(SHAPES)} groups, but there are {len(names)}.")
    Z, w = known.values - cloud.centroid, np.full(len(member), 1 / len(member))
    _, means, B, W = split(Z, w, member)
    best = rightwards(angle_of(discriminant_analysis(Z, member).axes.to_numpy()[:, 0]))
    widest = rightwards(principal_angle(B + W))

    scene = live.Scene(
        "The separating dial",
        f"{len(names)} groups of points, {cloud.names[1]} against {cloud.names[0]}, with a line that turns "
        "and a histogram of each group's shadows on it. The inertia along the line splits into a part "
        f"between the groups and a part within them. The share between peaks at {best:.0f} degrees, whereas "
        f"the first principal axis lies at {widest:.0f} degrees.",
    )
    # The line points right, so that the histograms keep the left and right of the cloud.
    angle = scene.slider("angle", "Angle of the line", -90, 90, rightwards(round(best - 51)), 0.5, "{:.1f}°")
    u = unit_vector(angle)
    between, within = inertia_along(B, u), inertia_along(W, u)
    along = between + within

    panel = cloud_panel(scene, "Drag the line to turn it", cloud, (420, 390), margin=1.0)
    g, size, drawn = cloud.centroid, 1.25 * dot_size(len(cloud.points)), member[sample_rows(len(member))[0]]
    panel.axis(g, unit_vector(widest), "other", width=1.3, dashed=True)
    for h in np.unique(drawn):
        draw_group(panel, cloud.points[drawn == h], h, size, 0.6)
    panel.polygon(g + means[:, None] + inertia_ellipse(W), "lost", fill=0, width=1.2)
    feet = g + np.outer(means @ u, u)
    _draw_bands(panel, feet, np.sqrt(within) * u, 2 * cloud.radius * normal(u))
    panel.axis(g, u, "kept", width=1.5)
    panel.points(feet_on(g, u, cloud.points), "kept", size=size, opacity=0.6)
    panel.segments(g + means, feet, "between", width=1.8)
    panel.points(feet, "between", size=7)
    panel.points(g + means, "paper", size=14)
    panel.points(g + means, "between", size=10)
    outside = means + np.outer(np.copysign(2.4, means[:, 1]), (0, np.sqrt(W[1, 1])))
    panel.labels(g + outside, list(names), away_from=g)
    panel.key({"your line": "kept", "first principal axis": "other"})

    def turn(pointer: live.Pointer) -> dict[str, Any]:
        return {"angle": rightwards(angle_of(pointer.at - g))}

    ends = g + 0.68 * cloud.radius * np.array([u, -u])
    panel.drag(turn)
    panel.grip(ends, turn)
    for end in ends:
        panel.handle(end, turn)

    _draw_shadows(scene, Z, member, list(names), angle, means @ u / np.sqrt(along), np.sqrt(within / along))
    _draw_curve(scene, B, W, angle, widest)
    amount = number_format(W.trace() / 2)
    most = inertia_along(B + W, unit_vector(widest))
    bracket = live.Template("the most inertia that a line can keep")
    scene.split_bar([(between, "between"), (within, "lost")], most, (most, bracket))
    show_split(scene, between, within, amount)
    scene.readout("along", "Inertia along the line", along, amount, "kept")
    for remark in (note, *known.notes[len(table.notes) :], cloud.note):
        scene.note(remark)
    scene.preset("Best separation", angle=best, printed=True)
    scene.preset("First principal axis", angle=widest)
    scene.preset("Horizontal", angle=0)
    scene.preset("Vertical", angle=90)
    return scene.finish()


def _draw_bands(panel: live.Panel, feet: Any, half: Any, far: Any) -> None:
    """Across the line, one standard deviation within groups on each side of each mean."""
    corners = np.array([half + far, half - far, -half - far, far - half])
    for foot in feet:  # one by one, so that an overlap is stronger
        panel.polygon(foot + corners, "lost", fill=0.11, width=0)


def _draw_shadows(
    scene: live.Scene, Z: Array, member: Array, names: list, angle: Any, means: Any, spread: Any
) -> None:
    """One histogram per group. They are counted at every whole degree, and blended in between."""
    G, counts = len(names), []
    for u in unit_vector(np.arange(-90, 91)):
        scores = Z @ u
        standard = np.clip(scores / (scores.std() or 1), EDGES[0], EDGES[-1])
        counts.append(np.histogram2d(member, standard, [np.arange(G + 1), EDGES])[0])
    heights = live.interpolate(np.array(counts), angle + 90)
    scene.expose("counts", heights)
    sizes = np.bincount(member)[:, None]  # a small group's histogram is as large as the others
    heights = heights * (0.88 / np.max(counts / sizes) / sizes)
    panel = scene.panel(
        "The shadows of each group",
        (EDGES[0], EDGES[-1]),
        (1 - G - 0.1, 1),
        size=(300, 200),
        xlabel="standard deviations along the line",
        yticks=False,
    )
    for h, name in enumerate(names):
        steps = np.c_[np.repeat(EDGES, 2), np.r_[0, np.repeat(heights[h], 2), 0] - h]
        panel.polygon(steps, "kept", fill=0.45, width=0.8)
        panel.segments((means[h] - spread, -h), (means[h] + spread, -h), "lost", width=3.5)
        panel.points((means[h], -h), "between", size=8)
        draw_group(panel, (EDGES[0] + 0.14, 0.62 - h), h, 7, 1)
        panel.text((EDGES[0] + 0.3, 0.62 - h), "{}", shortened(name, 16), anchor="start")


def _draw_curve(scene: live.Scene, B: Array, W: Array, angle: Any, widest: float) -> None:
    def share(at: Any) -> Any:
        return inertia_along(B, unit_vector(at)) / inertia_along(B + W, unit_vector(at))

    panel = scene.panel(
        "The split at every angle",
        (-90, 90),
        (0, 1),
        size=(300, 164),
        xticks=degree_ticks(-90, 90, 45),
        yticks={0: "0%", 0.5: "50%", 1: "100%"},
        below=True,
    )
    curve = np.array([(at, share(at)) for at in np.linspace(-90, 90, 361)])
    panel.polygon(np.vstack([curve, (90, 1), (-90, 1)]), "lost", fill=0.16, width=0)
    panel.polygon(np.vstack([curve, (90, 0), (-90, 0)]), "between", fill=0.16, width=0)
    panel.line(curve, "between", width=2.2)
    panel.axis((widest, 0.5), (0, 1), "other", width=1.3, dashed=True)
    panel.axis((angle, 0.5), (0, 1), "kept", width=1.5)
    panel.points((angle, share(angle)), "between", size=11)
    panel.text((90, 1), "within", colour="lost", anchor="end", offset=(-6, -11), bold=True, halo=False)
    panel.text((-90, 0), "between", colour="between", anchor="start", offset=(6, 11), bold=True, halo=False)
    panel.drag(lambda pointer: {"angle": pointer.at[0]})
