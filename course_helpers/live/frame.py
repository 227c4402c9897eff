"""The fixed part of a panel: its scales, its grid and the names of its axes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..core.labels import shortened
from .markup import Element, text_width

Limits = tuple[float, float]
Ticks = bool | Sequence[float] | Mapping[float, str]


def round_ticks(limits: Limits, pixels: float, spacing: float) -> dict[float, str]:
    """Multiples of 1, 2 or 5 times a power of ten, at least `spacing` pixels apart."""
    least = (limits[1] - limits[0]) * spacing / pixels
    power = 10.0 ** np.floor(np.log10(least))
    step = next(k * power for k in (1, 2, 5, 10) if k * power >= least)
    multiples = np.arange(np.ceil(limits[0] / step - 1e-9), np.floor(limits[1] / step + 1e-9) + 1)
    digits = max(int(np.log10(max(np.abs(limits)) / step)) + 2, 7)
    return {k * step: f"{k * step + 0:.{digits}g}".replace("-", "−") for k in multiples}


def _named(ticks: Ticks, limits: Limits, pixels: float, spacing: float) -> dict[float, str]:
    if isinstance(ticks, bool):
        return round_ticks(limits, pixels, spacing) if ticks else {}
    if isinstance(ticks, Mapping):
        return dict(ticks)
    return {tick: f"{tick:g}".replace("-", "−") for tick in ticks}


def _widest(ticks: dict[float, str]) -> float:
    return max((text_width(text, 11) for text in ticks.values()), default=0)


class Frame:
    """Maps data to pixels. With `equal`, one range is widened so that both axes have the same unit."""

    def __init__(
        self,
        x: Limits,
        y: Limits,
        size: tuple[float, float],
        equal: bool,
        names: tuple[str, str],
        ticks: tuple[Ticks, Ticks],
    ) -> None:
        self.size, self._names = size, names
        self.top, self.right = 8.0, size[0] - (12.0 if ticks[0] else 4.0)
        self.bottom = size[1] - 4.0 - 16 * bool(ticks[0]) - 17 * bool(names[0])
        height = self.bottom - self.top
        room, needed = -1.0, 0.0
        while room < needed:  # the ticks decide the left margin, which decides the ranges and so the ticks
            room = needed
            self.left = 4.0 + room + 18 * bool(names[1])
            width = self.right - self.left
            spans = np.array([x[1] - x[0], y[1] - y[0]], dtype=float)
            if equal:
                spans = np.array([width, height]) * max(spans / [width, height])
            middle = np.array([sum(x), sum(y)]) / 2
            self.low, self.high = middle - spans / 2, middle + spans / 2
            self._y_ticks = _named(ticks[1], (self.low[1], self.high[1]), height, 42)
            needed = _widest(self._y_ticks) + 5 * bool(self._y_ticks)
        x_limits = (self.low[0], self.high[0])
        spacing = max(42, _widest(_named(ticks[0], x_limits, width, 42)) + 16)
        self._x_ticks = _named(ticks[0], x_limits, width, spacing)
        self.scale = np.array([width, -height]) / spans

    def pixels(self, points: Any) -> np.ndarray:
        return np.asarray(points) * self.scale + (np.array([self.left, self.bottom]) - self.low * self.scale)

    def data(self, pixels: np.ndarray) -> np.ndarray:
        return (pixels - np.array([self.left, self.bottom])) / self.scale + self.low

    def box(self, **attributes: Any) -> Element:
        width, height = self.right - self.left, self.bottom - self.top
        return Element("rect", x=self.left, y=self.top, width=width, height=height, **attributes)

    def drawing(self) -> list[Element]:
        grid, texts = "", []
        for tick, text in self._x_ticks.items():
            x, half = self.pixels([tick, 0])[0], text_width(text, 11) / 2
            grid += f"M{x:.1f} {self.top:.1f}V{self.bottom:.1f}"
            x = min(max(x, half), self.size[0] - half)
            texts.append(Element("text", text, x=x, y=self.bottom + 11, class_="live-tick"))
        for tick, text in self._y_ticks.items():
            y = self.pixels([0, tick])[1]
            grid += f"M{self.left:.1f} {y:.1f}H{self.right:.1f}"
            texts.append(Element("text", text, x=self.left - 5, y=y, class_="live-tick live-end"))
        middle_x, middle_y = (self.left + self.right) / 2, (self.top + self.bottom) / 2
        if self._names[0]:
            name = shortened(self._names[0], int(self.size[0] / 8))
            texts.append(Element("text", name, x=middle_x, y=self.size[1] - 9, class_="live-name"))
        if self._names[1]:
            name, turn = shortened(self._names[1], int(self.size[1] / 8)), f"rotate(-90 9 {middle_y:.1f})"
            texts.append(Element("text", name, x=9, y=middle_y, transform=turn, class_="live-name"))
        return [Element("path", d=grid, class_="live-lines"), *texts]
