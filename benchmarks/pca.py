"""PCA and the orthogonal line: DataFrames in, eigenvalues and coordinates out."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import odrpack
import pandas as pd
import prince
from sklearn.decomposition import PCA as LearnPCA
from sklearn.preprocessing import StandardScaler
from statsmodels.multivariate.pca import PCA as ModelsPCA

import course_helpers as ch
from benchmarks.timing import Comparison

SHAPES = [(50, 6), (5_000, 50), (200_000, 100), (100, 5_000), (700, 18), (40_000, 7), (1_500, 600)]
SHAPES += [(400, 300), (4_000, 1_500)]


def table(n: int, p: int, mean: float = 50) -> pd.DataFrame:
    """Three factors plus noise, away from the origin as measurements usually are."""
    random = np.random.default_rng(0)
    factors = random.standard_normal((n, 3)) * [3, 2, 1]
    values = factors @ random.standard_normal((3, p)) + random.standard_normal((n, p)) + mean
    return pd.DataFrame(values, columns=[f"v{j}" for j in range(p)])


def shape_of(coordinates: object) -> np.ndarray:
    """The first rows, free of each library's signs and divisor."""
    first = np.asarray(coordinates)[:20]
    return first / first[0]


def _normed(X: pd.DataFrame) -> Comparison:
    goal = 2 if X.shape in SHAPES[:4] else None
    peers: dict[str, Callable] = {
        "scikit-learn": lambda: shape_of(LearnPCA(2).fit_transform(StandardScaler().fit_transform(X))),
        "prince": lambda: shape_of(prince.PCA(n_components=2).fit_transform(X)),
    }
    if X.size < 1e6 or len(X) < 10_000:  # beyond, its n×n matrices do not fit in memory
        peers["statsmodels"] = lambda: shape_of(
            ModelsPCA(X, 2, method="eig" if len(X) > X.shape[1] else "svd").scores
        )
    job = "Normed PCA, 2 axes with coordinates"
    return Comparison(job, _size(X), lambda: shape_of(ch.pca(X, 2).rows.coordinates), peers, goal, 1e-3)


def _with_aids(X: pd.DataFrame) -> Comparison:
    def ours() -> np.ndarray:
        result = ch.pca(X, 2)
        aids = result.rows.cos2, result.rows.contributions, result.variables.correlations
        return np.abs(np.vstack([aid.to_numpy()[:5] for aid in aids]))

    def theirs() -> np.ndarray:
        fit = prince.PCA(n_components=2).fit(X)
        aids = fit.row_cosine_similarities(X), fit.row_contributions_, fit.column_correlations
        return np.abs(np.vstack([aid.to_numpy()[:5] for aid in aids]))

    return Comparison(
        "PCA with cos², contributions, correlations", _size(X), ours, {"prince": theirs}, None, 1e-3
    )


def _unscaled(X: pd.DataFrame | np.ndarray, where: str) -> Comparison:
    return Comparison(
        f"Unscaled PCA, {_size(X)}",
        where,
        lambda: shape_of(ch.pca(X, 2, scale=False).rows.coordinates),
        {"scikit-learn": lambda: shape_of(LearnPCA(2).fit_transform(X))},
    )


def _line(n: int) -> Comparison:
    x, y = (column for _, column in table(n, 2, mean=5).items())

    def iterated() -> float:
        start = np.polyfit(x[:20], y[:20], 1)
        return odrpack.odr_fit(lambda x, beta: beta[0] * x + beta[1], x.to_numpy(), y.to_numpy(), start).beta[
            0
        ]

    ours = lambda: ch.orthogonal_regression(x, y).slope  # noqa: E731
    return Comparison("Orthogonal line", f"{n:,}×2", ours, {"odrpack": iterated}, None, 1e-3)


def _size(X: pd.DataFrame | np.ndarray) -> str:
    return "{:,}×{:,}".format(*X.shape)


def _in_new_python(code: str) -> int:
    return subprocess.run([sys.executable, "-c", code], check=True).returncode


def comparisons() -> Iterator[Comparison]:
    yield from (_normed(table(*shape)) for shape in SHAPES)
    yield from (_with_aids(table(*shape)) for shape in SHAPES[:4])
    yield _unscaled(table(200_000, 100, mean=0), "centred data")
    yield _unscaled(table(200_000, 100), "data away from zero")
    yield _unscaled(np.ascontiguousarray(table(200_000, 100)), "from a numpy array")
    yield from (_line(n) for n in (50, 5_000, 200_000))
    peer = {"prince": partial(_in_new_python, "import prince")}
    for job, code in {"import course_helpers": "", "import, up to a usable ch.pca": "; ch.pca"}.items():
        yield Comparison(job, "", partial(_in_new_python, f"import course_helpers as ch{code}"), peer, 2)
