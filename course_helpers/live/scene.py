"""A figure under construction: its controls, panels, readouts and presets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .controls import Controls
from .frame import Frame, Limits, Ticks
from .functions import argmin, lookup, where
from .marks import painted
from .markup import Element, Template
from .panel import Panel, Pointer
from .record import Preset, Record
from .values import is_live
from .widget import LiveFigure, Printed, as_widget


class Scene(Controls):
    """Declare controls, compute with their live values, draw the results, then `finish`.

    `description` is the text alternative: what the figure shows, for a reader who cannot see it.
    """

    def __init__(self, title: str, description: str) -> None:
        super().__init__()
        self.title, self.description = title, description
        self._columns: list[list[Panel]] = []
        self._bars: list[Element] = []
        self._readouts: list[Element] = []
        self._notes: list[Element] = []
        self._presets: list[Preset] = []
        self._readings: dict[str, Any] = {}
        self._printed: Printed | None = None

    def panel(
        self,
        title: str | Template,
        x: Limits,
        y: Limits,
        *,
        size: tuple[float, float] = (360, 320),
        equal: bool = False,
        xlabel: str = "",
        ylabel: str = "",
        xticks: Ticks = True,
        yticks: Ticks = True,
        below: bool = False,
    ) -> Panel:
        """A drawing of `size` pixels, beside the last one or `below` it. A row holds 720 pixels."""
        panel = Panel(title, Frame(x, y, size, equal, (xlabel, ylabel), (xticks, yticks)))
        if not below:
            self._columns.append([])
        self._columns[-1].append(panel)
        return panel

    def plane(self, title: str | Template, reach: float, **layout: Any) -> Panel:
        """A panel with no scale that shows `reach` on every side of the origin, at equal aspect."""
        limits = (-reach, reach)
        return self.panel(title, limits, limits, equal=True, xticks=False, yticks=False, **layout)

    def movable(
        self,
        name: str,
        panel: Panel,
        start: Any,
        labels: Sequence[object],
        *,
        noun: str = "Point",
        axes: tuple[str, str] = ("x", "y"),
        format: str = "{:.2f}",
        constrain: Any = lambda point: point,
    ) -> tuple[np.ndarray, Any]:
        """Points that the reader drags in `panel`, or picks from a menu and moves with two sliders.

        Returns the live (n, 2) points, for you to draw, and the position of the picked one.
        `constrain` takes a wanted position to an allowed one.
        """
        points = self.parameter(name, start)
        picked = self.choice(f"{name}_picked", noun, labels)
        is_picked, (x, y) = (picked == np.arange(len(points)))[:, None], lookup(points, picked)

        def moved_to(*position: Any) -> dict[str, Any]:
            return {name: where(is_picked, constrain(np.array(position)), points)}

        def pick_nearest(pointer: Pointer) -> dict[str, Any]:
            return {f"{name}_picked": argmin((((points - pointer.at) * panel.frame.scale) ** 2).sum(axis=1))}

        panel.grip(points[:, None], lambda pointer: moved_to(*pointer.at), pick_nearest)
        low, high = panel.frame.low, panel.frame.high
        self.linked_slider(axes[0], low[0], high[0], x, lambda entered: moved_to(entered, y), format=format)
        self.linked_slider(axes[1], low[1], high[1], y, lambda entered: moved_to(x, entered), format=format)
        return points, picked

    def expose(self, name: str, value: Any) -> None:
        """Let Python read a number or an array in `figure.readings[name]`."""
        self._readings[name] = value

    def readout(
        self,
        name: str,
        label: str | Template,
        value: Any,
        format: str | Template = "{:.2f}",
        colour: str = "ink",
    ) -> None:
        """Show a number under the panels, and expose it. A vector fills a format with several holes."""
        self.expose(name, value)
        text = format if isinstance(format, Template) else Template(format, *np.ravel(value))
        number = Element("output", text, aria_label=label, data_reading=name)
        self._readouts.append(
            Element("div", Element("span", label), number, class_=painted(colour, "live-readout"))
        )

    def split_bar(
        self, parts: Sequence[tuple[Any, str]], full: Any, bracket: tuple[Any, Template] | None = None
    ) -> None:
        """A bar of (amount, colour) parts, `full` being the whole width. `bracket` names a length."""

        def width(amount: Any) -> Template:
            return Template("width:{}%", 100 * amount / full)

        blocks = [Element("div", style=width(amount), class_=painted(colour)) for amount, colour in parts]
        if bracket:
            self._bars.append(
                Element("div", Element("span", bracket[1]), style=width(bracket[0]), class_="live-bracket")
            )
        self._bars.append(Element("div", *blocks, class_="live-split"))

    def note(self, pattern: str, *values: Any) -> None:
        """A line of small print, which may be live. An empty one is left out."""
        if pattern:
            self._notes.append(Element("div", Template(pattern, *values), class_="live-note"))

    def preset(self, label: str, seconds: float = 0.35, printed: bool = False, **settings: Any) -> None:
        """A button that glides to these settings. They may be live, and are read when it is pressed.

        The PDF shows a figure at its start, or after the preset that is `printed`, whose settings are plain.
        """
        for name, setting in settings.items():
            parameter = self.parameters.get(name)
            if parameter and not is_live(setting):
                whole = setting if parameter.options else np.broadcast_to(setting, np.shape(parameter.start))
                parameter.checked(f"In the preset {label!r}, {name}", whole)
        self._presets.append(Preset(Element("button", label, type="button"), settings, seconds))
        if printed:
            self._printed = label, settings

    def finish(self) -> LiveFigure:
        starts = {name: parameter.start for name, parameter in self.parameters.items()}
        reset = Preset(Element("button", "Reset", type="button", class_="live-reset"), starts, 0)
        panels = [panel for column in self._columns for panel in column]
        drags = [drag for panel in panels for drag in panel.drags]
        page = self._page(reset.element)
        return as_widget(
            Record(page, self.parameters, self.controls, drags, [*self._presets, reset], self._readings),
            self.title,
            self.description,
            self._printed,
        )

    def _page(self, reset: Element) -> Element:
        columns = []
        for panels in self._columns:
            width = max(panel.frame.size[0] for panel in panels)
            style = f"flex:{width:g} 1 {0.8 * width:g}px;max-width:calc({width:g}px * var(--live-stretch))"
            columns.append(Element("div", *(panel.element() for panel in panels), style=style))
        full_screen = Element("button", "Full screen", type="button", class_="live-enlarge")
        buttons = [preset.element for preset in self._presets]
        controls = Element(
            "fieldset",
            Element("div", *(control.element for control in self.controls), class_="live-controls"),
            Element("div", *buttons, Element("span", reset, full_screen), class_="live-buttons"),
            disabled="",  # until the player starts
            aria_label=f"Controls of {self.title}",
        )
        pictures = Element("div", *columns, class_="live-panels", role="img", aria_label=self.description)
        numbers = Element("div", *self._readouts, class_="live-readouts")
        return Element(
            "div",
            Element("div", self.title, class_="live-title"),
            Element("div", pictures, *self._bars, class_="live-view"),
            Element("div", numbers, *self._notes, controls, class_="live-desk"),
            class_="live-body",
        )
