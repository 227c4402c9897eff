"""``check``: find an exercise's key and mark an answer with it."""

import re
from dataclasses import replace
from typing import Any

from ..core.errors import DataError
from .library import find_key
from .sheet import NUMBER
from .verdict import Verdict


def check(exercise_id: str, answer: Any = ..., *more: Any, **parts: Any) -> Verdict:
    """Mark the answer to an exercise, and name the likely slip if it is wrong.

    Parameters
    ----------
    exercise_id : str
        The number of the exercise, in quotes: ``"2.3"``.
    answer : number, list, array, Series, DataFrame, str or function
        What the exercise asks for. An axis may have either sign, and a number may be rounded to
        three significant digits, or typed as text: ``"3/4"``, ``"0,917"``, ``"80%"``.
        A function is tried on several inputs.
    *more, **parts
        The parts of an answer that has several, in order or by name.

    Returns
    -------
    Verdict
        True only if the answer is right. It shows its hint in a notebook and in a terminal.

    Examples
    --------
    >>> check("1.2", ...)
    Exercise 1.2: ○ Not answered yet.
    Replace each `...` with your answer, then run the cell again.
    """
    # As a float, exercise 2.10 would be exercise 2.1.
    if not isinstance(exercise_id, str) or not re.fullmatch(NUMBER, exercise_id):
        raise DataError(f'Give the number of the exercise in quotes, as in "2.3"; got {exercise_id!r}.')
    given = as_one_answer(answer, *more, **parts)
    return replace(find_key(exercise_id).mark(given), exercise=exercise_id)


def as_one_answer(answer: Any = ..., *more: Any, **parts: Any) -> Any:
    """What a key marks, from the arguments of `check`."""
    if parts and (more or answer is not ...):
        raise DataError("Give the parts of the answer either all by name or all in order.")
    return parts or ((answer, *more) if more else answer)
