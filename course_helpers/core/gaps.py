"""Missing cells: refused, unless the user chooses to drop their rows or to impute them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from .errors import DataError, check_choice, quoted, warn
from .imputation import impute
from .pairing import as_weights, take_rows
from .table import Table, TableLike, first_gap, has_gaps

TREATMENTS = ("drop", "impute")
AS_IF = "Any p-value counts those cells as observed, so it tends to be too small."


def treat_gaps(
    table: Table,
    missing: str | None,
    *,
    n_axes: int | None = None,
    scale: bool = True,
    weights: TableLike | None = None,
    treatments: Sequence[str] = TREATMENTS,
) -> Table:
    """The table once `missing` is applied. `n_axes`, `scale` and `weights` describe the PCA that imputes.

    A method that offers "pairwise" among its `treatments` gets the gaps back, and a note about them.
    """
    check_choice("missing", missing, (None, *treatments))
    if not has_gaps(table):
        return table
    gaps = np.isnan(table.values)
    n, p = gaps.shape
    if (empty := gaps.all(axis=0)).any():
        raise DataError(f"Column {quoted(table.columns[empty])} of {table.name} has no value. Leave it out.")
    if missing is None:
        raise DataError(f"{first_gap(table)}. {_costs(table, treatments)}")
    lost = _lost_rows(gaps, missing)
    if n - lost.sum() < 2:
        others = [treatment for treatment in treatments if treatment != missing]
        raise DataError(
            f"missing={missing!r} leaves {n - lost.sum()} of the {n:,} rows of {table.name}, which is too "
            f"few. {_costs(table, others)}"
        )
    if lost.any():
        why = f"are incomplete ({_counted(gaps)})" if missing == "drop" else "have no value at all"
        table = take_rows(table, np.flatnonzero(~lost))
        table = _noted(table, f"{lost.sum():,} of the {n:,} rows {why}, and were left out.")
    if missing == "drop" or not gaps[~lost].any():
        return table
    cells = _counted(gaps[~lost])
    if missing == "pairwise":
        return _noted(table, f"{cells}: each correlation uses the rows that have both variables. {AS_IF}")
    q = max(min(n_axes or 2, p - 1, len(table.rows) - 2), 0)
    values, settled = impute(table.values, as_weights(weights, table), q, scale)
    if not settled:
        warn("The imputed values had not settled when the iterations stopped. Too many cells may be missing.")
    how = f"by regularised iterative PCA on {q} ax{'i' if q == 1 else 'e'}s"
    return _noted(replace(table, values=values), f"{cells} imputed {how}. {AS_IF}")


def treat_gaps_together(
    tables: Sequence[Table],
    missing: str | None,
    *,
    weights: TableLike | None = None,
    treatments: Sequence[str] = TREATMENTS,
) -> list[Table]:
    """The same for paired tables, set side by side: a row is dropped from all, or imputed from all."""
    check_choice("missing", missing, (None, *treatments))
    with_gaps = [table for table in tables if has_gaps(table)]
    if not with_gaps:
        return list(tables)
    columns = pd.Index([label for table in tables for label in table.columns], tupleize_cols=False)
    values = np.hstack([table.values for table in tables])
    joint = replace(tables[0], values=values, columns=columns, name=with_gaps[0].name, notes=())
    if missing is None:
        raise DataError(f"{first_gap(with_gaps[0])}. {_costs(joint, treatments)}")
    treated = treat_gaps(joint, missing, weights=weights, treatments=treatments)
    kept = np.flatnonzero(~_lost_rows(np.isnan(values), missing))
    parts = np.split(treated.values, np.cumsum([len(table.columns) for table in tables])[:-1], axis=1)
    return [
        replace(take_rows(table, kept), values=part, notes=table.notes + treated.notes)
        for table, part in zip(tables, parts, strict=True)
    ]


def _lost_rows(gaps: np.ndarray, missing: str) -> np.ndarray:
    """Dropping loses every incomplete row. The other treatments lose only the empty ones."""
    return np.asarray(gaps.any(axis=1) if missing == "drop" else gaps.all(axis=1))


def _counted(gaps: np.ndarray) -> str:
    return f"{gaps.sum():,} missing cell{'s' * int(gaps.sum() > 1)} of {gaps.size:,}"


def _noted(table: Table, note: str) -> Table:
    return replace(table, notes=(*table.notes, note))


def _costs(table: Table, treatments: Sequence[str]) -> str:
    """What each treatment would do to this table."""
    gaps = np.isnan(table.values)
    n, complete, worst = len(gaps), (~gaps.any(axis=1)).sum(), gaps.sum(axis=0).argmax()
    costs = {
        "drop": f"leaves out {n - complete:,} of the {n:,} rows",
        "impute": f"estimates {gaps.mean():.1%} of the cells from the others",
    }
    if "pairwise" in treatments:
        seen = (~gaps).astype(float)
        costs["pairwise"] = f"computes each correlation on {int((seen.T @ seen).min()):,} rows or more"
    advice = "; ".join(f"missing={treatment!r} {costs[treatment]}" for treatment in treatments)
    without = (~np.delete(gaps, worst, axis=1).any(axis=1)).sum()
    if gaps[:, worst].mean() > 0.25 and without > complete:
        advice += f"; without column {quoted([table.columns[worst]])}, {without:,} rows are complete"
    return f"Choose what to do: {advice}." if advice else "Fill the cells in."
