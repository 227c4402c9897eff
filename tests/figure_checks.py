"""Move a live figure in a browser as a reader would, and read what it shows."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
from bs4 import BeautifulSoup

# Texts that can be seen, and that leave their panel or lie on one another.
TEXT_FAULTS = """figure => [...figure.querySelectorAll('svg')].flatMap(picture => {
    const frame = picture.getBoundingClientRect(), faults = [];
    const texts = [...picture.querySelectorAll('text')]
        .filter(text => text.textContent && text.getBoundingClientRect().width)
        .filter(text => getComputedStyle(text).opacity * getComputedStyle(text.parentNode).opacity > 0.3)
        .map(text => [text.textContent, text.getBoundingClientRect()]);
    texts.forEach(([name, a], k) => {
        if (a.left < frame.left - 1 || a.right > frame.right + 1 ||
            a.top < frame.top - 2 || a.bottom > frame.bottom + 2)
            faults.push(`'${name}' is clipped`);
        for (const [other, b] of texts.slice(k + 1)) {
            const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (wide > 2 && high > 0.35 * Math.min(a.height, b.height))
                faults.push(`'${name}' lies on '${other}'`);
        }
    });
    return faults;
})"""


class Shown:
    """A `.live-figure` element of a Playwright page."""

    def __init__(self, page, position=0):
        self.page, self.element = page, page.locator(".live-figure").nth(position)
        self.element.locator("fieldset:not([disabled])").wait_for()

    def settings(self):
        return self.element.evaluate("figure => figure.live.get()")

    def set(self, **settings):
        self.element.evaluate("(figure, settings) => figure.live.set(settings)", settings)

    def readings(self):
        numbers = self.element.evaluate("figure => figure.live.readings()")
        return {name: np.array(value, dtype=float) for name, value in numbers.items()}

    def printed(self, name):
        """The number in a readout, as the reader sees it."""
        text = self.element.locator(f"output[data-reading={name}]").inner_text()
        return float(text.replace("−", "-").rstrip("°%"))

    def control(self, label):
        return self.element.locator("fieldset").get_by_label(label, exact=True)

    def slide(self, label, value):
        self.control(label).fill(f"{value:g}")

    def press(self, label):
        self.element.get_by_role("button", name=label, exact=True).click()
        self.wait_until_still()

    def wait_until_still(self):
        self.page.wait_for_function("!document.querySelector('[data-gliding]')")

    def drag(self, selector, right, up, position=0):
        """Drag a `.live-handle` or `.live-surface` from its middle, or a `.live-grip` from its start."""
        x, y = self.spot(selector, position)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right, y - up, steps=3)
        self.page.mouse.up()

    def move_something(self):
        """Drag the first thing that can be dragged, the other way if it is already at its limit."""
        start = self.settings()
        kinds = (".live-handle", ".live-grip", ".live-surface")
        kind = next(kind for kind in kinds if self.element.locator(kind).count())
        for right, up in ((45, 30), (-45, -30)):
            self.drag(kind, right, up)
            if self.settings() != start:
                return
        raise AssertionError("Dragging changes nothing.")

    def spot(self, selector, position=0):
        return (
            self.element.locator(selector)
            .nth(position)
            .evaluate("""mark => {
                mark.scrollIntoView({block: 'center', behavior: 'instant'});
                const box = mark.getBoundingClientRect();
                if (!mark.matches('.live-grip')) return [box.x + box.width / 2, box.y + box.height / 2];
                const {x, y} = mark.getPointAtLength(0);
                const point = new DOMPoint(x, y).matrixTransform(mark.getScreenCTM());
                return [point.x, point.y];
            }""")
        )

    def text_faults(self):
        return self.element.evaluate(TEXT_FAULTS)


def corners_of(markup):
    """The pixels that a path or a polygon goes through."""
    numbers = re.search(r' (?:d|points)="(.*?)"', str(markup))[1]
    return np.array(re.sub("[MLZ]", " ", numbers).split(), dtype=float).reshape(-1, 2)


def crowd_in(markup):
    """The place, colour and opacity of each dot in the first crowd of some HTML, from left to right."""
    dots = [
        (float(x), float(y), path["class"][0].removeprefix("live-"), float(path["stroke-opacity"]))
        for path in BeautifulSoup(markup, "html.parser").select_one(".live-crowd").select("path")
        for x, y in re.findall(r"M(\S+) (\S+?)h", path["d"])
    ]
    return pd.DataFrame(sorted(dots), columns=["x", "y", "colour", "opacity"])


def example_in_the_docs():
    """Run the figure that opens docs/figures.md, and return its variables."""
    guide = (Path(__file__).parents[1] / "docs" / "figures.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1]
    assert len(code.splitlines()) <= 20
    exec(code, names := {})
    return names


def show(page, figure, folder):
    """Save a figure as its own page and open it."""
    path = folder / "figure.html"
    figure.save(path)
    page.goto(path.as_uri())
    return Shown(page)
