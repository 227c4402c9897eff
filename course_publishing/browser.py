"""Drive the Chromium, Chrome or Edge that is already on the machine."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Error, sync_playwright

from .errors import BuildError

OLDEST = 131  # an older one prints no footer, so an exam paper would lack its version
CANDIDATES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    *(
        f"{folder}/{name}.app/Contents/MacOS/{name}"
        for name in ("Google Chrome", "Chromium", "Microsoft Edge")
        for folder in ("/Applications", "~/Applications")
    ),
    *(
        rf"%{folder}%\{program}"
        for program in (r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe")
        for folder in ("ProgramFiles", "LocalAppData", "ProgramFiles(x86)")
    ),
)


def find_browser() -> str:
    """The path of a Chromium-based browser; the variable ``COURSE_BROWSER`` names one elsewhere."""
    chosen = os.environ.get("COURSE_BROWSER")
    for candidate in [chosen] if chosen else CANDIDATES:
        if path := shutil.which(os.path.expanduser(os.path.expandvars(candidate))):
            return path
    raise BuildError(
        "No Chromium, Chrome or Edge was found. Install one (on Debian: apt install chromium), "
        "or set COURSE_BROWSER to its path."
    )


@contextmanager
def open_browser() -> Iterator[Browser]:
    """A headless browser, closed on leaving the block."""
    path = find_browser()
    advice = f"Set COURSE_BROWSER to the path of a Chromium, Chrome or Edge of version {OLDEST} or later."
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=path)
        except Error as error:
            raise BuildError(f"{error}\n{path} did not start. {advice}") from None
        with browser:
            if int(browser.version.partition(".")[0]) < OLDEST:
                raise BuildError(f"{path} is version {browser.version}. {advice}")
            yield browser
