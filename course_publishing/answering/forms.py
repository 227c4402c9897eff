"""Give each answer cell of a sheet's page its form, or a note that says why it has none."""

import contextlib
import io
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util import logging

from course_helpers.practice.cells import split_answer_cell
from course_helpers.practice.fields import describe
from course_helpers.practice.form_html import code_form, fields_form
from course_helpers.practice.keys import build_key
from course_helpers.practice.sheet import Exercise, Sheet, SheetError

from ..exercise_sheet import read_sheet
from ..sources import INSTALL, is_sheet
from . import parcels
from .keys import with_keys_of

logger = logging.getLogger(__name__)

PLACE = "<!-- answer to {} -->"


def place_forms(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    if not is_sheet(page) or PLACE.partition("{")[0] not in context.get("body", ""):
        return
    sheet = read_sheet(Path(app.config.course_root) / f"{page}.md").sheet
    marked = []
    for number in sheet.marked:
        if not (html := _note(app, context, sheet.exercises[number])):
            try:
                html = _form(sheet, number)
                marked.append(number)
            except SheetError as error:
                logger.warning("%s", error)
        context["body"] = context["body"].replace(PLACE.format(number), html, 1)
    if marked:
        parcels.send(app.outdir, context, page, {f"{page}.md": with_keys_of(sheet, marked)})


def _form(sheet: Sheet, number: str) -> str:
    exercise = sheet.exercises[number]
    with contextlib.redirect_stdout(io.StringIO()):
        key = build_key(sheet, number)
    kind = exercise.statement[0].source.lstrip("*")
    computed = kind.startswith("Code") or (exercise.given and not kind.startswith("By hand"))
    if exercise.answer_cell and (computed or any(field["kind"] == "function" for field in describe(key))):
        return code_form(number, split_answer_cell(exercise.answer_cell.source)[0])
    return fields_form(number, key)


def _note(app: Sphinx, context: dict[str, Any], exercise: Exercise) -> str:
    if exercise.number in app.config.course_withheld:
        text = "This exercise is not marked here: its solution is withheld from this edition."
    elif exercise.needs_notebook:
        text = f"This exercise needs {_notebook(app, context)}, since it uses more than numpy."
    elif not app.config.course_runtime:
        text = (
            f"This copy of the book was built without Python. Check your answer in {_notebook(app, context)}."
        )
    else:
        return ""
    return f'<p class="answer-note" hidden>{text}</p>'


def _notebook(app: Sphinx, context: dict[str, Any]) -> str:
    words = "the notebook"
    for action in context.get("actions", []):
        if "download" in action:
            words = f'<a href="{action["url"]}" download="{action["download"]}">{words}</a>'
    if INSTALL in app.env.found_docs:
        words += f' (<a href="{context["pathto"](INSTALL)}">how to run it</a>)'
    return words
