"""A live value: a number that is not known yet, and remembers how it is to be computed.

Arrays of them are ordinary numpy arrays of objects, so numpy does all the shapes, indexing and products.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

# Everything that a record can hold. replay.js has the same list, in the same order.
OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": np.divide,
    "power": np.power,
    "remainder": np.remainder,
    "absolute": abs,
    "floor": np.floor,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "cos": np.cos,
    "sin": np.sin,
    "arctan2": np.arctan2,
    "maximum": np.maximum,
    "minimum": np.minimum,
    "less": lambda a, b: float(a < b),
    "equal": lambda a, b: float(a == b),
    "where": lambda condition, a, b: a if condition else b,
}

# The numpy functions that can be written with those.
DERIVED: dict[str, Callable[..., Any]] = {
    "negative": lambda a: a * -1.0,
    "square": lambda a: a * a,
    "sign": lambda a: (a > 0) - (a < 0),
    "greater": lambda a, b: apply("less", b, a),
    "less_equal": lambda a, b: 1 - apply("less", b, a),
    "greater_equal": lambda a, b: 1 - apply("less", a, b),
    "hypot": lambda a, b: apply("sqrt", a * a + b * b),
    "tan": lambda a: apply("sin", a) / apply("cos", a),
    "arctan": lambda a: apply("arctan2", a, 1.0),
    "arccos": lambda a: apply("arctan2", apply("sqrt", apply("maximum", 1 - a * a, 0.0)), a),
    "log10": lambda a: apply("log", a) / np.log(10),
    "rint": lambda a: apply("floor", a + 0.5),
    "radians": lambda a: a * (np.pi / 180),
    "degrees": lambda a: a * (180 / np.pi),
    "conjugate": lambda a: a,
}


def apply(name: str, *arguments: Any) -> Any:
    """Do one operation, cell by cell on arrays: at once on plain numbers, and later on live values."""
    kinds = set(map(type, arguments))
    if np.ndarray in kinds or list in kinds or tuple in kinds:
        arrays = [np.asarray(argument, dtype=object) for argument in arguments]
        result = np.frompyfunc(lambda *cells: apply(name, *cells), len(arrays), 1)(*arrays)
        return result if is_live(result) else np.asarray(result, dtype=float)
    if name in DERIVED:
        return DERIVED[name](*arguments)
    return Value(name, arguments) if Value in kinds else OPERATIONS[name](*map(float, arguments))


def is_live(values: Any) -> bool:
    array = np.asarray(values)
    return array.dtype == object and Value in map(type, array.flat)


def _method(name: str, reflected: bool = False) -> Callable[..., Any]:
    def record(self: "Value", *others: Any) -> Any:
        arguments = (*others, self) if reflected else (self, *others)
        if name in OPERATIONS and (
            not others or type(others[0]) in (float, Value)
        ):  # the usual case, quickly
            return Value(name, arguments)
        return apply(name, *arguments)

    return record


class Value:
    """The result of `operation` on `arguments`. An input has its starting number as only argument."""

    __slots__ = ("operation", "arguments")

    def __init__(self, operation: str, arguments: tuple[Any, ...]) -> None:
        self.operation, self.arguments = operation, arguments

    __add__, __radd__ = _method("add"), _method("add", reflected=True)
    __sub__, __rsub__ = _method("subtract"), _method("subtract", reflected=True)
    __mul__, __rmul__ = _method("multiply"), _method("multiply", reflected=True)
    __truediv__, __rtruediv__ = _method("divide"), _method("divide", reflected=True)
    __pow__, __rpow__ = _method("power"), _method("power", reflected=True)
    __mod__, __neg__, __abs__ = _method("remainder"), _method("negative"), _method("absolute")
    __lt__, __gt__, __eq__ = _method("less"), _method("greater"), _method("equal")
    __le__, __ge__, __floor__ = _method("less_equal"), _method("greater_equal"), _method("floor")

    def __getattr__(self, name: str) -> Callable[..., Any]:
        """np.cos of an array of objects calls each one's .cos(), and so on."""
        if name not in OPERATIONS and name not in DERIVED:
            raise AttributeError(name)
        return lambda *others: apply(name, self, *others)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, out: Any = None) -> Any:
        name = ufunc.__name__
        if method != "__call__" or (name not in OPERATIONS and name not in DERIVED):
            raise TypeError(f"np.{name} cannot be recorded. Tabulate the result and use live.lookup.")
        result = apply(name, *inputs)
        if out is None:
            return result
        out[0][...] = result
        return out[0]

    def __bool__(self) -> bool:
        raise TypeError(
            "A live value cannot be tested while the figure is recorded. Instead of if, max, sort or "
            "np.where, use live.where, live.less, live.maximum or live.argmin."
        )

    def __float__(self) -> float:
        raise TypeError(
            "A live value cannot become a float, so np.linalg, scipy and arrays of floats cannot take it. "
            "Use live.eigh or an array of objects, or tabulate the result and use live.lookup."
        )


def inputs(start: Any) -> Any:
    """Live values that the reader will set, shaped like their starting numbers."""
    return np.frompyfunc(lambda number: Value("input", (float(number),)), 1, 1)(start)
