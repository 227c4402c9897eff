"""Marks that are drawn together to save the browser's time still show each one's own place and colour."""

import numpy as np
import pytest
from bs4 import BeautifulSoup
from figure_checks import corners_of, crowd_in, show
from numpy.testing import assert_allclose

from course_helpers import live


def still(scene):
    return BeautifulSoup(scene.finish().html(), "html.parser").select_one("svg")


@pytest.mark.browser
def test_a_crowd_deals_its_dots_alike_in_python_and_in_the_browser(page, tmp_path):
    random, colours = np.random.default_rng(0), np.array(["kept", "lost", "ink"])
    x, strengths, kinds = np.linspace(0.1, 0.9, 200), random.uniform(size=200), random.integers(0, 3, 200)
    scene = live.Scene("Test", "A test.")
    t, panel = scene.parameter("t", 1), scene.panel("", (0, 1), (0, 1))
    panel.points(np.c_[x, x / t], live.Choice(kinds + t - 1, colours), opacity=strengths * t)
    figure = scene.finish()
    shown = show(page, figure, tmp_path)
    for figure.t in (2, 0.3, 0, 1):
        shown.set(t=figure.t)
        opacities = np.minimum(strengths * figure.t, 1).round(1)
        seen = opacities > 0
        for dots in (crowd_in(figure.html()), crowd_in(page.content())):
            assert list(dots["opacity"]) == list(opacities[seen])
            assert list(dots["colour"]) == list(colours[np.clip(kinds + round(figure.t) - 1, 0, 2)][seen])
            places = panel.frame.pixels(np.c_[x[seen], x[seen] / figure.t])
            assert_allclose(dots[["x", "y"]].to_numpy(float), places, atol=0.006)


def test_a_dot_with_no_place_leaves_the_rest_of_its_crowd():
    scene, x = live.Scene("Test", "A test."), np.arange(30.0)
    t = scene.parameter("t", 3)
    scene.panel("", (0, 30), (-1, 1)).points(np.c_[x, 1 / (x - t)], opacity=np.ones(30))
    assert len(crowd_in(scene.finish().html())) == 29


def test_bars_keep_their_own_lengths_and_colours():
    scene = live.Scene("Test", "A test.")
    values = scene.parameter("values", [0.2, -0.5, 0.9])
    panel = live.bars(scene, "bars", "", values, "abc", limits=(-1, 1), colour=["kept", "lost", "kept"])
    picture = still(scene)
    for colour, rows in (("kept", [[0.2, 0], [0.9, -2]]), ("lost", [[-0.5, -1]])):
        corners = panel.frame.data(corners_of(picture.select_one(f".live-mark.live-{colour}"))).reshape(
            -1, 4, 2
        )
        assert_allclose(corners.mean(axis=1) * [2, 1], rows, atol=1e-3)


@pytest.mark.parametrize("dashed", [False, True])
def test_an_arrow_ends_on_its_point(dashed):
    scene = live.Scene("Test", "A test.")
    panel = scene.plane("", 1)
    panel.arrows((0, 0), (0.6, 0.8), dashed=dashed)
    corners = panel.frame.data(corners_of(still(scene).select_one("polygon")))
    along, across = (corners @ [[0.6, -0.8], [0.8, 0.6]]).T
    assert_allclose([along.max(), across[along.argmax()], across.mean()], [1, 0, 0], atol=1e-3)
    assert dashed or abs(along.min()) < 1e-3


def test_a_cell_takes_its_colour_from_its_sign_and_its_shade_from_its_size():
    scene = live.Scene("Test", "A test.")
    live.matrix(scene, "matrix", "", scene.parameter("cells", [[0.4, -0.8, -3]]), "a", "xyz")
    cells = [(cell["class"][0], float(cell["fill-opacity"])) for cell in still(scene).select("polygon")]
    assert cells == [("live-kept", 0.2), ("live-lost", 0.4), ("live-lost", 0.5)]
