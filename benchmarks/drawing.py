"""What has no peer: making each live figure, drawing each plot, marking an answer."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import course_helpers as ch
from benchmarks.moves import NAMES
from benchmarks.pca import table
from benchmarks.timing import median_seconds
from course_helpers.practice.problems import problem_files
from course_publishing.sources import chapters

CHAPTERS = range(1, len(chapters()) + 1)


def drawn(plot: str, result: object, **options: object) -> Callable[[], None]:
    """The job of making a plot and drawing it."""

    def draw() -> None:
        getattr(ch.plots, plot)(result, **options).figure.canvas.draw()
        plt.close("all")

    return draw


def _plots(n: int, p: int) -> dict[str, Callable]:
    X = table(n, p)
    dated = X.to_numpy().reshape(5, -1, p) + np.arange(5)[:, None, None] ** np.linspace(0, 1, p)
    plots = {
        "three_lines projections": ch.orthogonal_regression(X["v0"], X["v1"]),
        "scree individuals correlation_circle biplot contributions": ch.pca(X),
        "block_correlations coefficients heliograph canonical_variables canonical_individuals": ch.cca(
            X.iloc[:, : p // 2], X.iloc[:, p // 2 :]
        ),
        "sorted_loadings loading_plane path_diagram residual_correlations": ch.factor_analysis(X, 3),
        "interstructure loss_table trajectories compromise_circle": ch.double_pca(dated),
        "rectangles shadows axis_intervals interval_circle": ch.interval_pca(X - 0.5, X + 0.5),
    }
    return {name: drawn(name, result) for names, result in plots.items() for name in names.split()}


def _explorers() -> dict[str, Callable]:
    results = {f"{n:,}×{p}": ch.pca(table(n, p)) for n, p in ((20, 4), (200_000, 10), (1000, 500))}
    return {name: lambda result=result: ch.widgets.explore(result).html() for name, result in results.items()}


def _row(job: str, calls: dict[str, Callable]) -> list[str]:
    for call in calls.values():
        call()
    times = {name: 1e3 * median_seconds(call, budget=0.1) for name, call in calls.items()}
    slowest = max(times, key=times.__getitem__)
    return [
        job,
        str(len(times)),
        f"{statistics.median(times.values()):.3g} ms",
        f"`{slowest}`, {times[slowest]:.0f} ms",
    ]


def rows() -> Iterator[list[str]]:
    plt.switch_backend("agg")
    yield ["Job", "How many", "Median", "Slowest"]
    yield _row("Making a live figure", {name: getattr(ch.widgets, name) for name in NAMES})
    yield _row("Making `explore`", _explorers())
    yield _row("Drawing a plot, 200×10", _plots(200, 10))
    yield _row("Drawing a plot, 100,000×60", _plots(100_000, 60))
    exercises = [f"{chapter}.{number}" for chapter in CHAPTERS for number in (1, 2, 3)]
    yield _row("Marking an answer", {name: partial(ch.check, name, 1.0) for name in exercises})
    problems = {name: lambda name=name: ch.exam(name, 2)._repr_markdown_() for name in problem_files()}
    yield _row("Making an exam problem", problems)
    yield _row("Making a quiz", {f"quiz({k})": lambda k=k: ch.quiz(k)._repr_html_() for k in CHAPTERS})
