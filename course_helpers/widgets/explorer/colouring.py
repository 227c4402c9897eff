"""Colour the rows by a column of categories, with a key, and each centroid in its confidence ellipse."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ... import live
from ...core.labels import as_text, shortened
from ...live.markup import text_width
from ...plots.ellipses import caption, centroid_and_error, ellipse
from ...plots.grouping import as_classes, groups_of, largest_groups
from ...plots.palette import GROUPS
from ...plots.views import View, in_plane
from .window import Window

if TYPE_CHECKING:
    from .maps import PointSet

MOST_COLUMNS = 24
NOTHING = "nothing"


class Colouring:
    """Every table has a first entry for no colouring, then one per column; and a slot per colour."""

    def __init__(self, scene: live.Scene, view: View, rows: "PointSet", groups: Any) -> None:
        columns = dict(view.categories().iloc[:, :MOST_COLUMNS].items())
        start = next(iter(columns), None)
        if (given := groups_of(view, groups)) is not None:
            start = given.name
            columns[start] = as_classes(given)
        self._rows = rows
        self.names: list[str] = []
        self.chosen: Any = 0
        self.note: str | live.Choice = ""
        size, axes = (len(columns) + 1, len(GROUPS)), len(rows.planes.numbers)
        self._slots = np.full((size[0], len(rows.drawn)), len(GROUPS))
        self._categories = np.full_like(self._slots, -1)
        self._key = np.full(size, "", dtype=object)
        self._centroids, self._errors = np.zeros((*size, axes)), np.zeros((*size, axes, axes))
        self._placed = np.zeros(size)
        C, w = in_plane(rows.cloud.coordinates, rows.planes.numbers), view.weights()
        captions = [self._add(k, column, C, w) for k, column in enumerate(columns.values(), 1)]
        if columns:
            self.chosen = scene.choice("groups", "Colour by", [NOTHING, *columns], start)
            rows.landmarks = self._centroids[1 + list(columns).index(start)]
            self.note = live.Choice(self.chosen, ["", *captions])

    def _add(self, k: int, column: pd.Series, C: np.ndarray, w: np.ndarray) -> str:
        """Fill in the tables for a column, and give the caption of its ellipses."""
        slots, names, merged = largest_groups(column, len(GROUPS))
        self._slots[k], self._key[k, : len(names)] = slots[self._rows.drawn], names
        codes, present = pd.factorize(column.iloc[self._rows.drawn], use_na_sentinel=False)
        self._categories[k] = codes + len(self.names)
        self.names += [shortened(name, 18) for name in present]
        for slot in range(len(names) - merged):
            if w[members := slots == slot].any():
                self._centroids[k, slot], self._errors[k, slot] = centroid_and_error(C[members], w[members])
                self._placed[k, slot] = 1
        return caption([w[slots == slot] for slot in np.flatnonzero(self._placed[k])])

    def colours(self) -> live.Choice:
        used, positions = np.unique(self._slots, return_inverse=True)
        return live.Choice(live.lookup(positions, self.chosen), [[*GROUPS, "ink"][slot] for slot in used])

    def category_of(self, picked: Any, is_row: Any) -> tuple[live.Choice, live.Choice]:
        """A comma and the picked row's category, to follow its name; or nothing."""
        position = is_row * live.lookup(self._categories + 1, self.chosen, picked)
        return live.Choice(position, ["", ","]), live.Choice(position, ["", *self.names])

    def draw_ellipses(self, window: Window) -> None:
        axes = self._rows.planes.chosen
        for slot, centre, shown in self._centres():
            V = np.array(
                [[live.lookup(self._errors[:, slot], self.chosen, j, k) for k in axes] for j in axes]
            )
            outline = window.place(ellipse(centre, V, corners=32))
            window.panel.polygon(outline, GROUPS[slot], fill=0.1, width=0.8, opacity=0.7 * shown)

    def draw_centroids(self, window: Window) -> None:
        for slot, centre, shown in self._centres():
            cross = window.place(centre) + 4.5 * np.array([[-1, 0], [1, 0], [0, 0], [0, -1], [0, 1]])
            window.panel.line(cross, "paper", width=4.5, opacity=0.8 * shown)
            window.panel.line(cross, GROUPS[slot], width=2, opacity=shown)

    def _centres(self) -> Iterator[tuple[int, np.ndarray, Any]]:
        for slot in np.flatnonzero(self._placed.any(axis=0)).tolist():
            centre = [live.lookup(self._centroids[:, slot], self.chosen, k) for k in self._rows.planes.chosen]
            yield slot, np.array(centre), live.lookup(self._placed[:, slot], self.chosen)

    def draw_key(self, scene: live.Scene, width: float) -> None:
        slots = np.flatnonzero((self._key != "").any(axis=0))
        if not len(slots):
            return
        widest = max(text_width(as_text(name)) for name in self._key.flat) + 26
        across = int(np.clip((width - 38) // widest, 3, max(len(slots), 3)))
        lines, cell = -(-len(slots) // across), (width - 38) / across
        size = (width, 12 + 16 * lines)
        panel = scene.panel(
            "", (-30, width - 38), (0.5 - lines, 0.5), size=size, xticks=False, yticks=False, below=True
        )
        for slot in slots:
            at, names = (
                (slot % across * cell + 5, -(slot // across)),
                [_fitted(name, cell - 18) for name in self._key[:, slot]],
            )
            shown = live.lookup(self._key[:, slot] != "", self.chosen)
            panel.points(at, GROUPS[slot], size=8, opacity=shown)
            panel.text(
                at,
                "{}",
                live.Choice(self.chosen, names),
                colour=GROUPS[slot],
                anchor="start",
                offset=(9, 0),
                halo=False,
            )


def _fitted(name: object, room: float) -> str:
    tries = (shortened(name, length) for length in range(min(len(as_text(name)), 40), 3, -1))
    return next((text for text in tries if text_width(text) <= room), shortened(name, 4))
