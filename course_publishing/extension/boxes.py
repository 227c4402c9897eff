"""Adjust the markup of proofs, folds and tables, so that pages read well with no script."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from .search import plain

# A phone shows about 50 characters across a table, so a longer row wraps in every column.
LONGEST_ROW = 75


class Translator(HTML5Translator):
    """Writes a folded admonition as ``<details>``, and a table that can scroll or be stacked."""

    def visit_admonition(self, node: nodes.Element, name: str = "") -> None:
        super().visit_admonition(node, name)
        if _is_folded(node):
            self.body[-1] = self.body[-1].replace("<div", "<details", 1)

    def depart_admonition(self, node: nodes.Element | None = None) -> None:
        self.body.append("</details>\n" if _is_folded(node) else "</div>\n")

    def visit_title(self, node: nodes.title) -> None:
        if _is_folded(node.parent):
            self.body.append('<summary class="admonition-title">')
            self.context.append("</summary>\n")
        else:
            super().visit_title(node)

    def visit_citation(self, node: nodes.citation) -> None:
        super().visit_citation(node)
        # ARIA has withdrawn the role that docutils gives to the items of a bibliography.
        self.body[-2:] = [tag.replace("doc-biblioentry", "listitem") for tag in self.body[-2:]]

    def visit_table(self, node: nodes.table) -> None:
        self.body.append(f'<div class="{"scroll stacked" if _is_wordy(node) else "scroll"}">')
        super().visit_table(node)

    def depart_table(self, node: nodes.table) -> None:
        super().depart_table(node)
        self.body.append("</div>\n")

    def visit_entry(self, node: nodes.entry) -> None:
        super().visit_entry(node)
        if name := _column_name(node):
            self.body[-1] = self.body[-1].replace("<td", f'<td data-column="{escape(name)}"', 1)


def _is_wordy(table: nodes.Element) -> bool:
    """Three columns or more, with too much text to stand side by side on a phone."""
    rows = [[len(plain(cell)) for cell in row.children] for row in table.findall(nodes.row)]
    widths = [max(column) for column in zip(*rows, strict=False)]
    return len(widths) > 2 and sum(widths) > LONGEST_ROW


def _column_name(cell: nodes.entry) -> str:
    """A cell's label in a stacked row. The first cell is a title, and needs one only if it is a number."""
    row, place = cell.parent, cell.parent.index(cell)
    head = row.parent.parent.next_node(nodes.thead)
    if head is None or not (place or plain(cell)[:1].isdigit()):
        return ""
    return "".join(map(plain, head.children[-1].children[place : place + 1]))


def _is_folded(node: nodes.Element | None) -> bool:
    return isinstance(node, nodes.Admonition) and "dropdown" in node["classes"]


def tidy_proofs(app: Sphinx, doctree: nodes.document) -> None:
    """Drop the ids that sphinx-proof repeats on every box, and set the word "Proof" apart."""
    for section in list(doctree.findall(nodes.section)):
        if section["ids"] == ["proof-content"]:
            body = nodes.container("", *section.children, classes=["statement"])
            section.parent.replace(section, body)
    for proof in doctree.findall(nodes.admonition):
        if proof["ids"] == ["proof"]:
            proof["ids"] = []
            proof["classes"] = [name for name in proof["classes"] if name != "dropdown"] + ["argument"]
            opening = next(proof.findall(nodes.Text))
            rest = nodes.Text(opening.astext().removeprefix("Proof."))
            opening.parent.replace(opening, [nodes.inline("", "Proof.", classes=["proof-word"]), rest])


def setup(app: Sphinx) -> None:
    app.set_translator("html", Translator)
    app.connect("doctree-read", tidy_proofs, priority=100)
