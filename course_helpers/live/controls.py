"""The parameters of a figure, and the native controls that set them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.labels import as_text, shortened
from .functions import ROUNDING, clip
from .markup import Choice, Element, Template
from .values import apply, inputs, is_live


@dataclass(frozen=True, eq=False)
class Parameter:
    """Something the reader sets. With `options`, its live value is the position of the chosen one."""

    value: Any
    start: Any
    limits: tuple[float, float] | None = None
    options: list[Any] | None = None

    def number(self, setting: Any) -> Any:
        """A setting, as the number or numbers that the record holds, brought within the limits."""
        if self.options is not None:
            if not is_live(setting):
                return self.options.index(setting)
            return clip(apply("rint", setting), 0, len(self.options) - 1)
        setting = np.broadcast_to(setting, np.shape(self.value))[()]
        return setting if self.limits is None else clip(setting, *self.limits)

    def checked(self, name: str, setting: Any) -> Any:
        """A setting that someone typed, as plain numbers or an option. One that does not fit is refused."""
        if self.options is not None:
            if np.ndim(setting) or setting not in self.options:
                listed = shortened(", ".join(map(repr, self.options)), 300)
                raise ValueError(f"{name} must be one of {listed}, not {shortened(repr(setting), 60)}.")
            return self.options[self.options.index(setting)]
        shape = np.shape(self.start)
        try:
            numbers = np.asarray(setting, dtype=float)
        except (TypeError, ValueError):
            numbers = np.array(np.nan)
        if numbers.shape != shape or not np.isfinite(numbers).all():
            wanted = f"an array of finite numbers, of shape {shape}" if shape else "a finite number"
            raise ValueError(f"{name} must be {wanted}.")
        low, high = self.limits or (-np.inf, np.inf)
        within = np.clip(numbers, low, high)
        if (beyond := abs(numbers - within) > ROUNDING * (high - low)).any():
            raise ValueError(f"{name} must be from {low:.10g} to {high:.10g}, not {numbers[beyond][0]:.10g}.")
        return within.tolist()


@dataclass(frozen=True, eq=False)
class Control:
    """An element that shows `shown`. The reader's number becomes `entered`, and then `sets` apply."""

    element: Element
    shown: Any
    entered: Any
    sets: Mapping[str, Any]

    def show(self, number: float) -> None:
        """Mark the field itself, for paper and for a browser that runs no script."""
        for part in self.element.walk():
            if part.tag == "option":
                part.flag("selected", part.attributes["value"] == f"{number:.0f}")
            elif part.attributes.get("type") == "checkbox":
                part.flag("checked", bool(number))
            elif part.tag == "input":
                part.attributes["value"] = f"{number:.10g}"


class Controls:
    """The part of a scene that declares parameters. Each method returns the live value."""

    def __init__(self) -> None:
        self.parameters: dict[str, Parameter] = {}
        self.controls: list[Control] = []

    def parameter(self, name: str, start: Any, limits: tuple[float, float] | None = None) -> Any:
        """A number or an array with no control of its own."""
        start = np.asarray(start, dtype=float)
        parameter = Parameter(inputs(start), start.tolist(), limits)
        parameter.checked(f"The start of {name}", start)
        return self._declare(name, parameter)

    def slider(
        self,
        name: str,
        label: str,
        low: float,
        high: float,
        start: float,
        step: float = 0,
        format: str | Callable[[Any], Template] = "{:.2f}",
    ) -> Any:
        """A number from `low` to `high`. The default step is a power of ten, for 100 to 1,000 steps.

        `format` may be a function that makes the slider's text from the live value.
        """
        value = self.parameter(name, start, (low, high))
        text = format(value) if callable(format) else format
        self.linked_slider(label, low, high, value, lambda entered: {name: entered}, step, text)
        return value

    def linked_slider(
        self,
        label: str,
        low: float,
        high: float,
        shown: Any,
        rule: Callable[[Any], Mapping[str, Any]],
        step: float = 0,
        format: str | Template = "{:.2f}",
    ) -> None:
        """A slider that shows any live value, and sets parameters through `rule(entered)`."""
        text = format if isinstance(format, Template) else Template(format, shown)
        step = step or 10.0 ** np.floor(np.log10((high - low) / 100))
        # The ends are whole steps, so that zero and both ends can be reached exactly.
        ends = {"min": np.floor(low / step + 1e-9) * step, "max": np.ceil(high / step - 1e-9) * step}
        exact = {key: f"{number:.15g}" for key, number in {**ends, "step": step}.items()}
        field = Element("input", type="range", aria_valuetext=text, aria_label=label, **exact)
        reading = Element("span", text, class_="live-setting", aria_hidden="true")
        self._add(Element("label", Element("span", label), reading, field, class_="live-slider"), shown, rule)

    def steps(self, name: str, label: str, options: Sequence[Any], start: Any = None) -> Any:
        """A slider over listed options (dates, sample sizes). Its live value suits `lookup`."""
        position = self._options(name, options, start)
        text = Template("{}", Choice(position, options))
        self.linked_slider(label, 0, len(options) - 1, position, lambda entered: {name: entered}, 1, text)
        return position

    def choice(self, name: str, label: str, options: Sequence[Any], start: Any = None) -> Any:
        """A menu. Its live value is the position of the chosen option."""
        position = self._options(name, options, start)
        entries = [Element("option", shortened(option, 40), value=str(k)) for k, option in enumerate(options)]
        menu = Element(
            "label", Element("span", label), Element("select", *entries, aria_label=label), class_="live-menu"
        )
        self._add(menu, position, lambda entered: {name: entered})
        return position

    def toggle(self, name: str, label: str, start: bool = False) -> Any:
        """A tick box. Its live value is 0 or 1."""
        ticked = self._options(name, [False, True], start)
        box = Element(
            "label", Element("input", type="checkbox"), Element("span", label), class_="live-toggle"
        )
        self._add(box, ticked, lambda entered: {name: entered})
        return ticked

    def _options(self, name: str, options: Sequence[Any], start: Any) -> Any:
        plain = [option.item() if isinstance(option, np.generic) else option for option in options]
        plain = [option if isinstance(option, int | float) else as_text(option) for option in plain]
        if len(set(plain)) < len(plain):
            plain = [f"{option} ({k + 1})" for k, option in enumerate(plain)]
        position = 0 if start is None else list(options).index(start)
        return self._declare(name, Parameter(inputs(position), plain[position], options=plain))

    def _declare(self, name: str, parameter: Parameter) -> Any:
        if name in self.parameters or not name.isidentifier():
            raise ValueError(f"A parameter needs a name of its own that Python accepts, not {name!r}.")
        self.parameters[name] = parameter
        return parameter.value

    def _add(self, element: Element, shown: Any, rule: Callable[[Any], Mapping[str, Any]]) -> None:
        entered = inputs(0)
        self.controls.append(Control(element, shown, entered, rule(entered)))
