"""Check blocks of variables measured on the same rows, and write each on its principal axes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...core.errors import DataError, quoted, warn
from ...core.gaps import treat_gaps, treat_gaps_together
from ...core.individuals import sort_columns
from ...core.linear_algebra import centre, cross_covariance, times, variances
from ...core.pairing import as_new_rows, as_weights, pair_tables, take_rows
from ...core.result import axis_names
from ...core.shares import exact_shares
from ...core.table import Array, Table, TableLike, constant_columns, refuse_constant
from . import maths

PerBlock = float | Sequence[float]
Ridge = tuple[float, float]  # for X and for Y


def per_block(value: PerBlock, name: str, *, zero: bool) -> tuple[float, float]:
    """Check one number for both blocks, or one for each. `zero` says whether 0 is allowed."""
    numbers = np.array(value, dtype=object).ravel()
    if len(numbers) not in (1, 2) or not all(
        np.asarray(x).dtype.kind in "iuf" and np.ndim(x) == 0 and 0 <= x < np.inf and (zero or x > 0)
        for x in numbers
    ):
        least = "0 or more" if zero else "above 0"
        raise DataError(f"{name} must be a number {least}, or a pair of them for X and Y, not {value!r}.")
    return float(numbers[0]), float(numbers[-1])


def paired_tables(blocks: dict[str, TableLike], missing: str | None = None) -> list[Table]:
    """Named blocks, with their rows in one order and no gap. Each gets the categories and notes of all."""
    tables = pair_tables(*(sort_columns(block, name) for name, block in blocks.items()))
    tables = _imputed_apart(tables) if missing == "impute" else treat_gaps_together(tables, missing)
    for table in tables:
        refuse_constant(table)
    categories = None
    if found := [table.categories.set_axis(table.rows) for table in tables if table.categories is not None]:
        categories = pd.concat(found, axis=1)
        categories = categories.loc[:, ~categories.columns.duplicated()]
    notes = tuple(dict.fromkeys(note for table in tables for note in table.notes))
    return [replace(table, categories=categories, notes=notes) for table in tables]


def _imputed_apart(tables: list[Table]) -> list[Table]:
    """Filling one block's gaps from the other would make up the very correlation that is sought."""
    empty, imputed = np.any([np.isnan(table.values).all(axis=1) for table in tables], axis=0), []
    if (~empty).sum() < 3:
        raise DataError("Fewer than 3 rows have a value in every block, which is too few to impute from.")
    lost = [f"{empty.sum():,} of the {len(empty):,} rows have no value in a block, and were left out."]
    for table in tables:
        filled = treat_gaps(replace(take_rows(table, np.flatnonzero(~empty)), notes=()), "impute")
        notes = [f"In {table.name}, from its own columns: {note}" for note in filled.notes]
        imputed.append(replace(filled, notes=(*table.notes, *lost * int(empty.any()), *notes)))
    return imputed


class Components:
    """A block, known through its standardised `table` and the `eigenvalues` of its principal components."""

    table: Table
    eigenvalues: Array
    ridge: float

    def variates(self, A: Array, Z: Array | None = None) -> Array:
        """The principal components of the fitted rows, or of other standardised ones, times A."""
        raise NotImplementedError

    def whitened(self) -> Array:
        return self.variates(maths.inverse_root(self.eigenvalues, self.ridge))

    def new_rows(self, T: TableLike) -> Table:
        return as_new_rows(T, f"new {self.table.name}", self.table)

    def scores(self, A: Array, new: Table | None = None) -> pd.DataFrame:
        variates = self.variates(A, None if new is None else new.values)
        return pd.DataFrame(variates, (new or self.table).rows, axis_names(A.shape[1], "CV"), copy=False)


class Block(Components):
    """A block of variables, with the principal axes `U` of its covariance matrix."""

    def __init__(self, table: Table, ridge: float = 0, scale: bool = True) -> None:
        """Units do not matter to a block with no ridge, so it is always scaled before its rank is judged."""
        w, constant = as_weights(None, table), constant_columns(table)  # as one may be without a fold
        g, Z = centre(table.values, w)
        self.deviations, self.ridge, self.scale = np.sqrt(variances(Z, w)), ridge, scale
        faint = (self.deviations < 1e-10 * self.deviations.max()) & ~constant
        if ridge and not scale and faint.any():
            raise DataError(
                f"Column {quoted(table.columns[faint])} of {table.name} varies 1e10 times "
                "less than another, so an unscaled ridge would lose it. Change its units, or use scale=True."
            )
        s = np.where(constant, np.inf, self.deviations if scale or not ridge else 1)
        Z /= s
        self.table = table.standardised(g, s, Z)
        eigenvalues, U = maths.principal_axes(Z)
        if not ridge and (exact := exact_shares(table.values)) is not table.values:
            space = maths.principal_axes(centre(exact, w)[1] / s)[1]  # without the rounding's direction
            eigenvalues, U = maths.principal_axes(Z @ space)
            U = space @ U
        self.eigenvalues, self.U = eigenvalues[: len(Z) - 1], U[:, : len(Z) - 1]
        self.rank = len(self.eigenvalues)

    def variates(self, A: Array, Z: Array | None = None) -> Array:
        return times(self.table.values if Z is None else Z, self.U @ A)

    def weights(self, A: Array, scaled: bool) -> Array:
        """From weights on the principal components, those of the standardised or of the centred variables."""
        return self.U @ A * ((self.deviations if scaled else 1) / self.table.s)[:, None]

    def covariances(self, other: "Block") -> Array:
        """Those of this block's principal components with the other's."""
        faintest = min(block.eigenvalues[-1] / block.eigenvalues[0] for block in (self, other))
        return cross_covariance(self.table.values, self.U, other.table.values, other.U, faintest)

    def to_refit(self) -> Table:
        """The table for fits on part of the rows, where a direction that was left out must not return."""
        if self.ridge or self.rank == len(self.U):
            return self.table
        return replace(self.table, values=self.table.values @ self.U, columns=pd.RangeIndex(self.rank))

    def warn_of_rank(self) -> None:
        if self.rank < len(self.U):
            warn(
                f"{self.table.name} has {len(self.U)} columns but rank {self.rank}: some are linear "
                "combinations of others, as in a full set of indicators or of shares. Correlations, scores "
                "and loadings are unaffected, but there may be fewer pairs, and the weights are the smallest "
                "of many that give the same variates."
            )


def refuse_forced_correlations(blocks: Sequence[Block], remedy: str) -> None:
    """Centred columns lie in n − 1 dimensions, where two spaces that are too large must meet."""
    n, (smaller, larger) = len(blocks[0].table.rows), sorted(block.rank for block in blocks)[-2:]
    if (forced := smaller + larger - (n - 1)) > 0:
        raise DataError(
            f"Too few rows: with {n} rows, blocks of rank {larger} and {smaller} have {forced} "
            f"canonical correlation{'s' * (forced > 1)} equal to 1 whatever the data. Use at least "
            f"{smaller + larger + 1} rows (in practice many more) or fewer variables, or {remedy}."
        )


def two_blocks(tables: Sequence[Table], ridge: Ridge, scale: bool) -> list[Block]:
    """The blocks of a CCA. A fit in which some variates would match for want of rows is refused."""
    blocks = [Block(table, gamma, scale) for table, gamma in zip(tables, ridge, strict=True)]
    if not any(ridge):
        refuse_forced_correlations(blocks, "pass ridge=…, which ch.cross_validate_ridge(X, Y) can choose")
    for block in blocks:
        if not block.ridge and block.rank == len(block.table.rows) - 1:
            raise DataError(
                f"Too few rows: {block.table.name} has rank {block.rank} on {block.rank + 1} rows, so it can "
                "imitate any variable exactly. Give that block a ridge too."
            )
    return blocks
