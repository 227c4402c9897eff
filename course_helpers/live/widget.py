"""The object that users hold: an ipywidget in a notebook, and plain HTML everywhere else."""

import html
import json
import uuid
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..hosts import in_jupyterlab, with_fallback
from .controls import Parameter
from .record import Record
from .still import plain_still
from .style import PLAYER, STYLE

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
Printed = tuple[str, dict[str, Any]]  # a preset's label and its settings


class LiveFigure(anywidget.AnyWidget):
    """A figure that moves. Each parameter is an attribute that can be read, set, observed and linked."""

    title = description = ""
    _esm = f"{PLAYER}export default widget;"
    _css = STYLE
    _markup = traitlets.Unicode().tag(sync=True)
    _key = traitlets.Unicode().tag(sync=True)
    _names: Any = traitlets.List().tag(sync=True)
    _ipython_display_ = None  # or ipywidgets 7, which Colab has, would show the widget without its HTML

    def __init__(self, record: Record, title: str, description: str, printed: Printed | None) -> None:
        self._record, self.title, self.description, self._printed = record, title, description, printed
        self._drawn: tuple[str, str] = ("", "")
        self._key, self._names = uuid.uuid4().hex, list(record.parameters)
        super().__init__(_markup=self._element())

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            known = ", ".join(self._record.parameters)
            raise AttributeError(f"This figure has no parameter {name!r}. It has {known}.")
        super().__setattr__(name, value)

    @property
    def parameters(self) -> Mapping[str, Parameter]:
        """What can be set. Each has its `start`, and its `limits` or its `options`."""
        return self._record.parameters

    @property
    def settings(self) -> dict[str, Any]:
        """Every parameter with its present value."""
        return {name: getattr(self, name) for name in self._record.parameters}

    @property
    def readings(self) -> dict[str, Any]:
        """The numbers that the figure shows at its present settings."""
        return self._record.readings(self.settings)

    def reset(self) -> None:
        """Go back to the starting settings."""
        for name, parameter in self._record.parameters.items():
            setattr(self, name, parameter.start)

    def html(self) -> str:
        """The figure as a piece of a web page, with its style and its player."""
        start = "start(document.currentScript?.parentNode ?? document);"
        script = f"<script>(() => {{{PLAYER}{start}}})()</script>"
        return f"<style>{STYLE}</style>{self._element()}{script}{self._for_paper()}"

    def save(self, path: str | PathLike[str]) -> None:
        """Write one self-contained page, which works offline and opens at the present settings."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(
                f"A live figure is saved as a web page, so the name must end in .html, unlike '{path}'."
            )
        Path(path).expanduser().write_text(
            '<!doctype html><html lang="en" class="live-page"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width,initial-scale=1">'
            f"<title>{html.escape(self.title)}</title>"
            f"<body><main>{self.html()}</main></body></html>",
            encoding="utf-8",
        )

    def _element(self) -> str:
        settings = json.dumps(self.settings)
        if self._drawn[0] != settings:
            self._drawn = settings, self._record.still(self.settings)
        # MathJax must leave dollar signs alone.
        return (
            f'<div class="live-figure tex2jax_ignore mathjax_ignore" '
            f'role="group" aria-label="{html.escape(self.title)}" data-settings="{html.escape(settings)}" '
            f'data-key="{self._key}" data-script="{self._record.script}">{self._drawn[1]}</div>'
        )

    def _for_paper(self) -> str:
        """Another still, which a browser ignores, for a figure that shows nothing until it is moved."""
        if not self._printed:
            return ""
        label, settings = self._printed
        note = f'<div class="live-note">Shown after pressing “{html.escape(label)}”.</div>'
        return (
            f'<template class="live-printed">{self._record.still(self.settings | settings)}{note}</template>'
        )

    def __repr__(self) -> str:
        return f"Live figure: {self.title}. {self.description}"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        if in_jupyterlab():
            # It would prefer the widget, which is an error message once its kernel is gone. The HTML
            # outlives the kernel, and notebook.js ties it to this object for as long as there is one.
            bundle.pop(WIDGET_VIEW, None)
        page = with_fallback(self.html(), self._record.still(self.settings, plain_still))
        return bundle | {"text/html": page, "text/plain": repr(self)}, metadata


class Setting(traitlets.TraitType):
    """The attribute of a parameter. A value that does not fit is refused, never adjusted."""

    def __init__(self, parameter: Parameter) -> None:
        super().__init__(parameter.start)
        self._parameter = parameter

    def validate(self, figure: Any, setting: Any) -> Any:
        try:
            return self._parameter.checked(str(self.name), setting)
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None


def as_widget(record: Record, title: str, description: str, printed: Printed | None) -> LiveFigure:
    traits: dict[str, Any] = {}
    for name, parameter in record.parameters.items():
        if hasattr(LiveFigure, name):
            raise ValueError(
                f"'{name}' already means something to a widget. Give the parameter another name."
            )
        traits[name] = Setting(parameter).tag(sync=True)
    return type("LiveFigure", (LiveFigure,), traits)(record, title, description, printed)
