"""How long a verdict takes in the page, beside a bare start of Pyodide and numpy in the same browser."""

import base64
import json
import statistics
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.report import against_goal
from course_helpers.practice.library import EXERCISES
from course_publishing import book
from course_publishing.answering import downloads
from course_publishing.answering.runtime import FROM_PYODIDE
from course_publishing.browser import open_browser
from course_publishing.exercise_sheet import read_sheet

TURNS, MOST_TIMES_BARE, MOST_MILLISECONDS = 3, 1.5, 50
# The makers' files as they come, in one script, and nothing to do but diagonalise a matrix.
BARE_PAGE = """<!doctype html><script src="bare.js"></script><script>
async function work({ data: { files, lock } }) {
  const bytes = (name) => Uint8Array.fromBase64(files[name]);
  const module = (name) => import("data:text/javascript;base64," + files[name]);
  const headers = { "content-type": "application/wasm" }, nowhere = "file:///runtime/";
  self.fetch = async (address) => new Response(bytes(String(address).split("/").pop()), { headers });
  const python = await (await module("pyodide.mjs")).loadPyodide({
    indexURL: nowhere, packageBaseUrl: nowhere, lockFileContents: lock,
    createPyodideModule: (await module("pyodide.asm.mjs")).default,
  });
  python.unpackArchive(bytes("numpy.whl"), "wheel");
  postMessage(python.runPython("import numpy as np; str(np.linalg.eigvalsh([[10, -3], [-3, 2]]))"));
}
const source = "data:text/javascript," + encodeURIComponent(`onmessage = ${work}`);
const worker = new Worker(source, { type: "module" });
window.answered = new Promise((done) => (worker.onmessage = () => done(performance.now())));
worker.postMessage(BARE);
</script>"""
# Types in a form, waits if asked, presses Check, and gives the milliseconds from then to the verdict.
VERDICT = """async ([number, code, pause]) => {
  const form = document.querySelector(`[data-exercise="${number}"]`);
  const status = form.querySelector("[role=status]");
  form.querySelectorAll("input:not([type]), textarea").forEach((box) => (box.value = code ?? "3/4"));
  form.querySelector("[name]").dispatchEvent(new Event("input", { bubbles: true }));
  if (pause) await new Promise((done) => setTimeout(done, pause));
  const start = performance.now();
  form.requestSubmit();
  await new Promise((done) => new MutationObserver(done).observe(status, { childList: true }));
  if (!status.dataset.status) throw new Error(status.textContent);
  return performance.now() - start;
}"""
TYPING = 300  # milliseconds between a reader's first key and Check


def write_bare_page(folder: Path) -> Path:
    with tarfile.open(downloads.fetch_pyodide(folder)) as archive:
        archive.extractall(folder, filter="data")
    paths = {name: folder / "package" / name for name in FROM_PYODIDE}
    paths["numpy.whl"] = downloads.fetch_numpy(folder)
    files = {name: base64.b64encode(path.read_bytes()).decode() for name, path in paths.items()}
    about = json.loads((folder / "package/pyodide-lock.json").read_bytes())["info"]
    bare = {"files": files, "lock": {"info": about, "packages": {}}}
    (folder / "bare.js").write_text(f"const BARE = {json.dumps(bare)};", encoding="utf-8")
    (folder / "bare.html").write_text(BARE_PAGE, encoding="utf-8")
    return folder / "bare.html"


def start_milliseconds(browser: Browser, path: Path, script: str, argument: object = None) -> float:
    with browser.new_page() as page:
        page.goto(path.as_uri())
        return page.evaluate(script, argument)


def later_milliseconds(browser: Browser, site: Path) -> dict[str, float]:
    """For each exercise, its first verdict once Python is running. Code is the solution's."""
    times = {}
    for source in sorted(EXERCISES.glob("*.md")):
        attempts = []
        with browser.new_page() as page:
            page.goto((site / "exercises" / f"{source.stem}.html").as_uri())
            for number, exercise in read_sheet(source).sheet.exercises.items():
                if (form := page.locator(f'[data-exercise="{number}"]')).count():
                    solution = next(block.source for block in exercise.solution if block.is_answer_cell)
                    code = solution.partition("ch.check(")[0] if form.locator("textarea").count() else None
                    attempts.append([number, code, TYPING])
            page.evaluate(VERDICT, attempts[0])
            times |= {attempt[0]: page.evaluate(VERDICT, attempt) for attempt in attempts}
    return times


def measure(site: Path, bare: Path) -> Iterator[list[str]]:
    yield ["Job", "Measured", "Goal"]
    with open_browser() as browser:
        turns = [
            (
                start_milliseconds(browser, bare, "answered"),
                start_milliseconds(browser, site / "exercises/02-pca.html", VERDICT, ["2.1", None, 0]),
            )
            for _ in range(TURNS)
        ]
        alone, first = map(statistics.median, zip(*turns, strict=True))
        yield against_goal("Pyodide and numpy alone, to a first answer", alone / 1000)
        yield against_goal("The first verdict, from the first key", first / 1000)
        yield against_goal("Their ratio", first / alone, MOST_TIMES_BARE, "")
        later = later_milliseconds(browser, site)
    slowest = max(later, key=later.__getitem__)
    median = statistics.median(later.values())
    yield against_goal(f"A later verdict: median of {len(later)} exercises", median, MOST_MILLISECONDS, "ms")
    yield against_goal(f"The same, for the slowest ({slowest})", later[slowest], MOST_MILLISECONDS, "ms")


def rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        book.build(folder / "site", ["exercises"])
        yield from measure(folder / "site", write_bare_page(folder))
