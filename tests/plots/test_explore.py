"""The figure of a whole analysis shows the result's own numbers, for every method."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from every_result import MAKERS, olympics, penguins, result_of, wine
from figure_checks import crowd_in, show
from numpy.testing import assert_allclose
from scipy.spatial import KDTree

import course_helpers as ch


def still(figure):
    return BeautifulSoup(figure.html(), "html.parser").select_one(".live-figure")


def dots_by_row(markup, rows):
    """The dot that lies where each row should, on the first plane."""
    dots, wanted = crowd_in(markup), rows.coordinates.to_numpy()[:, :2] * [1, -1]
    drawn = dots[["x", "y"]].to_numpy()
    wanted = wanted * drawn.std(axis=0)[0] / wanted.std(axis=0)[0] + drawn.mean(axis=0)
    distances, nearest = KDTree(drawn).query(wanted)
    assert distances.max() < 0.02
    return dots.iloc[nearest].set_axis(rows.coordinates.index)


def assert_reads(figure, coordinates, cos2, contributions):
    found = figure.readings
    assert_allclose(found["coordinates"], coordinates, rtol=1e-6)
    assert_allclose(found["cos2"], cos2.sum(), rtol=1e-6)
    assert_allclose(found["contributions"], contributions, rtol=1e-6)


def test_reads_an_individual_and_a_variable_on_any_plane():
    result, axes = wine(supplementary=["Typical"]), ["PC7", "PC2"]
    figure, rows, variables = ch.widgets.explore(result, plane=(7, 2)), result.rows, result.variables
    figure.picked = "1VAU"
    assert_reads(figure, *(t.loc["1VAU", axes] for t in (rows.coordinates, rows.cos2, rows.contributions)))
    assert_allclose(figure.readings["explained"], result.explained[axes].sum(), rtol=1e-6)
    figure.picked, figure.horizontal, axes = "Acidity", 3, ["PC3", "PC2"]
    tables = variables.correlations, variables.cos2, variables.contributions
    assert_reads(figure, *(table.loc["Acidity", axes] for table in tables))
    figure.picked, r = "Typical", result.supplementary_variables().correlations.loc["Typical", axes]
    assert_reads(figure, r, r**2, [0, 0])
    figure.vertical = 3
    assert_allclose(figure.readings["cos2"], r["PC3"] ** 2, rtol=1e-6)


@pytest.mark.parametrize("name", MAKERS)
def test_takes_every_result_that_has_axes(name):
    figure = ch.widgets.explore(result_of(name))
    for end in (0, -1):
        figure.picked = figure.parameters["picked"].options[end]
        assert np.isfinite(figure.readings["coordinates"]).all()
    assert "NaN" not in str(still(figure).select_one(".live-body"))


def test_refuses_what_has_no_axes():
    with pytest.raises(ch.DataError, match="Analyse the table first"):
        ch.widgets.explore(olympics())
    with pytest.raises(ch.DataError, match="cluster_map"):
        ch.widgets.explore(ch.cluster(olympics(), 3))
    with pytest.raises(ch.DataError, match="'Label', 'Soil'"):
        ch.widgets.explore(wine(), groups="soil")
    with pytest.raises(ch.DataError, match="says nothing of the individuals"):
        ch.widgets.explore(result_of("correlation"), groups="species")


def test_colours_follow_the_chosen_column_and_opacity_the_cos2():
    result = result_of("pca")
    figure = ch.widgets.explore(result, groups="island")
    dots = dots_by_row(figure.html(), result.rows)
    crossed = pd.crosstab(dots["colour"].to_numpy(), penguins()["island"].to_numpy())
    assert crossed.shape == (3, 3) and np.count_nonzero(crossed) == 3
    quality = result.rows.cos2.iloc[:, :2].sum(axis=1)
    assert_allclose(dots["opacity"], (0.15 + 0.85 * quality).round(1))


@pytest.mark.parametrize("plane", [(1, 2), (5, 1), (3, 4)])
def test_only_the_chosen_plane_shows_its_titles_and_its_ticks_measure_the_dots(plane):
    result = ch.pca(olympics())
    figure = ch.widgets.explore(result)
    figure.horizontal, figure.vertical = plane
    seen = still(figure).select_one("svg").select("g[opacity='1']")
    titles = [group.text for group in seen if group.select(".live-kept")]
    assert sorted(re.sub(r" \(.*\)", "", title) for title in titles) == [f"PC{plane[0]} →", f"↑ PC{plane[1]}"]
    ticks = [group for group in seen if group.select(".live-muted.live-middle")]
    values = [float(tick.text.replace("−", "-")) for tick in ticks]
    pixels = [float(re.search(r"\((\S+)", tick["transform"])[1]) for tick in ticks]
    read = np.polyval(np.polyfit(pixels, values, 1), crowd_in(figure.html())["x"])
    assert_allclose(read, np.sort(result.rows.coordinates[f"PC{plane[0]}"]), atol=1e-3)


def test_a_measurement_colours_by_quartile():
    figure = ch.widgets.explore(ch.pca(olympics()), groups=pd.Series(range(28), olympics().index, name="k"))
    assert figure.groups == "k" and "0 to 6.75" in still(figure).text


def test_a_large_table_is_sampled_but_keeps_its_outlier():
    X = np.random.default_rng(0).normal(size=(20_000, 4))
    X[12_345] = 30
    figure = ch.widgets.explore(ch.pca(X))
    assert figure.picked == 12_345 and "600 of the 20,000 individuals" in still(figure).text


def test_labels_stay_text():
    table = olympics().rename(index={"Casarsa": "<b>$1 {}</b>"}, columns={"discus": "<i>{0}"})
    page = still(ch.widgets.explore(ch.pca(table.assign(**{"<u>": ["<s>", "{x}"] * 14}))))
    assert not page.select("b, i, u, s")
    assert all(text in page.text for text in ("<b>$1 {}</b>", "<i>{0}", "<u>", "<s>", "{x}"))


@pytest.mark.browser
def test_pointer_and_keyboard_pick_and_the_scree_sets_the_axes(page, tmp_path):
    shown, rows = show(page, ch.widgets.explore(), tmp_path), ch.pca(olympics()).rows
    dot = dots_by_row(page.content(), rows).loc["Drews"]
    picture = shown.element.locator("svg").first
    zoom = picture.bounding_box()["width"] / float(picture.get_attribute("viewBox").split()[2])
    picture.click(position={"x": zoom * dot.x, "y": zoom * dot.y})
    assert shown.settings()["picked"] == "Drews"
    assert "Individuals: Drews, 9th to 20th" in shown.element.inner_text()
    assert shown.printed("cos2") == round(rows.cos2.loc["Drews"].iloc[:2].sum(), 2)
    shown.control("Pick").press("ArrowDown")
    assert shown.settings()["picked"] == rows.cos2.index[rows.cos2.index.get_loc("Drews") + 1]
    shown.drag(".live-handle", 32, 0)
    assert (shown.settings()["horizontal"], shown.settings()["vertical"]) == (2, 1)
    shown.press("Next plane")
    shown.press("Next plane")
    assert (shown.settings()["horizontal"], shown.settings()["vertical"]) == (1, 3)
    shown.press("Reset")
    shown.press("Worst shown")
    assert shown.settings()["picked"] == rows.cos2.iloc[:, :2].sum(axis=1).idxmin()
