"""Canonical correlation analysis of two blocks, and the angles between them."""

import numpy as np
import pandas as pd

from ...core.errors import DataError, check_choice, warn
from ...core.linear_algebra import SLOW_MATRIX
from ...core.progress import waiting
from ...core.result import Summary, output
from ...core.table import Array, TableLike, as_count
from . import maths
from .blocks import Block, PerBlock, paired_tables, per_block, two_blocks
from .pairs import PairedBlocks, Variates
from .significance import overall_tests, sequential_tests
from .validation import out_of_fold_correlations


def cca(
    X: TableLike,
    Y: TableLike,
    n_components: int | None = None,
    *,
    ridge: PerBlock = 0.0,
    scale: bool = True,
    missing: str | None = None,
) -> "CCA":
    """Find the combinations of the columns of X and of Y that correlate most.

    Each block is whitened, and the SVD of the correlations between the whitened blocks gives the pairs.

    Parameters
    ----------
    X, Y : DataFrame, array or list of rows
        Two blocks of numeric variables on the same n individuals. Labelled rows are paired by label.
        A column of text holds supplementary categories, and names or identifiers label the rows.
    n_components : int, optional
        How many pairs to keep. By default all of them: the smaller of the two ranks.
    ridge : number, or a pair for X and Y
        Added to the diagonal of each block's covariance matrix (divisor n), after scaling. It is needed
        when the two ranks add up to n or more; `cross_validate_ridge` chooses it.
    scale : bool
        Standardise the variables first. Without a ridge this changes only the units of the weights.
    missing : {"drop", "impute"}, optional
        Leave out the rows that are incomplete in either block, or fill each block's gaps from its own
        columns, by regularised iterative PCA. Without it, a missing cell is an error.

    Examples
    --------
    >>> import course_helpers as ch
    >>> club = ch.datasets.load("linnerud")
    >>> ch.cca(club.iloc[:, :3], club.iloc[:, 3:]).correlations.round(2).tolist()
    [0.8, 0.2, 0.07]
    """
    check_choice("scale", scale, (True, False))
    ridges = per_block(ridge, "ridge", zero=True)
    tables = paired_tables({"X": X, "Y": Y}, missing)
    if n_components is not None:
        narrower = min(len(table.columns) for table in tables)
        n_components = as_count(n_components, "n_components", narrower, "the narrower block allows")
    x, y = two_blocks(tables, ridges, scale)

    Wx, Wy = maths.inverse_root(x.eigenvalues, x.ridge), maths.inverse_root(y.eigenvalues, y.ridge)
    with waiting("Finding the pairs", min(x.rank, y.rank) > SLOW_MATRIX):
        rho, A, B = maths.canonical_pairs(Wx, x.covariances(y), Wy)

    if not any(ridges):
        x.warn_of_rank()
        y.warn_of_rank()
    elif (n_components or 0) > len(rho):
        warn(f"One block has rank {len(rho)}, so there are that many pairs, not {n_components}.")
    return CCA(x, y, rho, A, B, n_components)


def principal_angles(X: TableLike, Y: TableLike, *, missing: str | None = None) -> pd.Series:
    """The angles between the spaces that the centred columns of X and of Y span.

    Their cosines are the canonical correlations. Each angle comes from its sine too, so that a tiny one keeps
    its digits. Any number of rows is accepted: spaces that are forced to meet make angles of 0.

    Parameters
    ----------
    X, Y : DataFrame, array or list of rows
        Two blocks of numeric variables on the same individuals.
    missing : {"drop", "impute"}, optional
        As in `cca`.

    Returns
    -------
    Series
        Radians, increasing, as many as the smaller of the two ranks.
    """
    angles = _angles(*map(Block, paired_tables({"X": X, "Y": Y}, missing)))
    return pd.Series(angles, pd.RangeIndex(1, len(angles) + 1, name="pair"), name="angle")


class Side(Variates):
    """One block of a `CCA`: what builds its variates, and what they describe."""

    _block: Block

    def __init__(self, block: Block, A: Array, other: Variates) -> None:
        super().__init__(block, A)
        self._other = other

    def _labelled(self, values: Array) -> pd.DataFrame:
        return pd.DataFrame(values, self._table.columns, self._names)

    @output
    def table(self) -> pd.DataFrame:
        """The block itself, with its rows in the order of the scores."""
        return self._table.uncentred()

    @output
    def weights(self) -> pd.DataFrame:
        """What multiplies each centred variable, standardised if ``scale`` is true, to give the scores."""
        return self._labelled(self._block.weights(self._A, self._block.scale))

    @output
    def standardised_weights(self) -> pd.DataFrame:
        """The weights of the standardised variables, whatever ``scale`` was. These can be compared."""
        return self._labelled(self._block.weights(self._A, scaled=True))

    @output
    def loadings(self) -> pd.DataFrame:
        """The correlation of each variable with the variates of its own block."""
        return self._labelled(maths.correlations(self._table.values, self.scores.to_numpy()))

    @output
    def cross_loadings(self) -> pd.DataFrame:
        """The correlation of each variable with the variates of the other block."""
        return self._labelled(maths.correlations(self._table.values, self._other.scores.to_numpy()))

    @output
    def variance_extracted(self) -> pd.Series:
        """The share of the standardised block's variance that each of its own variates carries."""
        return (self.loadings**2).mean().rename("variance extracted")

    @output
    def redundancy(self) -> pd.Series:
        """The share of the standardised block's variance that each variate of the other block explains."""
        return (self.cross_loadings**2).mean().rename("redundancy")

    def _summary(self) -> Summary:
        return Summary(
            f"Loadings of {self._table.name}: correlations with its own variates",
            self.loadings,
            "See also .weights, .scores, .cross_loadings, .variance_extracted and .redundancy.",
        )


class CCA(PairedBlocks):
    """The result of `cca`. Every table has one column or row per kept pair: CV1, CV2, …"""

    _x: Block
    _y: Block

    def _signed(self, A: Array) -> Array:
        return self._x.weights(A, self._x.scale)

    @output
    def x(self) -> Side:
        """The first block: ``weights``, ``scores``, ``loadings``, ``cross_loadings``, ``redundancy``."""
        return Side(self._x, self._A, Variates(self._y, self._B))

    @output
    def y(self) -> Side:
        """The second block, with the same tables as `x`."""
        return Side(self._y, self._B, self.x)

    @output
    def tests(self) -> pd.DataFrame:
        """Row k tests that correlation k and all later ones are 0, for normal data.

        Read down, and stop at the first row that is not significant.
        ``wilks`` is Wilks' Λ; ``chi2``, ``df`` and ``p_value`` are Bartlett's; ``F``, ``df2`` and
        ``F_p_value`` are Rao's, whose numerator has ``df`` degrees of freedom too.
        """
        table = sequential_tests(self._squared_sines(), *self._sizes())
        return table.iloc[: len(self._names)].set_axis(self._names)

    @output
    def overall_tests(self) -> pd.DataFrame:
        """Wilks', Pillai's, Hotelling–Lawley's and Roy's tests that every correlation is 0, for normal data.

        Roy's F is an upper bound, so its p-value is too small unless there is a single pair.
        """
        return overall_tests(self._rho**2, self._squared_sines(), *self._sizes())

    def cross_validate(self, folds: int = 5, *, seed: int = 0) -> pd.Series:
        """The correlation of each pair when every row is scored by a fit that left its fold out.

        Rows are dealt at random into `folds` groups; ``folds=n`` leaves out one row at a time.
        """
        tables, n_pairs = [self._x.to_refit(), self._y.to_refit()], len(self._names)
        held_out = out_of_fold_correlations(tables, [self.ridge], self._x.scale, n_pairs, folds, seed)
        return pd.Series(held_out[0], self._names, name="held-out correlation")

    def _sizes(self) -> tuple[int, int, int]:
        return len(self._table.rows), self._x.rank, self._y.rank

    def _squared_sines(self) -> Array:
        if any(self.ridge):
            raise DataError(
                "The classical tests do not hold with a ridge. "
                "Use .permutation_test() or .cross_validate() instead."
            )
        sin2 = 1 - self._rho**2
        return sin2 if sin2[0] > 1e-3 else np.sin(_angles(self._x, self._y)) ** 2

    def _summary(self) -> Summary:
        redundancies = [self.x.redundancy.rename("X redundancy"), self.y.redundancy.rename("Y redundancy")]
        if any(self.ridge):
            last = self.score_correlations
            how = "ridges of {:.3g} and {:.3g}, so correlations are regularised".format(*self.ridge)
        else:
            last = self.tests["p_value"]
            how = "Bartlett's p-value is for a pair and all later ones, and assumes normal data"
        n, p, m = len(self._table.rows), len(self._x.U), len(self._y.U)
        return Summary(
            f"CCA of {n} individuals, between {p} and {m} variables",
            pd.concat([self.correlations, *redundancies, last], axis=1),
            f"Variables centred{' and scaled' if self._x.scale else ', in their own units'} (divisor n); "
            "a block's redundancy is the fraction of its standardised variance that the other's variate "
            f"explains; {how}; each pair has its largest X weight positive.",
            notes=self._table.notes,
        )


def _angles(x: Block, y: Block) -> Array:
    return maths.principal_angles(x.table.values @ x.U, y.table.values @ y.U)
