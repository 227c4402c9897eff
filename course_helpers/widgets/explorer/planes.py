"""The two axes that the reader chooses, and the scree on which they can be dragged."""

from itertools import product
from typing import Any

import numpy as np

from ... import live
from ...plots.views import NO_AXIS, View, titles_of

FIRST_AXES = 5  # labels are placed beforehand for every pair of axes
MOST_BARS = 10
WIDTH = 330


class Planes:
    """The axes on offer have `numbers` from 1. `chosen` holds the live positions of two of them."""

    def __init__(self, scene: live.Scene, view: View, plane: tuple[int, int]) -> None:
        titles = view.titles()
        titles_of(titles, plane)
        self.count, self.movable = len(titles), len(titles) > 1
        self.numbers = tuple(sorted({*range(1, min(self.count, FIRST_AXES) + 1), *map(int, plane)}))
        self.pairs = [list(pair) for pair in product(range(len(self.numbers)), repeat=2)]
        self.chosen: tuple[Any, Any] = (0, 1)
        if self.movable:
            self.chosen = (
                scene.choice("horizontal", "Horizontal axis", self.numbers, plane[0]),
                scene.choice("vertical", "Vertical axis", self.numbers, plane[1]),
            )
        self.position = self.chosen[0] * len(self.numbers) + self.chosen[1]
        self.titles = [[*titles, NO_AXIS][n - 1] for n in self.numbers]

    def columns(self, table: np.ndarray) -> np.ndarray:
        """The two chosen entries along the last dimension of a table."""
        return np.stack([live.lookup(table.T, k) for k in self.chosen], axis=-1)

    def lookup(self, by_plane: Any) -> Any:
        """The chosen one of a list that has an entry for each of the `pairs`."""
        return live.lookup(by_plane, self.position)

    def total(self, parts: np.ndarray) -> Any:
        """The sum over the two axes, in which an axis that is chosen twice counts once."""
        return parts[..., 0] + parts[..., 1] * (1 - (self.chosen[0] == self.chosen[1]))


def draw_scree(scene: live.Scene, view: View, planes: Planes, below: bool) -> None:
    heights, shares = view.heights(), view.shares()
    title = live.Template(f"{str(heights.name).capitalize()} of each axis")
    if shares is not None:
        kept = planes.total(planes.columns(np.append(shares, 0)[np.array(planes.numbers) - 1]))
        scene.expose("explained", kept)
        title = live.Template("Scree: this plane keeps {:.1%}", kept)
    shown = sorted({*range(1, min(len(heights), MOST_BARS) + 1), *planes.numbers[: planes.count]})
    tall, spare = (116 if below else 230), max(5 - len(shown), 0) / 2
    unit = heights.max() / (tall - 68)  # one pixel
    x, y = (-0.7 - spare, len(shown) - 0.3 + spare), (-40 * unit, heights.max() + 16 * unit)
    panel = scene.panel(title, x, y, size=(WIDTH, tall), xticks=False, yticks=False, below=below)
    places = np.array([shown.index(number) for number in planes.numbers[: planes.count]])
    at = [live.lookup(places, k) for k in planes.chosen]
    tops = np.c_[np.arange(len(shown)) + 0.36, heights.iloc[np.array(shown) - 1]]
    for corners, colour in ((tops, "grid"), (np.array([live.lookup(tops, k) for k in at]), "kept")):
        panel.rectangles(corners * [1, 0] - [0.72, 0], corners, colour, fill=1, width=0)
    for k, number in enumerate(shown):
        height = heights.iloc[number - 1]
        value = ("{:.2f}", height) if shares is None else ("{:.0%}", shares.iloc[number - 1])
        panel.text((k, height), *value, colour="muted", offset=(0, 8), size=11, halo=False)
        panel.text((k, 0), str(number), colour="muted", offset=(0, -8), size=11, halo=False)
    for k, arrow, seen in zip(at, "→↑", (1, 1 - (at[0] == at[1])), strict=True):
        panel.text((k, 0), arrow, colour="kept", offset=(10, -8), size=11, opacity=seen, halo=False)
    if not planes.movable:
        return
    for side, (name, other) in enumerate((("horizontal", "vertical"), ("vertical", "horizontal"))):

        def move(pointer: live.Pointer, side: int = side, names: tuple[str, str] = (name, other)) -> dict:
            """Landing on the other ring swaps the two axes."""
            nearest = live.argmin(abs(places - pointer.at[0]))
            mine, theirs = planes.chosen[side], planes.chosen[1 - side]
            return dict(zip(names, (nearest, live.where(nearest == theirs, mine, theirs)), strict=True))

        panel.handle((at[side], -26 * unit), move)
