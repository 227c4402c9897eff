"""Every figure moves in a real JupyterLab, and Python follows it."""

import json

import nbformat
import numpy as np
import pytest
from figure_checks import Shown
from lab_session import jupyter_lab
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import course_helpers as ch

NAMES = ["inertia_dial", *sorted(set(ch.widgets.__all__) - {"choose_table", "inertia_dial"})]
CELLS = [
    f"""import ipywidgets
import course_helpers as ch
figures = {{name: getattr(ch.widgets, name)() for name in {NAMES}}}
dial, box = figures["inertia_dial"], ipywidgets.FloatText(description="Linked")
ipywidgets.link((dial, "angle"), (box, "value"))
display(box, *figures.values())""",
    "dial.angle = 90",
    "print('angle', dial.angle)",
    "import json; print(json.dumps([figure.settings for figure in figures.values()]))",
]


@pytest.mark.slow
def test_figures_move_and_stay_in_step_with_python(page, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in CELLS])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, tmp_path / "figures.ipynb")
    bills = ch.datasets.load("penguins").query("species == 'Gentoo'")["bill length"].dropna()

    with jupyter_lab(tmp_path) as lab:
        lab.open(page, "figures.ipynb")
        lab.run_cell(page, "import ipywidgets")
        dial, linked = Shown(page), page.get_by_label("Linked")

        lab.run_cell(page, "dial.angle = 90")
        expect(dial.control("Angle of the line")).to_have_value("90")
        assert dial.printed("kept") == round(np.var(bills), 1)

        dial.control("Angle of the line").press("ArrowLeft")
        expect(linked).to_have_value("89.5")
        expect(lab.run_cell(page, "print('angle'")).to_contain_text("angle 89.5")

        for position, name in enumerate(NAMES):
            shown, twin = Shown(page, position), getattr(ch.widgets, name)()
            shown.move_something()
            for parameter, setting in shown.settings().items():
                setattr(twin, parameter, setting)
            expected = twin.readings
            for reading, value in shown.readings().items():
                assert_allclose(value, expected[reading], rtol=1e-7, atol=1e-7, err_msg=f"{name}: {reading}")

        printed = lab.run_cell(page, "import json")
        expect(printed).to_contain_text("angle")
        shown_settings = [Shown(page, position).settings() for position in range(len(NAMES))]
        assert json.loads(printed.inner_text()) == shown_settings
