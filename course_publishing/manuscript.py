"""Gather the pages of a built book into documents for print."""

import copy
import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from bs4 import Tag

from course_helpers.practice import quiz

from . import markup
from .sources import ROOT, address_of, chapter_of, is_sheet, reading_order

FOR_SCREENS = ("book/gallery", "slides/index")
STYLES = ("palette", "type", "content", "exams", "print")
COVER = """<header class="cover">{mark}<h1>{title}</h1><p>The geometry of multivariate analysis</p>
<small>The figures of this book move. Here each is shown in one position.
Open the web edition to turn the axes yourself.<br>
Text under CC BY 4.0, code under the MIT licence.</small></header>"""


@dataclass(frozen=True)
class Entry:
    """One line of the contents, and the text that it leads to."""

    anchor: str
    title: str
    nested: bool
    text: Tag
    chapter: int | None = None


class Manuscript:
    def __init__(self, site: Path, pages: list[str], root: Path = ROOT) -> None:
        self._site = site
        self._front = self._read("index.html")
        self._pages = {
            address_of(page): self._entry(address_of(page), chapter)
            for page, chapter in reading_order(root).items()
            if page not in FOR_SCREENS and (page in pages or page.endswith("/bibliography"))
        }
        self._join_links()

    def volume(self) -> tuple[str, list[Entry]]:
        """The whole book, with solutions and quiz answers at the back, and its contents."""
        entries = list(self._pages.values())
        answers = [_solutions(entry) for entry in self._exercises().values()]
        answers += [_exam_solutions(entry) for entry in entries if entry.text.select_one(".exam-step")]
        answers += [_quiz_answers(entry) for entry in entries if entry.text.select_one(".practice.quiz")]
        answers.sort(key=lambda entry: entry.chapter or 0)
        if answers:
            note = (
                "<article><h1>Solutions and answers</h1><p>Try each question before reading on.</p></article>"
            )
            entries += [Entry("answers", "Solutions and answers", False, markup.element(note)), *answers]
        texts = []
        for entry in entries:
            text = copy.copy(entry.text)
            markup.remove(text, ".exercise-solution")
            text["id"] = entry.anchor
            markup.add_class(text, "nested" if entry.nested else "opening")
            texts.append(str(text))
        cover = COVER.format(mark=self._front.select(".mark")[0], title=self._title())
        return self._document(cover + _contents(entries) + "".join(texts)), entries

    def sheets(self) -> dict[str, str]:
        """Each chapter's exercises, with no hint and no solution."""
        sheets = {}
        for chapter, entry in self._exercises().items():
            text = copy.copy(entry.text)
            markup.remove(text, ".exercise-solution, .exercise-hint")
            sheets[chapter] = self._document(f'<p class="eyebrow">Chapter {entry.chapter}</p>{text}')
        return sheets

    def _exercises(self) -> dict[str, Entry]:
        return {Path(page).stem: entry for page, entry in self._pages.items() if is_sheet(page)}

    def _read(self, address: str) -> Tag:
        return markup.parse((self._site / address).read_text(encoding="utf-8"))

    def _title(self) -> str:
        return escape(self._front.select(".brand")[0].get_text())

    def _entry(self, address: str, chapter: int | None) -> Entry:
        text = self._read(address).select("article.prose")[0].extract()
        markup.remove(text, "script, .headerlink, .toctree-wrapper")
        for still in text.select("template.live-printed"):
            figure = still.find_previous_siblings(class_="live-figure")[0]
            figure.clear()
            figure.extend(markup.children(still.extract()))
        for fold in text.select("details:not(.hide)"):
            fold["open"] = ""
        for picture in text.select("img[src]"):
            if path := markup.locate(str(picture["src"]), address):
                picture["src"] = (self._site / path).resolve().as_uri()
        nested = bool(chapter_of(address)) and not address.endswith("/index.html")
        if chapter and not nested:
            text.insert(0, markup.element(f'<p class="eyebrow">Chapter {chapter}</p>'))
        return Entry(_anchor(address), text.select("h1")[0].get_text(), nested, text, chapter)

    def _join_links(self) -> None:
        """Turn links between pages into links inside one document, where ids must not repeat."""
        wanted = set()
        for address, entry in self._pages.items():
            for link in entry.text.select("a[href]"):
                target = markup.locate(str(link["href"]), address)
                if target and target.partition("#")[0] in self._pages:
                    link["href"] = f"#{_anchor(target)}"
                    wanted.add(_anchor(target))
                elif target:
                    link.unwrap()
        for address, entry in self._pages.items():
            for tag in entry.text.select("[id]"):
                if (anchor := _anchor(f"{address}#{tag['id']}")) in wanted:
                    tag["id"] = anchor

    def _document(self, body: str) -> str:
        static = self._site.resolve() / "_static"
        sheets = [*static.glob("sphinx-design*.css"), *(static / f"{name}.css" for name in STYLES)]
        links = "".join(f'<link rel="stylesheet" href="{sheet.as_uri()}">' for sheet in sheets)
        return (
            f'<!DOCTYPE html><html lang="en-GB" data-theme="light"><meta charset="utf-8">'
            f'<title>{self._title()}</title>{links}<body class="prose">{body}</body></html>'
        )


def _anchor(address: str) -> str:
    return re.sub(r"\W+", "-", address.replace(".html", ""))


def _contents(entries: list[Entry]) -> str:
    lines = [
        f'<a href="#{entry.anchor}" class="{"nested" if entry.nested else "opening"}">'
        f'<span>{escape(entry.title)}</span><span data-page-of="{entry.anchor}">0</span></a>'
        for entry in entries
    ]
    return f'<nav class="contents"><h1>Contents</h1>{"".join(lines)}</nav>'


def _solutions(exercises: Entry) -> Entry:
    pieces = "section.exercise > h2, .exercise-solution > :not(summary)"
    return _gathered(exercises, pieces, "solutions", "exercises")


def _exam_solutions(exam: Entry) -> Entry:
    pieces = "h2, h3:has(~ .exercise-solution), .exercise-solution > :not(summary)"
    return _gathered(exam, pieces, "exam-solutions", "exam problems")


def _gathered(page: Entry, selector: str, anchor: str, subject: str) -> Entry:
    title = f"Solutions to the {subject} of chapter {page.chapter}"
    text = markup.element(f'<article class="solutions"><h1>{title}</h1></article>')
    text.extend(map(copy.copy, page.text.select(selector)))
    return Entry(f"{anchor}-{page.chapter}", title, True, text, page.chapter)


def _quiz_answers(review: Entry) -> Entry:
    title = f"Answers to the quiz of chapter {review.chapter}"
    answers = quiz(review.chapter or 0).answers()._repr_html_()
    text = markup.element(f'<article><h1>{title}</h1><div class="text_html">{answers}</div></article>')
    return Entry(f"answers-{review.chapter}", title, True, text, review.chapter)
