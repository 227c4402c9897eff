"""`python -m benchmarks` measures everything and rewrites the tables of docs/performance.md.

`python -m benchmarks pca moves` measures those parts, and rewrites their tables alone.
"""

import os
import platform
import re
import sys
import time
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from threadpoolctl import threadpool_info

from benchmarks.report import compared

REPORT = Path(__file__).parents[1] / "docs" / "performance.md"
MARKER = "<!-- Everything below is written by `python -m benchmarks`. -->"
PARTS = {
    "moves": "Moving a figure",
    "pca": "PCA and the orthogonal line",
    "canonical_correlation": "Canonical correlation",
    "factor_model": "The factor model",
    "double_pca": "Double PCA",
    "interval_pca": "Interval PCA",
    "correspondence_analysis": "Correspondence analysis",
    "groups": "Discriminant analysis and clustering",
    "features": "Each interface, as the table grows",
    "reading": "Reading files",
    "memory": "Memory",
    "scaling": "Figures from large tables",
    "drawing": "Making figures and plots, and marking answers",
    "answering": "Answering in the page",
    "building": "Building and opening the book",
    "teaching": "Commands, sheets and quizzes",
}
LIBRARIES = ("numpy", "pandas", "scikit-learn", "statsmodels", "prince", "cca-zoo", "odrpack")


def table(part: str) -> str:
    module, start = import_module(f"benchmarks.{part}"), time.perf_counter()
    lines = []
    for row in module.rows() if hasattr(module, "rows") else compared(module.comparisons()):
        lines.append(f"| {' | '.join(row)} |")
        print(lines[-1], flush=True)
    print(f"{part} took {time.perf_counter() - start:.0f} s\n")
    lines.insert(1, "|---" * (lines[0].count("|") - 1) + "|")
    return "\n".join(lines) + "\n"


def setting() -> str:
    threads = max(pool["num_threads"] for pool in threadpool_info())  # the peers' times depend on it
    machine = f"{os.cpu_count()} cores (BLAS threads: {threads}), {platform.machine()} {platform.system()}"
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return f"Measured on {machine}, with Python {platform.python_version()}, {libraries}.\n"


def main(chosen: list[str]) -> None:
    if unknown := set(chosen) - set(PARTS):
        sys.exit(f"There is no part {', '.join(unknown)}. Choose among {', '.join(PARTS)}.")
    measured = {PARTS[part]: table(part) for part in chosen or PARTS}
    method, _, earlier = REPORT.read_text(encoding="utf-8").partition(MARKER)
    if chosen and setting() not in earlier:
        print(f"{REPORT.name} is left as it is: its other tables come from another machine or setting.")
        return
    tables = dict(re.findall(r"## (.+)\n\n((?:\|.*\n)+)", earlier)) | measured
    sections = [f"## {title}\n\n{tables[title]}" for title in PARTS.values() if title in tables]
    REPORT.write_text("\n".join([method + MARKER, "", setting(), *sections]), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
