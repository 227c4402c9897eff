"""What every figure of the book promises. Run one with -k NAME."""

import re
from functools import cache

import pytest
from bs4 import BeautifulSoup
from figure_checks import example_in_the_docs, show
from matplotlib.image import imread
from numpy.testing import assert_allclose

import course_helpers as ch

NAMES = sorted(set(ch.widgets.__all__) - {"choose_table"})

ROUNDING_NOISE = re.compile(r"\de[−+](1[2-9]|[2-9]\d)")

# The settings that each preset, and each control at either end or at zero, leads to.
EXTREMES = """async figure => {
    const found = [], reset = () => figure.querySelector('.live-reset').click();
    for (const field of figure.querySelectorAll('input, select')) {
        const entries = field.type === 'range' ? [field.min, field.max, ...(field.min < 0 ? [0] : [])]
            : field.type === 'checkbox' ? [0] : [field.length - 1];
        for (const entry of entries) {
            if (field.type === 'checkbox') field.checked = !field.checked; else field.value = entry;
            field.dispatchEvent(new Event('input'));
            found.push(figure.live.get());
            reset();
        }
    }
    for (const button of figure.querySelectorAll('button:not([class])')) {
        button.click();
        await new Promise(requestAnimationFrame);
        found.push(figure.live.get());
        reset();
    }
    return found;
}"""

# The readouts that are off the screen, covered or too wide for their column.
HIDDEN_NUMBERS = """figure => [...figure.querySelectorAll('output')].filter(number => {
    const {x, y, width, height} = number.getBoundingClientRect();
    const onTop = document.elementFromPoint(x + width - 1, y + height / 2);
    return onTop !== number || number.scrollWidth > width + 1;
}).map(number => number.ariaLabel)"""


@cache
def made(name):
    if name == "docs":
        return example_in_the_docs()["figure"]
    return getattr(ch.widgets, name)()


@pytest.fixture(params=[*NAMES, "docs"])
def figure(request):
    yield made(request.param)
    made(request.param).reset()


def test_is_light_and_has_a_still(figure):
    page = figure.html()
    assert len(page.encode()) < 200_000
    still = page[page.index('class="live-body"') : page.index("<script>")]
    assert "<svg" in still and "<output" in still and "NaN" not in still
    assert len(figure.description) > 80


def test_a_still_shows_its_own_settings_in_its_controls(figure):
    for end in (0, -1):
        for name, parameter in figure.parameters.items():
            if parameter.options:
                setattr(figure, name, parameter.options[end])
        still = BeautifulSoup(figure.html(), "html.parser").select_one(".live-figure")
        for menu in still.select("select"):
            assert menu.select("[selected]") == [menu.select("option")[end]]
        assert all(box.has_attr("checked") == bool(end) for box in still.select("[type=checkbox]"))


@pytest.mark.browser
def test_moves_and_stays_legible(figure, page, tmp_path):
    page.set_viewport_size({"width": 390, "height": 800})
    page.emulate_media(reduced_motion="reduce")
    shown = show(page, figure, tmp_path)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert shown.element.locator("button:not([class])").count(), "no preset"
    picture, controls = (shown.element.locator(part).first.bounding_box() for part in ("svg", "fieldset"))
    assert picture["y"] + picture["height"] <= controls["y"] <= 801 - controls["height"], "not on one screen"

    start = shown.settings()
    shown.move_something()
    for picture in shown.element.locator("svg").all():
        picture.evaluate("picture => picture.scrollIntoView({block: 'center'})")
        assert shown.element.evaluate(HIDDEN_NUMBERS) == []
    shown.press("Reset")
    assert shown.settings() == start

    for settings in [start, *shown.element.evaluate(EXTREMES)]:
        shown.set(**settings)
        assert shown.text_faults() == [], settings
        assert "NaN" not in (text := shown.element.text_content())
        assert not ROUNDING_NOISE.search(text), settings
        for name, setting in settings.items():
            setattr(figure, name, setting)
        in_python = figure.readings
        for name, value in shown.readings().items():
            assert_allclose(value, in_python[name], rtol=1e-7, atol=1e-7, err_msg=f"{name} at {settings}")


@pytest.mark.browser
@pytest.mark.parametrize(("scheme", "paper"), [("light", "rgb(255, 255, 255)"), ("dark", "rgb(20, 24, 30)")])
def test_follows_the_system_theme_without_javascript(browser, scheme, paper):
    with browser.new_context(java_script_enabled=False, color_scheme=scheme) as context:
        page = context.new_page()
        page.set_content(made("inertia_dial").html())
        assert page.locator(".live-figure").evaluate("e => getComputedStyle(e).backgroundColor") == paper


@pytest.mark.browser
@pytest.mark.parametrize(("scheme", "lightness"), [("light", 1), ("dark", 0)])
def test_the_page_around_a_saved_figure_follows_the_system_theme(page, tmp_path, scheme, lightness):
    page.emulate_media(color_scheme=scheme)
    show(page, made("inertia_dial"), tmp_path)
    page.screenshot(path=tmp_path / "page.png")
    assert_allclose(imread(tmp_path / "page.png")[0, 0, :3], lightness, atol=0.1)
