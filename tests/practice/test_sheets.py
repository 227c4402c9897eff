"""Sheets and quizzes as an instructor writes them: their own files, and their mistakes."""

import shutil
from contextlib import nullcontext

import numpy as np
import pytest

import course_helpers as ch
from course_helpers.location import ROOT
from course_helpers.practice import library
from course_helpers.practice.stated import stated_values, table_values
from course_publishing import book, lab, pdf
from course_publishing.errors import BuildError
from course_publishing.exercise_sheet import read_sheet

SHEET = """# Week 3

## Exercise W3.1: A mean

Find the mean of $x = (1, 2, 6)$, times `scale`.

```{code-cell} ipython3
:tags: [given]
scale = 2  # Solution
```

### Hint

A nudge.

### Solution

The secret.

### Key

```{key}
x = scale * stated("x = {}")
Numbers(x.mean(), {"That is the median.": np.median(x)})
```
"""
QUIZ = """# Week 3

## A line

![A rising line.](line)

- [x] It rises
  > It does.
- [ ] It falls
  > Look again.
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(library, "_own_sheets", [])
    return tmp_path


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_a_sheet_of_ones_own_is_marked_and_can_be_corrected(folder, monkeypatch):
    path = folder / "week 3.md"
    path.write_bytes(SHEET.replace("\n", "\r\n").encode("utf-8-sig"))
    with pytest.raises(ch.DataError, match="use_exercises"):
        ch.check("W3.1", 6)
    ch.use_exercises("week 3.md")
    monkeypatch.chdir(folder.parent)
    assert ch.check("W3.1", 6) and ch.check("1.6", share=0.8, slope=-5)
    assert ch.check("W3.1", 4).message == "That is the median."
    write(path, SHEET.replace("(1, 2, 6)", "(1, 2, 9)").replace("### Solution\n\nThe secret.", ""))
    assert ch.check("W3.1", 8) and not ch.check("W3.1", 6)


def test_a_file_is_read_only_when_it_is_named(folder):
    for place in (folder, folder / "exercises"):
        write(place / "01-orthogonal-regression.md", SHEET.replace("W3.1", "1.6"))
    assert ch.check("1.6", share=0.8, slope=-5)
    ch.use_exercises("01-orthogonal-regression.md")
    assert ch.check("1.6", 6) and ch.check("1.2", along=10.76, about=7.24)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("x.mean()", "x.mean(", r"own.md:24: the key failed. SyntaxError"),
        ("x.mean()", "y.mean()", r"own.md:24: the key failed. NameError"),
        ("$x =", "$z =", r"own.md:23: .* 0 different values for 'x = \{\}'"),
        ("Numbers(", "key = Numbers(", r"own.md:23: .* must end with Numbers"),
    ],
)
def test_a_faulty_key_names_its_line(folder, old, new, message):
    ch.use_exercises(write(folder / "own.md", SHEET.replace(old, new)))
    with pytest.raises(ch.DataError, match=message):
        ch.check("W3.1", 6)


def test_a_file_that_is_no_sheet_is_refused_and_forgotten(folder):
    (folder / "latin.md").write_bytes("# Été".encode("cp1252"))
    write(folder / "notes.md", "Some notes.")
    for name, message in {"gone.md": "cannot be read", "latin.md": "UTF-8", "notes.md": "no marked"}.items():
        with pytest.raises(ch.DataError, match=message):
            ch.use_exercises(name)
    assert ch.check("1.6", share=0.8, slope=-5)


def test_a_quiz_of_ones_own(folder):
    write(folder / "own.md", QUIZ)
    with pytest.raises(ch.DataError, match="own.py must define"):
        ch.quiz("own.md")._repr_html_()
    write(folder / "own.py", "def line(figure):\n    figure.subplots().plot([0, 1])\n")
    html = ch.quiz("own.md")._repr_html_()
    assert "<svg" in html and "It rises" in html and "of 1 right" in html
    write(folder / "own.py", "raise SystemExit")
    write(folder / "own.md", QUIZ.replace("![A rising line.](line)", "It goes up."))
    assert "It goes up." in ch.quiz(folder / "own.md")._repr_html_()
    write(folder / "own.md", QUIZ.replace("[x]", "[ ]"))
    with pytest.raises(ch.DataError, match="own.md:3: .* exactly one option"):
        ch.quiz("own.md")


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("### Solution", "## Solution", 16),
        ("### Solution", "#### Solution", 16),
        ("### Solution", "### Solutions", 16),
        ("### Solution", "### solution", 16),
        ("### Solution", "Solution\n--------", 16),
        ("### Solution", "### Hint", 16),
        ("### Solution", "**Solution**", 3),
        ("### Solution", "###Solution", 3),
        ("### Solution", "> ### Solution", 3),
        ("### Hint", "### Key", 14),
        ("### Key", "", 23),
        ("{key}", "{code-cell}", 23),
        ("## Exercise W3.1:", "## Exercice 1 :", 3),
        ("## Exercise W3.1:", "# Exercise W3.1:", 3),
        ("## Exercise W3.1:", "Exercise W3.1:", 12),
        ("# Solution\n```", "", 7),
        ("# Week 3", "## Exercise W3.1: The same", 3),
    ],
)
def test_a_sheet_that_is_not_understood_names_its_line(tmp_path, old, new, line):
    path = write(tmp_path / "exercises/01-a.md", SHEET.replace(old, new))
    with pytest.raises(BuildError, match=rf"^exercises/01-a.md:{line}: "):
        read_sheet(path)


@pytest.mark.parametrize("build", [book.build, pdf.build, lab.write_notebooks], ids=["book", "pdf", "lab"])
def test_it_stops_every_command_before_anything_is_written(tmp_path, build, monkeypatch):
    monkeypatch.setattr(pdf, "open_browser", nullcontext)
    course = tmp_path / "course"
    for name in ("book", "exercises"):
        shutil.copytree(ROOT / name, course / name)
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, course)
    write(course / "exercises/01-orthogonal-regression.md", SHEET.replace("### Solution", "## Solution"))
    with pytest.raises(BuildError, match="^exercises/01-orthogonal-regression.md:16: "):
        build(tmp_path / "out", root=course)
    assert not list(tmp_path.glob("out/**/*"))


def test_numbers_are_read_from_the_statement():
    text = r"""Five tests have $r = -0.6$ and $s_r = 2$, $u = (2, -2, 1)/3$ and
$V_{XY} = \begin{pmatrix} 1/2 & -6 \\ 3 & 4 \end{pmatrix}$, for 15 rows at 5%, or 25 rows.

| | P | Q |
|---|--:|--:|
| $x$ | $[2, 4]$ | −7 |
"""
    assert stated_values(text, "{} tests have r = {}") == (5, -0.6)
    assert (stated_values(text, "r = {}"), stated_values(text, "at {}")) == (-0.6, 0.05)
    np.testing.assert_array_equal(stated_values(text, "u = {}"), [2, -2, 1])
    np.testing.assert_array_equal(stated_values(text, "and V_{XY} = {}"), [[0.5, -6], [3, 4]])
    np.testing.assert_array_equal(table_values(text), [[[2, 4], [-7, -7]]])
    with pytest.raises(ValueError, match="2 different values"):
        stated_values(text, "{} rows")
