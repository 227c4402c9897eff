"""Typeset formulas as MathML while building: they need no script, and a bad one fails the build."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from ..errors import BuildError
from ..formulas import in_line, to_mathml

logger = logging.getLogger(__name__)


def typeset(node: nodes.Element, display: bool) -> str:
    try:
        return to_mathml(node.astext(), display)
    except BuildError as error:
        logger.warning("%s", error, location=node)
        return f"<code>{escape(node.astext())}</code>"


def visit_inline(translator: HTML5Translator, node: nodes.math) -> None:
    mathml = typeset(node, display=False)
    translator.body.append(in_line(mathml, node.get("before", ""), node.get("after", "")))
    raise nodes.SkipNode


def visit_display(translator: HTML5Translator, node: nodes.math_block) -> None:
    translator.body.append(translator.starttag(node, "div", CLASS="math"))
    translator.body.append(f'<div class="scroll">{typeset(node, display=True)}</div>')
    if node.get("number"):
        translator.body.append(f'<span class="eqno">({get_node_equation_number(translator, node)})</span>')
    translator.body.append("</div>\n")
    raise nodes.SkipNode


def attach_punctuation(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Move what touches a formula into it, so that no line starts with its comma."""
    for node in list(doctree.findall(nodes.math)):
        siblings, place = node.parent, node.parent.index(node)
        for side, neighbour, pattern in (
            ("before", place - 1, r"[(“]+$"),
            ("after", place + 1, r"^[^\s\w]+"),
        ):
            if 0 <= neighbour < len(siblings) and isinstance(siblings[neighbour], nodes.Text):
                text = siblings[neighbour].astext()
                if touching := re.search(pattern, text):
                    node[side] = touching[0]
                    siblings[neighbour] = nodes.Text(re.sub(pattern, "", text))


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (visit_inline, None), (visit_display, None))
    app.connect("doctree-resolved", attach_punctuation)
