"""Turn what users pass in into a checked table of numbers with its labels."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .errors import DataError, quoted
from .linear_algebra import EPSILON, Array

TableLike: TypeAlias = pd.DataFrame | pd.Series | ArrayLike

LARGEST = 1e140  # beyond this or its inverse, sums of squares leave double precision


@dataclass(frozen=True, eq=False)
class Table:
    """Numbers with row and column labels.

    `values` may be the user's own array, which is never written to. A result therefore keeps the table
    `standardised`, with the copy Z = (X − g) / s that its method made.
    """

    values: Array
    rows: pd.Index
    columns: pd.Index
    name: str = "X"
    labelled: bool = True
    g: Any = 0
    s: Any = 1
    # Filled in by `individuals.sort_columns` and `gaps.treat_gaps`:
    categories: pd.DataFrame | None = None
    supplementary: pd.DataFrame | None = None
    label_columns: tuple[Hashable, ...] = ()
    keys: tuple[pd.Index, ...] = ()  # the user's index and columns of labels, if `rows` is not that index
    kept: Array | None = None  # the positions of `rows` in them
    notes: tuple[str, ...] = ()  # sentences for the summary

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.values, self.rows, self.columns, copy=True)

    def standardised(self, g: Array, s: Array, Z: Array) -> "Table":
        return replace(self, values=Z, g=g, s=s)

    def uncentred(self) -> pd.DataFrame:
        """X again. A cell that was 0 is 0, not a rounding error."""
        X = self.frame() * self.s + self.g
        return X.mask(X.abs() <= 4 * EPSILON * np.abs(self.g), 0)


def as_table(data: TableLike, name: str = "X", *, min_rows: int = 2, gaps: bool = False) -> Table:
    """Check a DataFrame, Series, array or nested list of numbers. A single column may be given flat."""
    if isinstance(data, Table):
        table = data
    elif isinstance(data, pd.DataFrame | pd.Series | dict):
        frame = as_frame(data, name)
        table = Table(_numbers(frame, name), frame.index.copy(), frame.columns.copy(), name)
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
    if not gaps and has_gaps(table):
        raise DataError(f"{first_gap(table)}. Fill it in, or leave the row out.")
    return table


def as_frame(data: pd.DataFrame | pd.Series | dict, name: str) -> pd.DataFrame:
    """A DataFrame whose columns have different names."""
    if isinstance(data, pd.Series):
        return data.to_frame(name if data.name is None else data.name)
    try:
        frame = data if isinstance(data, pd.DataFrame) else pd.DataFrame(data)
    except ValueError as error:
        raise DataError(f"{name} does not make a table: {error}.") from None
    if not frame.columns.is_unique:
        repeated = frame.columns[frame.columns.duplicated()].unique()
        raise DataError(f"{name} has more than one column called {quoted(repeated)}. Rename or drop one.")
    return frame


def as_column(data: TableLike, name: str, *, min_rows: int = 2, gaps: bool = False) -> Table:
    """Check a single variable."""
    table = as_table(data, name, min_rows=min_rows, gaps=gaps)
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


def column_names(count: int, table_name: str = "X") -> pd.Index:
    """x1, x2, …: the names of columns that came without any. Those of Y are y1, …, and of T, t1, …"""
    letter = table_name.lower() if len(table_name) == 1 else "x"
    return pd.Index([f"{letter}{j + 1}" for j in range(count)])


def has_gaps(table: Table) -> bool:
    """Whether a cell is missing. One that is infinite, or too large to square, is an error."""
    cells = table.values.ravel("K")
    if np.vdot(cells, cells) < LARGEST**2:  # one pass rules out all three
        return False
    if (huge := np.abs(table.values) > LARGEST).any():
        i, j = np.argwhere(huge)[0]
        if np.isinf(table.values[i, j]):
            raise DataError(
                f"{table.name} has an infinite value {_place(table, i, j)}. Correct it or drop the row; "
                "look for a division by zero or the logarithm of zero."
            )
        raise DataError(
            f"{table.name} has a value beyond 1e140 {_place(table, i, j)}, too much to square in double "
            "precision. Change its units."
        )
    return bool(np.isnan(table.values).any())


def first_gap(table: Table) -> str:
    """The start of a message about missing cells."""
    gaps = np.argwhere(np.isnan(table.values))
    others = f" ({len(gaps):,} cells in all are missing)" if len(gaps) > 1 else ""
    return f"{table.name} has a missing value {_place(table, *gaps[0])}{others}"


def constant_columns(table: Table, w: Array | None = None) -> Array:
    """Which variables vary only by the rounding of their last digit, among the rows that have weight."""
    values = table.values if w is None or w.all() else table.values[w > 0]
    constant = np.zeros(values.shape[1], dtype=bool)
    first = values[:20]  # most columns show at once that they vary
    doubtful = np.ptp(first, axis=0) <= np.maximum(4 * EPSILON * np.abs(first[0]), 1 / LARGEST)
    if doubtful.any():
        spread = np.ptp(values[:, doubtful], axis=0)
        constant[doubtful] = spread <= 4 * EPSILON * np.abs(first[0, doubtful])
        if (tiny := (spread < 1 / LARGEST) & ~constant[doubtful]).any():
            raise DataError(
                f"Column {quoted(table.columns[doubtful][tiny])} of {table.name} spreads over less than "
                "1e-140, too little to square in double precision. Change its units."
            )
    return constant


def refuse_constant(table: Table, w: Array | None = None) -> None:
    """For a method that standardises."""
    if (constant := constant_columns(table, w)).any():
        raise DataError(
            f"Column {quoted(table.columns[constant])} of {table.name} is constant, so it "
            "cannot be standardised and has no correlations. Leave it out."
        )


def is_numeric(column: pd.Series) -> bool:
    kinds = ("floating", "integer", "mixed-integer-float", "decimal", "boolean", "empty")
    return pd.api.types.infer_dtype(column) in kinds


def _place(table: Table, i: int, j: int) -> str:
    return f"in row {quoted([table.rows[i]])}, column {quoted([table.columns[j]])}"


def _from_array(data: Any, name: str) -> Table:
    try:
        values = np.asarray(data)
    except ValueError:
        raise DataError(f"The rows of {name} do not all have the same length.") from None
    if values.ndim not in (1, 2):
        raise DataError(
            f"{name} must be a table of rows and columns, not a {type(data).__name__} "
            f"with {values.ndim} dimensions. To load a file, use ch.read_table(path)."
        )
    if values.dtype.kind not in "biuf" or np.ma.is_masked(data):
        values = np.ma.array(data, dtype=object).filled(np.nan)
    columns = pd.Index([name]) if values.ndim == 1 else column_names(values.shape[1], name)
    values = values.reshape(len(values), len(columns))
    if values.dtype == object:
        values = _numbers(pd.DataFrame(values, columns=columns), name)
    return Table(values.astype(float, copy=False), pd.RangeIndex(len(values)), columns, name, labelled=False)


def _numbers(frame: pd.DataFrame, name: str) -> Array:
    if all(isinstance(dtype, np.dtype) and dtype.kind in "biuf" for dtype in set(frame.dtypes.to_numpy())):
        return frame.to_numpy(dtype=float)
    if refused := [label for label, column in frame.items() if not is_numeric(column)]:
        raise DataError(
            f"{name} has columns that are not numbers: {quoted(refused)} ({_culprit(frame[refused[0]])}). "
            "Correct the cell, or leave the column out."
        )
    return frame.astype("Float64").to_numpy(dtype=float, na_value=np.nan)


def _culprit(column: pd.Series) -> str:
    cells = column.dropna().astype(str)
    unreadable = cells[pd.to_numeric(cells, errors="coerce").isna()]
    if unreadable.empty:
        return f"{quoted([column.name])} is stored as {column.dtype}: convert it with .astype(float)"
    return f"row {quoted(unreadable.index[:1])} of {quoted([column.name])} holds {quoted(unreadable[:1])}"
