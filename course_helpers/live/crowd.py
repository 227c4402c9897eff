"""Many dots that differ in colour or opacity, drawn by a few paths: a browser takes its time per element."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .functions import clip
from .markup import Choice, Element, written
from .values import Value, apply

SHADES = 10


class Crowd(Element):
    """There is a path for each shade of each style. A row of `dots` holds x, y and the position of its path.

    Opacities are rounded to a shade, and the stronger dots lie on top.
    """

    def __init__(self, pixels: np.ndarray, size: Any, style: Choice, opacity: Any) -> None:
        paths = [
            Element("path", class_=name, stroke_opacity=shade / SHADES)
            for shade in range(1, SHADES + 1)
            for name in style.texts
        ]
        super().__init__("g", *paths, fill="none", stroke_width=size, class_="live-crowd")
        shades = apply("rint", SHADES * clip(opacity, 0, 1))
        positions = (shades - 1) * len(style.texts) + clip(
            apply("rint", style.index), 0, len(style.texts) - 1
        )
        self.dots = np.array(list(np.broadcast(*pixels.T, positions)), dtype=object)

    def inner_markup(self, number_of: Callable[[Value], float]) -> str:
        drawn = [""] * len(self.children)
        for dot in self.dots:
            x, y, position = map(number_of, dot)
            if position >= 0 and np.isfinite(x + y):
                drawn[int(position)] += f"M{written(x, '')} {written(y, '')}h.01"
        for path, dots in zip(self.parts(), drawn, strict=True):
            path.attributes["d"] = dots
        return super().inner_markup(number_of)
