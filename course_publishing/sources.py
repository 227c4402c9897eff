"""Where the course's sources are, in a checkout or in an installed package."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from course_helpers.location import ROOT

from .errors import BuildError

FOLDERS = ("book", "exercises", "slides")
SETTINGS = ("_config.yml", "_toc.yml")
INSTALL = "book/install"


def refuse_other_sources(here: Path, root: Path = ROOT) -> None:
    """An installed ``course`` builds its own copy, so it would miss what a clone edits or withholds."""
    for folder in (here, *here.parents):
        if (folder / "_toc.yml").is_file() and (folder / "course_helpers").is_dir():
            if not folder.samefile(root) and (differing := _contents(folder) ^ _contents(root)):
                raise BuildError(
                    f"This command would use the installed course, not {folder}, where {min(differing)[0]} "
                    "differs. To use this folder, type `python run.py` there in place of `course`. "
                    "To use the installed course, go to another folder. Nothing was changed."
                )
            return


def _contents(root: Path) -> set[tuple[str, bytes]]:
    paths = [*(root / name for name in SETTINGS), *(p for name in FOLDERS for p in (root / name).rglob("*"))]
    named = {path.relative_to(root).as_posix(): path for path in paths if path.is_file()}
    return {(name, path.read_bytes()) for name, path in named.items() if not re.search(r"/(\.|__)", name)}


def settings(root: Path = ROOT, as_text: bool = False) -> dict[str, Any]:
    """What ``_config.yml`` says; ``as_text`` leaves every value as it was typed."""
    return _read_yaml(root / "_config.yml", as_text)


def reading_order(root: Path = ROOT) -> dict[str, int | None]:
    """The pages in the order of the contents, each with the number of its chapter if it has one."""

    def listed(entry: dict[str, Any]) -> Iterator[str]:
        for path in sorted(root.glob(f"{entry.get('file') or entry['glob']}.md")):
            yield path.relative_to(root).with_suffix("").as_posix()
        for section in entry.get("sections", []):
            yield from listed(section)

    toc = _read_yaml(root / "_toc.yml")
    order: dict[str, int | None] = dict.fromkeys(listed({"file": toc["root"]}))
    numbers = count(1)  # they run on from one part to the next
    for part in toc["parts"]:
        for entry in part["chapters"]:
            order |= dict.fromkeys(listed(entry), next(numbers) if part.get("numbered") else None)
    return order


def _read_yaml(path: Path, as_text: bool = False) -> Any:
    try:
        return yaml.load(path.read_text(encoding="utf-8"), yaml.BaseLoader if as_text else yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise BuildError(f"{path.name} cannot be read: {error}") from error


def chapters(root: Path = ROOT) -> list[str]:
    """The chapters' folder names, in order."""
    return sorted(path.parent.name for path in root.glob("book/[0-9]*/index.md"))


def pages(root: Path = ROOT) -> list[str]:
    """The name of every page and deck, such as ``book/02-pca/index``."""
    paths = (path.relative_to(root) for folder in FOLDERS for path in (root / folder).rglob("*.md"))
    return sorted(
        path.with_suffix("").as_posix()
        for path in paths
        if not any(part.startswith((".", "_")) for part in path.parts)
        and not (path.parts[0] == "exercises" and len(path.parts) > 2)  # quizzes and exam problems
    )


def chapter_of(page: str) -> str | None:
    """The chapter that a page, an exercise sheet, a deck or an instructor's note belongs to."""
    match = re.search(r"/(\d\d-[^/]+?)(-lecture-\d+)?(/|$)", page)
    return match[1] if match else None


def chapter_number(page: str) -> int:
    if not (chapter := chapter_of(page)):
        raise BuildError(f"{page}.md belongs to no chapter: its name or its folder's must be like 02-pca.")
    return int(chapter[:2])


def is_sheet(page: str) -> bool:
    return page.startswith("exercises/")


def is_deck(page: str) -> bool:
    return page.startswith("slides/") and page != "slides/index"


def decks_of(chapter: str | None, pages: Iterable[str]) -> list[str]:
    """A chapter's decks: ``slides/02-pca``, then any ``slides/02-pca-lecture-2``, and so on."""
    return sorted(page for page in pages if chapter and is_deck(page) and chapter_of(page) == chapter)


def address_of(page: str) -> str:
    """Where a page is in the built site."""
    return "index.html" if page == "book/index" else f"{page}.html"


def name_of(path: str, root: Path = ROOT) -> str:
    """The name of a page or a folder, from its path as the user typed it."""
    full = Path(path).resolve()
    return (
        (full.relative_to(root) if full.is_relative_to(root) else Path(path)).as_posix().removesuffix(".md")
    )


def select(wanted: Sequence[str], root: Path = ROOT) -> list[str]:
    """The pages meant by chapter numbers (``3``) and by paths of pages or folders; with none, all."""
    every = pages(root)
    chosen: set[str] = set()
    for item in wanted:
        if item.isdigit():
            found = [page for page in every if chapter_of(page) and chapter_number(page) == int(item)]
        else:
            found = [page for page in every if f"{page}/".startswith(f"{name_of(item, root)}/")]
        if not found:
            raise BuildError(
                f"No page matches {item!r}. Give a chapter's number, such as 2, "
                "or the path of a page, such as book/index.md."
            )
        chosen.update(found)
    return sorted(chosen) if wanted else every
