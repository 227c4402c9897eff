"""Index the book paragraph by paragraph, for its search page and for the links of its glossary."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import unescape
from typing import Any, cast

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from ..sources import is_deck, reading_order
from .maths import typeset
from .site import Builder, describe_chapter

GLOSSARY, REFERENCE = "book/appendices/glossary", "book/appendices/api"
BLOCKS = (
    nodes.title,
    nodes.paragraph,
    nodes.term,
    nodes.row,
    nodes.literal_block,
    addnodes.desc_signature,
)


@dataclass(frozen=True)
class Passage:
    """A heading, a paragraph or a row. ``kind`` sets its rank in search.js; ``terms`` are what it defines."""

    anchor: str
    heading: str
    kind: str
    text: str
    terms: list[str]


def plain(node: nodes.Node) -> str:
    """The text as it reads, so that a formula's cos² is found as cos2."""
    if isinstance(node, nodes.math):
        mathml = re.sub(r"(<msup><mi>\w+</mi>)<mn>2</mn>", r"\1²", typeset(node, display=False))
        return unescape(re.sub(r"<[^>]*>|[\u2061-\u2064]", "", mathml))
    if isinstance(node, nodes.Text):
        return node.astext()
    if isinstance(node, nodes.raw):
        return ""
    return (" · " if isinstance(node, nodes.row) else "").join(map(plain, node.children))


def synonyms(cell: str) -> list[str]:
    """The names that a cell of the glossary gives, as in "communalité, or communauté"."""
    return [name.strip() for name in re.split(r"[,()]|\bor\b", cell) if name.strip()]


def _blocks(node: nodes.Element) -> Iterator[nodes.Element]:
    for child in node.children:
        if isinstance(child, BLOCKS):
            yield child
        elif isinstance(child, nodes.Element) and not _is_skipped(child):
            yield from _blocks(child)


def _is_skipped(node: nodes.Element) -> bool:
    return isinstance(node, nodes.thead) or bool({"toctree-wrapper", "cell_output"} & set(node["classes"]))


def _passage(block: nodes.Element, page: str, number: int) -> Passage:
    text = " ".join(plain(block).split())
    boxes = list(_ancestors(block))
    section = next((box for box in boxes if isinstance(box, nodes.section)), None)
    target, kind, terms = block, "text", [plain(bold) for bold in block.findall(nodes.strong)]
    if isinstance(block, nodes.title):
        target, kind, terms = block.parent, "heading", []
        if statement := target.get("realtype"):
            text = f"{statement.capitalize()} {text}".strip()
    elif isinstance(block, addnodes.desc_signature):
        terms = [block.get("fullname", "")]
    elif isinstance(block, nodes.literal_block):
        kind = "code"
    elif page == GLOSSARY and isinstance(block, nodes.row) and plain(block.parent.parent).count("French"):
        kind, terms = "glossary", synonyms(plain(block[0])) + synonyms(plain(block[1]))
    elif any("definition" in box["classes"] for box in boxes):
        kind, terms = "definition", terms + [plain(french) for french in block.findall(nodes.emphasis)]
    if not target["ids"]:
        target["ids"] = [f"passage-{number}"]
    heading = plain(section[0]) if section else ""
    return Passage(target["ids"][0], heading, "reference" if page == REFERENCE else kind, text, terms)


def _ancestors(node: nodes.Element) -> Iterator[nodes.Element]:
    while node := node.parent:
        yield node


def collect(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if not is_deck(page):
        found = [_passage(block, page, number) for number, block in enumerate(_blocks(doctree))]
        cast(Builder, app.builder).passages[page] = [passage for passage in found if passage.text]


def write_search(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    builder = cast(Builder, app.builder)
    pages = []
    for page in filter(builder.passages.__contains__, reading_order(app.srcdir)):
        place = title = plain(app.env.titles[page])
        if chapter := describe_chapter(app.env, page):
            place = f"Chapter {chapter['number']} · {title}"
        passages = [list(vars(passage).values()) for passage in builder.passages[page]]
        pages.append([builder.get_target_uri(page), place, passages])
    # A script, since a page opened from a file may not fetch data.
    index = f"const PAGES = {json.dumps(pages, ensure_ascii=False, separators=(',', ':'))};"
    (builder.outdir / "searchindex.js").write_text(index, encoding="utf-8")
    yield "search", {"title": "Search"}, "search.html"


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", collect, priority=400)  # before formulas take in their punctuation
    app.connect("html-collect-pages", write_search)
