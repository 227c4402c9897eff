"""A chapter's exam problems, and their cells in its notebook."""

import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_helpers.practice.fields import describe
from course_helpers.practice.problems import Problem, problem_files, read_problem

from ..errors import BuildError
from ..sources import chapter_number

FOLDER = "exercises/exams"
DIRECTIVE = re.compile(r"```\{exam\}\s*```")
HOW_TO = """Run all the cells to see the questions, then replace each `...` with your answer.
For **another version**, change the number after `version=` and run the cells again.
To see how question 3 is solved, call `.solution(3)` in place of `.question(3)`."""


def problems_of(page: str, root: Path) -> list[Problem]:
    """Those of the chapter that ``page`` belongs to."""
    chapter = chapter_number(page)
    names = [name for name in problem_files(root / FOLDER) if re.fullmatch(rf"{chapter}[A-Z]", name)]
    if not names:
        raise BuildError(f"{FOLDER} has no problem for chapter {chapter}, such as {chapter}A.md.")
    return [read_problem(name, root / FOLDER) for name in names]


def with_problems(cells: list[NotebookNode], page: str, root: Path) -> list[NotebookNode]:
    """A page's cells, with those of the problems in place of its ``{exam}`` directive."""
    expanded = []
    for cell in cells:
        if found := DIRECTIVE.search(cell.source):
            expanded += [new_markdown_cell(cell.source[: found.start()] + HOW_TO)]
            expanded += [new_code_cell("import course_helpers as ch")]
            expanded += [each for problem in problems_of(page, root) for each in _cells(problem)]
            expanded += [new_markdown_cell(cell.source[found.end() :])]
        else:
            expanded.append(cell)
    return expanded


def _cells(problem: Problem) -> list[NotebookNode]:
    # A name for each problem, so that a cell run out of order is not marked against another.
    name = f"problem_{problem.id}"
    cells = [
        new_markdown_cell(f"## Problem {problem.id}: {problem.title}"),
        new_code_cell(f'{name} = ch.exam("{problem.id}", version=1)\n{name}'),
    ]
    for question in problem.practice(1).questions:
        cells.append(new_code_cell(f"{name}.question({question.number})"))
        if question.key:
            blanks = "".join(
                f"    {field['name']}=...,  # {_wanted(field)}\n" for field in describe(question.key)
            )
            cells.append(new_code_cell(f"{name}.check(\n    {question.number},\n{blanks})"))
        else:
            cells.append(new_markdown_cell("*Your answer: double-click to write it here.*"))
    return cells


def _wanted(field: dict) -> str:
    if field["kind"] == "choice":
        options = ", ".join(f'"{option}"' for option in sorted(field["options"]))
        return f"{'a list, among' if field['several'] else 'one of'} {options}"
    shape = field["shape"]
    return ["a number", "a list of {} numbers", "{} rows of {} numbers"][len(shape)].format(*shape)
