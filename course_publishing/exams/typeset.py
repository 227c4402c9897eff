"""A problem's Markdown as HTML, for a page of the book or for paper."""

import re
from collections.abc import Callable
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_helpers.practice.problems import MARKS, Question, Version, in_marks

from ..formulas import in_line, to_mathml

PUNCTUATION_AFTER_FORMULA = re.compile(r"(</math>)(</span></span>)([.,;:?]+)")


def markdown_with(formula: Callable[[str, dict[str, Any]], str]) -> MarkdownIt:
    """Markdown with tables and formulas, in which HTML stays text."""
    markdown = MarkdownIt("commonmark", {"html": False, "typographer": True})
    return markdown.enable(["table", "smartquotes"]).use(dollarmath_plugin, renderer=formula)


def _mathml(tex: str, options: dict[str, Any]) -> str:
    mathml = to_mathml(tex, options["display_mode"])
    return f'<div class="scroll">{mathml}</div>' if options["display_mode"] else in_line(mathml)


MARKDOWN = markdown_with(_mathml)


def to_html(text: str) -> str:
    html = MARKDOWN.render(text).replace('<span class="math inline">', "<span>")
    html = html.replace("<table>", '<div class="scroll"><table class="docutils">')
    html = PUNCTUATION_AFTER_FORMULA.sub(r"\1\3\2", html.replace("</table>", "</table></div>"))
    return MARKS.sub(r'<span class="exam-step">[\1]</span>', html)


def title_of(version: Version) -> str:
    return escape(f"Problem {version.id}: {version.title}")


def facts_of(version: Version) -> str:
    return f'<p class="exam-facts">{in_marks(version.marks)} · {version.minutes} minutes</p>'


def question_section(version: Version, question: Question, body: str) -> str:
    return (
        f'<section class="exam-question" id="question-{version.id}-{question.number}">'
        f"<h3>Question {question.number} <small>{in_marks(question.marks)}</small></h3>{body}</section>"
    )
