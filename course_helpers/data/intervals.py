"""Read a table whose cells are intervals."""

import re
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from ..core.errors import DataError, quoted
from ..core.progress import waiting
from .grid import is_text
from .layout import Column, find_columns
from .options import Options
from .pairs import pair_bounds
from .reading import Source, has_values, open_grid, to_frame
from .spelling import SYMBOLIC_TYPE, is_number
from .totals import drop_named_totals
from .values import convert

INTERVAL = re.compile(r"[\[\](] ?([-+−–]?[\d.,].*?) ?[\[\])]")
# In order of trust: a bare comma comes last, since it may be a decimal mark.
BETWEEN_BOUNDS = [re.compile(between) for between in (" ?[;:] ?", " (?:[-–]|to|à) ", " ?, ", ",")]


def read_intervals(path: Source, **options: Any) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Read a table of intervals, ready for ``interval_pca``.

    A variable is either one column of cells such as ``[1,5; 2,3]`` or ``[-27, -18]``, or two columns such as
    ``price min`` and ``price max``, or three as RSDA writes them. A plain number is an interval of zero
    width.

    Parameters
    ----------
    path : str, path or binary file
        A file in any of the formats of :func:`read_table`.
    **options
        The arguments of :func:`read_table`. The columns named in ``text`` join the row labels.

    Returns
    -------
    lower, upper : DataFrame
        The bounds, with the same labels.

    Raises
    ------
    DataError
        If :func:`read_table` would, if a minimum is above its maximum, or if there is no interval.

    Examples
    --------
    >>> import io
    >>> file = io.BytesIO(b"Oil,Freezing\\nLinseed,[-27, -18]\\nOlive,[0, 6]")
    >>> lower, upper = read_intervals(file)
    >>> upper["Freezing"].tolist()
    [-18.0, 6.0]
    """
    settings = Options(**options)
    with waiting("Reading the table"):
        grid = open_grid(path, settings)
        columns = drop_named_totals(find_columns(grid, settings), settings)
        parts = _variables(columns, settings)
        converted = iter(convert([part for bounds in parts for part in bounds], grid, settings))
    parts = [[next(converted) for _ in bounds] for bounds in parts]
    _refuse_words(parts, settings)
    lower, upper = (_bounds_table([bounds[end] for bounds in parts]) for end in (0, -1))
    whole = {bounds[0].name for bounds in parts if len(bounds) == 2}
    lower, upper = pair_bounds(lower, whole)[0], pair_bounds(upper, whole)[1]

    if not whole and set(lower.columns) <= {c.name for c in columns}:
        raise DataError(
            "The file has no intervals. Write them as cells such as [1.5, 2.3], or as two columns such as "
            '"price min" and "price max". To build intervals from ordinary rows, use ch.to_intervals.'
        )
    for i, j in np.argwhere((lower > upper).to_numpy())[:1]:
        label = "" if isinstance(lower.index, pd.RangeIndex) else f" ({quoted([lower.index[i]])})"
        raise DataError(
            f"Row {columns[0].rows[i]}{label}: {quoted([lower.columns[j]])} has its minimum, "
            f"{lower.iat[i, j]:.15g}, above its maximum, {upper.iat[i, j]:.15g}. Correct the file."
        )
    filled = has_values(lower.fillna(upper))
    return lower.loc[:, filled], upper.loc[:, filled]


def _variables(columns: list[Column], options: Options) -> list[list[Column]]:
    """For each variable, its two bounds, or its one column if its cells are not intervals."""
    variables, remaining = [], iter(columns)
    for column in remaining:
        kind = column.name.split(" ")[0]
        if not (SYMBOLIC_TYPE.fullmatch(kind) and set(column.cells) == {kind}):
            variables.append([column] if column.stays_text else _split(column, options))
            continue
        bounds = list(islice(remaining, 2 if kind == "$I" else 1))
        if kind not in ("$I", "$C") or len(bounds) < 1 + (kind == "$I"):
            raise DataError(
                f"{column.place(0)}: of RSDA's types, only $I with two bounds and $C with a number can be "
                "read. Take the other variables out of the file."
            )
        variables.append([replace(bound, name=bounds[0].name, may_hold_codes=False) for bound in bounds])
    return variables


def _split(column: Column, options: Options) -> list[Column]:
    """The column's lower and upper bounds, still as strings; or the column alone if it has no interval."""
    if not is_text(column.cells):
        return [column]
    insides = [match and match[1] for match in map(INTERVAL.fullmatch, column.cells.tolist())]
    if not any(insides):
        return [column]
    # Beside [1,5; 2,3], the cell [1,5] could be one number or two.
    patterns = BETWEEN_BOUNDS[:-1] if any(";" in inside for inside in insides if inside) else BETWEEN_BOUNDS
    bounds = []
    for position, (cell, inside) in enumerate(zip(column.cells, insides, strict=True)):
        pair = [cell, cell]
        if inside and cell not in options.missing_cells:
            pair = next((parts for between in patterns if len(parts := between.split(inside)) > 1), [])
            if len(pair) != 2 or not all(map(is_number, pair)):
                raise DataError(
                    f"{column.place(position)}: cannot find two bounds in {quoted([cell])}. Put a semicolon "
                    "between two numbers, as in [1,5; 2,3], or count the cell as missing with "
                    f"{options.adding('missing', [cell])}."
                )
        bounds.append(pair)
    variable = replace(column, has_heading=True, may_hold_codes=False)
    return [replace(variable, cells=cells) for cells in np.array(bounds, dtype=object).T]


def _refuse_words(parts: list[list[Column]], options: Options) -> None:
    """Only the first column, and those named in ``text``, may hold labels."""
    for j, (column, *other_bound) in enumerate(parts):
        if is_text(column.cells) and (j > 0 or other_bound) and not column.stays_text:
            position = int(np.argmax([bool(cell) and not is_number(cell) for cell in column.cells]))
            raise DataError(
                f"{column.place(position)}: {quoted([column.cells[position]])} is neither a number nor "
                "an interval in brackets. If the column describes the rows, add it to their labels with "
                f"{options.adding('text', [column.name])}."
            )


def _bounds_table(columns: list[Column]) -> pd.DataFrame:
    """One bound of every variable, with the text columns as row labels."""
    table = to_frame(columns)
    labels = [column.name for column in columns if is_text(column.cells) and column.name in table]
    return table.set_index(labels, append=columns[0].name not in table) if labels else table
