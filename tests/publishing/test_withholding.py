"""Withheld solutions, searched for in everything that is built from a small course."""

from contextlib import nullcontext

import pytest
from pypdf import PdfReader
from sample_course import write_sample_course

from course_publishing import book, pdf, slides
from course_publishing.command import main
from course_publishing.errors import BuildError
from course_publishing.exercise_sheet import WITHHELD
from course_publishing.lab import write_notebooks
from course_publishing.withholding import naming_earlier_solutions, withheld

# Every word that starts with "zq" belongs to the solution of 1.10; the search index keeps such words whole.
SHEET = """---
jupytext: {text_representation: {extension: .md, format_name: myst}}
kernelspec: {name: python3, display_name: Python 3}
---

# Exercises

```{code-cell} ipython3
import course_helpers as ch
```

## Exercise 1.10: For a mark

The statement stays.

```{code-cell} ipython3
answer = ...  # ch.check("1.10", answer)
```

### Hint

The nudge stays.

### Solution

It is zqprose, or $\\text{zqformula}$.

```{code-cell} ipython3
:mystnb: {image: {alt: zqpicture}}
import matplotlib.pyplot as plt

answer = "zqcode"
print("zq" + "output")
plt.plot([1, 2]);
```

### Key

```{key}
Words("zqkey", options=["zqkey", "other"])
```

## Exercise 1.1: For practice

Another statement.

### Solution

It is xvshown, and needs the solution above to have run.

```{code-cell} ipython3
len(answer)
```
"""
NOTES = """# Notes

| Minutes | Work |
|---|---|
| 0–30 | exercise 1.10, xvtimetable |

| Mistake | Where | Remark |
|---|---|---|
| One | Exercises 1.1 and 1.10 | The answer is zqremark |
| Another | exercise 1.1 | It gives 1.10, xvremark |
"""


def write_course(root, configured="[]"):
    write_sample_course(root)
    for name, text in {"exercises/01-sample.md": SHEET, "book/instructors/01-sample.md": NOTES}.items():
        (root / name).parent.mkdir()
        (root / name).write_text(text, encoding="utf-8")
    chapter = "      - file: book/01-sample/index\n"
    sections = "        sections: [file: exercises/01-sample, file: book/instructors/01-sample]\n"
    replace(root / "_toc.yml", chapter, chapter + sections)
    replace(root / "_config.yml", "withhold: []", f"withhold: {configured}")
    return root


def replace(path, old, new):
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def texts(folder):
    """The text of every file, fonts and pictures aside."""
    found = {}
    for path in folder.rglob("*.*"):
        if path.suffix == ".pdf":
            found[path.name] = " ".join(page.extract_text() for page in PdfReader(path).pages)
        elif path.is_file() and path.suffix not in (".ttf", ".woff2", ".png"):
            found[path.relative_to(folder).as_posix()] = path.read_text(encoding="utf-8", errors="replace")
    return found


def leaks(found):
    words = ["zqpros", "zqformula", "zqpictur", "zqcode", "zqoutput", "zqkey", "zqremark"]
    return [(name, word) for name, text in found.items() for word in words if word in text]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("course"))


@pytest.fixture(scope="module")
def site(root):
    with book.typeset([], root, ["1.10"]) as built:
        built.check()
        yield built


@pytest.mark.slow
def test_the_site_and_the_decks_hold_nothing_of_a_withheld_solution(site, tmp_path):
    found = texts(site.folder)
    slides.export(site.folder, tmp_path, ["01-sample"])
    assert leaks(found) == leaks(texts(tmp_path)) == []
    assert len(list(site.folder.glob("_images/*"))) == 1  # the chapter's own
    for kept in ("The statement stays", "The nudge stays", WITHHELD, "xvshown"):
        assert kept in found["exercises/01-sample.html"]
    assert "xvshown" in found["searchindex.js"]
    assert all(kept in found["book/instructors/01-sample.html"] for kept in ("xvtimetable", "xvremark"))


@pytest.mark.slow
def test_the_pdf_holds_nothing_of_a_withheld_solution(site, root, browser, tmp_path, monkeypatch):
    monkeypatch.setattr(book, "typeset", lambda only, root, withhold: withhold and nullcontext(site))
    monkeypatch.setattr(pdf, "open_browser", lambda: nullcontext(browser))
    pdf.build(tmp_path, root=root, withhold=["1.10"])
    found = texts(tmp_path)
    assert leaks(found) == []
    assert "xvshown" in found[pdf.BOOK] and "withheld" in found[pdf.BOOK]


def test_the_notebooks_hold_nothing_of_a_withheld_solution(root, tmp_path):
    write_notebooks(tmp_path, solutions=True, root=root, withhold=["1.10"])
    found = texts(tmp_path)
    assert leaks(found) == []
    solutions = found["instructor/01-sample-solutions.ipynb"]
    assert "xvshown" in solutions and WITHHELD in solutions and "answer = ..." in solutions


def test_solutions_that_an_earlier_run_left_are_named(root, tmp_path, capsys):
    with naming_earlier_solutions(tmp_path, ["1.1"], root):
        write_notebooks(tmp_path, solutions=True, root=root, withhold=["1.1"])
    assert capsys.readouterr().err == ""
    with naming_earlier_solutions(tmp_path, ["1.10"], root):
        write_notebooks(tmp_path, solutions=True, root=root, withhold=["1.10"])
    assert leaks(texts(tmp_path)) and "01-sample-solutions.ipynb" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("configured", "asked", "expected"),
    [
        ("[]", [], set()),
        ("", ["all"], {"1.1", "1.10"}),
        ("all", [], {"1.1", "1.10"}),
        ("[1.10]", [], {"1.10"}),
        ("1.10", ["1.1"], {"1.1", "1.10"}),
        ("all", ["none"], set()),
    ],
)
def test_the_option_adds_to_the_settings(tmp_path, configured, asked, expected):
    assert withheld(asked, write_course(tmp_path, configured)) == expected


def test_an_unknown_id_in_the_settings_is_refused(tmp_path):
    with pytest.raises(BuildError, match="_config.yml names '1.7'.*That chapter has 1.10, 1.1"):
        book.build(tmp_path / "site", root=write_course(tmp_path, "[1.7]"))
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize("command", ["book", "slides", "pdf", "lab"])
def test_an_unknown_id_stops_every_command_before_it_writes(command, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(pdf, "open_browser", nullcontext)
    assert main([command, "--withhold", "2.6", "2.99", "--out", str(tmp_path / "out"), "--no-open"]) == 1
    assert "--withhold names '2.99', and there is no such exercise" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()
