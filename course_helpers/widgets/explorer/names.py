"""The names on a map. Their places are found beforehand for every plane, and looked up."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ... import live
from ...core.labels import shortened
from ...live.markup import text_width
from ...plots.placement import LEADER_FROM, place_labels
from .window import OUT_OF_SIGHT, Window

if TYPE_CHECKING:
    from .maps import PointSet

SIZE, HEIGHT, LONGEST = 11, 12, 18
MOST_OBSTACLES = 150


def draw_names(
    window: Window, points: "PointSet", named: list[np.ndarray], picked: Any, colour: str, strengths: Any
) -> None:
    """`named` lists, for each plane, the points to name. The picked one is always named, in bold."""
    panel, planes, box = window.panel, points.planes, window.box
    texts = [shortened(name, LONGEST) for name in points.names]
    widths = np.array([text_width(text, SIZE) for text in texts])
    marks = np.vstack([points.coordinates, *[points.landmarks] * 3])
    found = [
        _places(origin + zoom * marks[:, pair], origin, rows, widths, box, points.cloud.in_circle)
        for pair, origin, zoom, rows in zip(planes.pairs, window.origins, window.zooms, named, strict=True)
    ]
    # Where every point is named, each then keeps its own text from plane to plane.
    found, named = [places[places[:, 0].argsort()] for places in found], [np.sort(rows) for rows in named]
    slots: Any = planes.lookup(np.round(found, 1)) if len(named[0]) else []
    mine, position = points.holds(picked), picked - points.first

    # The bold name takes the place of the plain one, a little outside the ring, and hides those in its way.
    half = np.array([0.57 * live.lookup(widths, position), HEIGHT / 2])
    here = window.place(points.figures("coordinates", picked))
    bold = here + [0, 13]
    for row, shown, x, y, *_ in slots:
        bold = live.where(shown * (row == position), np.array([x, y]), bold)
    bold = live.clip(bold + live.clip(0.3 * (bold - here), [-9, -3], [9, 3]), box[0] + half, box[1] - half)
    for k, (row, shown, x, y, width, *_) in enumerate(slots):
        at, strength = np.array([x, y]), shown * (0.45 + 0.55 * live.lookup(strengths, row))
        covered = live.less(abs(bold - at), half + np.array([width / 2 - 1, HEIGHT / 2 - 1])).prod()
        text = live.Choice(planes.position, [texts[rows[k]] for rows in named])
        panel.text(at, "{}", text, colour=colour, size=SIZE, opacity=strength * (1 - mine * covered))
    if len(slots):
        panel.line(slots[:, -4:].reshape(-1, 2, 2), "muted", width=0.7, opacity=0.7)
    panel.text(bold, "{}", live.Choice(position, texts), colour=colour, size=SIZE, bold=True, opacity=mine)


def _places(
    pixels: np.ndarray,
    origin: np.ndarray,
    rows: np.ndarray,
    widths: np.ndarray,
    box: np.ndarray,
    arrows: bool,
) -> np.ndarray:
    """For each name: its row, whether it fits, its centre and width, and the line to its point."""
    anchors, sizes = pixels[rows], np.c_[widths[rows], np.full(len(rows), HEIGHT)]
    outwards = (anchors - origin) / (np.hypot(*(anchors - origin).T)[:, None] + 1e-9)
    obstacles = pixels[:: len(pixels) // MOST_OBSTACLES + 1]
    if arrows:
        tips = pixels if len(pixels) <= MOST_OBSTACLES / 4 else anchors
        obstacles = origin + (np.linspace(0.2, 1, 7)[:, None, None] * (tips - origin)).reshape(-1, 2)
    centres = place_labels(anchors, sizes + [3, 0], outwards, obstacles, box, farthest=40)
    fits = np.isfinite(centres[:, 0])
    centres = np.where(fits[:, None], centres, anchors)
    nearest = np.clip(anchors, centres - sizes / 2, centres + sizes / 2)
    tied = np.hypot(*(nearest - anchors).T) > LEADER_FROM
    leaders = np.where(tied[:, None], np.c_[anchors, nearest], OUT_OF_SIGHT)
    return np.column_stack([rows, fits, centres, sizes[:, 0], leaders])
