"""Each method's main figure, made from 100,000 rows and from 1,000."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

import course_helpers as ch
from benchmarks.pca import table
from benchmarks.report import verdict
from benchmarks.timing import median_seconds


def _figures(X: pd.DataFrame) -> dict[str, Callable]:
    n, widgets = len(X), ch.widgets
    long = X.assign(date=np.repeat(range(5), n // 5), individual=np.tile(range(n // 5), 5))
    return {
        "inertia_dial": partial(widgets.inertia_dial, X),
        "diagonalise": partial(widgets.diagonalise, X),
        "two_dials": partial(widgets.two_dials, X.iloc[:, :5], X.iloc[:, 5:]),
        "rotate_factors": partial(widgets.rotate_factors, X),
        "drift_and_shape": partial(widgets.drift_and_shape, long, date="date", individual="individual"),
        "box_shadow": partial(widgets.box_shadow, X - 0.5, X + 0.5),
    }


def rows() -> Iterator[list[str]]:
    yield ["Figure", "1,000×10", "100,000×10", "Times the time", "Times the weight", "Goal"]
    warnings.filterwarnings("ignore", "Heywood", ch.DataWarning)  # the figure fits two factors of three
    few, many = (_figures(table(n, 10)) for n in (1_000, 100_000))
    for name in few:
        weights = [len(make().html().encode()) for make in (few[name], many[name])]
        times = [median_seconds(make) for make in (few[name], many[name])]
        ratios = times[1] / times[0], weights[1] / weights[0]
        costs = [
            f"{1e3 * time:.0f} ms, {weight / 1e3:.0f} kB" for time, weight in zip(times, weights, strict=True)
        ]
        yield [
            f"`{name}`",
            *costs,
            *(f"{r:.2f}" for r in ratios),
            verdict("under 2", max(ratios) >= 2),
        ]
