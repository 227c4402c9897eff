"""The problems' pages and notebooks, and what withholding leaves of them."""

import re
import shutil

import pytest
from exam_statements import IDS
from notebook_code import run_notebook
from sample_course import write_sample_course

import course_helpers as ch
from course_publishing import book, sources
from course_publishing.formulas import VARIANT_SELECTOR
from course_publishing.manuscript import Manuscript
from course_publishing.notebooks.export import Notebooks
from course_publishing.withholding import withheld

PAGE = "book/01-sample/exam"
SHOWN, KEPT_BACK = "so the distances to be minimised", "The larger eigenvalue goes with"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A course with two problems, of which the second is withheld."""
    root = tmp_path_factory.mktemp("course")
    write_sample_course(root)
    (root / "exercises/exams").mkdir(parents=True)
    for source, name in (("1A", "1A"), ("3A", "1B")):
        text = (sources.ROOT / f"exercises/exams/{source}.md").read_text(encoding="utf-8")
        (root / f"exercises/exams/{name}.md").write_text(text.replace(source, name, 1), encoding="utf-8")
    shutil.copyfile(sources.ROOT / "book/01-orthogonal-regression/exam.md", root / f"{PAGE}.md")
    chapter, contents = (
        "      - file: book/01-sample/index\n",
        (root / "_toc.yml").read_text(encoding="utf-8"),
    )
    (root / "_toc.yml").write_text(
        contents.replace(chapter, f"{chapter}        sections: [file: {PAGE}]\n"), "utf-8"
    )
    with book.typeset([], root, ["1B"], marking=True) as built:
        built.check()
        yield built, root


@pytest.mark.slow
def test_nothing_built_holds_a_withheld_solution_or_key(site):
    built, root = site
    everything = b"".join(path.read_bytes() for path in built.folder.rglob("*") if path.is_file())
    assert SHOWN.encode() in everything and b"Two blocks of two tests" in everything
    assert KEPT_BACK.encode() not in everything and b"by_gap" not in everything
    volume, _ = Manuscript(built.folder, built.pages, root).volume()
    assert volume.count(SHOWN) == 1 and KEPT_BACK not in volume
    assert volume.index(SHOWN) > volume.index("Two blocks of two tests")


@pytest.mark.slow
def test_another_version_is_shown_marked_and_remembered(site, page):
    page.goto((site[0].folder / f"{PAGE}.html").as_uri())
    problem, form = page.locator("#problem-1A"), page.locator("#question-1A-2 form")
    first = problem.locator("table").first.inner_text()
    problem.get_by_role("button", name="Another version").click()
    problem.get_by_text("numbers of version 2").wait_for()
    assert problem.locator("table").first.inner_text() != first
    for name, value in ch.exam("1A", 2).questions[1].key.right.items():
        form.locator(f"[name={name}]").fill(f"{value:.4g}")
    form.get_by_role("button", name="Check").click()
    form.locator("[role=status][data-status=right]").wait_for(timeout=120_000)
    page.reload()
    form.locator("[role=status][data-status=right]").wait_for()
    problem.get_by_role("combobox").select_option("1")
    problem.get_by_text("numbers of version 1").wait_for()
    assert problem.locator("table").first.inner_text() == first
    assert form.locator("[name=r]").input_value() == ""


@pytest.mark.slow
def test_another_version_needs_no_more_fonts_than_the_first(site):
    assert VARIANT_SELECTOR not in (site[0].folder / "_static/exams/1A-2.js").read_text(encoding="utf-8")


def test_every_problem_is_in_a_notebook_that_runs_untouched():
    notebooks, found = Notebooks(), []
    for chapter in sources.chapters():
        notebook = notebooks.notebook(f"book/{chapter}/exam")
        run_notebook(notebook, chapter)
        found += re.findall(r'ch\.exam\("(\w+)"', "".join(cell.source for cell in notebook.cells))
    assert found == IDS and set(IDS) <= withheld(["all"])
