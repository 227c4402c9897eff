"""Sphinx extension: ``{exam}`` shows the problems of its chapter, and lets the page load other versions."""

import json
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from course_helpers.core.errors import DataError
from course_helpers.practice import in_page
from course_helpers.practice.form_html import fields_form
from course_helpers.practice.library import read_source
from course_helpers.practice.problems import Question, Version, read_problem

from ..answering import parcels
from ..errors import BuildError
from ..exercise_sheet import WITHHELD
from .drawing import IN_THE_BOOK
from .notebooks import FOLDER, problems_of
from .typeset import facts_of, question_section, to_html

MARKER = f"{in_page.__name__}.mark_problem"
SHOWN = re.compile(r'class="exam-problem" data-problem="(\w+)"')


class Problems(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        try:
            problems = problems_of(self.env.docname, Path(self.config.course_root))
            return [self._section(problem.practice(1)) for problem in problems]
        except (DataError, BuildError) as error:
            raise self.error(str(error)) from None

    def _section(self, version: Version) -> nodes.section:
        options = "".join(f"<option>{number}</option>" for number in range(1, IN_THE_BOOK + 1))
        html = (
            f'<div class="exam-problem" data-problem="{version.id}">{facts_of(version)}'
            '<p class="exam-versions" hidden>'
            f'<label>Version <select autocomplete="off">{options}</select></label>'
            '<button type="button">Another version</button><span role="status"></span></p>'
            f'<div class="exam-body">{_body(version, 1, self.config)}</div></div>'
        )
        title = nodes.title(text=f"Problem {version.id}: {version.title}")
        return nodes.section("", title, nodes.raw("", html, format="html"), ids=[f"problem-{version.id}"])


def _body(version: Version, number: int, config: Any) -> str:
    withheld = version.id in config.course_withheld

    def section(question: Question) -> str:
        html = to_html(question.statement)
        if withheld:
            return question_section(version, question, html)
        if question.key and config.course_runtime:
            name = f"{version.id}.{question.number}" + (f"/{number}" if number > 1 else "")
            html += fields_form(name, question.key, MARKER)
        solution = to_html(question.solution)
        html += f'<details class="exercise-solution"><summary>Solution</summary>{solution}</details>'
        return question_section(version, question, html)

    note = f"<p><em>{WITHHELD}</em></p>" if withheld else ""
    return to_html(version.introduction) + note + "".join(map(section, version.questions))


def equip(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Write each version where the page can load it, and give the page's Python the problems to mark."""
    root = Path(app.config.course_root)
    shown = SHOWN.findall(context.get("body", ""))
    for name in shown:
        problem, folder = read_problem(name, root / FOLDER), app.outdir / "_static" / "exams"
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(1, IN_THE_BOOK + 1):
            html = json.dumps(_body(problem.practice(number), number, app.config), ensure_ascii=False)
            script = f'EXAM_VERSIONS["{name}-{number}"] = {html};\n'
            (folder / f"{name}-{number}.js").write_text(script, encoding="utf-8")
        if name not in app.config.course_withheld and app.config.course_runtime:
            source = f"{FOLDER}/{name}.md"
            parcels.send(app.outdir, context, f"exams/{name}", {source: read_source(root / source)})
    if shown:
        app.add_css_file("exams.css")
        app.add_js_file("exams.js", priority=950, loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("exam", Problems)
    # Before the page is given the scripts of its forms (priority 900).
    app.connect("html-page-context", equip, priority=700)
    return {"parallel_read_safe": True}
