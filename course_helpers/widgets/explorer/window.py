"""A panel whose scale and grid follow the chosen plane. Its own units are pixels, upwards.

Every title and tick of every plane has its own text: showing or moving one is quicker than rewriting it.
"""

from collections import defaultdict
from functools import partial

import numpy as np

from ... import live
from ...live.frame import round_ticks
from ...live.markup import text_width
from .planes import Planes

STRIP = 15  # kept free for the title of an axis
OUT_OF_SIGHT = -50.0  # where a plane puts a mark that only other planes need


class Window:
    """Shows all of `coordinates` at equal aspect, or else the unit circle."""

    def __init__(
        self,
        scene: live.Scene,
        title: live.Template,
        size: tuple[int, int],
        planes: Planes,
        coordinates: np.ndarray,
        circle: bool,
    ) -> None:
        width, height = size[0] - 8, size[1] - 12
        self.panel = scene.panel(title, (0, width), (0, height), size=size, xticks=False, yticks=False)
        self._planes, scale = planes, abs(coordinates).max()
        margin = 0 if circle else 30 if 0.1 < scale < 1000 else 54
        self.box = np.array([[margin, STRIP * (0.6 if circle else 2)], [width, height - 0.6 * STRIP]])
        ends = np.array([coordinates.min(axis=0).clip(max=0), coordinates.max(axis=0).clip(min=0)])
        room = np.diff(self.box, axis=0)[0] * (0.98 if circle else 0.84)
        self.origins, self.zooms = [], []
        for pair in planes.pairs:
            low, high = np.array([[-1, -1], [1, 1]]) if circle else ends[:, pair]
            self.zooms.append(1 / (((high - low) / room).max() or 1))
            self.origins.append(self.box.mean(axis=0) - self.zooms[-1] * (low + high) / 2)
        self.origin, self.zoom = self.origins[0], self.zooms[0]
        if circle:
            self._draw_circle()
        else:
            self.origin, self.zoom = planes.lookup(self.origins), planes.lookup(self.zooms)
            self._draw_grid(0)
            self._draw_grid(1)
        reach = self.origin + self.zoom * np.array([[-1], [1]]) if circle else self.box
        for along in np.eye(2):
            self.panel.line(np.where(along, reach, self.origin), "kept", width=0.9, opacity=0.6)
        write = partial(self.panel.text, colour="kept", bold=True)
        for k, name in enumerate(planes.titles):
            write((width, 2), "{} →", name, anchor="end", opacity=planes.chosen[0] == k)
            write((margin, height), "↑ {}", name, anchor="start", opacity=planes.chosen[1] == k)

    def place(self, points: np.ndarray) -> np.ndarray:
        return self.origin + self.zoom * points

    def _draw_circle(self) -> None:
        self.panel.circle(self.origin, self.zoom, "panel", fill=1, width=0)
        self.panel.circle(self.origin, self.zoom, width=0.8)
        self.panel.circle(self.origin, self.zoom * 0.5**0.5, width=0.6, dashed=True, opacity=0.6)

    def _draw_grid(self, side: int) -> None:
        ends = self.box[:, side] + [0, -12]
        places: dict[str, np.ndarray] = defaultdict(lambda: np.full(len(self.zooms), OUT_OF_SIGHT))
        for plane, (origin, zoom) in enumerate(zip(self.origins, self.zooms, strict=True)):
            limits = tuple((ends - origin[side]) / zoom)
            for tick, text in round_ticks(limits, np.ptp(ends), max(42, 1.2 * self.box[0, 0])).items():
                places[text][plane] = origin[side] + zoom * tick
        here = self._planes.lookup(np.transpose(list(places.values())))
        lines = np.where(np.eye(2)[side], here[:, None, None], self.box)
        self.panel.line(lines, "grid", width=0.6)
        anchor, offset = ("end", (-4, 0)) if side else ("middle", (0, -9))
        write = partial(self.panel.text, colour="muted", anchor=anchor, offset=offset, halo=False)
        for text, (at, _) in zip(places, lines, strict=True):
            size = min(11, 11 * (self.box[0, 0] - 2) / text_width(text, 11)) if side else 11
            write(at, text, size=size, opacity=at[side] > OUT_OF_SIGHT)
