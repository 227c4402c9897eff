"""The rules by which every method takes a table of individuals, as it comes."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from .columns import needs_a_look, role_of
from .correlations import refuse_correlation_matrix
from .errors import DataError, quoted
from .gaps import treat_gaps
from .pairing import only_counts
from .table import Table, TableLike, as_frame, as_table, is_numeric

Names = Hashable | Sequence[Hashable]
NO_CATEGORY = "(missing)"


def as_individuals(data: TableLike, name: str = "X", missing: str | None = None) -> Table:
    """The variables of a table, with no gap. Its categories and labels are kept beside them."""
    return treat_gaps(sort_columns(data, name), missing)


def sort_columns(
    data: TableLike, name: str = "X", categories: Names = None, supplementary: Names = None, min_rows: int = 2
) -> Table:
    """The first half of `as_individuals`: the variables may still have gaps."""
    if isinstance(data, pd.DataFrame | dict):
        table = _sort_frame(as_frame(data, name), name, categories, supplementary, min_rows)
    elif categories is not None or supplementary is not None:
        raise DataError(f"categories= and supplementary= name columns, but {name} is not a DataFrame.")
    else:
        table = as_table(data, name, min_rows=min_rows, gaps=True)
    refuse_correlation_matrix(table)
    return table


def as_categories(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy in which each column is categorical. A missing cell is a category of its own."""

    def categorical(column: pd.Series) -> pd.Categorical:
        cells = pd.Categorical(column.array)
        gaps, *counts = np.bincount(cells.codes.astype(int) + 1, minlength=len(cells.categories) + 1)
        if not all(counts):
            cells = cells.remove_unused_categories()
        if gaps and NO_CATEGORY not in cells.categories:
            cells = cells.add_categories(NO_CATEGORY)
        return cells.fillna(NO_CATEGORY) if gaps else cells

    return pd.DataFrame({label: categorical(column) for label, column in frame.items()}, frame.index)


def _sort_frame(
    frame: pd.DataFrame, name: str, categories: Names, supplementary: Names, min_rows: int
) -> Table:
    roles: dict[Hashable, str] = dict.fromkeys(named_columns(frame, categories, "categories"), "categories")
    for label in named_columns(frame, supplementary, "supplementary"):
        roles.setdefault(label, "supplementary" if is_numeric(frame[label]) else "categories")
    for j in needs_a_look(frame):
        if frame.columns[j] not in roles:
            roles[frame.columns[j]] = role_of(frame.iloc[:, j], name, is_first=j == 0)
    others = [label for label, role in roles.items() if role != "variable"]
    if not others:
        return as_table(frame, name, min_rows=min_rows, gaps=True)
    if len(others) == frame.shape[1]:
        raise DataError(
            f"{name} has no numeric variable: its columns, {quoted(frame.columns)}, hold categories or "
            "labels. For a table of categories, use ch.mca."
        )
    of_categories, extra, labels = (
        [label for label in frame.columns if roles.get(label) == role]
        for role in ("categories", "supplementary", "labels")
    )
    table = as_table(frame.drop(columns=others), name, min_rows=min_rows, gaps=True)
    return with_other_columns(table, frame, of_categories, extra, labels)


def with_other_columns(
    table: Table, frame: pd.DataFrame, of_categories: list, extra: list, labels: list
) -> Table:
    """`table`, with the columns of `frame` that shape no axis: categories, `extra` variables and labels."""
    keys: tuple[pd.Index, ...] = ()
    if only_counts(frame.index) and (complete := [label for label in labels if not frame[label].hasnans]):
        complete.sort(key=lambda label: is_numeric(frame[label]))  # names before numbers
        keys = (frame.index.copy(), *(pd.Index(frame[label], copy=True) for label in complete))
        frame = frame.set_axis(keys[1])
    notes = {
        "Supplementary categories, which shape no axis": of_categories,
        "Supplementary variables, which shape no axis": extra,
        "Taken as labels, not variables": labels,
    }
    return replace(
        table,
        rows=frame.index.copy(),
        categories=as_categories(frame[of_categories]) if of_categories else None,
        supplementary=as_table(frame[extra], table.name, min_rows=1, gaps=True).frame() if extra else None,
        label_columns=tuple(labels),
        keys=keys,
        notes=tuple(f"{kind}: {quoted(columns, 12)}." for kind, columns in notes.items() if columns),
    )


def named_columns(frame: pd.DataFrame, names: Any, argument: str) -> list[Hashable]:
    """The columns that an argument names: none, one or several."""
    listed = [] if names is None else list(names) if np.ndim(names) else [names]
    if unknown := [name for name in listed if not isinstance(name, Hashable) or name not in frame.columns]:
        raise DataError(
            f"{argument}= must name columns, and {quoted(unknown)} is not one of {quoted(frame.columns, 12)}."
        )
    return listed
