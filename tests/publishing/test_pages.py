"""Every page of the real book, opened from its file with the network blocked."""

import re
import shutil
from urllib.parse import unquote

import pytest
from axe_playwright_python.sync_playwright import Axe
from fontTools.ttLib import TTFont
from offline import offline_page

import course_helpers as ch
from course_publishing import markup, sources

PAGES = ["index" if page == "book/index" else page for page in sources.pages() if not sources.is_deck(page)]
PHONE = {"width": 390, "height": 844}
ALL_LIVE = "[...document.querySelectorAll('.live-figure')].every((figure) => figure.live)"
WIDE_FORMULAS = """[...document.querySelectorAll("div.math > .scroll")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent)"""
FETCHED_UNCUT_FONT = "[...document.fonts].some((f) => f.family.includes('Rare') && f.status !== 'unloaded')"
SHRUNK_PLOTS = """[...document.querySelectorAll(".cell_output > img")]
  .filter((plot) => plot.getBoundingClientRect().width < 0.68 * plot.getAttribute("width"))
  .map((plot) => plot.alt)"""
SCROLLING_PROSE = """[...document.querySelectorAll(".scroll:has(table)")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1).flatMap((box) => [...box.querySelectorAll("td")])
  .map((cell) => cell.textContent).filter((text) => text.split(" ").length > 6)"""
RAW_MARKUP = re.compile(
    r"\{(prf:\w+|cite:?\w*|eq|ref|doc|admonition|code-cell)\}|\]\{\.\w+\}|\$\$|\\[a-z]{3,}\{"
)


def visit(page, book, name):
    page.goto((book / f"{name}.html").as_uri())
    page.wait_for_function(ALL_LIVE)
    page.evaluate("document.fonts.ready")


def violations(page, **options):
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False, **options})
    return [
        f"{violation['id']}: {node['html'][:160]}"
        for violation in found.response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:3]
    ]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_desk_and_a_phone_and_is_accessible(built_book, page, name):
    visit(page, built_book, name)
    page.evaluate("document.querySelectorAll('details').forEach((fold) => (fold.open = true))")
    assert page.evaluate(WIDE_FORMULAS) == []
    assert not page.evaluate(FETCHED_UNCUT_FONT), "add the new symbol to extension/fonts.py"

    page.set_viewport_size(PHONE)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.evaluate(SHRUNK_PLOTS) == []
    assert page.evaluate(SCROLLING_PROSE) == []
    assert violations(page) == []


def test_a_phone_stacks_a_table_of_prose_and_says_that_a_table_of_numbers_scrolls(built_book, page):
    page.set_viewport_size(PHONE)
    visit(page, built_book, "book/06-interval-pca/index")
    prose, numbers = page.locator(".stacked td").nth(1), page.locator(".text_html[tabindex]").first
    added = "(box, where) => getComputedStyle(box, where).content"
    assert "Example" in prose.evaluate(added, "::before") and prose.bounding_box()["width"] > 300
    assert "sideways" in numbers.evaluate(added, "::after")
    numbers.evaluate("box => box.scrollTo(1000, 0)")
    assert numbers.get_by_text("Linseed").bounding_box()["x"] >= 0


@pytest.mark.parametrize(
    "name", ["index", *(f"book/{sources.chapters()[0]}/{p}" for p in ("index", "review"))]
)
def test_dark_pages_keep_their_contrast(built_book, page, name):
    page.emulate_media(color_scheme="dark")
    visit(page, built_book, name)
    assert violations(page, runOnly=["color-contrast"]) == []


def test_every_link_leads_somewhere_and_no_markup_or_widget_state_is_left(built_book):
    texts = {f"{name}.html": (built_book / f"{name}.html").read_text(encoding="utf-8") for name in PAGES}
    faults = []
    for address, text in texts.items():
        assert "application/vnd.jupyter.widget" not in text
        document = markup.parse(text)
        for link in document.select("a[href]"):
            file, _, anchor = unquote(markup.locate(link["href"], address) or address).partition("#")
            if not (built_book / file).is_file() or (
                anchor and file in texts and f'id="{anchor}"' not in texts[file]
            ):
                faults.append(f"{address}: link to {link['href']}")
        markup.remove(document, "pre, code, script, style")
        faults += [f"{address}: raw {found[0]}" for found in RAW_MARKUP.finditer(document.get_text())]
    assert faults == []


def test_a_link_to_a_section_that_moved_reaches_the_second_half_of_its_page(built_book, page):
    chapter = (built_book / "book/02-pca").as_uri()
    page.goto(f"{chapter}/2-many-variables.html#thm-2-metric")
    page.wait_for_url(f"{chapter}/2b-units-and-metrics.html#thm-2-metric")
    assert page.locator(":target").is_visible()
    page.goto(f"{chapter}/2-many-variables.html#thm-2-spectral")
    assert "Spectral theorem" in page.locator(":target").inner_text()


def test_a_browser_with_no_popovers_opens_and_closes_the_menu(built_book, page, tmp_path):
    """Safari before 17, imitated: the attribute, its methods and its selector are all unknown."""
    shutil.copytree(built_book / "_static", tmp_path / "_static", ignore=shutil.ignore_patterns("python"))
    for source, name in ((built_book, "search.html"), (built_book, "_static/layout.css")):
        text = (source / name).read_text(encoding="utf-8")
        (tmp_path / name).write_text(text.replace("popover", "unheard-of"), encoding="utf-8")
    shutil.copy(built_book / "searchindex.js", tmp_path)
    page.add_init_script("delete HTMLElement.prototype.togglePopover")
    page.set_viewport_size(PHONE)
    visit(page, tmp_path, "search")
    button, menu = page.get_by_role("button", name="Contents"), page.locator("#contents")
    for close in (button.click, lambda: page.mouse.click(5, 400), lambda: page.keyboard.press("Escape")):
        assert not menu.is_visible()
        button.click()
        assert menu.is_visible()
        close()
    assert not menu.is_visible()


def test_the_cut_fonts_take_new_names_and_hold_every_symbol_of_the_formulas(built_book):
    fonts = {path.stem: TTFont(path) for path in (built_book / "_static/fonts").glob("*.woff2")}
    for name, font in fonts.items():
        assert {font["name"].getDebugName(record) for record in (1, 4, 6)} == {name}
        assert "Open Font License" in font["name"].getDebugName(13)
    maths = fonts["BookMath-Regular"]
    assert maths["MATH"].table.MathVariants.VertGlyphCount > 10
    texts = "".join(path.read_text(encoding="utf-8") for path in built_book.rglob("*.html"))
    formulas = re.sub(r"<mtext.*?</mtext>|<[^>]*>", "", "".join(re.findall(r"<math\b.*?</math>", texts)))
    assert {symbol for symbol in set(formulas) if ord(symbol) not in maths.getBestCmap()} == set()


def test_the_keyboard_opens_and_closes_the_menu_of_a_phone(built_book, page):
    page.set_viewport_size(PHONE)
    visit(page, built_book, "index")
    button, menu = page.get_by_role("button", name="Contents"), page.locator("#contents")
    for link, key in ((menu.locator("a").first, "Escape"), (menu.locator("a").last, "Tab")):
        button.press("Enter")
        assert menu.is_visible()
        link.press(key)
        assert not menu.is_visible()


def test_without_javascript_a_phone_shows_formulas_figures_contents_and_solutions(built_book, browser):
    with offline_page(browser, java_script_enabled=False, viewport=PHONE) as page:
        page.goto((built_book / "index.html").as_uri())
        assert page.locator(".live-figure svg").first.is_visible()
        page.get_by_role("button", name="Contents").click()
        assert page.locator("#contents").get_by_role("link", name="Notation").is_visible()

        page.goto((built_book / "exercises" / f"{sources.chapters()[0]}.html").as_uri())
        solution = page.locator(".exercise-solution:has(math)").first
        assert not solution.locator("math").first.is_visible()
        solution.locator("summary").first.click()
        assert solution.locator("math").first.is_visible()


def test_the_gallery_has_every_figure_and_a_link_restores_a_setting(built_book, page):
    visit(page, built_book, "book/gallery")
    shown = page.eval_on_selector_all(".exhibit", "exhibits => exhibits.map((exhibit) => exhibit.id)")
    assert sorted(shown) == sorted(set(ch.widgets.__all__) - {"choose_table"})

    exhibit = page.locator("#inertia_dial")
    figure = exhibit.locator(".live-figure")
    before = figure.evaluate("figure => figure.live.get()")
    figure.get_by_role("slider").first.press("PageUp")
    moved = figure.evaluate("figure => figure.live.get()")
    assert moved != before
    link = exhibit.get_by_role("link", name="Link to this setting").evaluate("link => link.href")

    page.goto("about:blank")
    page.goto(link)
    page.wait_for_function(ALL_LIVE)
    assert figure.evaluate("figure => figure.live.get()") == moved
    page.wait_for_function("Math.abs(inertia_dial.getBoundingClientRect().top) < 150")
    exhibit.get_by_role("button", name="Full screen").click()
    page.wait_for_function("document.fullscreenElement?.closest('#inertia_dial')")


def test_the_reference_documents_every_public_name_and_the_results(built_book):
    text = (built_book / "book/appendices/api.html").read_text(encoding="utf-8")
    for module in (ch, ch.plots, ch.widgets):
        for name in module.__all__:
            assert not callable(getattr(module, name)) or f'id="{module.__name__}.{name}"' in text
    for attribute in (
        "PCA.eigenvalues",
        "CorrelationPCA.variables",
        "Rows.contributions",
        ".slope",
        ".uniquenesses",
        ".redundancy",
    ):
        assert f'{attribute}"' in text
