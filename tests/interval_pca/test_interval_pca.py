import numpy as np
import pandas as pd
import pytest
from enumeration import enumerated, random_boxes
from numpy.testing import assert_allclose
from references import gaussian
from scipy.spatial import ConvexHull

import course_helpers as ch

METHODS = ["vertices", "centres"]
OUTPUTS = "eigenvalues explained axes lower upper cos2 vertex_cos2 contributions inertia_shares correlations"


@pytest.fixture
def oils():
    return ch.datasets.load_intervals("oils")


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("method", METHODS)
def test_every_output_equals_full_enumeration(seed, method):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(3, 12), rng.integers(1, 10)
    boxes = random_boxes(seed, n, p, zero_widths=seed % 3 / 3)
    options = {"method": method, "scale": bool(seed % 2), "weights": rng.uniform(0.1, 1, n)}
    result, expected = ch.interval_pca(*boxes, **options), enumerated(*boxes, **options)
    for name in OUTPUTS.split():
        assert_allclose(getattr(result, name), getattr(expected, name), rtol=1e-9, atol=1e-9, err_msg=name)


@pytest.mark.parametrize("seed", range(12))
def test_shadows_are_the_hulls_of_the_projected_vertices(seed):
    boxes = random_boxes(seed, 5, 3 + seed % 6)
    result, scores = ch.interval_pca(*boxes), enumerated(*boxes).scores[:, :, [2, 0]]
    for polygon, area, points in zip(
        result.shadows((3, 1)), result.areas((3, 1))["shadow"], scores, strict=True
    ):
        hull = ConvexHull(points)
        corners = points[hull.vertices]
        assert_allclose(polygon, np.roll(corners, -corners[:, 1].argmin(), axis=0), atol=1e-9)
        assert_allclose(area, hull.volume)


def test_parallel_sides_of_a_shadow_are_merged():
    centres = gaussian(0, 6, 2)[:, [0, 0, 1]]
    with pytest.warns(ch.DataWarning, match="has rank 2"):
        result = ch.interval_pca(centres - 0.3, centres + 0.3, method="centres")
    assert [len(polygon) for polygon in result.shadows()] == [4] * 6


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("shape", [(20, 4), (4, 20)])
def test_zero_widths_give_pca(method, shape):
    X, weights = gaussian(1, *shape), np.arange(1, shape[0] + 1)
    result, pca = ch.interval_pca(X, X, method=method, weights=weights), ch.pca(X, weights=weights)
    pairs = [
        (result.eigenvalues, pca.eigenvalues),
        (result.lower, pca.rows.coordinates),
        (result.upper, pca.rows.coordinates),
        (result.cos2, pca.rows.cos2),
        (result.vertex_cos2, pca.rows.cos2),
        (result.contributions, pca.rows.contributions),
        (result.correlations, pca.variables.correlations),
    ]
    for ours, expected in pairs:
        assert_allclose(ours, expected, atol=1e-11)
    assert {len(polygon) for polygon in result.shadows()} == {1}


def test_a_hundred_variables_need_no_vertex():
    result = ch.interval_pca(*random_boxes(0, 200, 100))
    for shares in (result.cos2, result.vertex_cos2, result.contributions.T):
        assert_allclose(shares.sum(axis=1), 1, atol=1e-12)
    assert {len(polygon) for polygon in result.shadows()} == {200}


def test_mean_of_ratios_holds_when_a_vertex_nearly_touches_the_centroid():
    lower, upper = np.array([[1e-7, 2e-7], [-3, -1]]), np.array([[3, 1], [-1e-7, -2e-7]])
    assert_allclose(
        ch.interval_pca(lower, upper).vertex_cos2, enumerated(lower, upper).vertex_cos2, atol=1e-8
    )


def test_a_vertex_at_the_centroid_counts_as_zero_and_warns():
    result = ch.interval_pca([[0.3, 0.7], [0.1, 0.2]], [[0.5, 1.2], [0.3, 0.7]])
    with pytest.warns(ch.DataWarning, match="a vertex lies at the centroid"):
        assert_allclose(result.vertex_cos2.sum(axis=1), 3 / 4)


@pytest.mark.parametrize("name", ["cos2", "vertex_cos2"])
def test_a_point_at_the_centroid_has_no_cos2(name):
    result = ch.interval_pca([[-3, -2], [0, 0], [1, 1]], [[-1, -1], [0, 0], [3, 2]])
    with pytest.warns(ch.DataWarning, match="'1': this object is a point at the centroid"):
        assert getattr(result, name).isna().all(axis=1).tolist() == [False, True, False]


@pytest.mark.parametrize("method", METHODS)
def test_origin_units_and_row_order_change_nothing(method):
    lower, upper = (np.round(64 * bounds) / 64 for bounds in random_boxes(3, 9, 4))
    units = 2.0 ** np.array([-40, 0, 20, 40])
    expected = ch.interval_pca(lower, upper, method=method)
    moved = ch.interval_pca((lower[::-1] + 2**40) * units, (upper[::-1] + 2**40) * units, method=method)
    for name in ("lower", "upper", "cos2", "vertex_cos2"):
        assert_allclose(getattr(moved, name)[::-1], getattr(expected, name), atol=1e-11)


def test_bounds_and_weights_are_paired_by_label(oils):
    lower, upper = oils
    weights = pd.Series(range(1, 9), lower.index)
    shuffled = ch.interval_pca(lower, upper.iloc[::-1, ::-1], weights=weights[::-1])
    pd.testing.assert_frame_equal(shuffled.upper, ch.interval_pca(lower, upper, weights=weights).upper)


def test_an_object_of_weight_zero_shapes_nothing(oils):
    lower, upper = oils
    result = ch.interval_pca(lower, upper, weights=[0] + [1] * 7)
    assert_allclose(result.lower[1:], ch.interval_pca(lower[1:], upper[1:]).lower)


def test_kept_axes_are_shares_of_the_whole(oils):
    two, full = ch.interval_pca(*oils, 2), ch.interval_pca(*oils)
    assert_allclose(two.explained, full.explained[:2])
    assert_allclose(two.vertex_cos2, full.vertex_cos2.iloc[:, :2])


def test_width_shares_are_what_the_centres_leave_out(oils):
    vertices, centres = (ch.interval_pca(*oils, method=method) for method in METHODS)
    assert_allclose(vertices.width_shares, 1 - (centres.scales / vertices.scales) ** 2)


def test_result_is_immutable_and_states_its_conventions(oils):
    lower, upper = oils
    result, expected = ch.interval_pca(lower, upper), ch.interval_pca(lower, upper).lower
    lower.iloc[0, 0] = -5
    pd.testing.assert_frame_equal(result.lower, expected)
    with pytest.raises(AttributeError):
        result.method = "centres"
    assert "scaled on the vertices" in repr(result)


def test_a_reversed_cell_is_named(oils):
    lower, upper = oils
    lower.loc["Olive", "iodine value"] = 91
    with pytest.raises(ch.DataError, match=r"'Olive', column 'iodine value'.* 91.0 is above .* 90.0"):
        ch.interval_pca(lower, upper)


def test_equal_midpoints_suit_the_vertices_only():
    lower, upper = [[0.1, 1], [0.2, 2], [0.25, 5]], [[0.5, 2], [0.4, 3], [0.35, 7]]
    with pytest.raises(ch.DataError, match="centres do not vary in column"):
        ch.interval_pca(lower, upper, method="centres")
    assert ch.interval_pca(lower, upper, scale=False).width_shares.iloc[0] == pytest.approx(1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda low, high: ch.interval_pca(low, high, method="tops"), "method='tops'"),
        (lambda low, high: ch.interval_pca(low, high, 5), "at most 4"),
        (lambda low, high: ch.interval_pca(low, high[1:]), "upper lacks 'Linseed'"),
        (lambda low, high: ch.interval_pca(low, high.replace(204, np.inf)), "infinite"),
        (lambda low, high: ch.interval_pca(low, high * 0 + 1e200), "Change its units"),
        (lambda low, high: ch.interval_pca(low * 0, high * 0, scale=False), "do not vary"),
        (lambda low, high: ch.interval_pca(low, high).shadows((1, 5)), "at most 4"),
        (lambda low, high: ch.interval_pca(low, high).areas((2, 2)), "two different"),
        (lambda low, high: ch.interval_pca(low, high).interval_correlations(), "method='centres'"),
        (lambda low, high: ch.interval_pca(np.eye(2, 1001), np.ones((2, 1001)), 2), "at most 1,000"),
    ],
)
def test_bad_input_is_refused(oils, call, message):
    with pytest.raises(ch.DataError, match=message):
        call(*oils)
