"""Recorded arithmetic gives numpy's numbers, in Python and in the browser."""

import ipywidgets
import numpy as np
import pytest
import traitlets
from figure_checks import example_in_the_docs, show
from numpy.testing import assert_allclose
from references import gaussian

from course_helpers import live
from course_helpers.core import geometry
from course_helpers.live.markup import written
from course_helpers.live.values import DERIVED, OPERATIONS

TABLE = np.arange(24.0).reshape(4, 3, 2)
UFUNCS = [name for name in [*OPERATIONS, *DERIVED] if name != "where"]


def recorded(function, start):
    scene = live.Scene("Test", "A test.")
    for name, value in function(scene.parameter("x", start)).items():
        scene.expose(name, value)
    return scene.finish()


def everything(x):
    results = {name: getattr(np, name)(*x[: getattr(np, name).nin]) for name in UFUNCS}
    results["mixed"] = (1 - x) / 2 @ (np.eye(2) * 3 ** x[0]) + x.mean() * np.ones(2)
    results["remainder of a negative"] = -x[0] % 0.25
    results["where"] = live.where(live.less(x, 0.5), x, [7, 8])
    results["argmin"] = live.argmin([0.5, *x])
    results["lookup"] = live.lookup(TABLE, 9 * x[0], 2 * x[1])
    results["live lookup"] = live.lookup(np.outer([1, 2, 3], x), 2 * x[1])
    results["interpolate"] = live.interpolate(TABLE, 3 * x[0])
    return results


@pytest.mark.browser
def test_both_players_agree_with_numpy(page, tmp_path):
    figure = recorded(everything, [0.5, 0.5])
    shown = show(page, figure, tmp_path)
    for x in np.random.default_rng(0).uniform(0.05, 0.95, (5, 2)):
        figure.x = x
        shown.set(x=x.tolist())
        in_browser, in_python = shown.readings(), figure.readings
        for name, expected in everything(x).items():
            assert_allclose(in_python[name], expected, rtol=1e-12, err_msg=name)
            assert_allclose(in_browser[name], expected, rtol=1e-12, err_msg=name)


def test_lookup_and_interpolate_on_plain_numbers():
    assert_allclose(live.lookup(TABLE, 9, 0.6), TABLE[3, 1])
    assert_allclose(live.interpolate(TABLE, 1.25), 0.75 * TABLE[1] + 0.25 * TABLE[2])


@pytest.mark.parametrize("p", [2, 3, 5])
def test_eigh_matches_lapack_and_keeps_its_signs(p):
    towards = gaussian(99, p, p)
    figure = recorded(lambda x: dict(zip("lv", live.eigh(x, towards), strict=True)), np.eye(p))
    for seed in range(8):
        figure.x = matrix = np.cov(gaussian(seed, 9, p).T)
        eigenvalues, vectors = figure.readings.values()
        assert_allclose(eigenvalues, np.linalg.eigvalsh(matrix)[::-1], rtol=1e-9)
        assert_allclose(matrix @ vectors, vectors * eigenvalues, atol=1e-9)
        assert ((vectors * towards).sum(axis=0) > 0).all()


def test_geometry_formulas_match_lapack():
    points, weights = gaussian(0, 9, 2) @ gaussian(1, 2, 2), np.arange(1.0, 10)
    covariance = geometry.moments(points, weights)[1]
    assert_allclose(covariance, np.cov(points.T, aweights=weights, ddof=0))
    assert_allclose(geometry.plane_eigenvalues(covariance), np.linalg.eigvalsh(covariance)[::-1])
    ellipse = geometry.inertia_ellipse(covariance, 2)
    assert_allclose((ellipse @ np.linalg.inv(covariance) * ellipse).sum(axis=1), 4)
    assert_allclose(np.linalg.det(geometry.camera(30, 20)), 1)


@pytest.mark.parametrize(
    ("misuse", "advice"),
    [
        (lambda x: max(x), "live.where"),
        (lambda x: float(x[0]), "live.eigh"),
        (lambda x: np.tanh(x[0]), "lookup"),
    ],
)
def test_what_cannot_be_recorded_says_what_to_use(misuse, advice):
    with pytest.raises(TypeError, match=advice):
        recorded(misuse, [1, 2])


@pytest.mark.browser
def test_numbers_are_written_alike_in_python_and_in_the_browser(page, tmp_path):
    formats = [".2f", "+.1f", ".0%", ".3g", ".2e"]
    scene = live.Scene("Test", "A test.")
    x = scene.parameter("x", 1)
    for k, form in enumerate(formats):
        scene.readout(f"r{k}", "r", x, f"{{:{form}}}")
    shown = show(page, scene.finish(), tmp_path)
    for number in (0, -1e-3, 0.987, -1234.567, 3.3e8, 2.6e-7, 0.125, 0.09499999999999996):
        shown.set(x=number)
        assert shown.element.locator("output").all_inner_texts() == [
            written(number, form) for form in formats
        ]
    assert [written(-0.001, ".2f"), written(-1234.5, ".3g"), written(np.inf, ".2f")] == ["0.00", "−1230", "–"]
    assert [written(half, ".0%") for half in (0.09499999999999996, 0.125, -0.125)] == ["10%", "13%", "−13%"]


def test_the_example_in_the_docs_is_a_widget_that_links():
    names = example_in_the_docs()
    figure, slider = names["figure"], ipywidgets.FloatSlider(min=-90, max=90)
    ipywidgets.link((slider, "value"), (figure, "angle"))
    slider.value = 90
    assert_allclose(figure.readings["kept"], names["Z"][:, 1].var())
    figure.reset()
    assert slider.value == 30
    with pytest.raises(traitlets.TraitError, match="finite"):
        figure.angle = np.nan


@pytest.mark.browser
def test_a_mark_that_moved_unseen_or_had_no_place_comes_back_where_it_belongs(page, tmp_path):
    scene = live.Scene("Test", "A test.")
    x, seen = scene.parameter("x", 1), scene.parameter("seen", 1)
    panel, at = scene.panel("", (0, 1), (0, 1)), np.array([1 / x, 0.5])
    panel.segments((0, 0), at, opacity=seen)
    panel.points(at, hollow=True, opacity=seen)
    panel.text(at, "{:.0f}", x, opacity=seen)
    panel.text(at, "name", colour="kept", opacity=seen)
    shown = show(page, scene.finish(), tmp_path)
    line, dot, text = (shown.element.locator(f"{tag}.live-ink") for tag in ("polyline", "circle", "text"))
    name = shown.element.locator("text.live-kept")
    for detour in ([{"seen": 0}, {"x": 4}, {"seen": 1}], [{"x": 0}, {"x": 4}]):
        for settings in [{"x": 1}, *detour]:
            shown.set(**settings)
            assert [mark.is_visible() for mark in (line, dot, text, name)] == [settings != {"x": 0}] * 4
        shift = name.evaluate("text => text.parentNode.transform.baseVal[0].matrix.e")
        places = [
            line.get_attribute("points").split()[2],
            dot.get_attribute("cx"),
            text.get_attribute("x"),
            shift,
        ]
        assert_allclose(np.array(places, dtype=float), panel.frame.pixels([0.25, 0])[0], atol=0.006)
        assert text.text_content() == "4"
