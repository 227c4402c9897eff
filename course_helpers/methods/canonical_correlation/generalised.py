"""Carroll's generalised canonical correlation analysis, for two or more blocks."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ...core.axes import axes_to_keep, warn_of_ties
from ...core.categories import Scores
from ...core.errors import DataError, warn
from ...core.linear_algebra import axis_signs
from ...core.result import Summary, axis_names, output
from ...core.scored_rows import ScoredRows
from ...core.table import Array, TableLike
from . import maths
from .blocks import Block, paired_tables, refuse_forced_correlations


def generalised_cca(
    blocks: Mapping[str, TableLike] | Sequence[TableLike],
    n_components: int | None = None,
    *,
    missing: str | None = None,
) -> "GeneralisedCCA":
    """Find the variables whose squared multiple correlations with the blocks have the largest sum.

    They are the eigenvectors of the sum of the blocks' projectors, and also the principal components of the
    whitened blocks set side by side, which is how they are computed.

    Parameters
    ----------
    blocks : mapping of names to tables, or list of tables
        At least two blocks of numeric variables on the same individuals.
    n_components : int, optional
        How many common variates to keep. By default, all whose eigenvalue is not zero.
    missing : {"drop", "impute"}, optional
        As in `cca`.
    """
    if isinstance(blocks, list | tuple):
        blocks = {f"X{b + 1}": block for b, block in enumerate(blocks)}
    if not isinstance(blocks, Mapping) or len(blocks) < 2:
        raise DataError("blocks must be a list of two or more tables, or a dictionary of them by name.")
    tables = paired_tables({str(name): block for name, block in blocks.items()}, missing)
    if len(tables) < len(blocks):
        raise DataError("Two blocks have names that read the same. Rename one.")
    q = axes_to_keep(n_components, sum(len(table.columns) for table in tables), "the variables allow")
    checked = [Block(table) for table in tables]
    refuse_forced_correlations(checked, "replace each block by its first few principal components")

    eigenvalues, scores = maths.common_variates([block.whitened() for block in checked], q + 1)

    for block in checked:
        block.warn_of_rank()
    if len(eigenvalues) < (n_components or 0):
        warn(f"Together the blocks have rank {len(eigenvalues)}, so there are no more variates.")
    warn_of_ties(eigenvalues, q)
    return GeneralisedCCA(checked, eigenvalues[:q], scores[:, :q])


class GeneralisedCCA(ScoredRows):
    """The result of `generalised_cca`. Every table has one column per common variate: CV1, CV2, …"""

    def __init__(self, blocks: list[Block], eigenvalues: Array, scores: Array) -> None:
        loadings = np.vstack([maths.correlations(block.table.values, scores) for block in blocks])
        signs = axis_signs(loadings)
        self._C, self._loadings, self._eigenvalues = scores * signs, loadings * signs, eigenvalues
        self._blocks, self._table, self._names = blocks, blocks[0].table, axis_names(len(signs), "CV")

    @output
    def eigenvalues(self) -> pd.Series:
        """Those of the sum of the projectors: at most the number of blocks, for a variate shared by all."""
        return pd.Series(self._eigenvalues, self._names, name="eigenvalue")

    @output
    def scores(self) -> pd.DataFrame:
        """The common variates, which are uncorrelated and have variance 1."""
        return pd.DataFrame(self._C, self._table.rows, self._names)

    @output
    def r_squared(self) -> pd.DataFrame:
        """The squared multiple correlation with each block. Each column adds up to its eigenvalue."""
        shares = [(maths.correlations(block.whitened(), self._C) ** 2).sum(axis=0) for block in self._blocks]
        return pd.DataFrame(shares, [block.table.name for block in self._blocks], self._names)

    @output
    def loadings(self) -> pd.DataFrame:
        """The correlation of each variable with the common variates, indexed by block and variable."""
        labels = [(block.table.name, column) for block in self._blocks for column in block.table.columns]
        index = pd.MultiIndex.from_tuples(labels, names=["block", "variable"])
        return pd.DataFrame(self._loadings, index, self._names)

    def _scores(self) -> Scores:
        return Scores(self._C, self._names, np.full(len(self._C), 1 / len(self._C)), self._C)

    def _numeric_variables(self) -> pd.DataFrame:
        return pd.concat([block.table.frame() for block in self._blocks], axis=1)

    def _summary(self) -> Summary:
        return Summary(
            f"Generalised CCA of {len(self._blocks)} blocks on {len(self._C)} individuals",
            pd.concat([self.eigenvalues, self.r_squared.T.add_prefix("R² ")], axis=1),
            "Carroll's criterion, with equal block weights; an eigenvalue is the sum of the R² in its row; "
            "scores have variance 1 (divisor n); each variate has its largest loading positive.",
            notes=self._table.notes,
        )
