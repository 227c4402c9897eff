"""The export of notebooks, on a miniature course that uses every construct."""

import shutil

import nbformat
import pytest

from course_publishing.errors import BuildError
from course_publishing.lab import write_notebooks
from course_publishing.notebooks.export import Notebooks
from course_publishing.sources import ROOT

HEADER = "---\njupytext:\n  text_representation: {extension: .md, format_name: myst}\n---\n"
FIRST = "book/01-orthogonal-regression/index"
SECOND = "book/02-pca/index"
PAGES = {
    FIRST: r"""# Lines

(sec-1-centre)=
## The centre

```{prf:definition} Inertia
:label: def-1-inertia
A mean of
squares, $a +
b$.
```

```{prf:lemma}
:label: lem-1-first
A lemma.
```

````{prf:theorem} Huygens and $g$
:label: thm-1-huygens
See {prf:ref}`lem-1-first`.

$$
a = b
+ c
$$ (eq-1-huygens)
````

```{prf:proof}
By {eq}`eq-1-huygens`.
```

```{code-cell} ipython3
:tags: [remove-input]
shown = 1
```

```{code-cell} ipython3
:tags: [remove-cell]
assert shown == 1
```
""",
    SECOND: r"""# Axes

```{prf:theorem}
:label: thm-2-spectral
From {prf:ref}`thm-1-huygens`, {ref}`sec-1-centre` and {doc}`lines <../01-orthogonal-regression/index>`.
```

{cite:t}`pearson1901` and others {cite:p}`hotelling1933,mardia1979` drew [the axis $u$]{.kept}.
Code such as `{ref}` and $[a]{.5}$ is left alone.

```python
table = {key}`not a role`
```

1. An item.

   :::{admonition} Why?
   :class: dropdown
   Because.
   :::

Inertia
: A mean of squares.
""",
    "exercises/01-orthogonal-regression": """# Exercises

(exercise-1-1)=
## Exercise 1.1: One

State it.

```{code-cell} ipython3
ch.check("1.1", ...)
```

### Hint

A nudge.

### Solution

The secret.

```{code-cell} ipython3
ch.check("1.1", secret)
```
""",
}


@pytest.fixture
def root(tmp_path):
    for page, text in PAGES.items():
        path = tmp_path / "course" / f"{page}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(HEADER + text, encoding="utf-8")
    for name in ("_config.yml", "_toc.yml", "book/references.bib"):
        shutil.copyfile(ROOT / name, tmp_path / "course" / name)
    return tmp_path / "course"


def text_of(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells)


def test_statements_and_equations_are_numbered_by_chapter(root):
    first = text_of(Notebooks(root).notebook(FIRST, alone=True))
    assert "> **Definition 1.1 (Inertia)**\n>\n> A mean of\n> squares, $a + b$." in first
    assert "> **Theorem 1.2 (Huygens and $g$)**\n>\n> See Lemma 1.1." in first
    assert r"> $$a = b + c \tag{1.1}$$" in first
    assert "*Proof.* By (1.1). ∎" in first
    assert "**Theorem 2.1**" in text_of(Notebooks(root).notebook(SECOND))


def test_checking_cells_go_and_hidden_code_stays(root):
    cells = Notebooks(root).notebook(FIRST).cells
    assert [(cell.source, cell.metadata) for cell in cells if cell.cell_type == "code"] == [("shown = 1", {})]


def test_references_become_links_and_citations_become_names(root):
    second = text_of(Notebooks(root).notebook(SECOND))
    there = "../01-orthogonal-regression/0-introduction.ipynb"
    assert (
        f"[Theorem 1.2]({there}#The-centre), [The centre]({there}#The-centre) and [lines]({there})" in second
    )
    assert "Pearson (1901) and others (Hotelling, 1933; Mardia *et al.*, 1979)" in second
    assert "On lines and planes of closest fit" in second.partition("## References")[2]


def test_other_markup(root):
    second = text_of(Notebooks(root).notebook(SECOND))
    assert '<b style="color: #0b6cb3">the axis $u$</b>' in second
    assert "`{ref}` and $[a]{.5}$" in second and "table = {key}`not a role`" in second
    assert "\n   <details><summary>Why?</summary>" in second
    assert "**Inertia**\n\nA mean of squares." in second


@pytest.mark.parametrize(
    ("markup", "message"),
    [
        ("```{margin}\nAside.\n```", "directive {margin}"),
        ("````{note}\n```{margin}\nAside.\n```\n````", "directive {margin}"),
        ("A {term}`word`.", "role {term}"),
        ("A [word]{.loud}.", "span"),
        ("See {eq}`eq-9-none`.", "eq-9-none"),
        ("See {doc}`nowhere`.", "nowhere"),
        ("See {cite:t}`nobody2000`.", "nobody2000"),
    ],
)
def test_what_cannot_be_converted_is_an_error(root, markup, message):
    (root / f"{SECOND}.md").write_text(f"# Axes\n\n{markup}\n", encoding="utf-8")
    with pytest.raises(BuildError, match=f"{SECOND}.md: .*{message}"):
        Notebooks(root).notebook(SECOND)


def test_a_students_work_is_never_overwritten(root, tmp_path, capsys):
    out = tmp_path / "my notebooks"
    write_notebooks(out, root=root)
    work, lost = out / "01-orthogonal-regression/your-exercises.ipynb", out / "02-pca/0-introduction.ipynb"
    work.write_text("my answers", encoding="utf-8")
    lost.unlink()
    capsys.readouterr()
    write_notebooks(out, root=root)
    said = capsys.readouterr().out
    assert work.read_text(encoding="utf-8") == "my answers" and lost.is_file()
    assert "1 written, 3 already there" in said and "your-exercises" in said and "fresh copy of one" in said
    assert "start.ipynb" not in said


def test_solutions_stay_in_the_instructors_folder(root, tmp_path):
    out = tmp_path / "notebooks"
    write_notebooks(out, root=root)
    write_notebooks(out, solutions=True, root=root)
    texts = {
        path.relative_to(out).as_posix(): text_of(nbformat.read(path, 4)) for path in out.rglob("*.ipynb")
    }
    solutions = "instructor/01-orthogonal-regression-solutions.ipynb"
    assert [name for name, text in texts.items() if "secret" in text] == [solutions]
    assert texts[solutions].startswith("# Exercises, with solutions") and "..." not in texts[solutions]
    assert "<summary>Hint</summary>\n\nA nudge." in texts["01-orthogonal-regression/your-exercises.ipynb"]
