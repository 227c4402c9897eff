"""What an instructor waits for: the commands, and sheets and quizzes of one's own."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import course_helpers as ch
from benchmarks.report import duration, grown, verdict
from benchmarks.timing import command_seconds, median_seconds

EXAM_GOAL = 60
EXERCISE = """
## Exercise Z.{k}: A square
What is the square of {k}?
### Solution
It is {k} times {k}.
### Key
```{{key}}
Numbers({k} ** 2)
```
"""
QUESTION = """
## Question {k}
What is ${k}^2$?
- [x] ${k} \\times {k}$
  > That is the definition.
- [ ] ${k} + 1$
  > That is the next number.
"""


def _written(path: Path, item: str, count: int) -> Path:
    path.write_text("# Squares\n" + "".join(item.format(k=k + 1) for k in range(count)), encoding="utf-8")
    return path


def _own_work(folder: Path, times: int) -> dict[str, float]:
    ch.use_exercises(_written(folder / "sheet.md", EXERCISE, 20 * times))
    quiz = _written(folder / "quiz.md", QUESTION, 10 * times)
    return {
        "`ch.check` on your own sheet of 20 exercises": median_seconds(lambda: ch.check("Z.3", 9)),
        "`ch.quiz` of 10 questions of your own, displayed": median_seconds(
            lambda: ch.quiz(quiz)._repr_html_()
        ),
        "`course quizzes` on that quiz": command_seconds(folder / "bank", "quizzes", str(quiz)),
    }


def rows() -> Iterator[list[str]]:
    yield ["Job", "Time", "With 10 times as many", "Goal"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        usual, large = _own_work(folder, 1), _own_work(folder, 10)
        yield from ([job, duration(usual[job]), grown(large[job], usual[job]), ""] for job in usual)

        few, many = (
            command_seconds(folder / f"exam{n}", "exam", "2A", "3A", "--seed", "any", "--versions", str(n))
            for n in (8, 80)
        )
        goal = verdict(f"{EXAM_GOAL} s for 80", many > EXAM_GOAL)
        yield ["`course exam`: 8 versions of two problems", duration(few), grown(many, few), goal]

        for k, command in enumerate(["quizzes", "lab --no-open", "lab --no-open --solutions --withhold all"]):
            yield [
                f"`course {command}`",
                duration(command_seconds(folder / str(k), *command.split())),
                "",
                "",
            ]
