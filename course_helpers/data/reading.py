"""Read a table as people, spreadsheets and R save it."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO, Literal

import numpy as np
import pandas as pd

from ..core.errors import DataError
from ..core.progress import waiting
from .delimited import TextGrid
from .grid import Grid, is_text
from .layout import Column, find_columns
from .options import Options
from .totals import drop_computed_totals, drop_named_totals
from .values import convert
from .workbook import SheetGrid

MAX_MB = 50
# The first bytes of a zip archive (XLSX, ODS) and of an old Excel file (XLS).
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Source = str | os.PathLike[str] | BinaryIO


def read_table(
    path: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    thousands: str | None = None,
    header_row: int | Iterable[int] | Literal[False] | None = None,
    skip_rows: int | Iterable[int] = (),
    totals: str | None = None,
    missing: str | float | Iterable[str | float] = (),
    text: str | Iterable[str] = (),
    suffixes: str | Iterable[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV, XLSX, XLS or ODS file, French or English.

    The separator, the number format, the header, titles and notes are found from the file. Start with the
    path alone: where the file can be read in two ways, the error names the argument that settles it.

    Parameters
    ----------
    path : str, path or binary file
        The file, of at most 50 MB and ten million cells.
    sheet : str, optional
        The name of the sheet, if several hold data.
    encoding : str, optional
        Needed for a text file that is not in UTF-8, UTF-16, Windows-1252 or Mac Roman.
    sep : str, optional
        The character between cells.
    decimal, thousands : {",", "."}, optional
        The decimal mark, and the mark between thousands. Spaces and apostrophes between thousands are
        always understood.
    header_row : int, list of int or False, optional
        The row of headings, counted from 1 as in a spreadsheet, or False if there is none. Several rows are
        joined.
    skip_rows : list of int, optional
        Rows to leave out, counted in the same way.
    totals : {"drop", "keep"}, optional
        What to do with rows that look like totals or averages.
    missing : list of str or float, optional
        Further spellings of a missing cell, such as ``["abs", -999]``.
    text : list of str, optional
        Columns to keep as they are written.
    suffixes : list of str, optional
        Units or flags to ignore after a number, such as ``["kg"]``.

    Returns
    -------
    DataFrame
        The first column becomes the index if the header gives it no heading, or if it is text and its
        cells are all different. A column with no value is left out. A percentage is read as a fraction.
        Dates stay text.

    Raises
    ------
    DataError
        If the file is ambiguous, or has a slip such as a word in a column of numbers.

    Examples
    --------
    >>> import io
    >>> read_table(io.BytesIO(b"Town;Rain;Income\\nBrest;1,21;22 400\\nNice;0,73;21 100"))
           Rain  Income
    Town
    Brest  1.21   22400
    Nice   0.73   21100
    """
    options = Options(
        sheet, encoding, sep, decimal, thousands, header_row, skip_rows, totals, missing, text, suffixes
    )
    with waiting("Reading the table"):
        grid = open_grid(path, options)
        columns = drop_named_totals(find_columns(grid, options), options)
        table = to_frame(drop_computed_totals(convert(columns, grid, options), options))
    if len(table) == table.shape[1] and list(map(str, table.index)) == list(table.columns):
        # A triangle of correlations without its diagonal has an empty column, and must stay square.
        return table.set_axis(table.columns.rename(table.index.name))
    return table.loc[:, has_values(table)]


def open_grid(path: Source, options: Options) -> Grid:
    """Open a file as a workbook or as text, according to its content."""
    content = _content(path)
    if len(content) > MAX_MB * 1e6:
        raise DataError(
            f"The file is larger than the limit of {MAX_MB} MB. Keep only the part that you need."
        )
    if not content:
        raise DataError("The file is empty.")
    return (SheetGrid if content.startswith(WORKBOOK_SIGNATURES) else TextGrid)(content, options)


def to_frame(columns: list[Column]) -> pd.DataFrame:
    """Gather converted columns, with the first as the index if it can label the rows."""
    table = pd.DataFrame({column.name: _whole_if_possible(column.cells) for column in columns})
    first, labels = columns[0], table.iloc[:, 0]
    if len(columns) == 1 or labels.hasnans:
        return table
    if not first.has_heading and not is_text(first.cells) and any(c.has_heading for c in columns):
        return table.set_index(first.name).rename_axis(None)
    if is_text(first.cells) and labels.is_unique:
        return table.set_index(first.name).rename_axis(first.name if first.has_heading else None)
    return table


def has_values(table: pd.DataFrame) -> np.ndarray:
    """Which columns hold something. Refuses a table in which none does."""
    filled = table.notna().any().to_numpy()
    if not filled.any():
        raise DataError("The table has headings, but no values under them.")
    return filled


def _whole_if_possible(values: np.ndarray) -> np.ndarray:
    whole = values.dtype == float and (values == values.round()).all() and np.abs(values).max() < 2**53
    return values.astype(np.int64) if whole else values


def _content(path: Source) -> bytes:
    enough = int(MAX_MB * 1e6) + 1
    if not isinstance(path, str | os.PathLike):
        content = path.read(enough) if hasattr(path, "read") else None
        if not isinstance(content, bytes):
            raise DataError(f'Expected a path, or a file opened with mode "rb", not a {type(path).__name__}.')
        return content
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(enough)
    except OSError as error:
        start = "" if Path(path).is_absolute() else f" The path is taken from the folder {Path.cwd()}."
        raise DataError(f"Cannot open {os.fspath(path)!r}: {error.strerror}.{start}") from None
