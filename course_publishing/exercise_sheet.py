"""A file of ``exercises/`` as notebook cells: the student's edition and the instructor's, with no key."""

from collections.abc import Collection, Iterable
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_helpers.core.errors import DataError
from course_helpers.practice.library import read_source
from course_helpers.practice.sheet import Passage, Sheet, SheetError, parse_sheet

from .errors import BuildError
from .sources import is_sheet

FOLDED_PARTS = ("Hint", "Solution")
WITHHELD = "The solution is withheld from this edition."


class Editions:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet

    def student_cells(self) -> list[NotebookNode]:
        """Statements, a place for each answer, and folded hints."""
        cells = _cells(self.sheet.preamble)
        for exercise in self.sheet.exercises.values():
            cells += _cells([exercise.heading, *exercise.statement])
            if exercise.answer_cell is None:
                cells.append(new_markdown_cell("*Your answer: double-click to write it here.*"))
            if hint := "\n\n".join(block.source for block in exercise.hint):
                cells.append(new_markdown_cell(f"<details><summary>Hint</summary>\n\n{hint}\n\n</details>"))
        return cells

    def solution_cells(self, withheld: Collection[str] = ()) -> list[NotebookNode]:
        """Statements, each followed by its solution, or left to be answered if that is ``withheld``."""
        cells = _cells(self.sheet.preamble)
        for exercise in self.sheet.exercises.values():
            if exercise.number in withheld:
                cells += [*_cells([exercise.heading, *exercise.statement]), new_markdown_cell(WITHHELD)]
                continue
            statement = [block for block in exercise.statement if not block.is_answer_cell]
            cells += _cells([exercise.heading, *statement])
            cells += [new_markdown_cell("### Solution"), *_cells(exercise.solution)]
        return cells


def _cells(blocks: list[Passage]) -> list[NotebookNode]:
    """A cell for each block, except that a heading shares the cell of the prose below it."""
    cells: list[NotebookNode] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if block.kind == "code":
            cells.append(
                new_code_cell(block.source, metadata={"tags": list(block.tags)} if block.tags else {})
            )
        elif before and before.kind == "heading":
            cells[-1].source += f"\n\n{block.source}"
        else:
            cells.append(new_markdown_cell(block.source))
    return cells


def read_sheet(path: Path) -> Editions:
    """Read a sheet for publishing, which must know exactly where each solution begins."""
    name = f"{path.parent.name}/{path.name}"
    try:
        sheet = parse_sheet(read_source(path), name)
        if not sheet.exercises:
            raise SheetError(name, 1, "this sheet has no heading such as '## Exercise 2.3: A title'.")
        for exercise in sheet.exercises.values():
            if not exercise.solution:
                reason = f"exercise {exercise.number} has nothing under a heading '### Solution'."
                raise SheetError(name, exercise.heading.line, reason)
    except DataError as error:
        raise BuildError(str(error)) from None
    return Editions(sheet)


def check_sheets(root: Path, pages: Iterable[str]) -> None:
    """Stop a build, before it runs or writes anything, at the first sheet that is not understood."""
    for page in filter(is_sheet, pages):
        read_sheet(root / f"{page}.md")
