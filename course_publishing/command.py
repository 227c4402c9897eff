"""The ``course`` command line."""

import argparse
import atexit
import gc
import sys
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from course_helpers.core.errors import DataError

from .errors import BuildError
from .sources import address_of, refuse_other_sources


def main(arguments: Sequence[str] | None = None) -> int:
    """Run ``course``, and return its exit status."""
    options = _parser().parse_args(arguments)
    # A build keeps most of what it makes, so looking for garbage often, or on leaving, only takes time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        refuse_other_sources(Path.cwd())
        options.action(options)
    except (BuildError, DataError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:  # `python run.py lab` installs only what the notebooks need
        print(f"{error}. In the course's folder, type `python run.py` in place of `course`.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="course", description="Publish the course Axes and Inertia.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, action: Callable, out: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(action=action)
        command.add_argument("--out", type=Path, default=out, metavar="DIR", help=f"default: {out}")
        command.add_argument("--no-open", action="store_true", help="do not open a browser")
        command.add_argument(
            "--withhold",
            nargs="+",
            action="extend",
            default=[],
            metavar="ID",
            help="leave out these solutions, such as 2.6 2.7, or all; none ignores the list of _config.yml",
        )
        return command

    book = add("book", _book, "_build/html", "build the book, with its live figures and slides")
    lab = add("lab", _lab, "notebooks", "write the notebooks and start JupyterLab")
    lab.add_argument("--solutions", action="store_true", help="include the exercises' solutions")
    slides = add("slides", _slides, "_build/slides", "build the lecture decks, in a folder of their own")
    slides.add_argument("--check", action="store_true", help="fail if a slide overflows (needs a browser)")
    pdf = add("pdf", _pdf, "_build/pdf", "print the book and the exercise sheets")
    for command in (book, slides, pdf):
        command.add_argument(
            "--only", nargs="+", default=[], metavar="PART", help="chapter numbers, or paths of pages"
        )
    _add_assessments(commands)
    return parser


def _add_assessments(commands: Any) -> None:
    purpose = "print numbered exam papers and their marking schemes, and write a bank for Moodle"
    exam = commands.add_parser("exam", help=purpose, description=purpose)
    exam.add_argument("problems", nargs="+", metavar="PROBLEM", help="ids such as 2A, or your own .md files")
    exam.add_argument("--versions", type=int, default=1, metavar="N", help="how many; default: 1")
    exam.add_argument("--seed", required=True, metavar="WORDS", help="your secret, which fixes the numbers")
    exam.add_argument("--title", default="Examination", help="the heading of each paper")
    purpose = "write the quizzes as a question bank for Moodle"
    quizzes = commands.add_parser("quizzes", help=purpose, description=purpose)
    quizzes.add_argument("chapters", nargs="*", metavar="QUIZ", help="chapters or .md files; default: all")
    for command, action, out in ((exam, _exam, "_build/exam"), (quizzes, _quizzes, "_build/quizzes")):
        command.set_defaults(action=action)
        command.add_argument("--out", type=Path, default=out, metavar="DIR", help=f"default: {out}")
        command.add_argument("--no-open", action="store_true", help=argparse.SUPPRESS)  # they open nothing


def _book(options: argparse.Namespace) -> None:
    from . import book
    from .withholding import naming_earlier_solutions

    with naming_earlier_solutions(options.out, options.withhold):
        pages = book.build(options.out, options.only, withhold=options.withhold)
    first = min(pages, key=lambda page: (page != "book/index", page.removesuffix("index")))
    _show("The book is", options.out / address_of(first), options)


def _slides(options: argparse.Namespace) -> None:
    from . import slides

    decks = slides.build(options.out, options.only, withhold=options.withhold)
    _show("The slides are", decks[0] if len(decks) == 1 else options.out / "index.html", options)
    if options.check:
        slides.check(decks)


def _pdf(options: argparse.Namespace) -> None:
    from . import pdf
    from .withholding import naming_earlier_solutions

    with naming_earlier_solutions(options.out, options.withhold):
        volume = pdf.build(options.out, options.only, withhold=options.withhold)
    _show("The exercise sheets are beside the book, which is", volume, options)


def _lab(options: argparse.Namespace) -> None:
    from . import lab

    lab.run(options.out, options.solutions, not options.no_open, options.withhold)


def _exam(options: argparse.Namespace) -> None:
    from .exams import papers

    exam = papers.build(options.problems, options.versions, options.seed, options.title, options.out)
    files = f"{papers.PAPERS}, {papers.SCHEMES} and {papers.BANK}"
    print(f"Set {exam.code}: {files} are in {options.out.resolve()}. Print on both sides.")


def _quizzes(options: argparse.Namespace) -> None:
    from .exams import moodle

    print(f"The question bank is at {moodle.write_quizzes(options.chapters, options.out).resolve()}")


def _show(what: str, path: Path, options: argparse.Namespace) -> None:
    print(f"{what} at {path.resolve()}")
    if not options.no_open:
        webbrowser.open(path.resolve().as_uri())
