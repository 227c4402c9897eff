"""One job done by this package and by its peers, checked to agree and then timed side by side."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

BUDGET, TURNS = 1.5, 3  # seconds for each job of a comparison, and how many turns they are split into
LONG = 3  # a job that has taken this many seconds is not run again
OUTRUN = 3  # nor is a peer whose best run is this many times the median of another


@dataclass(frozen=True)
class Comparison:
    """Each callable does the whole job and returns numbers whose `digest` must agree within `tolerance`.

    `goal` is how many times faster than the fastest peer we aim to be. A job with no peer is timed alone.
    """

    job: str
    size: str
    ours: Callable[[], Any]
    peers: Mapping[str, Callable[[], Any]] = field(default_factory=dict)
    goal: float | None = None
    tolerance: float = 1e-6
    digest: Callable[[Any], Any] = lambda result: result

    def measure(self) -> dict[str, float]:
        """Median seconds for "ours" and for each peer that finds the same numbers."""
        expected = self.digest(self.ours())
        for name, peer in self.peers.items():
            np.testing.assert_allclose(
                self.digest(peer()),
                expected,
                self.tolerance,
                self.tolerance,
                err_msg=f"{self.job}: {name} disagrees",
            )
        jobs = {"ours": self.ours, **self.peers}
        times: dict[str, list[float]] = {name: [] for name in jobs}
        for _ in range(TURNS):  # a machine's speed drifts, so every job gets its share of each spell
            for name, job in jobs.items():
                if sum(times[name]) < LONG:
                    times[name] += _runs(job, BUDGET / TURNS)
            fastest = min((statistics.median(times[name]) for name in self.peers), default=0)
            jobs = {
                name: jobs[name] for name in jobs if name == "ours" or min(times[name]) < OUTRUN * fastest
            }
        return {name: statistics.median(seconds) for name, seconds in times.items()}


def median_seconds(job: Callable[[], Any], budget: float = 0.6) -> float:
    """Repeat a job for `budget` seconds: three times at least, unless one run takes several seconds."""
    times = _runs(job, budget)
    while len(times) < 3 and sum(times) < LONG:
        times += _runs(job, 0)
    return statistics.median(times)


def command_seconds(out: Path, *arguments: str) -> float:
    """One run of `course ARGUMENTS --out OUT`, the start of Python included."""
    command = [sys.executable, "-m", "course_publishing", *arguments, "--out", str(out)]
    return _runs(lambda: subprocess.run(command, check=True, capture_output=True), 0)[0]


def _runs(job: Callable[[], Any], budget: float) -> list[float]:
    """The seconds taken by each run, of as many as fill `budget`, and of one at least."""
    times: list[float] = []
    while not times or sum(times) < budget:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return times
