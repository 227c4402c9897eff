"""What `course` does to the folder that it is given, and to arguments that make no sense."""

import itertools
import json
import os
import shutil
import time
from pathlib import Path

import pytest
from commands import course
from nbformat.v4 import new_notebook

from course_publishing.errors import BuildError
from course_publishing.lab import write_notebooks
from course_publishing.notebooks.export import Notebooks
from course_publishing.output import deliver
from course_publishing.record import RECORD
from course_publishing.sources import refuse_other_sources, select


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def read(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def run(out, tmp_path):
    """Deliver some files as a command would."""
    folders = (tmp_path / str(number) for number in itertools.count())
    return lambda command, files, **options: deliver(write(next(folders), files), out, command, **options)


def test_a_second_run_replaces_the_first_and_keeps_the_users_files(out, run):
    write(out, {"book/thesis.txt": "mine"})
    run("book", {"index.html": "1", "book/old.html": "1", "book/annotated.html": "1"}, tidy=True)
    write(out, {"book/annotated.html": "my notes"})
    run("book", {"index.html": "2"}, tidy=True)
    assert read(out) == {"index.html": "2", "book/thesis.txt": "mine", "book/annotated.html": "my notes"}


def test_commands_share_a_folder(out, run):
    run("book", {"index.html": "1"}, tidy=True)
    run("pdf", {"book.pdf": "1"})
    run("book", {"index.html": "2"}, tidy=True)
    assert read(out) == {"index.html": "2", "book.pdf": "1"}
    run("pdf", {"book.pdf": "2"})
    assert read(out) == {"index.html": "2", "book.pdf": "2"}


def test_the_whole_book_replaces_its_draft(out, run):
    run("book --only", {"index.html": "draft", "draft.png": "draft"})
    run("book", {"index.html": "whole"}, tidy=True)
    assert read(out) == {"index.html": "whole"}


@pytest.mark.parametrize(
    ("command", "name", "reason"),
    [
        ("book", "mine.html", "mine.html was not written by this command"),
        ("book", "mine.html/page.html", "mine.html is a file, where a folder is needed"),
        ("book", "edited.html", "edited.html has been edited"),
        ("slides", "index.html", "index.html was written by `course book`"),
        ("book --only", "index.html", "index.html comes from a fuller run"),
    ],
)
def test_nothing_is_written_if_a_file_is_in_the_way(out, run, command, name, reason):
    run("book", {"index.html": "1", "edited.html": "1"})
    before = read(write(out, {"mine.html": "mine", "edited.html": "my notes"}))
    with pytest.raises(BuildError, match=reason):
        run(command, {"a-first.html": "2", name: "2"}, tidy=True)
    assert read(out) == before


def test_a_full_disk_changes_nothing(out, run, monkeypatch):
    def copy_half(source, destination):
        destination.write_bytes(source.read_bytes()[:1])
        if source.name == "b.html":
            raise OSError("No space left on device")

    run("book", {"a.html": "old", "b.html": "old", "c.html": "old"})
    monkeypatch.setattr(shutil, "copyfile", copy_half)
    with pytest.raises(OSError):
        run("book", {"a.html": "new", "b.html": "new"}, tidy=True)
    assert read(out) == {"a.html": "old", "b.html": "old", "c.html": "old"}


def test_a_run_cut_short_leaves_whole_files_that_the_next_run_replaces(out, run, monkeypatch):
    def stop_at_b(source, destination):
        if destination.name == "b.html":
            raise KeyboardInterrupt
        os.replace(source, destination)

    run("book", {"a.html": "1", "b.html": "1"})
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", stop_at_b)
        run("book", {"a.html": "2", "b.html": "2"})
    assert read(out) == {"a.html": "2", "b.html": "1"}
    run("book", {"a.html": "3", "b.html": "3"})
    assert read(out) == {"a.html": "3", "b.html": "3"}


def test_a_failed_write_leaves_no_half_notebook(out, monkeypatch):
    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:9])
        raise OSError("No space left on device")

    monkeypatch.setattr(Notebooks, "__init__", lambda self, root: None)
    monkeypatch.setattr(Notebooks, "edition", lambda self, *options: {"start.ipynb": new_notebook()})
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Path, "write_bytes", write_half)
        write_notebooks(out)
    assert read(out) == {}
    write_notebooks(out)
    assert json.loads(read(out)["start.ipynb"])["cells"] == []


@pytest.mark.parametrize("text", ['{"version": 2, "fil', '{"version": 3, "files": {}}'])
def test_a_record_that_cannot_be_read_stops_the_command(out, run, text):
    write(out, {RECORD: text, "index.html": "1"})
    with pytest.raises(BuildError, match="damaged, or comes from a later version"):
        run("book", {"index.html": "2"})


def test_a_record_has_no_hold_outside_its_folder(out, run, tmp_path):
    write(tmp_path, {"thesis.txt": "mine", f"out/{RECORD}": "searchindex.js\n../thesis.txt"})
    run("book", {"index.html": "1"}, tidy=True)
    assert (tmp_path / "thesis.txt").exists()


def built_by_0_1_1(out, kind):
    """The record is the very file that version 0.1.1 wrote; the files that it lists are stand-ins."""
    text = (Path(__file__).parent / "records-0.1.1" / f"{kind}.txt").read_text(encoding="utf-8")
    write(out, {RECORD: text} | dict.fromkeys(text.splitlines(), "old"))


@pytest.mark.parametrize(
    ("kind", "command", "name", "refused"),
    [
        ("book", "book", "index.html", "book --only"),
        ("book", "book", "index.html", "slides"),
        ("draft", "book --only", "index.html", "slides"),
        ("slides", "slides", "index.html", "book"),
        ("pdf", "pdf", "axes-and-inertia.pdf", "pdf --only"),
    ],
)
def test_a_folder_of_0_1_1_is_recognised_as_its_commands(out, run, kind, command, name, refused):
    built_by_0_1_1(out, kind)
    with pytest.raises(BuildError):
        run(refused, {name: "new"})
    run(command, {name: "new"}, tidy=True)
    assert read(out) == {name: "new"}


def test_a_page_of_0_1_1_that_was_edited_later_is_kept(out, run):
    built_by_0_1_1(out, "book")
    os.utime(out / "index.html", (time.time() + 600,) * 2)
    run("pdf", {"book.pdf": "1"})  # rewrites the record
    with pytest.raises(BuildError, match="index.html has been edited"):
        run("book", {"index.html": "new"})


def test_the_command_refuses_a_users_index_before_building(tmp_path):
    write(tmp_path, {"index.html": "mine"})
    output = course("book", "--out", tmp_path, "--no-open", status=1)
    assert "choose another folder" in output and "Running" not in output


def test_pages_are_selected_by_chapter_folder_or_path(tmp_path):
    second = ["book/02-b/1-x", "book/02-b/index", "exercises/02-b", "slides/02-b"]
    write(tmp_path, {f"{page}.md": "" for page in ["book/index", "book/01-a/index", *second]})
    assert select(["2"], tmp_path) == select(["02"], tmp_path) == second
    assert select(["book/02-b/"], tmp_path) == second[:2]
    assert select([str(tmp_path / "book/index.md")], tmp_path) == ["book/index"]
    with pytest.raises(BuildError, match="No page matches '7'"):
        select(["7"], tmp_path)


def test_pdf_says_what_to_install_without_a_browser(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_BROWSER", str(tmp_path / "absent"))
    assert "apt install chromium" in course("pdf", "--out", tmp_path, "--no-open", status=1)


def test_an_installed_course_does_not_ignore_the_edits_of_the_clone_it_is_run_in(tmp_path):
    files = {"_config.yml": "withhold: []", "_toc.yml": "", "book/index.md": "# Title"}
    installed = write(tmp_path / "installed", files)
    clone = write(tmp_path / "clone", files | {"course_helpers/x.py": "", "book/.DS_Store": ""})
    refuse_other_sources(clone, installed)
    write(clone, {"_config.yml": "withhold: all"})
    refuse_other_sources(clone, clone)
    refuse_other_sources(tmp_path, installed)
    with pytest.raises(BuildError, match="_config.yml differs.*run.py"):
        refuse_other_sources(clone / "book", installed)
    assert "Nothing was changed" in course(
        "quizzes", cwd=clone, env=os.environ | {"PYTHONSAFEPATH": "1"}, status=1
    )
    assert not (clone / "_build").exists()
