"""Which pages become notebooks, where each goes, and what it holds."""

import posixpath
import re
from collections.abc import Collection
from functools import partial
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..exams.notebooks import with_problems
from ..exercise_sheet import read_sheet
from ..repository import Repository
from ..sources import ROOT, chapter_number, chapter_of, is_sheet
from .citations import Library
from .contents import Contents, Target
from .markdown import PageWriter

START = "start.ipynb"
INSTRUCTOR_START = "instructor/start-instructor.ipynb"
BOOK_ONLY = re.compile(r"slides/.*|book/(index|install|gallery|instructors/.*|appendices/(api|bibliography))")
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}

WELCOME = """# Axes and Inertia

Open a notebook below, then choose **Run ▸ Run All Cells** to bring its figures to life, or press
<kbd>Shift</kbd>+<kbd>Enter</kbd> to run one cell at a time. In the exercises, replace each `...` with
your answer and run the cell to have it marked.

These copies are yours to change, and are never overwritten. For a fresh copy of one, rename or delete it,
and start the course again: `python run.py lab`, or `course lab` if you installed it with pip."""

NEEDS_PACKAGE = "**This notebook needs the course's package.** If the next cell says that it is missing:"
FIND_PACKAGE = """from importlib.util import find_spec

if not find_spec("course_helpers"):
    raise ModuleNotFoundError("The course's package is missing. The note above says how to get it.")"""

INSTRUCTOR_WELCOME = f"""# Axes and Inertia: instructor's edition

This folder holds the solutions and the answers to the quizzes. Leave it out when you hand on
the [students' notebooks](../{START})."""


class Notebooks:
    """The notebooks made from the sources under ``root``."""

    def __init__(self, root: Path = ROOT) -> None:
        self._root, self._contents, self._library = root, Contents(root), Library(root)
        self.pages = [page for page in self._contents.titles if not BOOK_ONLY.fullmatch(page)]

    def edition(self, solutions: bool = False, withheld: Collection[str] = ()) -> dict[str, NotebookNode]:
        """Every notebook of the working folder, by its path there. The instructor's have a folder apart."""
        notebooks = {START: self._start()} | {file_of(page): self.notebook(page) for page in self.pages}
        if solutions:
            sheets = [page for page in self.pages if is_sheet(page)]
            notebooks |= {_solutions_file(page): self.solutions(page, withheld) for page in sheets}
            listed = "\n".join(
                f"- [{self._contents.titles[page]}]({Path(_solutions_file(page)).name})" for page in sheets
            )
            notebooks[INSTRUCTOR_START] = _assemble([new_markdown_cell(f"{INSTRUCTOR_WELCOME}\n\n{listed}")])
        return notebooks

    def notebook(self, page: str, alone: bool = False) -> NotebookNode:
        """The student's notebook of a page. One that travels ``alone`` has no links to the others."""
        path = self._root / f"{page}.md"
        cells = read_sheet(path).student_cells() if is_sheet(page) else self._contents.cells[page]
        cells = self._plain(with_problems(cells, page, self._root), page, None if alone else file_of(page))
        if not alone:
            cells.append(self._onward(page))
        elif any("course_helpers" in cell.source for cell in cells if cell.cell_type == "code"):
            first = [cell.cell_type for cell in cells].index("code")
            cells[first:first] = installation_cells(Repository.of(self._root))
        return _assemble(cells)

    def solutions(self, page: str, withheld: Collection[str] = ()) -> NotebookNode:
        """The solutions to a sheet of exercises, then the answers to the chapter's quiz."""
        cells = read_sheet(self._root / f"{page}.md").solution_cells(withheld)
        cells[0].source = re.sub(r"^# .*", r"\g<0>, with solutions", cells[0].source, count=1)
        answers = f"ch.quiz({chapter_number(page)}).answers()"
        cells += [new_markdown_cell("## Answers to the quiz"), new_code_cell(answers)]
        return _assemble(self._plain(cells, page, _solutions_file(page)))

    def write(self, page: str, path: Path) -> None:
        """Write a page's notebook for download."""
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(self.notebook(page, alone=True), path)

    def _plain(self, cells: list[NotebookNode], page: str, file: str | None) -> list[NotebookNode]:
        writer = PageWriter(page, self._contents, self._library, partial(self._link, file))
        plain = [
            new_code_cell(cell.source)
            if cell.cell_type == "code"
            else new_markdown_cell(writer.blocks(cell.source))
            for cell in cells
            if "remove-cell" not in cell.metadata.get("tags", [])
        ]
        if writer.cited:
            plain.append(new_markdown_cell(f"## References\n\n{self._library.references(writer.cited)}"))
        return [cell for cell in plain if cell.source]

    def _link(self, here: str | None, text: str, target: Target) -> str:
        if here is None or target.page not in self.pages:
            return text
        path = posixpath.relpath(file_of(target.page), posixpath.dirname(here) or ".")
        # JupyterLab finds a heading by its text, with hyphens for spaces.
        plain_heading = target.heading and not re.search(r"[$*`{]", target.heading)
        anchor = "#" + quote(target.heading.replace(" ", "-")) if plain_heading else ""
        return f"[{text}]({path}{anchor})"

    def _link_to_page(self, here: str, page: str) -> str:
        return self._link(here, self._contents.titles[page], Target(page, "", heading=""))

    def _onward(self, page: str) -> NotebookNode:
        here, following = file_of(page), self.pages[self.pages.index(page) + 1 :]
        links = [f"[Contents]({'../' * here.count('/')}{START})"]
        links += [f"Next: {self._link_to_page(here, following[0])}"] if following else []
        return new_markdown_cell("***\n\n" + " · ".join(links))

    def _start(self) -> NotebookNode:
        cells = [new_markdown_cell(WELCOME)]
        for chapter, group in groupby(self.pages, self._contents.chapters.get):
            pages = list(group)
            if chapter:
                heading = f"{chapter}. {self._contents.titles[pages[0]]}"
            else:
                heading = "Before you start" if len(cells) == 1 else "Going further"
            links = "\n".join(f"- {self._link_to_page(START, page)}" for page in pages)
            cells.append(new_markdown_cell(f"## {heading}\n\n{links}"))
        return _assemble(cells)


def installation_cells(repository: Repository) -> list[NotebookNode]:
    """What a downloaded notebook says before its first line of code."""
    note = f"{NEEDS_PACKAGE}\n\n{repository.how_to_get_package()}"
    return [new_markdown_cell(note), new_code_cell(FIND_PACKAGE)]


def file_of(page: str) -> str:
    """Where a page's notebook goes in the working folder. A chapter's files sort in reading order."""
    if is_sheet(page):
        return f"{chapter_of(page)}/your-exercises.ipynb"
    if page.endswith("/exam"):
        return f"{chapter_of(page)}/your-mock-exam.ipynb"
    return re.sub(r"/index$", "/0-introduction", page.removeprefix("book/")) + ".ipynb"


def _solutions_file(page: str) -> str:
    return f"instructor/{chapter_of(page)}-solutions.ipynb"


def _assemble(cells: list[NotebookNode]) -> NotebookNode:
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # not random, so that the same sources give the same file
    return new_notebook(cells=cells, metadata=METADATA)
