"""How long the book takes to build, and a page to respond once it is opened."""

import gzip
import mimetypes
import statistics
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from benchmarks.report import against_goal
from benchmarks.timing import command_seconds
from course_publishing import sources
from course_publishing.browser import open_browser

FIRST_FIGURE_RESPONDS = "document.querySelector('.live-figure').live && performance.now()"
SLOW_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1.6e6 / 8,
    "uploadThroughput": 750e3 / 8,
}
FONTS_ARRIVED = """async () => {
  await document.fonts.ready;
  const files = [...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")];
  const fonts = files.filter((file) => file.name.includes("/fonts/"));
  const bytes = files.reduce((sum, file) => sum + file.transferSize, 0);
  return [bytes / 1000, Math.max(...fonts.map((font) => font.responseEnd)) / 1000];
}"""


def build_seconds(out: Path, *options: str) -> float:
    return command_seconds(out, "book", "--no-open", *options)


def opening_seconds(site: Path) -> list[float]:
    """For each chapter page that has a live figure, in a browser with nothing cached."""
    seconds = []
    with open_browser() as browser:
        for path in sorted(site.glob("book/[0-9]*/*.html")):
            if 'class="live-figure' in path.read_text(encoding="utf-8"):
                with browser.new_context() as context:
                    page = context.new_page()
                    page.goto(path.as_uri())
                    seconds.append(page.wait_for_function(FIRST_FIGURE_RESPONDS).json_value() / 1000)
    return seconds


@contextmanager
def served(site: Path) -> Iterator[str]:
    """The address of a server that compresses text, as web hosts do."""

    @cache
    def compressed(path: Path) -> bytes:
        return gzip.compress(path.read_bytes(), 6)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self) -> None:
            path = site / self.path.partition("?")[0].lstrip("/")
            self.send_response_only(200)
            self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(compressed(path))))
            self.end_headers()
            self.wfile.write(compressed(path))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def first_visits(site: Path) -> list[tuple[float, float]]:
    """For each chapter page on a slow phone: the kB loaded, and the seconds until its fonts."""
    visits = []
    with served(site) as address, open_browser() as browser:
        for path in sorted(site.glob("book/[0-9]*/*.html")):
            with browser.new_context(viewport={"width": 390, "height": 844}) as context:
                page = context.new_page()
                session = context.new_cdp_session(page)
                session.send("Network.enable")
                session.send("Network.emulateNetworkConditions", SLOW_NETWORK)
                page.goto(f"{address}/{path.relative_to(site).as_posix()}")
                visits.append(page.evaluate(FONTS_ARRIVED))
    return visits


def rows() -> Iterator[list[str]]:
    yield ["Job", "Cost", "Goal"]
    with tempfile.TemporaryDirectory() as folder:
        site, draft = Path(folder) / "site", Path(folder) / "draft"
        yield against_goal(
            f"The whole book: {len(sources.pages())} pages and decks", build_seconds(site), 180
        )
        yield against_goal("One chapter, with its exercises and deck", build_seconds(draft, "--only", "2"))
        withheld = build_seconds(Path(folder) / "withheld", "--only", "2", "--withhold", "all")
        yield against_goal("The same, with `--withhold all`", withheld)
        yield against_goal("One page", build_seconds(draft, "--only", "book/02-pca/index.md"))
        openings = opening_seconds(site)
        weights, waits = zip(*first_visits(site), strict=True)
    yield against_goal("Opening a page until its figure responds: median", statistics.median(openings), 1.5)
    yield against_goal("The same, on the slowest page", max(openings), 1.5)
    yield against_goal(
        "First visit at 1.6 Mbit/s and 150 ms, until the fonts: median", statistics.median(waits), 3
    )
    yield against_goal("The same, on the slowest page", max(waits), 3)
    yield against_goal("What that visit loads: median", statistics.median(weights), 500, "kB")
    yield against_goal("The same, on the heaviest page", max(weights), 500, "kB")
