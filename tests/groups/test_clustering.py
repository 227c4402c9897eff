"""Clustering against R's hclust, kmeans, catdes and HCPC, and its promises about order, ties and limits."""

import warnings
from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from references import assert_matches, gaussian, load, names
from scipy.cluster.hierarchy import fcluster, is_valid_linkage, linkage

import course_helpers as ch
from course_helpers.methods.groups.maths import inertia_within
from course_helpers.methods.groups.restarts import improve

PENGUINS = ch.datasets.load("penguins")
GRID = pd.DataFrame(list(product(range(4), range(5))) * 2, columns=["a", "b"], dtype=float)
METHODS = [{"method": "ward"}, {"consolidate": True}, {"method": "kmeans", "starts": 5}]


def same_partition(first, second):
    return np.array_equal(pd.factorize(np.asarray(first))[0], pd.factorize(np.asarray(second))[0])


def table_of(case):
    return ch.datasets.load(case["data"]["dataset"])[case["data"]["columns"]].dropna()


@pytest.mark.parametrize("name", names("cluster_*"))
def test_equals_r(name):
    case = load(name)
    X, scale, expected = table_of(case), case["data"]["scale"], case["expected"]
    for G, labels, least in zip(range(2, 7), expected["cuts"], expected["kmeans_within"], strict=True):
        result = ch.cluster(X, G, scale=scale)
        assert same_partition(result.labels, labels)
        assert_allclose(
            [result.gains[: G - 1].sum(), result.gains.sum()], [result.between, result.total_inertia]
        )
        assert ch.cluster(X, G, method="kmeans", scale=scale).within <= least * (1 + 1e-9)
    assert_matches(np.sqrt(2 * len(X) * result.gains), expected["heights"], case)
    three = ch.cluster(X, 3, scale=scale)
    test_values = three.describe()["test_value"].unstack()
    assert_matches(test_values.loc[three.labels.unique(), X.columns], expected["test_values"], case)
    assert_allclose(three.centroids, X.groupby(three.labels).mean())


def test_a_weighted_pca_equals_hcpc():
    case = load("weighted_ward_decathlon")
    result = ch.cluster(ch.pca(table_of(case), 4, weights=case["data"]["weights"]), 4)
    assert_matches(result.gains, case["expected"]["gains"], case)
    assert same_partition(result.labels, case["expected"]["labels"])
    tree = result.tree.to_numpy(dtype=float)
    assert is_valid_linkage(tree) and same_partition(fcluster(tree, 4, "maxclust"), result.labels)


@pytest.mark.parametrize("method", ["ward", "kmeans"])
def test_a_weight_is_a_repeated_row_and_no_weight_shapes_nothing(method):
    X, times = gaussian(1, 24, 2), np.arange(24) % 4
    weighted = ch.cluster(ch.pca(X, scale=False, weights=times), 3, method=method)
    repeated = ch.cluster(np.repeat(X, times, axis=0), 3, scale=False, method=method)
    assert same_partition(np.repeat(weighted.labels, times), repeated.labels)
    assert_allclose([weighted.within, weighted.between], [repeated.within, repeated.between])


@pytest.mark.parametrize("options", METHODS)
@pytest.mark.parametrize(
    "prepare", [lambda X: X * 0.1 + 0.7, lambda X: ch.pca(X, scale=False, weights=1 + X["a"])]
)
def test_row_order_changes_nothing_even_with_ties(options, prepare):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ch.DataWarning)
        found = [ch.cluster(prepare(GRID.sample(frac=1, random_state=k)), 5, **options) for k in range(4)]
    assert all(other.labels.sort_index().equals(found[0].labels.sort_index()) for other in found)
    assert found[0].centroids.iloc[:, 0].round(9).is_monotonic_increasing


def test_a_cut_between_equal_costs_warns():
    with pytest.warns(ch.DataWarning, match="equal cost"):
        ch.cluster([0, 1, 10, 11], 3)


@pytest.mark.parametrize("options", METHODS)
def test_from_one_cluster_to_one_per_distinct_row(options):
    assert ch.cluster(GRID, 1, **options).between == pytest.approx(0, abs=1e-20)
    finest = ch.cluster(GRID, 20, **options)
    assert finest.sizes.tolist() == [2] * 20 and finest.within == pytest.approx(0, abs=1e-20)
    with pytest.raises(ch.DataError, match="distinct rows of X allow at most 20"):
        ch.cluster(GRID, 21, **options)


def test_an_empty_cluster_is_refilled_and_no_single_move_helps():
    X, w = gaussian(2, 20, 2), np.random.default_rng(0).dirichlet(np.ones(20))
    member = improve(X, w, np.array([[0, 0], [1, 1], [99, 99.0]]))
    assert set(member) == {0, 1, 2}
    moved = [np.where(np.arange(20) == i, h, member) for i, h in product(range(20), range(3))]
    assert min(inertia_within(X, w, m) for m in moved if len(set(m)) == 3) == inertia_within(X, w, member)


@pytest.mark.parametrize("analyse", [lambda X: X, lambda X: ch.pca(X, missing="drop")])
def test_describes_by_the_original_columns_and_by_others(analyse):
    result = ch.cluster(analyse(PENGUINS), 3, missing="drop")
    birds = PENGUINS.loc[result.labels.index]
    found = result.describe()
    assert_allclose(found["mean"].unstack()["body mass"], birds["body mass"].groupby(result.labels).mean())
    male = (birds["sex"] == "male")[birds["sex"].notna()]
    sexes = result.describe(PENGUINS["sex"][::-1])["mean"].unstack()
    assert_allclose(sexes["sex: male"], male.groupby(result.labels).mean())
    assert found["test_value"].abs().groupby("cluster").is_monotonic_decreasing.all()


def test_takes_a_correspondence_analysis_with_its_masses():
    counts = pd.crosstab(PENGUINS["flipper length"] // 10, PENGUINS["species"])
    result = ch.cluster(ch.ca(counts), 3)
    assert_allclose(result.between, ch.ca(counts.groupby(result.labels).sum()).total_inertia)
    assert set(result.describe().index.get_level_values("variable")) == set(counts.columns)


def test_takes_an_mca_and_describes_by_its_answers():
    answers = PENGUINS[["species", "island", "sex"]].dropna()
    first, second = (ch.cluster(ch.mca(rows), 3) for rows in (answers, answers[::-1]))
    assert first.labels.equals(second.labels.sort_index())
    shares = first.describe()["mean"].unstack()["species: Gentoo"]
    assert_allclose(shares, (answers["species"] == "Gentoo").groupby(first.labels).mean())


def test_typical_rows_are_nearest_to_their_centroid():
    result = ch.cluster(pd.Series([0, 2, 7, 30, 31, 35], list("abcdef")), 2, scale=False)
    assert result.typical(2).round(9).to_dict() == {(1, "b"): 1, (1, "a"): 3, (2, "e"): 1, (2, "d"): 2}


def test_a_huge_outlier_does_not_blur_the_other_rows():
    assert ch.cluster([0, 1, 2, 10, 11, 1e13], 3).labels.tolist() == [1, 1, 1, 2, 2, 3]


def test_describes_by_a_column_of_a_table_whose_names_became_labels():
    table = ch.datasets.load("decathlon").reset_index()
    result = ch.cluster(ch.pca(table), 3)
    means = result.describe(table["points"])["mean"]
    assert_allclose(means, table["points"].groupby(result.labels.to_numpy()).mean())


def test_wide_tables_and_later_edits():
    X = gaussian(0, 8, 50)
    result = ch.cluster(X, 2)
    expected = pd.DataFrame(X).groupby(result.labels).mean()
    X[:] = 0
    assert_allclose(result.centroids, expected)
    assert result.total_inertia == pytest.approx(50)


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        (np.arange(10_001.0), {}, "method='kmeans'"),
        (GRID, {"method": "single"}, "Choose from"),
        (GRID.assign(flat=3.0), {}, "'flat' of X is constant"),
        (np.ones((4, 2)), {"scale": False}, "single point"),
        (PENGUINS, {}, "missing='drop'"),
        (ch.orthogonal_regression([1, 2, 4], [1, 3, 4]), {}, "result of pca, ca or mca"),
    ],
)
def test_refuses(X, options, message):
    with pytest.raises(ch.DataError, match=message):
        ch.cluster(X, 2, **options)


@pytest.mark.parametrize("seed", range(10))
def test_no_single_move_helps_where_many_rows_moved_in_turn(seed):
    X, w = gaussian(seed, 30, 12).round(), np.random.default_rng(seed).dirichlet(np.ones(30))
    member = improve(X, w, X[:6])
    moved = [np.where(np.arange(30) == i, h, member) for i, h in product(range(30), range(6))]
    assert min(inertia_within(X, w, m) for m in moved if len(set(m)) == 6) == inertia_within(X, w, member)


def test_a_large_table_has_the_tree_of_scipy():
    X = gaussian(3, 1_500, 450)
    heights = np.sqrt(2 * len(X) * ch.cluster(X, 3, scale=False).tree["cost"])
    assert_allclose(heights, linkage(X, "ward")[:, 2])


def test_a_long_table_has_the_tree_of_scipy():
    X = gaussian(4, 5_001, 3)
    heights = np.sqrt(2 * len(X) * ch.cluster(X, 3, scale=False).tree["cost"])
    assert_allclose(heights, linkage(X, "ward")[:, 2])
