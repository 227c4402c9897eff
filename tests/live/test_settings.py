"""A figure is at the setting that was asked for, or says why it cannot be."""

import numpy as np
import pytest
from figure_checks import Shown, corners_of, show
from numpy.testing import assert_allclose
from traitlets import TraitError

import course_helpers as ch
from course_helpers import live


@pytest.mark.parametrize(
    ("name", "setting", "message"),
    [
        ("angle", -28.6, "angle must be from 0 to 180, not -28.6"),
        ("angle", "steep", "a finite number"),
        ("angle", [1, 2], "a finite number"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(name, setting, message):
    figure = ch.widgets.inertia_dial()
    before = figure.settings
    with pytest.raises(TraitError, match=message):
        setattr(figure, name, setting)
    assert figure.settings == before


def test_arrays_options_and_names_are_checked_too():
    figure = ch.widgets.who_built_this_axis()
    with pytest.raises(TraitError, match="from 0 to 3, not 4"):
        figure.weights = [1] * 7 + [4]
    with pytest.raises(TraitError, match="one of False, True, not 'yes'"):
        figure.standardise = "yes"
    with pytest.raises(AttributeError, match="no parameter 'weight'. It has points"):
        figure.weight = 1


def test_a_preset_beyond_its_slider_is_refused():
    scene = live.Scene("Test", "A test.")
    scene.slider("x", "x", 0, 1, 0)
    with pytest.raises(ValueError, match="'Far', x must be from 0 to 1, not 2"):
        scene.preset("Far", x=2)


def test_a_page_with_no_script_shows_the_settings(browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.set_content(ch.widgets.three_lines().html())
        menu = page.get_by_label("Residuals drawn")
        assert menu.is_visible() and menu.evaluate("menu => menu.selectedOptions[0].text") == "orthogonal"
        assert not page.get_by_text("Reset").is_visible()


def test_a_preset_pressed_during_another_starts_from_its_end(page, tmp_path):
    shown = show(page, ch.widgets.build_correlations(), tmp_path)
    presses = ["Best fit", "Turn them all", "Turn them all"]
    for label in presses:
        shown.press(label)
    patient = shown.settings()
    shown.press("Reset")
    shown.element.evaluate(
        """async (figure, labels) => {
            for (const label of labels) {
                [...figure.querySelectorAll('button')].find(button => button.textContent === label).click();
                await new Promise(requestAnimationFrame);
            }
        }""",
        presses,
    )
    shown.wait_until_still()
    assert shown.settings() == patient


def test_bars_keep_their_proportions_past_their_limits(page, tmp_path):
    scene = live.Scene("Test", "A test.")
    live.bars(scene, "bars", "Bars", scene.parameter("x", [0.1, 0.2, 0.4]), "abc")
    shown = show(page, scene.finish(), tmp_path)
    shown.set(x=[99, 27.3, 6.19])
    bars = shown.element.locator(".live-mark.live-kept").evaluate("bars => bars.outerHTML")
    lengths = np.ptp(corners_of(bars)[:, 0].reshape(-1, 4), axis=1)
    assert_allclose(lengths / lengths[0], np.array([99, 27.3, 6.19]) / 99, atol=1e-3)


def test_three_lines_without_correlation_are_horizontal_or_vertical(page, tmp_path):
    shown = show(page, ch.widgets.three_lines(), tmp_path)
    shown.slide("Correlation", 0)
    assert shown.element.locator("output").all_inner_texts() == ["0", "0", "–", "0.00"]
    for correlation in (0.01, -0.01, 0.25):
        shown.slide("Correlation", correlation)
        assert shown.text_faults() == []


def test_a_figure_is_saved_in_the_home_folder(page, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    figure = ch.widgets.inertia_dial()
    figure.angle = 12.3
    figure.save("~/dial.html")
    page.goto((tmp_path / "dial.html").as_uri())
    assert Shown(page).settings()["angle"] == 12.3


@pytest.mark.parametrize("scroller", ["", "height:90vh;overflow:auto"], ids=["page", "notebook"])
def test_leaving_full_screen_keeps_your_place(page, scroller):
    page.set_viewport_size({"width": 1024, "height": 768})
    figures = "".join(f"<div>{ch.widgets.inertia_dial().html()}</div>" for _ in range(3))
    page.set_content(f'<!doctype html><div style="{scroller}">{figures}</div>')
    for shown in (Shown(page, 1), Shown(page, 2)):
        shown.element.get_by_text("Full screen").scroll_into_view_if_needed()
        place = shown.element.bounding_box()["y"]
        shown.press("Full screen")
        shown.press("Leave full screen")
        shown.element.get_by_text("Full screen", exact=True).wait_for()
        assert shown.element.bounding_box()["y"] == pytest.approx(place, abs=1)
