"""Print the book, and each chapter's exercise sheet, through a browser."""

import io
import logging
import re
import tempfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter

from . import book, sources
from .browser import open_browser
from .manuscript import Entry, Manuscript
from .output import deliver, refuse_to_overwrite

BOOK = "axes-and-inertia.pdf"
LONGEST_SUFFIX = 60

# Copying a long PDF adds a few objects to it, which pypdf would report as if the file were damaged.
logging.getLogger("pypdf._writer").setLevel(logging.ERROR)

# Paper cannot scroll, so whatever is wider than its box is scaled down to fit.
FIT_WIDE_BOXES = """async () => {
  for (const picture of document.images) picture.loading = "eager";
  const pictures = [...document.images].map((picture) => picture.decode());
  await Promise.all([...pictures, ...[...document.fonts].map((font) => font.load())]);
  const boxes = [...document.querySelectorAll(".scroll, .text_html:has(table)")];
  const ratios = boxes.map((box) => box.clientWidth / box.scrollWidth);
  boxes.forEach((box, index) => {
    if (ratios[index] < 1) for (const child of box.children) child.style.zoom = 0.98 * ratios[index];
  });
}"""
NUMBER_CONTENTS = """(numbers) => {
  for (const slot of document.querySelectorAll("[data-page-of]")) {
    slot.textContent = numbers[slot.dataset.pageOf];
  }
}"""


def build(
    out: Path, only: Sequence[str] = (), root: Path = sources.ROOT, withhold: Sequence[str] = ()
) -> Path:
    """Build the book and print it to ``out``; return the path of the book's PDF."""
    volume = out / _name_of_volume(only, root)
    refuse_to_overwrite(out, [volume.name], "pdf")
    with open_browser():
        pass  # an unfit browser is reported before the pages are run
    with book.typeset(only, root, withhold) as site, open_browser() as browser:
        site.check()
        command = "pdf --only" if site.lacks_references_in("exercises") else "pdf"
        print_manuscript(browser.new_page(), Manuscript(site.folder, site.pages, root), volume, command)
    return volume


def _name_of_volume(only: Sequence[str], root: Path) -> str:
    """An extract is named after what it holds, so that it replaces neither the book nor another extract."""
    if not only:
        return BOOK
    parts = {str(int(item)) if item.isdigit() else sources.name_of(item, root) for item in only}
    words = re.sub(r"\W+", "-", " ".join(sorted(parts)))
    if len(words) > LONGEST_SUFFIX:
        words = f"{words[:LONGEST_SUFFIX]}-{zlib.crc32(words.encode()):08x}"
    return BOOK.replace(".pdf", f"-{words}.pdf")


def print_manuscript(page: Page, manuscript: Manuscript, path: Path, command: str = "pdf") -> None:
    """Print a manuscript as one volume at ``path``, and its exercises as sheets beside it."""
    print("Printing...", flush=True)
    with tempfile.TemporaryDirectory() as drafts, tempfile.TemporaryDirectory() as name:
        draft, folder = Path(drafts) / "draft.html", Path(name)
        for chapter, sheet in manuscript.sheets().items():
            open_for_print(page, draft, sheet)
            (folder / f"exercises-{chapter}.pdf").write_bytes(print_page(page))
        html, entries = manuscript.volume()
        open_for_print(page, draft, html)
        # A browser cannot tell on which page a heading will fall, so a first printing finds out.
        numbers = page_numbers(PdfReader(io.BytesIO(print_page(page))))
        page.evaluate(NUMBER_CONTENTS, numbers)
        volume = PdfWriter(clone_from=io.BytesIO(print_page(page)))
        _add_bookmarks(volume, entries, numbers)
        volume.write(folder / path.name)
        deliver(folder, path.parent, command)


def open_for_print(page: Page, draft: Path, html: str) -> None:
    draft.write_text(html, encoding="utf-8")
    page.emulate_media(media="print", color_scheme="light")
    page.goto(draft.as_uri(), timeout=0)
    page.evaluate(FIT_WIDE_BOXES)


def print_page(page: Page) -> bytes:
    return page.pdf(prefer_css_page_size=True, print_background=True)


def page_numbers(reader: PdfReader) -> dict[str, int]:
    return {
        name.lstrip("/"): (reader.get_destination_page_number(destination) or 0) + 1
        for name, destination in reader.named_destinations.items()
    }


def _add_bookmarks(volume: PdfWriter, entries: list[Entry], numbers: dict[str, int]) -> None:
    parent = None
    for entry in entries:
        mark = volume.add_outline_item(
            title=entry.title, page_number=numbers[entry.anchor] - 1, parent=parent if entry.nested else None
        )
        parent = parent if entry.nested else mark
    volume.page_mode = "/UseOutlines"
