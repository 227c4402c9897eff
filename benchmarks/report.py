"""How times, goals and comparisons are written in the tables."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from benchmarks.timing import Comparison


def duration(seconds: float) -> str:
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def verdict(goal: str, missed: bool) -> str:
    return goal + ", **missed**" * bool(missed)


def against_goal(job: str, cost: float, most: float | None = None, unit: str = "s") -> list[str]:
    """A row for a cost that should not pass `most`."""
    goal = "" if most is None else verdict(f"{most:g} {unit}".strip(), cost > most)
    return [job, f"{cost:.3g} {unit}".strip(), goal]


def grown(seconds: float, usual: float) -> str:
    return f"{duration(seconds)} (×{seconds / usual:.1f})"


class Outcome(NamedTuple):
    size: str
    seconds: float
    peer: str = ""
    ratio: float = 0

    def times_faster(self) -> str:
        return f"{self.ratio:.{0 if self.ratio >= 10 else 2}f}" if self.peer else ""


def compared(comparisons: Iterable[Comparison]) -> Iterator[list[str]]:
    """A row for each size of each job. Three sizes or more that have no goal share one."""
    jobs: dict[tuple[str, float | None], list[Outcome]] = {}
    for comparison in comparisons:
        seconds = comparison.measure()
        found = Outcome(comparison.size, seconds.pop("ours"))
        if seconds:
            peer = min(seconds, key=seconds.__getitem__)
            found = found._replace(peer=peer, ratio=seconds[peer] / found.seconds)
        print(comparison.job, found.size, duration(found.seconds), found.times_faster(), sep="; ", flush=True)
        jobs.setdefault((comparison.job, comparison.goal), []).append(found)

    yield ["Job", "Size", "Ours", "Fastest peer", "Times faster", "Goal"]
    for (job, goal), outcomes in jobs.items():
        if goal is None and len(outcomes) > 2 and outcomes[0].peer:
            yield [job, *_summed_up(outcomes), ""]
            continue
        for found in outcomes:
            aim = "" if goal is None else verdict(f"{goal:g}", found.ratio < goal)
            yield [job, found.size, duration(found.seconds), found.peer, found.times_faster(), aim]


def _summed_up(outcomes: list[Outcome]) -> list[str]:
    worst, *_, best = sorted(outcomes, key=lambda found: found.ratio)
    quickest, *_, slowest = sorted(found.seconds for found in outcomes)
    return [
        f"{len(outcomes)} cases",
        f"{duration(quickest)} to {duration(slowest)}",
        ", ".join(dict.fromkeys(found.peer for found in outcomes)),
        " to ".join(f"{found.times_faster()} ({found.size})" for found in (worst, best)),
    ]
