"""What the results of linear and kernel CCA share: pairs of variates, and how to judge them."""

import numpy as np
import pandas as pd

from ...core.axes import TIE_TOLERANCE
from ...core.categories import Scores
from ...core.errors import DataError, quoted, warn
from ...core.linear_algebra import axis_signs
from ...core.pairing import as_weights, pair_rows
from ...core.result import Summary, axis_names, output
from ...core.scored_rows import ScoredRows
from ...core.table import Array, TableLike
from .blocks import Components
from .significance import PermutationTest


class Variates(ScoredRows):
    """One block's side of the canonical pairs."""

    def __init__(self, block: Components, A: Array) -> None:
        self._block, self._A, self._table, self._names = block, A, block.table, axis_names(A.shape[1], "CV")

    @output
    def scores(self) -> pd.DataFrame:
        """The canonical variates: one value per individual. Their variance is 1, or less with a ridge."""
        return self._block.scores(self._A)

    def transform(self, T: TableLike) -> pd.DataFrame:
        """The scores of other individuals, centred and scaled like those that were fitted."""
        return self._block.scores(self._A, self._block.new_rows(T))

    def _scores(self) -> Scores:
        w = as_weights(None, self._table)
        return Scores(self.scores.to_numpy(), self._names, w, self._block.whitened())

    def _summary(self) -> Summary:
        return Summary(f"Canonical variates of {self._table.name}", self.scores, "See also .transform.")


class PairedBlocks(ScoredRows):
    """Every table has one column or row per kept pair. Categories are placed by the variates of X."""

    def __init__(self, x: Components, y: Components, rho: Array, A: Array, B: Array, q: int | None) -> None:
        """A and B hold the weights of the pairs on the components. The first q pairs are kept."""
        self._x, self._y, self._rho, self._table = x, y, rho, x.table
        signs = axis_signs(self._signed(A[:, :q]))
        self._A, self._B, self._names = A[:, :q] * signs, B[:, :q] * signs, axis_names(len(signs), "CV")
        # The wider block has directions of correlation 0 to spare.
        padded = rho if len(A) == len(B) else np.append(rho, 0)
        if len(tied := np.flatnonzero(-np.diff(padded)[:q] <= TIE_TOLERANCE * rho[0])):
            fact = "is 0" if tied[0] + 1 == len(rho) else "is tied with the next"
            warn(
                f"Canonical correlation {tied[0] + 1} {fact}, so its pair of variates is not unique: others "
                "correlate as well. Interpret the spaces that tied pairs span, not each pair."
            )

    def _signed(self, A: Array) -> Array:
        """The numbers whose largest is made positive, which fixes the sign of each pair."""
        return self._x.variates(A)

    def _scores(self) -> Scores:
        return self.x._scores()

    def _numeric_variables(self) -> pd.DataFrame:
        return pd.concat([self._x.table.frame(), self._y.table.frame()], axis=1)

    @output
    def x(self) -> Variates:
        """The first block: its ``scores``, and ``transform`` for new rows."""
        return Variates(self._x, self._A)

    @output
    def y(self) -> Variates:
        """The second block: its ``scores``, and ``transform`` for new rows."""
        return Variates(self._y, self._B)

    @output
    def ridge(self) -> tuple[float, float]:
        """The ridges of X and of Y."""
        return self._x.ridge, self._y.ridge

    @output
    def correlations(self) -> pd.Series:
        """The canonical correlations, decreasing. With a ridge they are the regularised ones."""
        return pd.Series(self._rho[: len(self._names)], self._names, name="correlation")

    @output
    def score_correlations(self) -> pd.Series:
        """The plain correlation between the two variates of each pair, which a ridge leaves higher."""
        lengths = np.sqrt((self._x.eigenvalues @ self._A**2) * (self._y.eigenvalues @ self._B**2))
        return (self.correlations / lengths).clip(upper=1).rename("score correlation")

    def transform(self, X: TableLike, Y: TableLike) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The scores of other individuals on both sides. For one block alone, use ``.x.transform``."""
        new_x, new_y = self._x.new_rows(X), self._y.new_rows(Y)
        return self._x.scores(self._A, new_x), self._y.scores(self._B, pair_rows(new_x, new_y))

    def held_out_correlations(self, X: TableLike, Y: TableLike) -> pd.Series:
        """The correlation of each pair of variates on rows that took no part in the fit."""
        xi, eta = self.transform(X, Y)
        if len(xi) < 3:
            raise DataError(f"A correlation needs at least 3 held-out rows, not {len(xi)}.")
        if (flat := (xi.nunique() == 1) | (eta.nunique() == 1)).any():
            raise DataError(f"The held-out rows all have the same score on {quoted(flat.index[flat])}.")
        xi, eta = xi.reset_index(drop=True), eta.reset_index(drop=True)
        return xi.corrwith(eta).rename("held-out correlation")

    def permutation_test(self, n_permutations: int = 999, *, seed: int = 0) -> PermutationTest:
        """Test whether the blocks are independent, by shuffling the rows of Y. No normality is assumed.

        The statistic is the first canonical correlation. The test stays valid with a ridge, provided that
        the ridge was not tuned on the same rows.
        """
        return PermutationTest(self._x.whitened(), self._y.whitened(), n_permutations, seed)
