"""Interval PCA beside the method as it is defined: scikit-learn's PCA of every vertex."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

import course_helpers as ch
from benchmarks.timing import Comparison

OUTPUTS = ("axes", "lower", "upper", "cos2", "vertex_cos2", "contributions", "correlations")


def boxes(n: int, p: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    rng = np.random.default_rng(0)
    centres = rng.standard_normal((n, p)) @ rng.standard_normal((p, p))
    half_widths = rng.exponential(0.6, (n, p))
    return pd.DataFrame(centres - half_widths), pd.DataFrame(centres + half_widths)


def closed_form(lower: pd.DataFrame, upper: pd.DataFrame) -> np.ndarray:
    result = ch.interval_pca(lower, upper, 2)
    return np.array([result.lower.to_numpy(), result.upper.to_numpy()])


def enumeration(lower: pd.DataFrame, upper: pd.DataFrame) -> np.ndarray:
    n, p = lower.shape
    takes_upper = (np.arange(2**p)[:, None] >> np.arange(p)) & 1
    vertices = np.where(takes_upper, upper.to_numpy()[:, None], lower.to_numpy()[:, None]).reshape(-1, p)
    pca = PCA(2, svd_solver="covariance_eigh")
    scores = pca.fit_transform(StandardScaler(copy=False).fit_transform(vertices)).reshape(n, 2**p, 2)
    return np.array([scores.min(axis=1), scores.max(axis=1)])


def every_output(lower: pd.DataFrame, upper: pd.DataFrame) -> list:
    result = ch.interval_pca(lower, upper)
    return [*(getattr(result, name) for name in OUTPUTS), result.shadows()]


def comparisons() -> Iterator[Comparison]:
    for p in (4, 10, 16):
        table = boxes(30, p)
        peers = {"scikit-learn on every vertex": partial(enumeration, *table)}
        yield Comparison("Interval PCA, 2 axes with bounds", f"30×{p}", partial(closed_form, *table), peers)
    for n, p in ((200, 100), (5_000, 50)):
        yield Comparison("Interval PCA, every output", f"{n:,}×{p}", partial(every_output, *boxes(n, p)))
