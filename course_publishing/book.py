"""Build the book: copy its sources, run them, typeset them with Jupyter Book, deliver the site."""

import contextlib
import io
import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from jupyter_book.sphinx import build_sphinx
from sphinx.util.console import nocolor

from . import sources
from .answering.runtime import runtime_for
from .errors import BuildError
from .execute import execute_pages
from .exercise_sheet import check_sheets
from .output import deliver, refuse_to_overwrite
from .repository import Repository
from .withholding import withheld

BIBLIOGRAPHY = "book/appendices/bibliography"
UNRESOLVED = re.compile(
    r"label '.*' not found|undefined label|unknown document|Unknown source document|equation not found"
    r"|reference target not found|local id not found|term not in glossary|could not find bibtex key"
    r"|no page shows"
)


@dataclass(frozen=True)
class Site:
    """A typeset book in a temporary folder."""

    folder: Path
    pages: list[str]
    problems: list[str]
    dangling: list[str]  # references to the pages that a partial build left out

    def check(self) -> None:
        if self.problems:
            count = f"The book has {len(self.problems)} problem(s), listed above."
            raise BuildError("\n".join([*self.problems, count]))

    def lacks_references_in(self, folder: str) -> bool:
        return any(warning.startswith(f"{folder}{os.sep}") for warning in self.dangling)


def build(
    out: Path, only: Sequence[str] = (), root: Path = sources.ROOT, withhold: Sequence[str] = ()
) -> list[str]:
    """Write the book to ``out``, and return the names of the pages that were built."""
    command = "book --only" if only else "book"
    refuse_to_overwrite(out, ["index.html", *map(sources.address_of, sources.select(only, root))], command)
    with typeset(only, root, withhold, marking=True) as site:
        if only:
            for page in _listed(root).difference(site.pages, [BIBLIOGRAPHY]):
                if (out / sources.address_of(page)).exists():  # a placeholder replaces no page
                    (site.folder / sources.address_of(page)).unlink()
        # An author looks at a draft despite its faults; a faulty whole book never replaces a good one.
        if only or not site.problems:
            deliver(site.folder, out, command, tidy=not only)
        site.check()
    return site.pages


@contextlib.contextmanager
def typeset(
    only: Sequence[str], root: Path, withhold: Sequence[str], marking: bool = False
) -> Iterator[Site]:
    """Run and typeset the pages. With ``only``, the others are placeholders and links into them may dangle.

    Every build starts afresh in a folder of its own, so no output is stale and several can run at once.
    With ``marking``, the site carries the Python that marks exercises in the page.
    """
    pages = sources.select(only, root)
    # A wrong address, sheet or id is reported before the pages are run.
    Repository.of(root)
    check_sheets(root, pages)
    withheld(withhold, root)
    course = {
        "course_root": str(root),
        "course_pages": pages if only else [],
        "course_withhold": list(withhold),
        "course_runtime": runtime_for(pages) if marking else "",
    }
    with _copy_of(root) as stage:
        if only:
            _leave_out_others(stage, pages)
        problems = execute_pages(stage, sorted({*pages, BIBLIOGRAPHY}))
        folder = stage / "_build" / "html"
        warnings = _run_sphinx(stage, folder, course) if only or not problems else []
        dangling = [warning for warning in warnings if only and UNRESOLVED.search(warning)]
        if dangling:
            print("These references must be to pages left out, or the whole book will not build:")
            print(*(f"  {warning.replace('WARNING: ', '')}" for warning in dangling), sep="\n")
        problems += [warning for warning in warnings if warning not in dangling]
        yield Site(folder, pages, problems, dangling)


@contextlib.contextmanager
def _copy_of(root: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="course-", ignore_cleanup_errors=True) as folder:
        stage = Path(folder).resolve()
        for name in sources.SETTINGS:
            shutil.copyfile(root / name, stage / name)
        for name in sources.FOLDERS:
            if (root / name).is_dir():
                shutil.copytree(root / name, stage / name, ignore=shutil.ignore_patterns(".*", "_build"))
        yield stage


def _listed(root: Path) -> set[str]:
    """Every page, with those that the contents name before they are written."""
    contents = (root / "_toc.yml").read_text(encoding="utf-8")
    return {*re.findall(r"(?:file|root): (\S+)", contents), *sources.pages(root)}


def _leave_out_others(stage: Path, pages: list[str]) -> None:
    """Reduce every other page to its title, which keeps the contents and the chapters' numbers."""
    for page in _listed(stage).difference(pages, [BIBLIOGRAPHY]):
        path = stage / f"{page}.md"
        title = re.search(r"(?m)^# .+", path.read_text(encoding="utf-8")) if path.exists() else None
        text = f"{title[0] if title else f'# {page}'}\n\nThis page was left out of a partial build."
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(text)])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(nbformat.writes(notebook), encoding="utf-8")


def _run_sphinx(stage: Path, site: Path, course: dict[str, Any]) -> list[str]:
    print("Typesetting...", flush=True)
    nocolor()
    settings = {
        "latex_individualpages": False,
        "nb_execution_mode": "off",
        # By now each .md file of the copy holds its executed notebook.
        "nb_custom_formats": {".md": ["nbformat.reads", {"as_version": 4}]},
        **course,
    }
    if course["course_pages"]:
        settings["suppress_warnings"] = ["etoc.glob", "myst.domains"]
    with contextlib.redirect_stderr(io.StringIO()) as log:
        result = build_sphinx(
            stage, site, noconfig=True, path_config=stage / "_config.yml", confoverrides=settings, quiet=True
        )
    # sphinx-proof names a page as if it were in reStructuredText.
    report = log.getvalue().replace(f"{stage}{os.sep}", "").replace(".rst:", ".md:").strip()
    if isinstance(result, KeyboardInterrupt):
        raise result
    if isinstance(result, Exception):
        raise BuildError(report)
    return re.split(r"\n(?=\S*:? ?(?:WARNING|ERROR|CRITICAL))", report) if report else []
