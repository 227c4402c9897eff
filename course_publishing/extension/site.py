"""The shape of the site: the front page at its top, and what each page's template is given."""

import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.environment import BuildEnvironment

from ..formulas import VARIANT_SELECTOR
from ..sources import chapter_of

# The files of book/_static do all that these would.
REPLACED = ("basic.css", "pygments.css", "proof.css", "mystnb.", "doctools.js", "sphinx_highlight.js")
PICTURE_SIZE = re.compile(r'(<img [^>]*)style="width: (\d+)px; height: (\d+)px;"')
WIDEST_ON_A_PHONE = 570  # pixels: a wider plot would shrink there until its labels could not be read


def sized_picture(found: re.Match[str]) -> str:
    """A picture keeps its place on the page, and is fetched when the reader comes near."""
    tag, width, height = found.groups()
    wide = " data-wide" if int(width) > WIDEST_ON_A_PHONE else ""
    return f'{tag}width="{width}" height="{height}" loading="lazy"{wide}'


class Builder(StandaloneHTMLBuilder):
    """Writes the front page as the site's own ``index.html``, and remembers every page's text."""

    search = False  # search.py writes the index

    def init(self) -> None:
        super().init()
        self.contexts: dict[str, dict[str, Any]] = {}
        self.passages: dict[str, list[Any]] = {}

    def get_outdated_docs(self) -> Any:
        return self.env.found_docs  # decks and the gallery quote pages that have not changed

    def get_doc_context(self, docname: str, body: str, metatags: str) -> dict[str, Any]:
        body = PICTURE_SIZE.sub(sized_picture, body).replace(VARIANT_SELECTOR, "")  # of the quizzes
        self.contexts[docname] = super().get_doc_context(docname, body, metatags)
        return self.contexts[docname]

    def get_target_uri(self, docname: str, typ: str | None = None) -> str:
        return super().get_target_uri(self._published_name(docname), typ)

    def get_outfilename(self, pagename: str) -> str:
        return super().get_outfilename(self._published_name(pagename))

    def _published_name(self, docname: str) -> str:
        return "index" if docname == self.config.root_doc else docname


def describe_chapter(env: BuildEnvironment, page: str) -> dict[str, Any] | None:
    """The first page, number and title of the chapter that ``page`` belongs to."""
    opening = f"book/{chapter_of(page)}/index"
    number = env.toc_secnumbers.get(opening, {}).get("")
    return {"page": opening, "number": number[0], "title": env.titles[opening].astext()} if number else None


def describe_page(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    context["chapter"] = describe_chapter(app.env, page)
    for files in (context["css_files"], context["script_files"]):  # in place, so that later steps can add
        files[:] = [file for file in files if not any(name in str(file.filename) for name in REPLACED)]
    for script in context["script_files"]:
        script.attributes["defer"] = "defer"  # the text need not wait for any


def setup(app: Sphinx) -> None:
    app.add_builder(Builder, override=True)
    app.connect("html-page-context", describe_page)
