"""Pair inputs that go together: two blocks, a table and its weights, a table and new rows.

They pair by position when one is unlabelled or their labels are identical. Otherwise the labels must be
unique and the same set, and the second input is put in the order of the first. Rows are known by a column of
names or identifiers that both inputs have, and otherwise by the index.
"""

from dataclasses import replace
from itertools import chain, product
from typing import Any

import numpy as np
import pandas as pd

from .errors import DataError, quoted
from .table import Array, Table, TableLike, as_column, as_frame, as_table


def pair_rows(first: Table, second: Table) -> Table:
    """`second`, with its rows in the order of `first` and under the same labels."""
    order = _row_order(first, second)
    paired = take_rows(second, order) if isinstance(order, np.ndarray) else second
    return replace(paired, rows=first.rows, keys=first.keys, kept=first.kept)


def pair_tables(*tables: Table) -> list[Table]:
    """Tables on the same individuals, all in the order and under the labels of the first that has any."""
    model = next((table for table in tables if table.labelled), tables[0])
    return [replace(pair_rows(model, table), labelled=model.labelled) for table in tables]


def pair_frame(table: Table, data: Any, name: str) -> pd.DataFrame:
    """Columns of any kind, such as categories, with their rows in the order of `table`."""
    labelled = isinstance(data, pd.DataFrame | pd.Series)
    if not isinstance(data, dict) and np.ndim(data) not in (1, 2):
        raise DataError(f"{name} must have one row per individual, such as table['species'].")
    if not labelled and not isinstance(data, dict):
        data = pd.Series(data) if np.ndim(data) == 1 else pd.DataFrame(data)
    frame = keyed(as_frame(data, name), table)
    order = _row_order(table, Table(np.empty((len(frame), 0)), frame.index, frame.columns, name, labelled))
    return frame.iloc[order].set_axis(table.rows).copy()


def keyed(data: Any, table: Table) -> Any:
    """`data`, indexed by its column that repeats the row labels of `table`, if it has one."""
    if isinstance(data, pd.DataFrame) and data.shape[1] > 1 and only_counts(data.index):
        keys = [key for key in table.keys or (table.rows,) if table.labelled and not only_counts(key)]
        for key, (heading, column) in product(keys, data.items()):
            if heading == key.name or column.dtype.kind == "O" and _same_names(key, pd.Index(column)):
                return data.set_index(heading)
    return data


def only_counts(index: pd.Index) -> bool:
    """Whether an index is like the one that pandas gives by default, perhaps sorted or filtered since."""
    return index.names == [None] and index.dtype.kind == "i"


def take_rows(table: Table, positions: Array) -> Table:
    """Some rows of a table. It remembers the others, so that whole columns still pair with it."""
    return replace(
        table,
        values=table.values[positions],
        rows=table.rows[positions],
        categories=None if table.categories is None else table.categories.iloc[positions],
        supplementary=None if table.supplementary is None else table.supplementary.iloc[positions],
        keys=table.keys or (table.rows,),
        kept=positions if table.kept is None else table.kept[positions],
    )


def pair_columns(first: Table, second: Table) -> Table:
    """`second`, with its columns in the order of `first` and under the same labels."""
    order = _order(first, second, first.columns, second.columns, "column")
    return replace(second, values=second.values[:, order], columns=first.columns)


def as_new_rows(data: TableLike, name: str, fitted: Table) -> Table:
    """Other individuals, on the variables of `fitted` and standardised like it. One may be given flat."""
    several_variables = len(fitted.columns) > 1
    if isinstance(data, pd.Series) and several_variables:
        data = data.to_frame().T
    if isinstance(data, pd.DataFrame):
        if fitted.rows.name in fitted.label_columns and fitted.rows.name in data.columns:
            data = data.set_index(fitted.rows.name)
        aside = [frame.columns for frame in (fitted.categories, fitted.supplementary) if frame is not None]
        data = data.drop(columns=list(chain(fitted.label_columns, *aside)), errors="ignore")
    table = as_table(data, name, min_rows=1)
    if not table.labelled and np.ndim(data) == 1 and several_variables:
        table = as_table(table.values.T, name, min_rows=1)
    table = pair_columns(fitted, table)
    return table.standardised(fitted.g, fitted.s, (table.values - fitted.g) / fitted.s)


def as_weights(weights: TableLike | None, table: Table) -> Array:
    """One weight per row of `table`, rescaled to add up to 1. They are equal by default."""
    if weights is None:
        return np.full(len(table.rows), 1 / len(table.rows))
    paired = pair_rows(table, as_column(keyed(weights, table), "weights", min_rows=0, gaps=True))
    values = as_table(paired, "weights").values[:, 0]
    if (values < 0).any():
        raise DataError(
            f"The weight of row {quoted(table.rows[values < 0])} is negative. Weights must be 0 or more."
        )
    if np.count_nonzero(values) < 2:
        raise DataError("At least two rows need a weight above 0: a single point has no spread.")
    values = values / values.max()
    return values / values.sum()


def _row_order(first: Table, second: Table) -> slice | np.ndarray:
    """Where each row of `first` is in `second`, which may still have the rows that `first` has lost."""
    if not first.keys and not second.keys:
        return _order(first, second, first.rows, second.rows, "row")
    is_whole = first.kept is not None and len(second.rows) != len(first.rows)
    ours, theirs = first.keys if is_whole else _current_keys(first), _current_keys(second)
    pairs = list(product(ours, theirs)) if first.labelled and second.labelled else [(ours[0], theirs[0])]
    named = [pair for pair in pairs if not any(map(only_counts, pair))]
    if shared := [(a, b) for a, b in named if a.name == b.name is not None or _same_names(a, b)]:
        pairs = shared[:1]
    elif ours[0].equals(theirs[0]):
        pairs = pairs[:1]
    else:
        pairs = [(a, b) for a, b in pairs if len(a) == len(b) and a.isin(b).all()] or pairs[:1]
    order, *others = (np.arange(len(second.rows))[_order(first, second, *pair, "row")] for pair in pairs)
    if any((other != order).any() for other in others):
        heading = next(key.name for key in chain(*pairs) if key.name is not None)
        raise DataError(
            f"The rows of {first.name} and {second.name} could be paired by their index or by {heading!r}. "
            f"Give both the same index, as with .set_index({heading!r})."
        )
    return order[first.kept] if is_whole else order


def _current_keys(table: Table) -> list[pd.Index]:
    return [key if table.kept is None else key[table.kept] for key in table.keys] or [table.rows]


def _same_names(first: pd.Index, second: pd.Index) -> bool:
    """Whether most labels are common to both. The others are then slips, which `_order` reports."""
    return 2 * len(set(first) & set(second)) > max(len(first), len(second))


def _order(first: Table, second: Table, wanted: pd.Index, given: pd.Index, kind: str) -> slice | np.ndarray:
    if not (first.labelled and second.labelled) or wanted.equals(given):
        if len(wanted) != len(given):
            raise DataError(
                f"{first.name} has {len(wanted)} {kind}s but {second.name} has {len(given)}. "
                f"They must describe the same {kind}s."
            )
        return slice(None)
    wanted, given = wanted.to_flat_index(), given.to_flat_index()
    for table, labels in ((first, wanted), (second, given)):
        if not labels.is_unique:
            raise DataError(
                f"{table.name} repeats the {kind} label {quoted(labels[labels.duplicated()].unique())}, so "
                f"{first.name} and {second.name} cannot be paired by label. "
                "Make the labels unique, or put both in the same order."
            )
    missing, extra = wanted[~wanted.isin(given)], given[~given.isin(wanted)]
    if len(missing) or len(extra):
        faults = [f"{second.name} lacks {quoted(missing)}"] if len(missing) else []
        faults += [f"{first.name} lacks {quoted(extra)}"] if len(extra) else []
        raise DataError(
            f"{first.name} and {second.name} do not have the same {kind} labels: {'; '.join(faults)}. "
            f"Keep the same {kind}s in both, or pass .to_numpy() to pair them by position."
        )
    return given.get_indexer(wanted)
