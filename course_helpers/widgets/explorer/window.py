"""A panel whose scale and grid follow the chosen plane. Its own units are pixels, upwards."""

import numpy as np

from ... import live
from ...live.frame import round_ticks
from ...live.markup import text_width
from .planes import Planes

STRIP = 15  # kept free for the title of an axis
OUT_OF_SIGHT = -50  # where a plane puts a mark that only other planes need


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
        starts, stops = (np.where(np.eye(2), end, self.origin) for end in reach)
        self.panel.segments(starts, stops, "kept", width=0.9, opacity=0.6)
        self.panel.text((width, 2), "{} →", planes.titles[0], colour="kept", anchor="end", bold=True)
        self.panel.text((margin, height), "↑ {}", planes.titles[1], colour="kept", anchor="start", bold=True)

    def place(self, points: np.ndarray) -> np.ndarray:
        return self.origin + self.zoom * points

    def _draw_circle(self) -> None:
        self.panel.circle(self.origin, self.zoom, "panel", fill=1, width=0)
        self.panel.circle(self.origin, self.zoom, width=0.8)
        self.panel.circle(self.origin, self.zoom * 0.5**0.5, width=0.6, dashed=True, opacity=0.6)

    def _draw_grid(self, side: int) -> None:
        ends, by_plane = self.box[:, side] + [0, -12], []
        for origin, zoom in zip(self.origins, self.zooms, strict=True):
            ticks = round_ticks(
                tuple((ends - origin[side]) / zoom), np.ptp(ends), max(42, 1.2 * self.box[0, 0])
            )
            by_plane.append([(origin[side] + zoom * tick, text) for tick, text in ticks.items()])
        lines = []
        for k in range(max(map(len, by_plane))):
            places, texts = zip(
                *(ticks[k] if k < len(ticks) else (OUT_OF_SIGHT, "") for ticks in by_plane), strict=True
            )
            line = np.where(np.eye(2)[side], self._planes.lookup(places), self.box)
            lines.append(line)
            size = (
                min(11, 11 * (self.box[0, 0] - 2) / (max(text_width(text, 11) for text in texts) or 1))
                if side
                else 11
            )
            anchor, offset = ("end", (-4, 0)) if side else ("middle", (0, -9))
            text = live.Choice(self._planes.position, texts)
            self.panel.text(
                line[0], "{}", text, colour="muted", size=size, anchor=anchor, offset=offset, halo=False
            )
        self.panel.line(lines, "grid", width=0.6)
