"""How soon a figure answers: from the reader's input to the next painted frame, in headless Chromium."""

import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
from playwright.sync_api import Locator, Page

import course_helpers as ch
from benchmarks.report import verdict
from course_publishing.browser import open_browser

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from lab_session import jupyter_lab  # noqa: E402

NAMES = sorted(set(ch.widgets.__all__) - {"choose_table"})
FRAME = 1000 / 60  # milliseconds

# A move ends once the next frame has been painted. A page at rest paints as soon as it can. A page that is
# being dragged paints on the screen's beat, so there a move starts at a random moment within a frame.
TIMER = """async (element, {count, move, dragging}) => {
    const painted = () => new Promise(done => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = done;
        channel.port2.postMessage(0);
    }));
    element.scrollIntoView({block: 'center', behavior: 'instant'});
    const act = eval(move), times = [];
    (function beat() { if (dragging && times.length < count) requestAnimationFrame(beat); })();
    for (let k = -3; k < count; k++) {
        await new Promise(done => setTimeout(done, (dragging ? 0 : 250) + 1000 / 60 * Math.random()));
        const start = performance.now();
        await act(element, k + 3);
        await painted();
        if (k >= 0) times.push(performance.now() - start);
    }
    return times;
}"""
SLIDE = """(figure, k) => {
    const sliders = figure.querySelectorAll('input[type=range]');
    const fields = sliders.length ? sliders : figure.querySelectorAll('select');
    const field = fields[k % fields.length];
    if (!sliders.length) field.selectedIndex = (field.selectedIndex + 1) % field.length;
    else field.value = +field.min + (field.max - field.min) * ((0.13 + 0.382 * k) % 1);
    field.dispatchEvent(new Event('input'));
}"""
NEXT_PLANE = """(figure, k) => {
    const menu = figure.querySelectorAll('select')[k % 2];
    menu.selectedIndex = (menu.selectedIndex + 1 + k % 2) % menu.length;
    menu.dispatchEvent(new Event('input'));
}"""
INTERACT = """async (box, k) => {
    const before = box.querySelector('img').src, key = k % 2 ? 'ArrowLeft' : 'ArrowRight';
    await new Promise(done => {
        const changed = () => (box.querySelector('img')?.src ?? before) !== before && done();
        new MutationObserver(changed).observe(box, {subtree: true, childList: true, attributes: true});
        box.querySelector('.noUi-handle').dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    });
    await box.querySelector('img').decode();
}"""
MATPLOTLIB_DIAL = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np, course_helpers as ch
from matplotlib.collections import LineCollection
Z = ch.datasets.load("penguins").query("species == 'Gentoo'")[["flipper length", "bill length"]].dropna()
Z = (Z - Z.mean()).to_numpy()
angles = np.arange(181)
curve = np.var(Z @ [np.cos(np.radians(angles)), np.sin(np.radians(angles))], axis=0)
total = Z.var(axis=0).sum()

@ipywidgets.interact(angle=(0, 180))
def dial(angle=60):
    u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    feet = np.outer(Z @ u, u)
    _, (cloud, waves) = plt.subplots(1, 2, figsize=(8, 4))
    cloud.add_collection(LineCollection(np.stack([Z, feet], axis=1), color="C1", linewidth=0.6))
    cloud.plot(*Z.T, "k.", *feet.T, "C0.")
    cloud.axline((0, 0), u)
    cloud.set(xlim=(-19, 19), ylim=(-19, 19), aspect="equal", title=f"kept {curve[angle]:.1f}")
    waves.plot(angles, curve, angles, total - curve)
    waves.plot([angle, angle], [curve[angle], total - curve[angle]], "ko")
    plt.show()
"""


def from_rest(element: Locator, move: str = SLIDE) -> float:
    return statistics.median(element.evaluate(TIMER, {"count": 21, "move": move, "dragging": False}))


def in_a_drag(element: Locator) -> float:
    return statistics.median(element.evaluate(TIMER, {"count": 61, "move": SLIDE, "dragging": True}))


def _timed(page: Page) -> tuple[float, float]:
    figure = page.locator(".live-figure")
    figure.locator("fieldset:not([disabled])").wait_for()
    return from_rest(figure), in_a_drag(figure)


def slowed_four_times(page: Page, move: str = SLIDE) -> float:
    """A move from rest on a processor like a cheap phone's."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    milliseconds = from_rest(page.locator(".live-figure"), move)
    session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    session.detach()
    return milliseconds


def _changes_of_plane(page: Page, folder: Path) -> Iterator[list[str]]:
    """The heaviest move of all, since every point and name of `explore` moves."""
    random = np.random.default_rng(0)
    large = pd.DataFrame(random.normal(size=(1000, 6)) @ random.normal(size=(6, 500)))
    large += random.normal(size=large.shape)
    for size, result in (
        ("28×10", None),
        ("1,000×25", ch.pca(large.iloc[:, :25])),
        ("1,000×500", ch.pca(large)),
    ):
        ch.widgets.explore(result).save(path := folder / f"{size}.html")
        page.goto(path.as_uri())
        page.locator("fieldset:not([disabled])").wait_for()
        usual, slowed = (
            from_rest(page.locator(".live-figure"), NEXT_PLANE),
            slowed_four_times(page, NEXT_PLANE),
        )
        job = f"`explore` at {size}, a change of plane (usual, slowed 4×)"
        yield [
            job,
            f"{usual:.1f}, {slowed:.1f} ms",
            "",
            verdict(f"{FRAME:.1f} ms", slowed > FRAME),
        ]


def _summary(measure: str, costs: dict[str, float], unit: str, most: float, goal: str = "") -> list[str]:
    """One row for all the figures. Each one's own cost goes to the terminal."""
    print(f"{measure}:", ", ".join(f"{name} {cost:.1f}" for name, cost in costs.items()))
    worst, over = max(costs, key=costs.__getitem__), sum(cost > most for cost in costs.values())
    goal = verdict(f"{most:.3g} {unit}{goal}", over > 0) + f" by {over} of {len(costs)}" * (over > 0)
    return [
        measure,
        f"{statistics.median(costs.values()):.3g} {unit}",
        f"{costs[worst]:.3g} {unit}, `{worst}`",
        goal,
    ]


def rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as name, open_browser() as browser:
        folder, page, static, slowed, weights = Path(name), browser.new_page(), {}, {}, {}
        for figure in NAMES:
            path = folder / f"{figure}.html"
            getattr(ch.widgets, figure)().save(path)
            page.goto(path.as_uri())
            static[figure], weights[figure] = _timed(page), path.stat().st_size / 1e3
            slowed[figure] = slowed_four_times(page)
        planes = list(_changes_of_plane(page, folder))

        cells = [MATPLOTLIB_DIAL, "ch.widgets"]
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, folder / "moves.ipynb")
        with jupyter_lab(folder) as lab:
            lab.open(page, "moves.ipynb")
            output = lab.run_cell(page, "import ipywidgets")
            output.locator("img").wait_for()
            peer = from_rest(output.locator(".widget-interact"), INTERACT)
            in_lab = {}
            for figure in NAMES:  # one at a time, as the peer was
                lab.run_cell(page, "ch.widgets", f"ch.widgets.{figure}()")
                in_lab[figure] = _timed(page)

    yield ["Move", "Median figure", "Worst figure", "Goal"]
    yield ["The dial with `interact` and matplotlib, in JupyterLab", f"{peer:.0f} ms", "", ""]
    for place, timed in (("on a static page", static), ("in JupyterLab", in_lab)):
        rests, drags = ({name: times[k] for name, times in timed.items()} for k in range(2))
        yield _summary(f"From rest, {place}", rests, "ms", peer / 20, " (20 times sooner)")
        yield _summary(f"In a drag, {place}", drags, "ms", FRAME)
    yield _summary("From rest, slowed 4×", slowed, "ms", FRAME)
    yield from planes
    yield _summary("Weight of the saved page", weights, "kB", 200)
