"""The clock that shows during work that has no steps."""

import threading
import time

import pytest

from course_helpers.core import progress


def test_quick_work_is_silent(capsys):
    with progress.waiting("Working"):
        pass
    assert capsys.readouterr().err == ""


def test_long_work_shows_a_clock_that_stops_on_an_error(capsys, monkeypatch):
    monkeypatch.setattr(progress, "DELAY", 0.01)
    with pytest.raises(ZeroDivisionError), progress.waiting("Working"):
        shown, deadline = "", time.monotonic() + 30
        while not shown and time.monotonic() < deadline:
            time.sleep(0.02)
            shown = capsys.readouterr().err
        raise ZeroDivisionError
    assert "Working: 00:" in shown
    assert not any("tick" in thread.name for thread in threading.enumerate())
