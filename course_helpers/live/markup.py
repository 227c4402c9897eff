"""HTML and SVG elements whose text and attributes may hold live values."""

import html
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from string import Formatter
from typing import Any

from ..core.labels import as_text
from .values import Value

Format = str | list[str]
EMPTY_TAGS = {"input"}
LETTER_WIDTHS = {  # as shares of the font's size, in a wide sans-serif
    **dict.fromkeys(" .,:;ilIjJf'()[]-/", 0.34),
    **dict.fromkeys("rt", 0.42),
    **dict.fromkeys("ABCDGHKNOQRUVXZ&", 0.75),
    **dict.fromkeys("<>=+−×÷#~Mw", 0.85),
    **dict.fromkeys("Wm%@…œŒ—", 1.0),
}


@dataclass(frozen=True, eq=False)
class Choice:
    """A live piece of text: the one of `texts` at position `index`."""

    index: Any
    texts: Sequence[object]


def written(number: float, spec: Format) -> str:
    """A number as text. An empty format is for coordinates. holes.js writes numbers the same way."""
    if not math.isfinite(number):
        return "NaN" if spec == "" else "–"
    if isinstance(spec, list):
        return spec[min(max(math.floor(number + 0.5), 0), len(spec) - 1)]
    if spec == "":
        return f"{round(number, 2):.10g}"
    number *= 1 + 1e-12  # a half is rounded away from zero, even if rounding errors left it just short
    if spec.endswith("g"):
        text = f"{float(format(number, spec)):.10g}"
    else:
        text = format(number, spec.replace(".", "z."))
    return text.replace("-", "−")


class Template:
    """Text with holes, as in `Template("{}: {:.2f}", name, value)`. Values are never parsed."""

    def __init__(self, pattern: str, *values: Any) -> None:
        self.values: list[Value] = []
        self.formats: list[Format] = []
        pieces: list[list[str]] = [[]]
        remaining = iter(values)
        for literal, field, spec, _ in (
            Formatter().parse(pattern) if values else [(pattern, None, None, None)]
        ):
            pieces[-1].append(literal)
            if field is None:
                continue
            value = next(remaining)
            form: Format = spec or ""
            if isinstance(value, Choice):
                value, form = value.index, [as_text(text) for text in value.texts]
                value = value if len(set(form)) > 1 else 0
            if isinstance(value, Value):
                self.values.append(value)
                self.formats.append(form)
                pieces.append([])
            else:
                pieces[-1].append(value if isinstance(value, str) else written(float(value), form))
        self.pieces = ["".join(piece) for piece in pieces]

    def filled(self, number_of: Callable[[Value], float]) -> str:
        texts = [
            written(number_of(value), form) for value, form in zip(self.values, self.formats, strict=True)
        ]
        return "".join(piece + text for piece, text in zip(self.pieces, [*texts, ""], strict=True))


class Element:
    """`Element("text", "Hello", x=live_x, class_="big")`. Only an element's sole child may be a Template."""

    def __init__(self, tag: str, *children: "Element | Template | str", **attributes: Any) -> None:
        self.tag, self.children = tag, list(children)
        self.opacity: Any = 1
        self.attributes = {
            name.rstrip("_").replace("_", "-"): value
            if isinstance(value, Template | str)
            else Template("{}", value)
            for name, value in attributes.items()
            if value is not None
        }

    def faded(self, opacity: Any, *attributes: str) -> "Element":
        """Give an opacity to some paints, or to the whole element, which then takes a layer of its own."""
        self.opacity = opacity
        if isinstance(opacity, Value) or opacity != 1:
            self.attributes |= dict.fromkeys(attributes, Template("{}", opacity))
        return self

    def flag(self, name: str, raised: bool) -> None:
        """Add or remove an attribute that counts by its presence, such as `checked`."""
        self.attributes.pop(name, None)
        if raised:
            self.attributes[name] = ""

    def walk(self) -> Iterator["Element"]:
        yield self
        for part in self.parts():
            yield from part.walk()

    def parts(self) -> list["Element"]:
        return [child for child in self.children if isinstance(child, Element)]

    def find(self, class_: str) -> list["Element"]:
        return [part for part in self.walk() if class_ in str(part.attributes.get("class", "")).split()]

    def templates(self) -> Iterator[tuple[str, Template]]:
        """What is live here, by attribute; the text has an empty name."""
        for name, content in [*self.attributes.items(), *(("", child) for child in self.children)]:
            if isinstance(content, Template) and content.values:
                yield name, content

    def markup(self, number_of: Callable[[Value], float]) -> str:
        attributes = "".join(
            f' {name}="{_escaped(text, number_of)}"' for name, text in self.attributes.items()
        )
        rest = "" if self.tag in EMPTY_TAGS else f"{self.inner_markup(number_of)}</{self.tag}>"
        return f"<{self.tag}{attributes}>{rest}"

    def inner_markup(self, number_of: Callable[[Value], float]) -> str:
        return "".join(
            child.markup(number_of) if isinstance(child, Element) else _escaped(child, number_of)
            for child in self.children
        )


def _escaped(text: Template | str, number_of: Callable[[Value], float]) -> str:
    return html.escape(text if isinstance(text, str) else text.filled(number_of))


def text_width(text: str, size: float = 12) -> float:
    """A cautious guess, in pixels, since the reader's font is not known."""
    return size * sum(LETTER_WIDTHS.get(letter, 1.0 if ord(letter) > 0x2E80 else 0.64) for letter in text)
