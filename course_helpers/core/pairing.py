"""Pair inputs that go together: two blocks, a table and its weights, a table and new rows.

They pair by position when one is unlabelled or their labels are identical. Otherwise the labels must be
unique and the same set, and the second input is put in the order of the first.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from .errors import DataError, quoted
from .table import Array, Table, TableLike, as_column, as_table


def pair_rows(first: Table, second: Table) -> Table:
    """`second`, with its rows in the order of `first` and under the same labels."""
    order = _order(first, second, first.rows, second.rows, "row")
    return replace(second, values=second.values[order], rows=first.rows)


def pair_columns(first: Table, second: Table) -> Table:
    """`second`, with its columns in the order of `first` and under the same labels."""
    order = _order(first, second, first.columns, second.columns, "column")
    return replace(second, values=second.values[:, order], columns=first.columns)


def as_new_rows(data: TableLike, name: str, fitted: Table) -> Table:
    """Other individuals, measured on the variables of `fitted`. A single one may be given flat."""
    several_variables = len(fitted.columns) > 1
    if isinstance(data, pd.Series) and several_variables:
        data = data.to_frame().T
    table = as_table(data, name, min_rows=1)
    if not table.labelled and np.ndim(data) == 1 and several_variables:
        table = as_table(table.values.T, name, min_rows=1)
    return pair_columns(fitted, table)


def as_weights(weights: TableLike | None, table: Table) -> Array | None:
    """One weight per row of `table`, rescaled to add up to 1. None stands for equal weights."""
    if weights is None:
        return None
    values = pair_rows(table, as_column(weights, "weights", min_rows=0)).values[:, 0]
    if (values < 0).any():
        raise DataError(
            f"The weight of row {quoted(table.rows[values < 0])} is negative. Weights must be 0 or more."
        )
    if np.count_nonzero(values) < 2:
        raise DataError("At least two rows need a weight above 0: a single point has no spread.")
    values = values / values.max()
    return values / values.sum()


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
