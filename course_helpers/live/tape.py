"""Lay live values out as a list of steps, which Python and the browser can both replay."""

from typing import Any

import numpy as np

from .values import OPERATIONS, Value

CODES = {name: code for code, name in enumerate(["number", "lookup", *OPERATIONS])}
NEAR = 200


class Tape:
    """Step k computes slot k from earlier slots. Equal steps are stored once."""

    def __init__(self) -> None:
        self.steps: list[tuple[int, ...]] = []  # an operation's code, then the slots of its arguments
        self.numbers: list[float] = []  # what the "number" steps hold, in order
        self.tables: list[float] = []
        self._slots: dict[Any, int] = {}
        self._placed: dict[int, int] = {}
        self._alive: list[Value] = []  # or Python could give a placed value's id to a new one

    def slot(self, value: Any) -> int:
        """Where `value` will be found, adding the steps that it needs."""
        if type(value) is not Value:
            return self._constant(float(value))
        self._alive.append(value)
        placed, pending = self._placed, [value]
        while pending:  # not recursive, since a sum over n rows is n steps deep
            top = pending[-1]
            waiting = [a for a in top.arguments if type(a) is Value and id(a) not in placed]
            if waiting:
                pending += waiting
            elif id(pending.pop()) not in placed:
                placed[id(top)] = self._place(top)
        return placed[id(value)]

    def slots(self, values: Any) -> Any:
        """The slots of a value or an array of them, as nested lists of the same shape."""
        array = np.asarray(values, dtype=object)
        return np.reshape([self.slot(value) for value in array.flat], array.shape).tolist()

    def replay(self, changed: dict[int, float]) -> list[float]:
        """The number in every slot, once some inputs are changed."""
        numbers, operations = iter(self.numbers), list(OPERATIONS.values())
        operations.insert(0, lambda first, j: self.tables[int(first + j)])
        values: list[float] = []
        with np.errstate(all="ignore"):
            for slot, (code, *arguments) in enumerate(self.steps):
                if code:
                    values.append(float(operations[code - 1](*[values[a] for a in arguments])))
                else:
                    values.append(changed.get(slot, next(numbers)))
        return values

    def packed(self) -> dict[str, Any]:
        """For the player. A near argument is a distance back, so that rows repeat and compress well."""
        arguments = [
            [slot - a if slot - a < NEAR else -a for a in step[1:]] for slot, step in enumerate(self.steps)
        ]
        steps = [[step[0], *rest] for step, rest in zip(self.steps, arguments, strict=True)]
        return {"steps": steps, "numbers": self.numbers, "tables": self.tables}

    def _place(self, value: Value) -> int:
        if value.operation == "input":
            return self._number(value.arguments[0])
        if value.operation == "table":
            return self._table(value.arguments[0])
        placed = self._placed
        arguments = [placed[id(a)] if type(a) is Value else self._constant(float(a)) for a in value.arguments]
        step = (CODES[value.operation], *arguments)
        if step not in self._slots:
            self._slots[step] = len(self.steps)
            self.steps.append(step)
        return self._slots[step]

    def _number(self, number: float) -> int:
        self.numbers.append(number)
        self.steps.append((CODES["number"],))
        return len(self.steps) - 1

    def _constant(self, number: float) -> int:
        if number not in self._slots:
            self._slots[number] = self._number(number)
        return self._slots[number]

    def _table(self, cells: np.ndarray) -> int:
        key = cells.tobytes()
        if key not in self._slots:
            self._slots[key] = self._constant(float(len(self.tables)))
            self.tables += [float(f"{cell:.7g}") for cell in cells.tolist()]
        return self._slots[key]
