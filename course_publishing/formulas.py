"""LaTeX as MathML, for the pages and for the exam papers."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

from .errors import BuildError

CONVERTER = LatexToMathML(
    macros={"substack": r"\begin{subarray}{c}#1\end{subarray}"},
    allow_unreliable_rendering=True,
    fancy_error=False,
)
# Chromium misplaces bars and primes and clips long braces, so type.css takes them over.
REDRAWN = {
    "<mo([^>]*>\u0332)": r'<mo class="bar"\1',
    "<mo([^>]*>[⏞⏟])": r'<mo class="bar brace"\1',
    "<mo([^>]*>[′″‴])": r'<mo class="prime"\1',
    # It lacks <menclose>, which the other browsers would draw a second time.
    '<menclose notation="box">(.*?)</menclose>': r'<mrow class="boxed">\1</mrow>',
    # It also stretches a \big bracket that carries a script only if the bracket has a neighbour.
    "(<m(?:sub|sup|subsup)>)(<mo[^>]* minsize[^>]*>.</mo>)": r"\1<mrow><mi></mi>\2</mrow>",
}
BREAK_AFTER = re.compile(r"<mo>(=|≤|≥|≈|≠|&lt;|&gt;|\+|,)</mo>$")
LONG_FORMULA = 300  # characters of MathML, about a third of a line on a phone
VARIANT_SELECTOR = "\ufe00"  # after a script letter, it would fetch the uncut font to draw the same letter


def to_mathml(latex: str, display: bool = False) -> str:
    # The converter has no formulas inside \text, so the text is closed around them.
    closed = re.sub(
        r"\\text\{[^{}$]*(\$[^$]+\$[^{}$]*)+\}",
        lambda text: re.sub(r"\$([^$]+)\$", r"}\1\\text{", text[0]),
        latex,
    )
    try:
        mathml = CONVERTER.convert_with_local_state(closed, displaystyle=display)
    except LatexError as error:
        raise BuildError(f"The formula ${latex}$ cannot be typeset: {error}") from None
    for glyph, replacement in REDRAWN.items():
        mathml = re.sub(glyph, replacement, mathml)
    return mathml.replace(VARIANT_SELECTOR, "")


def in_line(mathml: str, before: str = "", after: str = "") -> str:
    """A formula in running text, held to the punctuation that touches it."""
    pieces = _breakable_pieces(mathml)
    pieces[0] = escape(before) + pieces[0]
    pieces[-1] += escape(after)
    return "<wbr>".join(f'<span class="math">{piece}</span>' for piece in pieces)


def _breakable_pieces(mathml: str) -> list[str]:
    """Cut a long formula after its outermost relations: browsers never wrap one ``<math>``."""
    if len(mathml) < LONG_FORMULA or not mathml.startswith("<math>"):
        return [mathml]
    inside = mathml.removeprefix("<math>").removesuffix("</math>")
    pieces, start, depth = [], 0, 0
    for tag in re.finditer(r"<(/?)[^>]*?(/?)>", inside):
        depth += -1 if tag[1] else 0 if tag[2] else 1
        if depth == 0 and BREAK_AFTER.search(inside, start, tag.end()):
            pieces.append(inside[start : tag.end()])
            start = tag.end()
    return [f"<math>{piece}</math>" for piece in [*pieces, inside[start:]] if piece]
