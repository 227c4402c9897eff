"""The scree, the map, the circle and the contributions: every method, groups, ellipses and selections."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import references
from every_result import MAKERS, load, olympics, penguins, result_of, wine
from numpy.testing import assert_allclose
from scipy import stats

import course_helpers as ch
from course_helpers.plots.ellipses import centroid_and_error, true_level
from course_helpers.plots.views import VIEWS, view_of

REFUSED = {
    ("correlation", "individuals"): "says nothing of the individuals",
    ("kernel", "correlation_circle"): "not combinations of the variables",
    ("kernel", "contributions"): "not combinations of the variables",
    ("cca", "contributions"): "plots.coefficients",
    ("oblique", "correlation_circle"): "plots.loading_plane",
    ("oblique", "contributions"): "plots.sorted_loadings",
    ("ca", "correlation_circle"): "plots.rows_and_columns",
}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def written(ax):
    ax.figure.canvas.draw()
    return {text.get_text() for text in ax.texts if text.get_visible() and text.get_gid() != "note"}


@pytest.mark.parametrize("name", MAKERS)
def test_each_plot_draws_or_says_why_not(name):
    for plot in ("scree", "individuals", "correlation_circle", "contributions"):
        if (name, plot) in REFUSED:
            with pytest.raises(ch.DataError, match=REFUSED[name, plot]):
                getattr(ch.plots, plot)(result_of(name))
        else:
            assert getattr(ch.plots, plot)(result_of(name)).has_data()


@pytest.mark.parametrize("name", ["pca", "line", "cca", "discriminant", "interval"])
def test_the_circle_holds_the_correlations_with_the_map(name):
    result = result_of(name)
    if name == "interval":  # the centres are the cloud only for that method
        result = ch.interval_pca(0.98 * olympics(), 1.02 * olympics(), method="centres")
    table = {"cca": load("linnerud"), "line": olympics(), "interval": olympics()}.get(name, penguins())
    view = view_of(result, "")
    r, C = view.variables().coordinates, view.rows().coordinates
    assert_allclose(r, np.corrcoef(table[r.index].T, C.T)[: len(r), len(r) :], atol=1e-9)


def test_the_orthogonal_line_has_the_aids_of_an_unscaled_pca():
    line, pca = view_of(result_of("line"), ""), view_of(ch.pca(result_of("line").points, scale=False), "")
    for aid in ("cos2", "contributions"):
        assert_allclose(line.rows().aid(aid, (1, 2)), pca.rows().aid(aid, (1, 2)), atol=1e-12)
        assert_allclose(line.variables().aid(aid, (1, 2)), pca.variables().aid(aid, (1, 2)), atol=1e-12)


def test_ellipses_are_those_of_factominer():
    known = references.load("ellipses_wine")
    result = wine()
    signs = np.sign(result.rows.coordinates.iloc[0, :2].to_numpy() * known["first_row"])
    ax = ch.plots.individuals(result, groups="Soil", ellipses=0.9)
    centres = [line.get_xydata()[0] for line in ax.lines if line.get_gid() == "centroid"]
    assert_allclose(centres, result.categories.coordinates.loc["Soil"].iloc[:, :2])
    drawn = [patch.get_xy()[:-1] for patch in ax.patches if patch.get_gid() == "ellipse"]
    for soil, outline in zip(sorted(known["outlines"]), drawn, strict=True):
        # Equally spaced points of an ellipse have a mean and a covariance that do not depend on their number.
        theirs = signs * np.array(known["outlines"][soil])[:-1]
        assert_allclose(outline.mean(axis=0), theirs.mean(axis=0), atol=1e-7)
        assert_allclose(np.cov(outline.T, bias=True), np.cov(theirs.T, bias=True), atol=1e-7)


@pytest.mark.parametrize("n", [3, 5, 20])
def test_the_true_level_of_an_ellipse_is_hotellings(n):
    assert_allclose(
        true_level(0.95, n), stats.f.cdf(stats.chi2.ppf(0.95, 2) * (n - 2) / (2 * n - 2), 2, n - 2)
    )


@pytest.mark.parametrize(("groups", "small"), [("species", False), ("sex", True)])
def test_a_small_group_has_its_true_level_in_the_note(groups, small):
    result = ch.pca(load("penguins"), missing="drop")
    ax = ch.plots.individuals(result, groups=groups, ellipses=True)
    notes = " ".join(text.get_text() for text in ax.texts).replace("\n", " ")
    assert ("falls to 86% for a group of 9" in notes) == ("falls" in notes) == small
    assert ("falls to 86% for a group of 9" in ch.widgets.explore(result, groups=groups).html()) == small


def test_every_view_has_a_result_to_be_tested_on():
    assert {type(result_of(name)).__name__ for name in MAKERS} == set(VIEWS)


def test_a_row_of_no_weight_leaves_an_ellipse_as_it_was():
    C = olympics().to_numpy()[:6, :2]
    for found, expected in zip(
        centroid_and_error(C, np.r_[np.ones(5), 0]), (C[:5].mean(0), np.cov(C[:5].T) / 5), strict=True
    ):
        assert_allclose(found, expected)


def test_selects_by_cos2_and_by_contribution_to_the_plane():
    result = wine()
    rows, axes = result.rows, ["PC1", "PC3"]
    good = rows.cos2[axes].sum(axis=1) >= 0.5
    assert written(ch.plots.individuals(result, plane=(1, 3), min_cos2=0.5)) == set(good.index[good])
    inertia = result.variables.contributions[axes] @ result.eigenvalues[axes]
    assert written(ch.plots.correlation_circle(result, plane=(1, 3), top=6)) == set(inertia.nlargest(6).index)


def test_labels_everything_or_those_asked_for():
    result = ch.pca(np.random.default_rng(0).normal(size=(120, 50)))
    assert len(written(ch.plots.individuals(result, labels=True))) == 120
    assert len(written(ch.plots.correlation_circle(result, labels=True))) == 50
    assert written(ch.plots.individuals(result, labels=[7, 90])) == {"7", "90"}
    assert written(ch.plots.correlation_circle(result, labels=False)) == set()


def test_a_measurement_shades_and_no_colour_serves_two_groups():
    result = result_of("pca")
    for groups in ("body mass", penguins()["body mass"][::-1]):
        shades = ch.plots.individuals(result, groups=groups).collections[0].get_facecolors()[:, :3]
        assert pd.Series(shades.sum(axis=1)).corr(penguins()["body mass"].reset_index(drop=True)) < -0.7
    ax = ch.plots.individuals(result, groups=[f"g{k % 30}" for k in range(len(penguins()))])
    assert len({tuple(dots.get_facecolors()[0, :3]) for dots in ax.collections}) == len(ax.collections) == 18
    assert ax.get_legend().texts[-1].get_text().strip() == "13 others"


def test_the_rows_of_a_ca_take_groups_by_label():
    result = result_of("ca")
    groups = pd.Series(list("abbbb"), result.weights.index)[::-1]
    first = ch.plots.individuals(result, groups=groups).collections[0].get_offsets()
    assert_allclose(first, result.rows.coordinates.iloc[:1, :2])


def test_supplementary_elements_may_be_placed_already():
    result, others = ch.pca(olympics()), load("decathlon").iloc[:13, :10]
    placed = result.supplementary_rows(others)
    ax = ch.plots.individuals(result, supplementary=placed)
    assert_allclose(ax.collections[1].get_offsets(), placed.coordinates.iloc[:, :2])
    with pytest.raises(ch.DataError, match="supplementary_variables"):
        ch.plots.correlation_circle(result, supplementary=placed)
    assert "Typical" in written(ch.plots.correlation_circle(wine(supplementary="Typical"), top=3))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ellipses": True}, "groups='Label'"),
        ({"groups": "Soil", "ellipses": 95}, "such as 0.95"),
        ({"min_cos2": 60}, "from 0 to 1"),
        ({"top": 0}, "1 or more"),
        ({"labels": ["T9"]}, "'T9' names nothing"),
        ({"ax": (1, 3)}, "by name: plane="),
    ],
)
def test_a_bad_option_is_named_and_leaves_no_figure(options, message):
    with pytest.raises(ch.DataError, match=message):
        ch.plots.individuals(wine(), **options)
    assert not plt.get_fignums()


def test_every_plot_refuses_a_plane_in_place_of_its_axes():
    for plot, name in [("biplot", "pca"), ("trajectories", "double"), ("loading_plane", "factors")]:
        with pytest.raises(ch.DataError, match="by name: .*plane="):
            getattr(ch.plots, plot)(result_of(name), (1, 2))


def test_a_fifth_trajectory_is_named():
    result = ch.double_pca(np.random.default_rng(0).normal(size=(3, 5, 3)))
    assert len(written(ch.plots.trajectories(result))) == 5


def test_the_names_of_groups_stay_text():
    ax = ch.plots.individuals(
        ch.pca(olympics()), groups=[r"$\frac{$", "<b>"] * 14, ellipses=True, labels=False
    )
    assert written(ax) == {r"\$\frac{\$", "<b>"}
