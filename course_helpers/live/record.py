"""A finished figure: the page with its holes, the tape that fills them, and what each gesture sets."""

import base64
import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .controls import Control, Parameter
from .crowd import Crowd
from .markup import Element
from .panel import Drag
from .tape import Tape
from .values import Value

Writer = Callable[[Element, Callable[[Value], float]], str]  # takes a page, and the number of each live value


@dataclass(frozen=True, eq=False)
class Preset:
    element: Element
    sets: Mapping[str, Any]
    seconds: float


def unpack(script: str) -> dict[str, Any]:
    """Read a figure's `data-script`, as the player does."""
    return json.loads(zlib.decompress(base64.b64decode(script)))


class Record:
    def __init__(
        self,
        page: Element,
        parameters: Mapping[str, Parameter],
        controls: Sequence[Control],
        drags: Sequence[Drag],
        presets: Sequence[Preset],
        readings: Mapping[str, Any],
    ) -> None:
        self.parameters, self._page, self._tape, self._marked = parameters, page, Tape(), 0
        slots = self._tape.slots
        self._parameter_slots = {name: slots(parameter.value) for name, parameter in parameters.items()}
        self._reading_slots = {name: slots(value) for name, value in readings.items()}
        self._controls = controls
        script = {
            "parameters": {
                name: {
                    "slots": self._parameter_slots[name],
                    "options": parameter.options,
                    "limits": parameter.limits,
                }
                for name, parameter in parameters.items()
            },
            "readings": self._reading_slots,
            "marks": [
                [self._mark(element), slots(element.opacity), holes]
                for element in page.walk()
                if (holes := self._holes(element))
            ],
            "crowds": [
                [self._mark(element), np.diff(np.ravel(slots(element.dots)), prepend=0).tolist()]
                for element in page.walk()
                if isinstance(element, Crowd)
            ],
            "controls": [
                [self._mark(c.element), slots(c.shown), slots(c.entered), self._assignments(c.sets)]
                for c in controls
            ],
            "drags": [
                [
                    self._mark(d.element),
                    slots(d.pixels.ravel()),
                    self._assignments(d.press),
                    self._assignments(d.move),
                ]
                for d in drags
            ],
            "presets": [[self._mark(p.element), self._assignments(p.sets), p.seconds] for p in presets],
        }
        text = json.dumps(script | self._tape.packed(), separators=(",", ":"), allow_nan=False)
        self.script = base64.b64encode(zlib.compress(text.encode())).decode()

    def still(self, settings: Mapping[str, Any], write: Writer = Element.markup) -> str:
        """The page as it looks at these settings. It needs no JavaScript."""
        numbers = self.replay(settings)
        for control in self._controls:
            control.show(numbers[self._tape.slot(control.shown)])
        return write(self._page, lambda value: numbers[self._tape.slot(value)])

    def readings(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        numbers = np.array(self.replay(settings))
        return {name: numbers[np.array(slots)] for name, slots in self._reading_slots.items()}

    def replay(self, settings: Mapping[str, Any]) -> list[float]:
        changed: dict[int, float] = {}
        for name, setting in settings.items():
            numbers = np.ravel(self.parameters[name].number(setting)).astype(float).tolist()
            changed.update(zip(np.ravel(self._parameter_slots[name]).tolist(), numbers, strict=True))
        return self._tape.replay(changed)

    def _mark(self, element: Element) -> str:
        """Give an element a number by which the player finds it."""
        self._marked += 1
        return str(element.attributes.setdefault("data-part", str(self._marked)))

    def _holes(self, element: Element) -> list[list[Any]]:
        return [
            [name, text.pieces, np.diff(self._tape.slots(text.values), prepend=0).tolist(), text.formats]
            for name, text in element.templates()
        ]

    def _assignments(self, sets: Mapping[str, Any]) -> dict[str, list[int]]:
        """For each parameter that a gesture sets, the slots that hold its new numbers."""
        if unknown := sets.keys() - self.parameters.keys():
            raise ValueError(
                f"The figure has no parameter {unknown.pop()!r}. It has {', '.join(self.parameters)}."
            )
        return {
            name: self._tape.slots(np.ravel(self.parameters[name].number(new))) for name, new in sets.items()
        }
