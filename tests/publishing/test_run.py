"""What ``run.py`` installs and where, and what differs on Windows and macOS."""

import importlib.util
import sys
import tomllib
import warnings
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from course_publishing import browser, command, execute
from course_publishing.errors import BuildError
from course_publishing.sources import ROOT


@pytest.fixture
def script():
    specification = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    module = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(module)
    return module


def required(file):
    lines = (line.partition("#")[0].strip() for line in (ROOT / file).read_text("utf-8").splitlines())
    return {found.name: found.specifier for found in (Requirement(x) for x in lines if x[:1].isalpha())}


def test_a_long_path_on_windows_gets_a_short_environment_of_its_own(script):
    short, long = Path("/course"), Path("/OneDrive - A University With A Long Name" * 3)
    assert script.environment_for(short, windows=True) == short / ".venv"
    assert script.environment_for(long, windows=False) == long / ".venv"
    elsewhere = script.environment_for(long, windows=True)
    assert len(str(elsewhere.relative_to(Path.home()))) < 30
    assert elsewhere != script.environment_for(long / "copy", windows=True)


def test_each_command_installs_what_it_needs_once(script, tmp_path, monkeypatch):
    installed = []
    (tmp_path / "pip").touch()
    monkeypatch.setattr(script, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(script, "PROGRAMS", tmp_path)
    monkeypatch.setattr(script, "PYTHON", tmp_path / "pip")
    monkeypatch.setattr(script.subprocess, "call", lambda command, cwd: installed.append(command[-1]))
    for name in ("lab", "lab", "book", "pdf", "lab"):
        script.set_up(name)
    assert installed == ["requirements-lab.txt", ".", "requirements.txt"]


def test_a_command_that_lacks_its_libraries_says_how_to_get_them(monkeypatch, capsys, tmp_path):
    monkeypatch.setitem(sys.modules, "course_publishing.exams", None)
    assert command.main(["quizzes", "--out", str(tmp_path)]) == 1
    assert "python run.py" in capsys.readouterr().err


def test_the_installed_package_requires_everything(script):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert project["tool"]["hatch"]["metadata"]["hooks"]["requirements_txt"]["files"] == script.REQUIREMENTS


def test_colab_keeps_its_own_libraries():
    """The versions are those of googlecolab/backend-info, pip-freeze.txt, at commit 003ff57."""
    colab = {"numpy": "2.1.3", "scipy": "1.16.3", "pandas": "2.2.3", "matplotlib": "3.10.0"}
    colab |= {"ipywidgets": "7.7.1", "anywidget": "0.9.21"}
    wanted = required("requirements-notebook.txt")
    assert [name for name, version in colab.items() if version not in wanted[name]] == []


def test_a_browser_is_found_among_a_mac_users_own_applications(tmp_path, monkeypatch):
    edge = tmp_path / "Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"
    monkeypatch.setattr(browser.shutil, "which", lambda name: name if Path(name) == edge else None)
    monkeypatch.delenv("COURSE_BROWSER", raising=False)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert Path(browser.find_browser()) == edge


@pytest.mark.browser
def test_a_browser_that_is_too_old_or_does_not_start_is_named(monkeypatch):
    try:
        browser.find_browser()
    except BuildError as error:
        pytest.skip(f"This test needs a browser. {error}")
    monkeypatch.setattr(browser, "OLDEST", 9999)
    with pytest.raises(BuildError, match="is version .* 9999 or later"), browser.open_browser():
        pass
    monkeypatch.setenv("COURSE_BROWSER", sys.executable)
    with pytest.raises(BuildError, match="did not start"), browser.open_browser():
        pass


def test_zmqs_warning_on_windows_is_not_shown(tmp_path, monkeypatch):
    def warn(root, page):
        text = "Proactor event loop does not implement add_reader family of methods required for zmq."
        warnings.warn(text, RuntimeWarning, stacklevel=1)
        return []

    monkeypatch.setattr(execute, "_execute_page", warn)
    with warnings.catch_warnings(action="error"):
        assert execute.execute_pages(tmp_path, ["page"]) == []
