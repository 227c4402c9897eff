"""What every result shares: it cannot be changed, it computes on first use, and it shows a summary."""

import html
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, Self, TypeVar, overload

import pandas as pd

T = TypeVar("T")


class output(property, Generic[T]):
    """A property computed once. Each reader gets a copy, so editing a table cannot alter the result."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        super().__init__(compute)
        self._compute, self.__doc__ = compute, compute.__doc__

    @overload
    def __get__(self, result: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(self, result: object, owner: type | None = None) -> T: ...
    def __get__(self, result: object, owner: type | None = None) -> Any:
        if result is None:
            return self
        computed, name = vars(result), self._compute.__name__
        if name not in computed:
            computed[name] = self._compute(result)
        value = computed[name]
        return value.copy() if isinstance(value, pd.DataFrame | pd.Series) else value


@dataclass(frozen=True)
class Summary:
    """What a result displays. `more` holds further tables under their headings."""

    title: str
    table: pd.DataFrame
    conventions: str
    more: Mapping[str, pd.DataFrame] = field(default_factory=dict)
    max_rows: int | None = 12
    notes: tuple[str, ...] = ()  # how the table was taken: its categories, labels and gaps


def inertia_table(inertia: pd.Series, explained: pd.Series) -> pd.DataFrame:
    """For a summary: each axis's inertia, its share, and the running total of the shares."""
    return pd.concat([inertia, explained, explained.cumsum().rename("cumulative")], axis=1)


def weights_in_words(weights: pd.Series) -> str:
    """For a summary: the convention on weights."""
    return f"{'equal' if weights.min() == weights.max() else 'given'} weights that add up to 1 (divisor n)"


class Result:
    """Base class. Subclasses keep their state in attributes that start with an underscore."""

    def _summary(self) -> Summary:
        raise NotImplementedError

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(f"A result cannot be changed, so '{name}' cannot be set. Fit again instead.")
        super().__setattr__(name, value)

    def _shown(self, render: Callable[..., str]) -> tuple[list[tuple[str, str]], str]:
        """Each table of the summary under its title, and the small print."""
        summary = self._summary()
        style = {"float_format": _short, "max_rows": summary.max_rows, "max_cols": 12}
        tables = [(summary.title, summary.table), *summary.more.items()]
        small_print = " ".join([*summary.notes, summary.conventions])
        return [(title, render(table, **style)) for title, table in tables], small_print

    def __repr__(self) -> str:
        tables, small_print = self._shown(pd.DataFrame.to_string)
        return "\n\n".join(f"{title}\n{table}" for title, table in tables) + f"\n{small_print}"

    def _repr_html_(self) -> str:
        tables, small_print = self._shown(partial(pd.DataFrame.to_html, border=0))
        body = "".join(f"<p><strong>{html.escape(title)}</strong></p>{table}" for title, table in tables)
        body += f"<p><small>{html.escape(small_print)}</small></p>"
        # The two classes stop MathJax from reading a dollar sign in a label as a formula.
        return f'<div class="result-summary tex2jax_ignore mathjax_ignore">{body}</div>'


def axis_names(count: int, prefix: str = "PC") -> pd.Index:
    """PC1, PC2, …"""
    return pd.Index([f"{prefix}{k + 1}" for k in range(count)])


def _short(number: float) -> str:
    return f"{number:.3f}" if number == 0 or 1e-3 <= abs(number) < 1e7 else f"{number:.2e}"
