"""Two ready-made panels: a matrix of numbers, and horizontal bars."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core.labels import shortened
from .functions import clip, less, maximum, minimum, where
from .markup import Choice, Template, text_width
from .panel import Panel
from .scene import Scene

ROW = 24  # pixels
HUGE = 1e100  # stands for an infinite value, which fills its bar


def matrix(
    scene: Scene,
    name: str,
    title: str | Template,
    values: Any,
    rows: Sequence[object],
    columns: Sequence[object],
    *,
    limit: Any = 1,
    format: str = "{:.2f}",
    width: float = 240,
    cell_height: float = 34,
    colours: tuple[str, str] = ("kept", "lost"),
    below: bool = False,
) -> Panel:
    """Numbers on cells shaded by size, up to `limit`, in one colour if positive and another if negative.

    Cell (i, j) is the unit square whose lower left corner is (j, −i − 1).
    An empty `format` leaves the numbers out.
    """
    values = np.asarray(values)
    scene.expose(name, values)
    row_names = [shortened(row, int(width / 20)) for row in rows]
    margin = max(map(text_width, row_names)) + 8
    cell_width = (width - 8 - margin) / len(columns)
    size = (width, 12 + 20 + cell_height * len(rows))
    x, y = (-margin / cell_width, len(columns)), (-len(rows), 20 / cell_height)
    panel = scene.panel(title, x, y, size=size, xticks=False, yticks=False, below=below)
    gap = 1 / np.array([cell_width, cell_height])
    corners = np.array([[j, -i - 1] for i, j in np.ndindex(values.shape)])
    panel.rectangles(corners + gap, corners + 1 - gap, "panel", fill=1, width=0)
    for corner, value in zip(corners, values.flat, strict=True):
        colour, shade = Choice(less(value, 0), colours), 0.5 * minimum(abs(value / limit), 1)
        panel.rectangles(corner + gap, corner + 1 - gap, colour, fill=shade, width=0)
        if format:
            panel.text(corner + 0.5, format, value, size=min(13, cell_width / 3.1), halo=False)
    for i, row in enumerate(row_names):
        panel.text((0, -i - 0.5), row, colour="muted", anchor="end", offset=(-6, 0), halo=False)
    for j, column in enumerate(columns):
        heading = shortened(column, max(int(cell_width / 6), 3))
        panel.text((j + 0.5, 0), heading, colour="muted", offset=(0, 10), size=11, halo=False)
    return panel


def bars(
    scene: Scene,
    name: str,
    title: str | Template,
    values: Any,
    labels: Sequence[object],
    *,
    limits: tuple[float, float] = (0, 1),
    colour: str | Sequence[str] = "kept",
    format: str = "{:.2f}",
    width: float = 240,
    below: bool = False,
) -> Panel:
    """One bar per label, with its number. Bar i is centred on y = −i; x is in the values' units.

    When a value passes the limits, all the bars shrink together, so that their lengths still compare.
    """
    scene.expose(name, values)
    names = [shortened(label, int(width / 18)) for label in labels]
    before = max(map(text_width, names)) + 8
    longest = -max(map(abs, limits)), -1.23e-5  # the second is for formats that turn to exponents
    after = max(text_width(Template(format, number).pieces[0]) for number in longest) + 6
    unit = (limits[1] - limits[0]) / (width - 8 - before - after)
    x, y = (limits[0] - before * unit, limits[1] + after * unit), (0.5 - len(names), 0.5)
    panel = scene.panel(
        title, x, y, size=(width, 12 + ROW * len(names)), xticks=False, yticks=False, below=below
    )
    colours = [colour] * len(names) if isinstance(colour, str) else colour
    lengths = [where(value == value, clip(value, -HUGE, HUGE), 0.0) for value in values]
    excess = maximum(1.0, *(length / limit for length in lengths for limit in limits if limit))
    ends, middles = clip(np.array(lengths) / excess, *limits), -np.arange(len(names))
    low, high = np.c_[0 * middles, middles - 0.32], np.c_[ends, middles + 0.32]
    panel.rectangles(low + [limits[0], 0], low + [limits[1], 0.64], "panel", fill=1, width=0)
    for paint in dict.fromkeys(colours):
        mine = np.array(colours) == paint
        panel.rectangles(low[mine], high[mine], paint, fill=0.85, width=0)
    for i, (value, end) in enumerate(zip(values, ends, strict=True)):
        panel.text((limits[0], -i), names[i], colour="muted", anchor="end", offset=(-6, 0), halo=False)
        panel.text((maximum(end, 0), -i), format, value, anchor="start", offset=(5, 0), halo=False)
    panel.line([(0, y[0]), (0, y[1])], "muted", width=1)
    return panel
