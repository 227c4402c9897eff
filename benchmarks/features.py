"""Real tables and the methods of chapters 7 and 8, through each interface, as the table grows.

A result is "displayed" when it is fitted and written as HTML, as on the last line of a cell.
"""

import io
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import course_helpers as ch
from benchmarks.correspondence_analysis import answers, counts
from benchmarks.drawing import drawn
from benchmarks.factor_model import questionnaire
from benchmarks.report import duration, grown
from benchmarks.timing import median_seconds

# Rows, variables and categories.
SIZES = {
    "Small: 30×8, 3 categories": (30, 8, 3),
    "Usual: 1,000×20, 5 categories": (1_000, 20, 5),
    "10 times the rows": (10_000, 20, 5),
    "10 times the columns and categories": (1_000, 200, 50),
}
Jobs = dict[str, Callable[[], object]]


def survey(n: int, p: int, G: int) -> pd.DataFrame:
    """Scores on two factors, an identifier, and groups whose means differ."""
    member = np.arange(n) % G
    means = np.random.default_rng(1).normal(0, 0.2, (G, p))
    scores = (questionnaire(n, p, 2) + means[member]).round(2).add_prefix("item ")
    return scores.assign(id=np.arange(n), region=[f"region {g}" for g in member])


def with_gaps(X: pd.DataFrame) -> pd.DataFrame:
    """Two rows in five lack a score."""
    scores = X.filter(like="item")
    gaps = np.random.default_rng(2).random(scores.shape) < 0.5 / scores.shape[1]
    return X.assign(**scores.mask(gaps))


def _tables(X: pd.DataFrame, folder: Path) -> Jobs:
    gappy, R, workbook = with_gaps(X), X.filter(like="item").corr(), io.BytesIO()
    gappy.to_excel(workbook, index=False, engine="xlsxwriter")
    text, result = gappy.to_csv(index=False).encode(), ch.pca(X)
    return {
        "`read_table`, CSV": lambda: ch.read_table(io.BytesIO(text)),
        "`read_table`, XLSX": lambda: ch.read_table(io.BytesIO(workbook.getvalue())),
        "`pca`, dropping rows, displayed": lambda: ch.pca(gappy, missing="drop")._repr_html_(),
        "`pca`, imputing": lambda: ch.pca(gappy, missing="impute"),
        "`pca(correlation=)`, displayed": lambda: ch.pca(correlation=R)._repr_html_(),
        "`categories`, displayed": lambda: result.supplementary_categories(X["region"])._repr_html_(),
        "`describe(1)`, displayed": lambda: result.describe(1)._repr_html_(),
        "`factor_analysis`, pairwise, displayed with its fit": lambda: ch.factor_analysis(
            gappy, 2, missing="pairwise"
        )._repr_html_(),
        "`plots.individuals`, with ellipses": drawn("individuals", result, groups="region", ellipses=True),
        "`plots.individuals`, every label": drawn("individuals", result, labels=True),
        "`plots.correlation_circle`, `top=10`": drawn("correlation_circle", result, top=min(10, len(R))),
        "`explore` of a PCA, saved": lambda: ch.widgets.explore(result).save(folder / "pca.html"),
    }


def _correspondences(n: int, p: int) -> Jobs:
    N, questions = counts(n, p), answers(n, p)
    simple, multiple = ch.ca(N), ch.mca(questions)
    return {
        "`ca`, displayed": lambda: ch.ca(N)._repr_html_(),
        "`plots.rows_and_columns`": drawn("rows_and_columns", simple),
        "`explore` of a CA": lambda: ch.widgets.explore(simple).html(),
        "`mca`, displayed": lambda: ch.mca(questions)._repr_html_(),
        "`mca`, with `corrected` and `describe(1)`": lambda: (
            (fit := ch.mca(questions)).corrected,
            fit.describe(1)._repr_html_(),
        ),
        "`plots.categories`": drawn("categories", multiple),
        "`explore` of an MCA": lambda: ch.widgets.explore(multiple).html(),
    }


def _groups(X: pd.DataFrame, G: int) -> Jobs:
    rule, clusters = ch.discriminant_analysis(X, "region"), ch.cluster(X, G)
    few = X[X["region"].isin(X["region"].unique()[:6])]  # the dial takes six groups
    return {
        "`discriminant_analysis`, displayed with its confusion": lambda: ch.discriminant_analysis(
            X, "region"
        )._repr_html_(),
        "`predict`": lambda: rule.predict(X),
        "`plots.discriminant_map`": drawn("discriminant_map", rule),
        "`separating_dial`, six groups at most": lambda: ch.widgets.separating_dial(few, "region").html(),
        "`cluster`, Ward, displayed": lambda: ch.cluster(X, G)._repr_html_(),
        "`cluster`, Ward then k-means": lambda: ch.cluster(X, G, consolidate=True),
        "`cluster`, k-means": lambda: ch.cluster(X, G, method="kmeans"),
        "`describe()` of clusters": clusters.describe,
        "`plots.dendrogram`": drawn("dendrogram", clusters),
        "`plots.cluster_map`": drawn("cluster_map", clusters),
    }


def _multiple_factor_analysis(X: pd.DataFrame, G: int) -> Jobs:
    random = np.random.default_rng(3)
    partial = {f"group {g}": X.iloc[:, :2] + random.normal(0, 0.3, (len(X), 2)) for g in range(G)}
    return {
        "`plots.partial_points`": drawn("partial_points", partial),
        "`plots.map_of_groups`": drawn("map_of_groups", pd.DataFrame(random.random((G, 2)), list(partial))),
    }


def jobs(n: int, p: int, G: int, folder: Path) -> Jobs:
    X = survey(n, p, G)
    return _tables(X, folder) | _correspondences(n, p) | _groups(X, G) | _multiple_factor_analysis(X, G)


def rows() -> Iterator[list[str]]:
    plt.switch_backend("agg")
    yield ["Job", *SIZES]
    with tempfile.TemporaryDirectory() as folder:
        sized = [jobs(*size, Path(folder)) for size in SIZES.values()]
        for name, job in sized[0].items():
            job()  # so that imports are not counted
            small, usual, *large = (median_seconds(calls[name], budget=0.2) for calls in sized)
            yield [name, duration(small), duration(usual), *(grown(seconds, usual) for seconds in large)]
