"""One drawing of a figure, and the ways the reader can take hold of it."""

import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .frame import Frame
from .functions import clip
from .marks import Marks, outline, painted
from .markup import Element, Template
from .values import inputs


@dataclass(frozen=True, eq=False)
class Pointer:
    """Where the pointer is (kept inside the panel), and how far it has just moved, both in data units."""

    at: np.ndarray
    moved: np.ndarray


Rule = Callable[[Pointer], Mapping[str, Any]]


@dataclass(frozen=True, eq=False)
class Drag:
    element: Element
    pixels: np.ndarray
    press: Mapping[str, Any]
    move: Mapping[str, Any]


class Panel(Marks):
    """Made by `Scene.panel`. A rule takes a `Pointer` and returns new values of parameters, by name."""

    def __init__(self, title: str | Template, frame: Frame) -> None:
        super().__init__(frame)
        self.title = title
        self.drags: list[Drag] = []
        self._surface, self._grips = Element("g"), Element("g")

    def drag(self, rule: Rule, press: Rule | None = None) -> None:
        """Follow the pointer anywhere in the panel. `press` runs once first, when it goes down."""
        self._listen(self._surface, self.frame.box(class_="live-surface"), rule, press)

    def handle(self, at: Any, rule: Rule, colour: str = "kept") -> None:
        """A ring to take hold of."""
        x, y = self.frame.pixels(at)
        ring = Element(
            "g",
            Element("circle", r=19, class_="live-reach"),
            Element("circle", r=6.5, class_="live-ring"),
            transform=Template("translate({} {})", x, y),
            class_=painted(colour, "live-handle"),
        )
        self._listen(self._grips, ring, rule, None)

    def grip(self, lines: Any, rule: Rule, press: Rule | None = None) -> None:
        """Make lines (…, k, 2), or points (n, 1, 2), something to take hold of, with a finger's margin."""
        self._listen(self._grips, outline(self.frame.pixels(lines), class_="live-grip"), rule, press)

    def _listen(self, layer: Element, element: Element, rule: Rule, press: Rule | None) -> None:
        pixels = inputs(np.zeros((2, 2)))
        inside = clip(self.frame.data(pixels[0]), self.frame.low, self.frame.high)
        pointer = Pointer(inside, pixels[1] / self.frame.scale)
        layer.children.append(element)
        self.drags.append(Drag(element, pixels, press(pointer) if press else {}, rule(pointer)))

    def element(self) -> Element:
        cut = f"live-{uuid.uuid4().hex[:10]}"
        picture = Element(
            "svg",
            Element("clipPath", self.frame.box(), id=cut),
            *self.frame.drawing(),
            Element("g", self._marks, clip_path=f"url(#{cut})"),
            self._texts,
            self._surface,
            self._grips,
            viewBox="0 0 {:g} {:g}".format(*self.frame.size),
        )
        heading = [Element("div", self.title, class_="live-heading")] if self.title else []
        return Element("div", *heading, picture, class_="live-drawing")
