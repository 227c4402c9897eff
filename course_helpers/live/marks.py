"""What can be drawn in a panel. Positions are in data units, and any number may be live."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..core.labels import shortened
from ..plots.palette import LIGHT
from .crowd import Crowd
from .frame import Frame
from .functions import clip, minimum, sqrt
from .markup import Choice, Element, Template, text_width
from .spreading import spread
from .values import is_live

FEW_DOTS = 20


def painted(colour: str | Choice, *classes: str) -> str | Template:
    if isinstance(colour, Choice):
        return Template("{}", _styles(colour, *classes))
    if colour not in LIGHT:
        raise ValueError(f"'{colour}' is not a colour of the palette. Choose from {', '.join(LIGHT)}.")
    return " ".join([f"live-{colour}", *classes])


def _styles(colours: Choice, *classes: str) -> Choice:
    return Choice(colours.index, [painted(str(name), *classes) for name in colours.texts])


def outline(pixels: np.ndarray, closed: bool = False, **attributes: Any) -> Element:
    """The lines through an array (…, corners, 2), one per leading position. A lone corner is a dot."""
    corners, count = pixels.shape[-2], int(np.prod(pixels.shape[:-2]))
    if count == 1:  # a browser restyles a path whenever it moves, but not a polyline
        ends = pixels if corners > 1 else pixels + [[0, 0], [0.01, 0]]
        points = Template(" ".join(["{}"] * ends.size), *ends.flat)
        return Element("polygon" if closed else "polyline", points=points, **attributes)
    piece = "M{} {}" + ("L{} {}" * (corners - 1) or "h.01") + "Z" * closed
    return Element("path", d=Template(piece * count, *pixels.flat), **attributes)


def _unit(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    lengths = sqrt((vectors**2).sum(axis=-1, keepdims=True)) + 1e-9
    return vectors / lengths, lengths


class Marks:
    """Marks are drawn in the order of the calls and cut at the frame. Text goes on top, uncut."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._marks, self._texts = Element("g"), Element("g")

    def points(
        self,
        at: Any,
        colour: str | Choice = "ink",
        *,
        size: Any = 5.5,
        opacity: Any = 1,
        hollow: bool = False,
    ) -> None:
        """Dots of diameter `size` pixels. `size`, `opacity` and a `Choice` of colours may differ by dot."""
        pixels = self.frame.pixels(at).reshape(-1, 2)
        if isinstance(colour, str) and not (hollow or np.ndim(size) or np.ndim(opacity)):
            self._stroke(pixels[:, None], colour, size, opacity)
            return
        choice = Choice(0, [colour]) if isinstance(colour, str) else colour
        if len(pixels) > FEW_DOTS and not (hollow or np.ndim(size)):
            self._marks.children.append(Crowd(pixels, size, _styles(choice, "live-mark"), opacity))
            return
        for x, y, diameter, strength, k in np.broadcast(*pixels.T, size, opacity, choice.index):
            style = painted(Choice(k, choice.texts), "live-hollow" if hollow else "live-solid")
            dot = Element("circle", cx=x, cy=y, r=diameter / 2, class_=style)
            self._marks.children.append(dot.faded(strength, "stroke-opacity" if hollow else "fill-opacity"))

    def line(
        self, through: Any, colour: str = "ink", *, width: Any = 2, opacity: Any = 1, dashed: bool = False
    ) -> None:
        """A broken line through (k, 2) points, or m of them from (m, k, 2)."""
        self._stroke(self.frame.pixels(through), colour, width, opacity, dashed)

    def segments(self, start: Any, end: Any, colour: str = "ink", *, width: Any = 1, **style: Any) -> None:
        """Straight segments between matching points; either end may be a single point."""
        self.line(np.stack(np.broadcast_arrays(start, end), axis=-2), colour, width=width, **style)

    def axis(self, through: Any, direction: Any, colour: str = "kept", **style: Any) -> None:
        """A straight line right across the panel."""
        self.line(self._across(through, direction), colour, **style)

    def polygon(
        self,
        corners: Any,
        colour: str | Choice = "ink",
        *,
        fill: Any = 0.15,
        width: Any = 1,
        opacity: Any = 1,
        dashed: bool = False,
    ) -> None:
        """A closed shape, or several from (m, k, 2). `fill` is the opacity of its inside."""
        self._stroke(self.frame.pixels(corners), colour, width, opacity, dashed, fill)

    def rectangles(self, low: Any, high: Any, colour: str | Choice = "ink", **style: Any) -> None:
        """Upright rectangles between opposite corners."""
        low, high = np.broadcast_arrays(low, high)
        xs = np.stack([low[..., 0], high[..., 0], high[..., 0], low[..., 0]], axis=-1)
        ys = np.stack([low[..., 1], low[..., 1], high[..., 1], high[..., 1]], axis=-1)
        self.polygon(np.stack([xs, ys], axis=-1), colour, **style)

    def circle(
        self, centre: Any = (0, 0), radius: Any = 1, colour: str = "muted", *, fill: Any = 0, **style: Any
    ) -> None:
        turn = np.linspace(0, 2 * np.pi, 90, endpoint=False)
        ring = np.asarray(centre) + radius * np.c_[np.cos(turn), np.sin(turn)]
        self.polygon(ring, colour, fill=fill, **style)

    def arrows(
        self,
        start: Any,
        end: Any,
        colour: str = "variable",
        *,
        width: Any = 1.8,
        opacity: Any = 1,
        dashed: bool = False,
    ) -> None:
        tails, tips = (self.frame.pixels(ends).reshape(-1, 2) for ends in np.broadcast_arrays(start, end))
        along, lengths = _unit(tips - tails)
        across, head = along[:, ::-1] * [1, -1], minimum(0.6 * lengths, 6 + 2 * width)
        base, wing = tips - head * along, 0.38 * head * across
        corners = [base - wing, tips, base + wing]
        if dashed:
            self._stroke(np.stack([tails, base], axis=1), colour, width, opacity, dashed)
        else:
            edge = across * (width / 2)
            corners += [base + edge, tails + edge, tails - edge, base - edge]
        shape = outline(np.stack(corners, axis=1), closed=True, class_=painted(colour, "live-solid"))
        self._marks.children.append(shape.faded(opacity, "fill-opacity"))

    def shading(
        self, x: np.ndarray, y: np.ndarray, z: np.ndarray, levels: Sequence[float], colour: str
    ) -> None:
        """A fixed map of z[row of y, column of x], one shade deeper above each of the `levels`."""
        from contourpy import contour_generator

        contours = contour_generator(x, y, z, line_type="Separate", fill_type="OuterOffset")
        for level in levels:
            regions: Any = contours.filled(level, np.inf)
            rings = [
                ring for points, cuts in zip(*regions, strict=True) for ring in np.split(points, cuts[1:-1])
            ]
            edges = "".join(
                Template("M" + "{} " * ring.size + "Z", *self.frame.pixels(ring).flat).pieces[0]
                for ring in rings
            )
            shade = min(1.1 / len(levels), 0.3)
            self._marks.children.append(
                Element("path", d=edges, fill_opacity=shade, class_=painted(colour, "live-solid"))
            )

    def text(
        self,
        at: Any,
        pattern: str,
        *values: Any,
        colour: str = "ink",
        anchor: str = "middle",
        offset: tuple[Any, Any] = (0, 0),
        size: float = 12,
        bold: bool = False,
        opacity: Any = 1,
        halo: bool = True,
    ) -> None:
        """`text(at, "r = {:.2f}", r)`. `anchor` is start, middle or end; `offset` is (right, up) in px."""
        x, y = self.frame.pixels(at)
        style = painted(colour, f"live-{anchor}", *["live-bold"] * bold, *["live-halo"] * halo)
        words, x, y = Template(pattern, *values), x + offset[0], y - offset[1]
        # A browser lays a text out again when it moves or fades, but not when its group does. A live number
        # is laid out again anyway.
        if is_live([x, y]) and not any(isinstance(form, str) for form in words.formats):
            label = Element("text", words, font_size=size, class_=style)
            mark = Element("g", label, transform=Template("translate({} {})", x, y))
        else:
            label = Element("text", words, x=x, y=y, font_size=size, class_=style)
            mark = Element("g", label) if is_live(opacity) and not words.values else label
        self._texts.children.append(mark.faded(opacity, "opacity"))

    def labels(
        self,
        at: Any,
        names: Sequence[object],
        colour: str | Sequence[str] = "ink",
        *,
        away_from: Any = None,
        size: float = 12,
        opacity: Any = 1,
    ) -> None:
        """Name up to 20 points: above each, or on its far side from `away_from`. The names never collide."""
        texts = [shortened(name, 20) for name in names]
        widths = np.array([text_width(text, size) for text in texts])
        anchors = self.frame.pixels(at).reshape(-1, 2)
        outwards = (
            np.array([0, -1.0]) if away_from is None else _unit(anchors - self.frame.pixels(away_from))[0]
        )
        wanted = (
            anchors + clip(1.6 * outwards, -1, 1) * np.c_[widths / 2 + 8, np.full(len(texts), size / 2 + 7)]
        )
        centres = spread(wanted, widths, size + 1, self.frame)
        colours = [colour] * len(texts) if isinstance(colour, str) else colour
        for k, strength in enumerate(np.broadcast_to(opacity, len(texts))):
            reach = np.array([widths[k], size]) / 2
            nearest = clip(anchors[k], centres[k] - reach, centres[k] + reach)
            strayed = clip((abs(centres[k, 1] - wanted[k, 1]) - 8) / 12, 0, 0.5) * strength
            self._stroke(np.array([anchors[k], nearest]), colours[k], 0.7, strayed)
            self.text(self.frame.data(centres[k]), texts[k], colour=colours[k], size=size, opacity=strength)

    def key(self, colours: Mapping[str, str]) -> None:
        """Name some colours, in the top left corner."""
        corner = (self.frame.low[0], self.frame.high[1])
        for row, (name, colour) in enumerate(colours.items()):
            self.text(corner, name, colour=colour, anchor="start", offset=(6, -10 - 16 * row), bold=True)

    def _across(self, through: Any, direction: Any) -> np.ndarray:
        step = np.asarray(direction)
        step = step * (3 * max(self.frame.size) / abs(step * self.frame.scale).sum())
        return np.array([through - step, through + step])

    def _stroke(
        self,
        pixels: np.ndarray,
        colour: str | Choice,
        width: Any,
        opacity: Any,
        dashed: bool = False,
        fill: Any = None,
    ) -> None:
        style = painted(colour, "live-mark", *["live-dashed"] * dashed)
        inside = {"fill": "none"} if fill is None else {"fill": "currentColor", "fill_opacity": fill}
        mark = outline(pixels, fill is not None, stroke_width=width, class_=style, **inside)
        # Where a border lies on its filling, the two must fade as one.
        self._marks.children.append(mark.faded(opacity, "stroke-opacity" if fill is None else "opacity"))
