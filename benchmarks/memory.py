"""The memory that an analysis needs, beyond its table. Each job has a new process, to read its peak."""

import time
import tracemalloc
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import course_helpers as ch
from benchmarks.pca import table
from benchmarks.report import duration, verdict

MOST_SECONDS, MOST_MEGABYTES = 2, 200  # for an interval PCA
TALL = {
    "PCA, 2 axes with cos²": lambda X: ch.pca(X, 2).rows.cos2,
    "The same, from a numpy array": lambda X: ch.pca(X, 2).rows.cos2,
    "CCA, 2 pairs with scores": lambda X: ch.cca(X.iloc[:, :50], X.iloc[:, 50:], 2).x.scores,
    "Factor analysis, 3 factors with scores": lambda X: ch.factor_analysis(X, 3).scores(),
}


def _resident(field: str) -> float:
    """In MB, as Linux reports it."""
    return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def _costs(job: Callable[[], object]) -> tuple[float, float, float]:
    """The seconds, the MB that `tracemalloc` sees, and the rise in the MB that the process holds."""
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    before, start = _resident("VmRSS"), time.perf_counter()
    job()
    seconds, held = time.perf_counter() - start, _resident("VmHWM") - before
    tracemalloc.start()
    job()
    return seconds, tracemalloc.get_traced_memory()[1] / 1e6, held


def _tall(name: str) -> list[str]:
    X = table(200_000, 100)
    given = X.to_numpy().copy() if "numpy" in name else X
    TALL[name](given[:1000])  # so that imports are not counted
    seconds, traced, held = _costs(partial(TALL[name], given))
    return [name, "200,000×100, 160 MB", duration(seconds), f"{traced:.0f} MB", f"{held:.0f} MB", ""]


def _intervals(p: int) -> list[str]:
    centres, half_widths = table(20, p), np.random.default_rng(0).exponential(0.6, (20, p))
    lower, upper, results = centres - half_widths, centres + half_widths, []
    ch.interval_pca(lower.iloc[:, :300], upper.iloc[:, :300], 2)

    def job() -> None:
        with suppress(ch.DataError):
            results.append(repr(ch.interval_pca(lower, upper)))

    seconds, traced, held = _costs(job)
    name = "Interval PCA, " + ("at its limit" if results else "refused")
    missed = seconds > MOST_SECONDS or max(traced, held) > MOST_MEGABYTES
    goal = verdict(f"{MOST_SECONDS} s, {MOST_MEGABYTES} MB", missed)
    return [name, f"20×{p:,}", duration(seconds), f"{traced:.0f} MB", f"{held:.0f} MB", goal]


def rows() -> Iterator[list[str]]:
    yield ["Job", "Table", "First call", "Peak in `tracemalloc`", "Rise in resident memory", "Goal"]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        yield from processes.map(_tall, TALL)
        yield from processes.map(_intervals, (1_000, 5_000))
