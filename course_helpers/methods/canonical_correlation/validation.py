"""Judge canonical pairs on rows that took no part in the fit, and choose a ridge that way."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from ...core.errors import DataError, check_choice, warn
from ...core.pairing import take_rows
from ...core.progress import progress
from ...core.randomness import seeded
from ...core.result import Result, Summary, output
from ...core.table import Array, Table, TableLike, as_column, as_count
from . import maths
from .blocks import Block, Ridge, paired_tables, two_blocks


def out_of_fold_correlations(
    tables: Sequence[Table], ridges: Sequence[Ridge], scale: bool, n_pairs: int, folds: int, seed: int
) -> Array:
    """One row per ridge and one column per pair: Σξη / √(Σξ² Ση²), summed over the rows of every fold.

    A held-out row is centred, scaled and scored with what the other folds gave, and each variate has
    variance 1 on those folds. The formula does not depend on the sign that each fit gives to a pair.
    """
    n = len(tables[0].rows)
    if as_count(folds, "folds", n, "the number of rows allows") < 2:
        raise DataError("folds must be at least 2: one to fit on, and one to hold out.")
    fold_of = seeded(seed).permutation(n) % folds
    products, squares = np.zeros((len(ridges), n_pairs)), np.zeros((2, len(ridges), n_pairs))
    for fold, i in progress(list(product(range(folds), range(len(ridges)))), "Cross-validation"):
        if i == 0:  # the principal axes of a fold serve for every ridge
            x, y = _fit_fold(tables, np.flatnonzero(fold_of != fold), ridges[0], scale, n_pairs)
            X, Y = (table.values[fold_of == fold] for table in tables)
            Vxy, new_x, new_y = x.covariances(y), x.new_rows(X).values, y.new_rows(Y).values
        Wx, Wy = map(maths.inverse_root, (x.eigenvalues, y.eigenvalues), ridges[i])
        A, B = (weights[:, :n_pairs] for weights in maths.canonical_pairs(Wx, Vxy, Wy)[1:])
        xi = x.variates(A, new_x) / np.sqrt(x.eigenvalues @ A**2)
        eta = y.variates(B, new_y) / np.sqrt(y.eigenvalues @ B**2)
        products[i] += (xi * eta).sum(axis=0)
        squares[:, i] += (xi**2).sum(axis=0), (eta**2).sum(axis=0)
    return products / np.sqrt(squares[0] * squares[1])


def _fit_fold(tables: Sequence[Table], kept: Array, ridge: Ridge, scale: bool, n_pairs: int) -> list[Block]:
    try:
        blocks = two_blocks([take_rows(table, kept) for table in tables], ridge, scale)
    except DataError as error:
        raise DataError(f"With a fold held out, the fit is refused (more folds may do). {error}") from None
    if (rank := min(block.rank for block in blocks)) < n_pairs:
        raise DataError(
            f"With a fold held out, a block has rank {rank}, too low for {n_pairs} "
            f"pair{'s' * (n_pairs > 1)}. Lower n_components, or use more folds."
        )
    return blocks


def cross_validate_ridge(
    X: TableLike,
    Y: TableLike,
    ridges: TableLike | None = None,
    *,
    n_components: int = 1,
    folds: int = 5,
    scale: bool = True,
    seed: int = 0,
    missing: str | None = None,
) -> "RidgePath":
    """Choose the ridges of `cca` that give the highest correlation on held-out rows.

    Parameters
    ----------
    X, Y : DataFrame, array or list of rows
        Two blocks of numeric variables on the same individuals.
    ridges : list of numbers above 0, optional
        The candidates. Each is tried for X with each for Y. By default 13 values, from 0.001 to 1000 times
        the mean variance of the block's (scaled) variables.
    n_components : int
        The score is the mean held-out correlation of this many pairs.
    folds : int
        How many groups the rows are dealt into, at random. ``folds=n`` leaves out one row at a time.
    scale : bool
        As in `cca`. Pass the same value to both.
    seed : int
        Fixes the folds.
    missing : {"drop", "impute"}, optional
        As in `cca`.

    Returns
    -------
    RidgePath
        Fit with ``ch.cca(X, Y, ridge=path.best)``.
    """
    check_choice("scale", scale, (True, False))
    tables = paired_tables({"X": X, "Y": Y}, missing)
    n_pairs = as_count(n_components, "n_components")
    if ridges is None:
        grids = [
            np.logspace(-3, 3, 13) * (1 if scale else table.values.var(axis=0).mean()) for table in tables
        ]
    else:
        grids = [np.unique(as_column(ridges, "ridges", min_rows=1).values)] * 2
        if grids[0][0] <= 0:
            raise DataError(
                "Every candidate ridge must be above 0. For none, use ch.cca(X, Y).cross_validate()."
            )
    held_out = out_of_fold_correlations(tables, list(product(*grids)), scale, n_pairs, folds, seed)
    scores = pd.DataFrame(
        held_out.mean(axis=1).reshape(len(grids[0]), -1),
        pd.Index(grids[0], name="X ridge"),
        pd.Index(grids[1], name="Y ridge"),
    )
    if scores.max(axis=None) <= 0:
        warn("No ridge gives a positive correlation on held-out rows: the blocks show no usable relation.")
    return RidgePath(scores, folds, n_pairs, tables[0].notes)


class RidgePath(Result):
    """The result of `cross_validate_ridge`."""

    def __init__(self, scores: pd.DataFrame, folds: int, n_pairs: int, notes: tuple[str, ...]) -> None:
        self._scores, self._folds, self._n_pairs, self._notes = scores, folds, n_pairs, notes

    @output
    def scores(self) -> pd.DataFrame:
        """The held-out correlation, with the ridge of X in rows and that of Y in columns."""
        return self._scores

    @output
    def best(self) -> Ridge:
        """The ridges of X and of Y with the highest score; the smallest, if several have it."""
        ridge_x, ridge_y = (self._scores.stack() >= self.best_score - 1e-12).idxmax()
        return float(ridge_x), float(ridge_y)

    @output
    def best_score(self) -> float:
        """The highest score. Being the best of many, it is somewhat optimistic."""
        return float(self._scores.max(axis=None))

    def _summary(self) -> Summary:
        row = {"X ridge": self.best[0], "Y ridge": self.best[1], "held-out correlation": self.best_score}
        pairs = "the first pair's" if self._n_pairs == 1 else f"the mean of the first {self._n_pairs} pairs'"
        return Summary(
            f"Ridge chosen among {self._scores.size} candidates by {self._folds}-fold cross-validation",
            pd.DataFrame(row, ["best"]),
            f"The score is {pairs} correlation on held-out rows; the best of many is somewhat optimistic.",
            notes=self._notes,
        )
