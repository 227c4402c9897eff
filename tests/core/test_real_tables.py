"""Tables as they come: categories, labels, gaps and correlation matrices."""

import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import references
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from references import assert_matches, gaussian, signs_towards
from scipy import stats

import course_helpers as ch

INPUTS = Path(__file__).parent / "inputs"
WINE, AIR = references.load("categories_wine"), references.load("imputation_airquality")
N = 24
NUMBERS = pd.DataFrame(gaussian(0, N, 4) + gaussian(1, N, 1), columns=["a", "b", "c", "d"])
NAMES = [f"plot {chr(65 + i)}" for i in range(N)]
SOIL = pd.Series(["clay", "sand", "loam"] * 8, name="soil")
GAPPY = NUMBERS.mask(np.isin(np.arange(4 * N).reshape(N, 4), [5, 22, 23]))


@pytest.mark.parametrize("case", WINE["cases"], ids=["normed", "unscaled and weighted"])
def test_wine_goes_from_a_file_to_factominers_report(case):
    result = ch.pca(ch.read_table(INPUTS / "wine.csv"), 3, scale=case["scale"], weights=case["weights"])
    signs, found = signs_towards(result.rows.coordinates, case["rows"]), result.categories
    assert_matches(result.eigenvalues, case["eigenvalues"], WINE)
    assert_matches(found.eta2, case["eta2"], WINE)
    for name, sign in [("coordinates", signs), ("test_values", signs), ("cos2", 1)]:
        assert_matches(
            getattr(found, name).droplevel("variable").loc[case[name].index] * sign, case[name], WINE
        )
    for k, expected in enumerate(case["describe"]):
        described = result.describe(k + 1, level=0.2)
        categories = described.categories.set_axis([f"{v}={c}" for v, c in described.categories.index])
        for ours, theirs in [
            (described.variables * [signs[k], 1], expected["variables"]),
            (described.eta2, expected["eta2"]),
            (categories[["estimate", "p_value"]] * [signs[k], 1], expected["categories"]),
        ]:
            assert set(ours.index) == set(theirs.index)
            assert_matches(ours.loc[theirs.index], theirs, WINE)
            assert ours["p_value"].round(14).is_monotonic_increasing
    assert "'Label', 'Soil'" in repr(result)


@pytest.mark.parametrize("seed", range(10))
def test_categories_obey_their_identities(seed):
    groups = np.random.default_rng(seed).permutation(SOIL)
    result = ch.pca(NUMBERS.assign(soil=groups))
    found, c = result.categories, result.rows.coordinates["PC1"]
    assert_allclose(found.weights @ found.coordinates, 0, atol=1e-12)
    assert_allclose(found.cos2.sum(axis=1), 1)
    assert_allclose(
        found.test_values.loc[("soil", "clay"), "PC1"],
        np.corrcoef(c, groups == "clay")[0, 1] * np.sqrt(N - 1),
    )
    anova = stats.f_oneway(*(part for _, part in c.groupby(groups)))
    assert_allclose(result.describe(1, level=1).eta2["p_value"], anova.pvalue)
    assert_allclose(result.supplementary_categories(list(groups)).test_values, found.test_values)


@pytest.mark.parametrize(
    "column",
    [
        SOIL,
        SOIL.astype("category"),
        pd.Categorical([1, 2] * 12),
        SOIL.mask(SOIL.index < 3),
        ["10 mg", "20 mg"] * 12,
        ["<25", "25-40", ">40"] * 8,
        "one",
        [1, "x", "x"] * 8,
    ],
)
def test_categories_shape_no_axis(column):
    result = ch.pca(NUMBERS.assign(kind=column))
    assert_frame_equal(result.axes, ch.pca(NUMBERS).axes)
    assert list(result.categories.eta2.index) == ["kind"]
    assert result.categories.counts.sum() == N
    assert "kind" in repr(pickle.loads(pickle.dumps(result.categories)))
    repr(result.describe(1))


def test_a_table_without_categories_is_still_described():
    result = ch.pca(NUMBERS)
    assert result.categories.coordinates.empty
    assert len(result.describe(1).variables) == 4


def test_columns_can_be_named_as_categories_or_as_supplementary():
    table = NUMBERS.assign(sex=[1, 2] * 12, age=GAPPY["b"] + 40)
    result = ch.pca(table, categories="sex", supplementary=["age"])
    assert_frame_equal(result.axes, ch.pca(NUMBERS).axes)
    assert list(result.categories.coordinates.index) == [("sex", 1), ("sex", 2)]
    expected = result.rows.coordinates.corrwith(table["age"])
    assert_allclose(result.supplementary_variables().correlations.loc["age"], expected)
    assert "age" in result.describe(1).variables.index
    assert_allclose(result.supplementary_rows(table).coordinates, result.rows.coordinates)
    with pytest.raises(ch.DataError, match="'Age' is not one of"):
        ch.pca(table, supplementary="Age")


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("name", NAMES),
        ("name", [NAMES[1], *NAMES[1:]]),
        ("Numéro", range(1, N + 1)),
        ("N°", range(1, N + 1)),
        ("No", range(1, N + 1)),
        ("Unnamed: 0", range(N)),
        ("student_id", np.arange(N)[::-1] * 7 + 20_000),
        ("PassengerId", np.arange(N) * 3.0),
        ("Élève", np.arange(N) ** 2),
        ("ID", [str(i) for i in range(N)]),
        ("dept", [f"{i:02}" for i in range(N)]),
        ("day", pd.date_range("2020", periods=N)),
    ],
)
def test_labels_are_never_variables(heading, cells):
    table = pd.concat([pd.DataFrame({heading: cells}), NUMBERS], axis=1)
    result = ch.pca(table, weights=NUMBERS["a"].abs())
    assert_allclose(result.rows.coordinates, ch.pca(NUMBERS, weights=NUMBERS["a"].abs()).rows.coordinates)
    assert list(result.rows.coordinates.index) == list(cells)
    assert f"labels, not variables: '{heading}'" in repr(result)
    assert_frame_equal(result.supplementary_rows(table).coordinates, result.rows.coordinates)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("rank", range(1, N + 1)),
        ("X", range(1, N + 1)),
        ("year", range(1990, 1990 + N)),
        ("code", np.arange(N) * 7),
        ("Subject", np.arange(N) // 4),
        ("index", np.arange(N) % 12),
    ],
)
def test_a_doubtful_column_gets_two_remedies_that_work(heading, cells):
    table = NUMBERS.assign(**{heading: cells})
    with pytest.raises(ch.DataError, match=f"'{heading}'.*set_index.*astype"):
        ch.pca(table)
    assert len(ch.pca(table.set_index(heading)).axes) == 4
    assert len(ch.pca(table.astype({heading: float})).axes) == 5


@pytest.mark.parametrize("heading", ["x", "X", "x1", "maths"])
def test_a_blackboard_table_may_count(heading):
    assert len(ch.pca({heading: [1, 2, 3], "y": [2, 1, 5]}).axes) == 2


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1.5", "2.5", "abs"] * 8, "row '2' of 'e' holds 'abs'"),
        ([f"{i},5" for i in range(N)], "holds '0,5'"),
        ([f"{i} kg" for i in range(N)], "holds '0 kg'"),
        ([0.7, 0.9, "<0.5"] * 8, "holds '<0.5'"),
        (["1", "2", "3"] * 8, r"astype\(float\).*category"),
        (["1", "2", "x" * 15_000] * 8, "^.{0,600}$"),
    ],
)
def test_a_misread_measurement_is_never_set_aside(cells, message):
    with pytest.raises(ch.DataError, match=message):
        ch.pca(NUMBERS.assign(e=cells))


def test_a_counter_in_a_file_labels_the_rows():
    assert list(ch.pca(ch.read_table(INPUTS / "row-numbers.csv")).axes.index) == ["Sucre", "Acide", "Amer"]


def test_gaps_are_refused_with_the_cost_of_each_treatment():
    with pytest.raises(
        ch.DataError, match="row '1', column 'b'.*'drop' leaves out 2 of the 24.*'impute'.* 3.1%"
    ):
        ch.pca(GAPPY)
    with pytest.raises(ch.DataError, match="leaves 1 of the 24 rows.*without column 'e', 22 rows"):
        ch.pca(GAPPY.assign(e=[1.0] + [None] * (N - 1)), missing="drop")
    with pytest.raises(ch.DataError, match="'e' of X has no value"):
        ch.pca(NUMBERS.assign(e=np.nan), missing="drop")


@pytest.mark.parametrize("labels", [{}, {"name": NAMES}])
def test_whole_columns_still_pair_with_a_table_that_lost_rows(labels):
    weights, complete = NUMBERS["a"].abs(), GAPPY.dropna().index
    expected = ch.pca(NUMBERS.loc[complete].assign(soil=SOIL), weights=weights[complete])
    for given in (weights[::-1], weights.to_numpy(), weights[complete].to_numpy()):
        result = ch.pca(GAPPY.assign(soil=SOIL, **labels), weights=given, missing="drop")
        assert_allclose(result.rows.coordinates, expected.rows.coordinates)
    assert "2 of the 24 rows are incomplete (3 missing cells of 96)" in repr(result)
    for found in (result.categories, result.supplementary_categories(SOIL[::-1])):
        assert_frame_equal(found.test_values, expected.categories.test_values)
    assert_allclose(result.supplementary_variables(GAPPY).correlations, expected.variables.correlations)
    assert_allclose(
        result.supplementary_variables(result.rows.coordinates).correlations, np.eye(4), atol=1e-12
    )


@pytest.mark.parametrize("case", AIR["cases"], ids=lambda case: f"{case['n_components']} {case['scale']}")
def test_imputation_matches_missmda(case):
    q, scale = case["n_components"], case["scale"]
    result = ch.pca(AIR["X"].astype(float), q, scale=scale, missing="impute")
    expected = ch.pca(case["completed"], q, scale=scale)
    assert_matches(result.rows.coordinates, expected.rows.coordinates, AIR)
    assert "44 missing cells of 612 imputed" in repr(result)


@pytest.mark.parametrize("seed", range(5))
def test_imputing_beats_filling_with_means(seed):
    X = gaussian(seed, 100, 2) @ gaussian(seed + 50, 2, 8) + 0.4 * gaussian(seed + 99, 100, 8)
    gaps = np.random.default_rng(seed + 7).random(X.shape) < 0.15
    holed = np.where(gaps, np.nan, X)
    imputed, means = ch.pca(holed, missing="impute").reconstruct().to_numpy(), np.nanmean(holed, axis=0)
    assert_allclose(imputed[~gaps], X[~gaps])
    assert ((imputed - X)[gaps] ** 2).mean() < 0.5 * ((means - X)[gaps] ** 2).mean()


def test_the_other_methods_follow_the_same_rules():
    table, complete = GAPPY.assign(soil=SOIL, name=NAMES), GAPPY.dropna()
    line = ch.orthogonal_regression(GAPPY["c"], GAPPY["b"], missing="drop")
    assert line.slope == ch.orthogonal_regression(complete["c"], complete["b"]).slope
    wider, later = table.assign(**(GAPPY + 1)), table.assign(**GAPPY**2)
    pairs = [
        (ch.interval_pca(table, wider, missing="drop"), ch.interval_pca(complete, complete + 1)),
        (ch.double_pca({1: table, 2: later}, missing="drop"), ch.double_pca({1: complete, 2: complete**2})),
    ]
    for result, expected in pairs:
        assert_frame_equal(result.axes, expected.axes)
        assert_frame_equal(
            result.categories.eta2, expected.supplementary_categories(SOIL[complete.index]).eta2
        )
        assert "soil" in repr(result) and "incomplete" in repr(result)
        assert len(result.describe(1).variables)
    assert len(ch.double_pca({1: table, 2: later}, missing="impute").weights) == N


def test_a_figure_takes_a_table_as_it_comes():
    table = pd.concat([pd.DataFrame({"id": range(N), "soil": SOIL}), GAPPY], axis=1)
    assert (
        ch.widgets.inertia_dial(table).readings
        == ch.widgets.inertia_dial(GAPPY[["a", "b"]].dropna()).readings
    )


@pytest.mark.parametrize("name", ["correlations.csv", "lower-triangle.csv"])
def test_a_correlation_matrix_is_not_a_table_of_individuals(name):
    R = ch.read_table(INPUTS / name)
    for given in (R, R.to_numpy()):
        with pytest.raises(ch.DataError, match="correlation=R"):
            ch.pca(given)
    assert_allclose(ch.pca(correlation=R).eigenvalues, np.linalg.eigvalsh(R.fillna(0))[::-1])


def test_a_matrix_is_recognised_with_margins_or_a_slip():
    R = NUMBERS.corr()
    for printed in [
        R.assign(SD=NUMBERS.std()),
        pd.concat([R, NUMBERS.agg(["mean"])]),
        R + np.eye(4, k=3) / 100,
    ]:
        with pytest.raises(ch.DataError, match="correlation=R"):
            ch.pca(printed)
    assert_allclose(ch.pca(correlation=R.reset_index()).eigenvalues, ch.pca(NUMBERS).eigenvalues)


def test_marks_out_of_twenty_are_not_set_aside():
    with pytest.raises(ch.DataError, match="mostly numbers.*'0/20'"):
        ch.pca(NUMBERS.assign(mark=[f"{i % 20}/20" for i in range(24)]))


def test_a_level_named_year_holds_dates():
    index = pd.MultiIndex.from_product([[*"abcdefgh"], ["FY19", "FY20", "FY21"]], names=["country", "year"])
    with pytest.raises(ch.DataError, match="swaplevel"):
        ch.double_pca(NUMBERS.set_axis(index))


def test_unnamed_supplementary_variables_are_not_named_like_the_active_ones():
    X = NUMBERS.to_numpy()
    assert ch.pca(X).supplementary_variables(X[:, :2]).correlations.index.tolist() == ["t1", "t2"]


def test_a_huge_label_does_not_make_a_huge_message():
    table = NUMBERS.rename(index={0: "word " * 3000})
    with pytest.raises(ch.DataError, match="pass lower before upper") as error:
        ch.interval_pca(table + 1, table)
    assert len(str(error.value)) < 2100


def test_the_pca_of_a_correlation_matrix_is_the_normed_pca():
    R, expected = NUMBERS.corr(), ch.pca(NUMBERS, 3)
    lower = [row[: i + 1] for i, row in enumerate(R.to_numpy().tolist())]
    upper = [row[i:] for i, row in enumerate(R.to_numpy().tolist())]
    for given in (R, R.iloc[::-1], lower, upper, np.tril(R), R.where(np.tri(4, k=-1) > 0)):
        result = ch.pca(correlation=given, n_components=3)
        assert_allclose(result.explained, expected.explained)
        assert_allclose(result.variables.correlations, expected.variables.correlations)
    with pytest.raises(ch.DataError, match="nothing of the individuals"):
        _ = result.rows


def test_a_result_owns_its_data():
    a = NUMBERS.to_numpy().copy()
    result = ch.pca(pd.DataFrame(a, copy=False))
    a *= 2
    assert_allclose(result.rows.coordinates, ch.pca(NUMBERS).rows.coordinates)
    assert_allclose(result.reconstruct(), NUMBERS)


def test_labelled_weights_follow_whichever_input_has_labels():
    table, weights = NUMBERS.set_axis(NAMES), pd.Series(np.arange(1.0, N + 1), NAMES)
    x, y = table["a"], table["b"]
    assert (
        ch.orthogonal_regression(x.to_numpy(), y, weights[::-1]).slope
        == ch.orthogonal_regression(x, y, weights).slope
    )
    boxes = ch.interval_pca(table.to_numpy(), table + 1, weights=weights[::-1])
    assert_frame_equal(boxes.lower, ch.interval_pca(table, table + 1, weights=weights).lower)


def test_a_double_pca_can_be_pickled_whatever_was_read():
    result = ch.double_pca({1: NUMBERS, 2: NUMBERS**2})
    expected = result.by_date[2].eigenvalues
    assert_allclose(pickle.loads(pickle.dumps(result)).by_date[2].eigenvalues, expected)


def test_an_interval_uses_the_cells_of_its_own_column():
    lower, upper = ch.to_intervals(GAPPY.assign(soil=SOIL), "soil")
    assert_allclose(upper.loc["sand"], np.nanmax(GAPPY[SOIL == "sand"], axis=0))
    assert_allclose(lower["a"], NUMBERS["a"].groupby(SOIL).min())


def test_a_zero_comes_back_as_zero():
    table = NUMBERS.abs().mask(np.eye(N, 4, dtype=bool), 0)
    assert_allclose(ch.pca(table).table, table, rtol=1e-12)


def test_each_date_keeps_its_categories_when_rows_are_paired_by_another_label():
    ids, names, kinds = [11, 12, 13, 14, 15, 16], list("abcdef"), list("xxyyxy")
    first = pd.DataFrame(gaussian(0, 6, 2), columns=["u", "v"]).assign(id=ids, kind=kinds)
    second = pd.DataFrame(gaussian(1, 6, 2), columns=["u", "v"]).assign(name=names, id=ids, kind=kinds)
    later = ch.double_pca({1: first, 2: second}).by_date[2]
    assert later.categories.columns["kind"].tolist() == kinds
