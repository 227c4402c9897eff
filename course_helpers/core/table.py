"""Turn what users pass in into a checked table of numbers with its labels."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .errors import DataError, quoted

Array: TypeAlias = np.ndarray
TableLike: TypeAlias = pd.DataFrame | pd.Series | ArrayLike


@dataclass(frozen=True, eq=False)
class Table:
    """Finite numbers with row and column labels. Later changes to the user's object do not reach it."""

    values: Array
    rows: pd.Index
    columns: pd.Index
    name: str = "X"
    labelled: bool = True
    # While this shallow copy lives, pandas copies the user's frame before writing to it, so ours is free.
    source: pd.DataFrame | None = None

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.values, self.rows, self.columns)


def as_table(data: TableLike, name: str = "X", *, min_rows: int = 2) -> Table:
    """Check a DataFrame, Series, array or nested list. A single column may be given flat."""
    if isinstance(data, Table):
        table = data
    elif isinstance(data, pd.Series) and _is_plain_number(data.dtype):
        column = as_labels(name if data.name is None else data.name)
        table = Table(data.to_numpy(dtype=float, copy=True)[:, None], data.index, column, name)
    elif isinstance(data, pd.DataFrame | pd.Series | dict):
        table = _from_frame(data, name)
    else:
        table = _from_array(data, name)
    n, p = table.values.shape
    if p == 0:
        raise DataError(f"{name} has no columns. Pass at least one numeric variable.")
    if n < min_rows:
        raise DataError(
            f"{name} has {n} row{'s' * (n != 1)}, but at least {min_rows} are needed. "
            "Individuals go in rows and variables in columns."
        )
    _check_finite(table)
    return table


def as_column(data: TableLike, name: str, *, min_rows: int = 2) -> Table:
    """Check a single variable."""
    table = as_table(data, name, min_rows=min_rows)
    if len(table.columns) != 1:
        raise DataError(f"{name} must be one column of numbers, but it has {len(table.columns)} columns.")
    return table


def as_count(value: Any, name: str, largest: int | None = None, why: str = "") -> int:
    """Check a whole number from 1 to `largest`; `why` explains that limit."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < 1:
        raise DataError(f"{name} must be a whole number, 1 or more, not {value!r}.")
    if largest is not None and value > largest:
        raise DataError(f"{name}={value} is too many: {why or 'this table allows'} at most {largest}.")
    return int(value)


def as_labels(*names: Hashable) -> pd.Index:
    """Column labels. Making them takes longer than a small fit, so a loop of fits makes them once."""
    if all(type(name) is str for name in names):  # other names can be equal and yet differ, like 1 and 1.0
        return _text_labels(names).view()
    return pd.Index(names, dtype=object, tupleize_cols=False)


@lru_cache
def _text_labels(names: tuple[Hashable, ...]) -> pd.Index:
    shared = np.array(names, dtype=object)
    shared.flags.writeable = False
    return pd.Index(shared, dtype=object, copy=False)


def _from_frame(data: pd.DataFrame | pd.Series | dict, name: str) -> Table:
    if isinstance(data, pd.DataFrame):
        frame = data.copy(deep=False)
    elif isinstance(data, pd.Series):
        frame = data.to_frame(name if data.name is None else data.name)
    else:
        try:
            frame = pd.DataFrame(data)
        except ValueError as error:
            raise DataError(f"{name} does not make a table: {error}.") from None
    if not frame.columns.is_unique:
        repeated = frame.columns[frame.columns.duplicated()].unique()
        raise DataError(f"{name} has more than one column called {quoted(repeated)}. Rename or drop one.")
    return Table(_numbers(frame, name), frame.index, frame.columns, name, source=frame)


def _from_array(data: Any, name: str) -> Table:
    try:
        values = np.array(data)
    except ValueError:
        raise DataError(f"The rows of {name} do not all have the same length.") from None
    if values.ndim not in (1, 2):
        raise DataError(
            f"{name} must be a table of rows and columns, not a {type(data).__name__} "
            f"with {values.ndim} dimensions. To load a file, use ch.read_table(path)."
        )
    if values.dtype.kind not in "biuf" or np.ma.is_masked(data):
        values = np.ma.array(data, dtype=object).filled(np.nan)
    names = [name] if values.ndim == 1 else [f"{name.lower()}{j + 1}" for j in range(values.shape[1])]
    values, columns = values.reshape(len(values), len(names)), as_labels(*names)
    if values.dtype == object:
        values = _numbers(pd.DataFrame(values, columns=columns), name)
    return Table(values.astype(float, copy=False), pd.RangeIndex(len(values)), columns, name, labelled=False)


def _numbers(frame: pd.DataFrame, name: str) -> Array:
    if all(map(_is_plain_number, set(frame.dtypes.to_numpy()))):
        return frame.to_numpy(dtype=float)
    refused = [label for label, column in frame.items() if not _is_numeric(column)]
    if refused:
        raise DataError(
            f"{name} has columns that are not numbers: {quoted(refused)} ({_culprit(frame[refused[0]])}). "
            "Correct the cell, leave the column out with .select_dtypes('number'), "
            "or make it the row labels with .set_index(...)."
        )
    return frame.to_numpy(dtype=float, na_value=np.nan)


def _is_plain_number(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "biuf"


def _is_numeric(column: pd.Series) -> bool:
    kinds = ("floating", "integer", "mixed-integer-float", "decimal", "boolean", "empty")
    return pd.api.types.infer_dtype(column) in kinds


def _culprit(column: pd.Series) -> str:
    cells = column.dropna().astype(str)
    unreadable = cells[pd.to_numeric(cells, errors="coerce").isna()]
    if unreadable.empty:
        return f"'{column.name}' is stored as {column.dtype}: convert it with .astype(float)"
    return f"row '{unreadable.index[0]}' of '{column.name}' holds '{unreadable.iloc[0]}'"


def _check_finite(table: Table) -> None:
    if np.isfinite(table.values if table.values.size < 50_000 else _column_sums(table.values)).all():
        return
    spoilt = np.argwhere(~np.isfinite(table.values))
    if len(spoilt) == 0:
        return
    i, j = spoilt[0]
    place = f"in row '{table.rows[i]}', column '{table.columns[j]}'"
    others = f" ({len(spoilt)} cells in all are missing or infinite)" if len(spoilt) > 1 else ""
    if np.isnan(table.values[i, j]):
        raise DataError(
            f"{table.name} has a missing value {place}{others}. "
            "Drop the incomplete rows with .dropna(), or fill them in."
        )
    raise DataError(
        f"{table.name} has an infinite value {place}{others}. Correct it or drop the row; "
        "look for a division by zero or the logarithm of zero."
    )


@np.errstate(all="ignore")
def _column_sums(values: Array) -> Array:
    """One missing or infinite cell spoils its column's sum, and a product is the quickest way to sum."""
    return np.ones(len(values)) @ values
