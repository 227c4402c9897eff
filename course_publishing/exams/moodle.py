"""Exams and quizzes as question banks in Moodle's XML format."""

import base64
import re
import tempfile
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any
from xml.etree import ElementTree as xml

import numpy as np

from course_helpers.practice import quiz
from course_helpers.practice.answers import Answer, Words
from course_helpers.practice.dice import exact
from course_helpers.practice.library import EXERCISES
from course_helpers.practice.numeric import Numbers
from course_helpers.practice.problems import MARKS, Question, Version, in_marks, margin, numbers_in
from course_helpers.practice.questions import QuizQuestion
from course_helpers.practice.quiz_html import Quiz, draw_plot

from ..output import deliver
from ..sources import chapter_number
from .drawing import Exam
from .typeset import markdown_with, title_of

QUIZZES = "moodle-quizzes.xml"
POINTS_PER_MARK = 100  # the weight of a cloze field must be whole
HOW_TO_ANSWER = (
    "<p>Type numbers as decimals, to three significant digits, and shares as numbers from 0 to 1.</p>"
)
ON_PAPER = "<p><em>Answer this question on paper.</em></p>"
CELL = "padding:0.2em 0.6em;border:1px solid #bbb;"


def _tex(tex: str, options: dict[str, Any]) -> str:
    """Moodle's MathJax filter typesets it."""
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


MARKDOWN = markdown_with(_tex)


def _html(text: str) -> str:
    html = re.sub(r'<(t[hd])(?: style="([^"]*)")?>', rf'<\1 style="{CELL}\2">', MARKDOWN.render(text))
    # Moodle would take {1:… for a field, and {#1} for the place of one.
    return re.sub(r"\{(?=\d*:|#)", "&#123;", MARKS.sub(r"<b>[\1]</b>", html))


def exam_bank(exam: Exam) -> bytes:
    """For each problem, a category with a cloze question for each version, and another for its essays."""
    bank = xml.Element("quiz")
    for versions in zip(*exam.papers, strict=True):
        first, folder = versions[0], f"{exam.title} (set {exam.code})"
        essays = [
            question
            for place, question in enumerate(first.questions)
            if not question.key and all(version.questions[place] == question for version in versions)
        ]
        _category(bank, folder, f"Problem {first.id}")
        for number, version in enumerate(versions, 1):
            _cloze(bank, version, number, [asked for asked in version.questions if asked not in essays])
        if essays:
            _category(bank, folder, f"Problem {first.id}, in words")
        for question in essays:
            name = f"{first.id}, question {question.number}"
            essay = _question(bank, "essay", name, _html(question.statement))
            _text(essay, "graderinfo", _html(question.solution))
            _values(essay, defaultgrade=f"{question.marks:g}", responseformat="editor")
    return _spelt(bank)


def _cloze(bank: xml.Element, version: Version, number: int, questions: list[Question]) -> None:
    text = f"<h4>{title_of(version).replace('{', '&#123;')}</h4>{_html(version.introduction)}{HOW_TO_ANSWER}"
    solutions, fields = "", [_fields(question) for question in questions]
    for question, answer in zip(questions, fields, strict=True):
        heading = f"<h5>Question {question.number} ({in_marks(question.marks)})</h5>"
        text += heading + _html(question.statement) + (answer or ON_PAPER)
        solutions += heading + _html(question.solution)
    # Moodle refuses a cloze question that has no field.
    element = _question(bank, "cloze" if any(fields) else "essay", f"{version.id}, version {number}", text)
    _text(element, "generalfeedback", solutions)


def _fields(question: Question) -> str:
    """A field for each number and each choice, sharing the marks; none if Moodle cannot mark them all."""
    if not question.key or not all(map(_can_be_marked, question.key.parts.values())):
        return ""
    rows, parts = [], question.key.parts
    shares = _shared(round(question.marks * POINTS_PER_MARK), len(parts))
    for (name, part), points in zip(parts.items(), shares, strict=True):
        label = escape(part.label or name.replace("_", " ")).replace("{", "&#123;")
        boxes = _numerical(part, points) if isinstance(part, Numbers) else _choice(part, points)
        rows.append(
            f'<tr><th scope="row" style="padding:0.3em 1em 0.3em 0">{label}</th><td>{boxes}</td></tr>'
        )
    return f"<table>{''.join(rows)}</table>"


def _can_be_marked(part: Answer) -> bool:
    """Moodle marks each field alone, so it cannot leave a sign, a scale or an order free."""
    if isinstance(part, Numbers):
        return not part.free and not part.period
    return isinstance(part, Words) and len(part.options) > 1


def _shared(points: int, count: int) -> list[int]:
    return [max(1, (points + place) // count) for place in range(count)]


def _numerical(key: Numbers, points: int) -> str:
    right, allowed = np.atleast_2d(numbers_in(key.right)), margin(key)
    slips = {hint: np.atleast_2d(numbers_in(slip)) for hint, slip in key.slips.items()}
    fields = []
    for place, weight in zip(np.ndindex(right.shape), _shared(points, right.size), strict=True):
        answers = [f"={_decimal(right[place])}:{_decimal(allowed)}"]
        answers += [
            f"%0%{_decimal(slip[place])}:{_decimal(allowed)}#{_quoted(hint)}"
            for hint, slip in slips.items()
            if slip.shape == right.shape and 2 * allowed < exact(abs(slip[place] - right[place])) < np.inf
        ]
        entry = f"{escape(str(key.entries[place[1]]))} " if key.entries else ""
        fields.append(f"{entry}{{{weight}:NUMERICAL:{'~'.join(answers)}}}")
    return "<br>".join(map(" ".join, np.reshape(fields, right.shape)))


def _choice(key: Any, points: int) -> str:
    several = key.form()["several"]
    answers = []
    for option in key.options:
        verdict = key.mark(option)
        right = any(Words(one).mark(option) for one in key.right) if several else bool(verdict)
        hint = f"#{_quoted(verdict.message)}" if verdict.message in key.slips and not several else ""
        answers.append(f"{'=' if right else '%0%'}{_quoted(option)}{hint}")
    return f"{{{points}:{'MULTIRESPONSE_H' if several else 'MULTICHOICE'}:{'~'.join(answers)}}}"


def _decimal(value: Any) -> str:
    return np.format_float_positional(exact(value), precision=7, trim="-")


def _quoted(text: str) -> str:
    """Text in a field, which Moodle cuts at ~, # and }, decodes once, and then shows as HTML."""
    html = re.sub(r"[~#{}\\]", lambda mark: f"&#{ord(mark[0])};", escape(text, quote=False))
    return html.replace("&", "&amp;")


def write_quizzes(names: Sequence[str], out: Path) -> Path:
    """Write the quizzes of these chapters or files, or else of every chapter, as one bank."""
    chapters = [
        str(chapter_number(f"quizzes/{path.stem}")) for path in sorted(EXERCISES.glob("quizzes/*.md"))
    ]
    quizzes = [quiz(name) for name in dict.fromkeys(names or chapters)]
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / QUIZZES).write_bytes(quiz_bank(quizzes))
        deliver(Path(name), out, "quizzes")
    return out / QUIZZES


def quiz_bank(quizzes: Sequence[Quiz]) -> bytes:
    bank = xml.Element("quiz")
    for each in quizzes:
        _category(bank, "Axes and Inertia", f"Quiz of {each.title}")
        for question in each.questions:
            _multiple_choice(bank, question, each.plots)
    return _spelt(bank)


def _multiple_choice(bank: xml.Element, question: QuizQuestion, plots: Path) -> None:
    def fill(parent: xml.Element, text: str) -> None:
        """Give an element its text, and the plots that the text shows."""
        html = re.sub(r'<a href="\w+">(.*?)</a>', r"<em>\1</em> (in the book)", _html(text), flags=re.DOTALL)
        parent.set("format", "html")
        _values(parent, text=re.sub(r'<img src="(\w+)"', r'<img src="@@PLUGINFILE@@/\1.svg"', html))
        for plot in dict.fromkeys(re.findall(r'<img src="(\w+)"', html)):
            drawing = draw_plot(plots, plot).replace("<svg", '<svg style="background:white"', 1)
            file = xml.SubElement(parent, "file", name=f"{plot}.svg", path="/", encoding="base64")
            file.text = base64.b64encode(drawing.encode()).decode()

    element = xml.SubElement(bank, "question", type="multichoice")
    _values(xml.SubElement(element, "name"), text=question.title.replace("$", ""))
    fill(xml.SubElement(element, "questiontext"), question.text)
    _values(element, defaultgrade="1", single="true", shuffleanswers="true", answernumbering="abc")
    for option in question.options:
        answer = xml.SubElement(element, "answer", fraction="100" if option.right else "0")
        fill(answer, option.text)
        fill(xml.SubElement(answer, "feedback"), option.explanation)


def _category(bank: xml.Element, *names: str) -> None:
    # In a name, Moodle reads two slashes as one, and strips the spaces at its ends.
    path = "/".join(f" {name.replace('/', '//')} " if "/" in name else name for name in names)
    element = xml.SubElement(bank, "question", type="category")
    _values(xml.SubElement(element, "category"), text=f"$course$/top/{path}")


def _question(bank: xml.Element, kind: str, name: str, text: str) -> xml.Element:
    element = xml.SubElement(bank, "question", type=kind)
    _values(xml.SubElement(element, "name"), text=name)
    _text(element, "questiontext", text)
    return element


def _text(parent: xml.Element, tag: str, html: str) -> None:
    _values(xml.SubElement(parent, tag, format="html"), text=html)


def _values(parent: xml.Element, **values: str) -> None:
    for tag, value in values.items():
        xml.SubElement(parent, tag).text = value


def _spelt(bank: xml.Element) -> bytes:
    xml.indent(bank)
    return xml.tostring(bank, encoding="UTF-8", xml_declaration=True)
