"""``course exam``: the papers, their marking schemes, and the bank for Moodle."""

import io
import re
import shutil
import tempfile
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter
from tqdm import tqdm

from course_helpers.practice.numeric import Numbers
from course_helpers.practice.problems import Question, Version, in_marks, margin, numbers_in, read_problem
from course_helpers.practice.writing import show

from .. import record
from ..browser import open_browser
from ..errors import BuildError
from ..extension.assets import palette_css
from ..extension.fonts import copy_fonts
from ..output import deliver, refuse_to_overwrite
from ..pdf import open_for_print, page_numbers, print_page
from ..sources import ROOT
from .drawing import Exam, draw_exam
from .moodle import exam_bank
from .typeset import facts_of, question_section, title_of, to_html

PAPERS, SCHEMES, BANK = "papers.pdf", "schemes.pdf", "moodle.xml"
STYLES = ("type.css", "content.css", "exams.css", "papers.css")
BATCH = 10
RULES = (
    "A calculator is allowed. Write your name and the number of this version on each sheet you hand in. "
    "Justify your answers, and give three significant digits. Unless a question says otherwise, "
    "variances divide by <i>n</i>."
)
ADVICE = (
    "The marks of each step are in the margin. Numbers are shown rounded, and computed from unrounded ones. "
    "Count a slip once, and give later steps their marks if they follow from it. "
    "Under a solution are the error to allow, and the values that likely slips give, "
    "each with a comment to write on the student's paper."
)


def build(names: Sequence[str], count: int, seed: str, title: str, out: Path) -> Exam:
    exam = draw_exam([read_problem(name) for name in names], count, seed, title)
    refuse_to_overwrite(out, [PAPERS, SCHEMES, BANK], "exam")
    with tempfile.TemporaryDirectory() as drafts, tempfile.TemporaryDirectory() as name:
        draft, folder = Path(drafts) / "draft.html", Path(name)
        (folder / BANK).write_bytes(exam_bank(exam))
        _refuse_other_papers(out, folder / BANK)
        _copy_styles(draft.parent)
        with open_browser() as browser:
            page = browser.new_page()
            for file, layout in ((PAPERS, _paper), (SCHEMES, _scheme)):
                _print(exam, layout, page, draft, folder / file)
        _refuse_other_papers(out, folder / BANK)  # another run may have ended meanwhile
        deliver(folder, out, "exam")
    return exam


def _refuse_other_papers(out: Path, bank: Path) -> None:
    """The bank holds every statement and solution, so the same bank means the same exam."""
    earlier = {name: written for name, written in record.read(out).items() if written.command == "exam"}
    if earlier and not (BANK in earlier and record.digest(bank) in earlier[BANK].digests):
        raise BuildError(
            f"{out} holds the papers of an earlier run, which may differ from these. "
            "Choose another folder with --out, or remove them. Nothing was changed."
        )


def _copy_styles(folder: Path) -> None:
    copy_fonts(folder / "fonts")
    (folder / "palette.css").write_text(palette_css(), encoding="utf-8")
    for name in STYLES:
        shutil.copyfile(ROOT / "book" / "_static" / name, folder / name)


def _print(exam: Exam, layout: Callable[[Exam, int], str], page: Page, draft: Path, path: Path) -> None:
    """Print the versions a few at a time, and end each on the back of a sheet."""
    whole, numbers = PdfWriter(), range(1, len(exam.papers) + 1)
    with tqdm(desc=f"Printing {path.name}", total=len(numbers), unit="version", ncols=80) as progress:
        for start in range(0, len(numbers), BATCH):
            batch = numbers[start : start + BATCH]
            open_for_print(page, draft, _document(exam, batch, layout))
            printed = PdfReader(io.BytesIO(print_page(page)))
            firsts = [page_numbers(printed)[f"v{number}"] - 1 for number in batch]
            for number, first, end in zip(batch, firsts, [*firsts[1:], len(printed.pages)], strict=True):
                added = [whole.add_page(side, excluded_keys=["/Annots"]) for side in printed.pages[first:end]]
                whole.add_outline_item(title=f"Version {number}", page_number=added[0])
                if len(added) % 2:
                    whole.add_blank_page()
            progress.update(len(batch))
    whole.add_metadata({"/Title": f"{exam.title}: {path.stem}"})
    whole.write(path)


def _document(exam: Exam, numbers: range, layout: Callable[[Exam, int], str]) -> str:
    styles = "".join(f'<link rel="stylesheet" href="{name}">' for name in ("palette.css", *STYLES))
    footers = "".join(
        f'@page v{n} {{ @bottom-center {{ content: "Version {n} · set {exam.code}"; }} }}' for n in numbers
    )
    # A browser records on which page an element falls only if something links to it.
    links = "".join(f'<a href="#v{n}" hidden></a>' for n in numbers)
    body = "".join(f'<div id="v{n}" style="page: v{n}">{layout(exam, n)}</div>' for n in numbers)
    return (
        f'<!DOCTYPE html><html lang="en-GB" data-theme="light"><meta charset="utf-8">{styles}'
        f'<style>{footers}</style><body class="prose">{body}{links}</body></html>'
    )


def _heading(exam: Exam, number: int, kind: str) -> str:
    paper = exam.papers[number - 1]
    marks, minutes = sum(version.marks for version in paper), sum(version.minutes for version in paper)
    return (
        f"<header><div><h1>{escape(exam.title)}</h1><p>{kind}{minutes} minutes · {in_marks(marks)}</p></div>"
        f'<p class="version">Version <b>{number}</b></p></header>'
    )


def _paper(exam: Exam, number: int) -> str:
    problems = "".join(
        f"<h2>{title_of(version)}</h2>{facts_of(version)}{to_html(version.introduction)}"
        + "".join(question_section(version, asked, to_html(asked.statement)) for asked in version.questions)
        for version in exam.papers[number - 1]
    )
    name_box = '<div class="name-box"><span>Name</span><span>Student number</span><span>Mark</span></div>'
    return f'{_heading(exam, number, "")}{name_box}<p class="rules">{RULES}</p>{problems}'


def _scheme(exam: Exam, number: int) -> str:
    def problem(version: Version) -> str:
        return f"<h2>{title_of(version)}</h2>" + "".join(
            question_section(version, question, to_html(question.solution) + _for_the_marker(question))
            for question in version.questions
        )

    problems = "".join(map(problem, exam.papers[number - 1]))
    heading = _heading(exam, number, "Marking scheme · ")
    return f'<div class="scheme">{heading}<p class="rules">{ADVICE}</p>{problems}</div>'


def _for_the_marker(question: Question) -> str:
    """The error allowed in each number, and what the likely slips give."""
    lines = []
    for name, part in question.key.parts.items() if question.key else ():
        if isinstance(part, Numbers):
            slips = "".join(
                f" Beside <b>{_plain(slip)}</b>, write {_hint(hint)}" for hint, slip in part.slips.items()
            )
            label = escape(part.label or name.replace("_", " "))
            right = _plain(part.right)
            error = f" ± {margin(part):g}" if "." in right or part.tolerance else ""
            lines.append(f"<li>{label} = <b>{right}</b>{error}.{slips}</li>")
    return f'<ul class="marker">{"".join(lines)}</ul>' if lines else ""


def _plain(answer: object) -> str:
    values = numbers_in(answer)
    if not values.ndim:
        return show(values).replace("-", "−")
    return f"({('; ' if values.ndim > 1 else ', ').join(_plain(entry).strip('()') for entry in values)})"


def _hint(hint: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", f"“{escape(hint)}”")
