"""The course's exam problems, over many seeds, and problems of one's own."""

import hashlib
import json
import re
from functools import cache

import numpy as np
import pytest
from exam_statements import IDS, OWN, listings_in
from references import FOLDER

import course_helpers as ch
from course_helpers.practice import problems
from course_helpers.practice.in_page import mark_problem
from course_helpers.practice.numeric import Numbers
from course_helpers.practice.problems import Problem, margin, numbers_in, read_problem
from course_helpers.practice.writing import fixed, show
from course_publishing.exams.drawing import answers_of
from course_publishing.exams.typeset import to_html
from course_publishing.sources import chapters

SEEDS = 200
MARKED_IN_FULL = 12


@cache
def versions(name):
    problem = read_problem(name)
    return [problem.practice(number) for number in range(1, SEEDS + 1)]


def parts(version):
    return [(asked, part) for asked in version.questions if asked.key for part in asked.key.parts.values()]


def text_of(version):
    pieces = [text for asked in version.questions for text in (asked.statement, asked.solution)]
    return "\n\n".join([version.introduction, *pieces])


def test_every_chapter_has_a_problem_and_pca_has_three():
    assert {int(name[:-1]) for name in IDS} == {int(chapter[:2]) for chapter in chapters()}
    assert sum(name[:-1] == "2" for name in IDS) >= 3


@pytest.mark.parametrize("name", IDS)
def test_a_problem_has_the_form_of_a_paper(name):
    first = versions(name)[0]
    assert (first.id, first.marks) == (name, 20) and 8 <= len(first.questions) <= 15
    assert first.questions[-1].statement.startswith("*Course question.*")
    assert all(asked.key for asked in first.questions[:-1])
    assert re.search(r" \(a\)( \||\n| +[-\d(])", text_of(first))  # a listing with a blank
    assert sum(len(part.slips) for _, part in parts(first)) >= 10


@pytest.mark.parametrize("name", IDS)
def test_over_many_seeds(name):
    for number, version in enumerate(versions(name), 1):
        assert not re.search(r"\b(nan|NaN|inf|None|np\.\w+)\b|<<|>>|\d\.\d{6}|- -|\+ -", text_of(version)), (
            number
        )
        for asked, part in parts(version):
            if not isinstance(part, Numbers):
                assert part.mark(part.right)
                continue
            printed = [show(value) for value in numbers_in(part.right).flat]
            # The answer as the worked solution prints it is what the key accepts.
            assert set(printed) <= set(re.findall(r"-?\d+(?:\.\d+)?", asked.solution.replace("{-}", "-"))), (
                number,
                asked.number,
            )
            assert part.mark(np.reshape(printed, numbers_in(part.right).shape)), (number, asked.number)
    assert len(set(map(answers_of, versions(name)))) >= 0.95 * SEEDS


@pytest.mark.parametrize("name", IDS)
def test_three_digits_are_enough_and_each_slip_is_named(name):
    for version in versions(name)[:MARKED_IN_FULL]:
        assert "$" not in re.sub(r"(?s)<pre>.*?</pre>", "", to_html(text_of(version)))
        for asked, part in parts(version):
            for slip in part.slips.values():
                assert part.mark(slip).message in part.slips, asked.number
            if isinstance(part, Numbers):
                right = numbers_in(part.right)
                rounded = np.vectorize(lambda value: float(f"{value:.3g}"))(right)
                assert part.mark(rounded) and np.abs(rounded - right).max() <= margin(part), asked.number


def test_a_seed_gives_the_same_text_on_every_machine():
    """A digest changes only with its problem's file. Earlier papers can then not be printed again."""
    digests = {
        name: hashlib.sha256("".join(map(text_of, versions(name))).encode()).hexdigest()[:16] for name in IDS
    }
    assert digests == json.loads((FOLDER / "exam_digests.json").read_text(encoding="utf-8"))


def test_listings_are_what_r_prints(monkeypatch):
    for tool in ("listing", "eigenvalue_listing"):
        with_blanks = problems.NAMES[tool]
        monkeypatch.setitem(problems.NAMES, tool, lambda *arguments, f=with_blanks: f(*arguments[:-1]))
    printed = json.loads((FOLDER / "exam_listings.json").read_text(encoding="utf-8"))["expected"]
    assert set(printed) == {name for name in IDS if listings_in(ch.exam(name))}
    for name, texts in printed.items():
        assert [listings_in(ch.exam(name, number)) for number in (1, 2, 3)] == texts


def test_a_half_is_rounded_as_by_hand_whatever_the_noise():
    assert [fixed(value, 2) for value in (0.125, 0.125 - 1e-15, -0.125, -1e-17)] == [
        "0.13",
        "0.13",
        "-0.13",
        "0.00",
    ]
    assert [show(value) for value in (100, 0, 2 / 3, 0.012345)] == ["100", "0", "0.667", "0.0123"]


def test_a_student_checks_one_version_and_then_another():
    first, second = ch.exam("1A"), ch.exam("1a", version=2)
    right = first.questions[0].key.right
    assert first.check(1, **right) and not second.check(1, **right)
    assert "n − 1" in first.check(1, g=right["g"], V=right["V"] * 5 / 4).message
    assert first.check(1, g=..., V=...).status == "blank"
    assert "[[" not in first.solution(1)._repr_markdown_() and "3 marks" in first.question(1)
    typed = {"g": list(map(str, right["g"]))}
    assert [mark_problem(name, typed)["parts"]["g"] for name in ("1A.1", "1A.1/2")] == ["right", "wrong"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: ch.exam("2Z"), "no exam problem '2Z'. The course has 1A, 2A"),
        (lambda: ch.exam("2A", "secret"), "whole number"),
        (lambda: ch.exam("2A", 0), "whole number"),
        (lambda: ch.exam("absent.md"), "cannot be read"),
        (lambda: ch.exam("1A").question(11), "questions 1 to 10"),
        (lambda: ch.exam("1A").check(10, "because"), "in words"),
    ],
)
def test_a_wrong_call_is_explained(call, words):
    with pytest.raises(ch.DataError, match=words):
        call()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (" (10 minutes)", "", "own.md:1: start with"),
        ("## Question 2", "## Question 3", "own.md:22: .*'## Question 2'"),
        ("Because. [[1]]", "Because.", "own.md:22: .*gives marks"),
        ("<<x.sum()>>", "<<y>>", "own.md:15: .*NameError"),
        ("x = dice", "require(False)\nx = dice", "none of 5000 draws"),
        ("x.mean()", "x.sum()", "a slip gave the right `total` in question W1.1"),
        ("Parts(total", "dict(total", "must end with Parts"),
    ],
)
def test_a_fault_in_a_problem_is_located(old, new, words):
    with pytest.raises(ch.DataError, match=words):
        Problem(OWN.replace(old, new), "own.md").practice(1)
