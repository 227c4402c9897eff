"""Horn's parallel analysis: how many eigenvalues are larger than chance would make them?"""

from numbers import Real

import numpy as np
import pandas as pd

from ...core.errors import DataError
from ...core.individuals import Names
from ...core.progress import progress
from ...core.randomness import seeded
from ...core.result import Result, Summary, output
from ...core.table import Array, TableLike, as_count
from .correlations import Correlations, as_correlations


def parallel_analysis(
    X: TableLike | None = None,
    *,
    correlation: TableLike | None = None,
    n_obs: int | None = None,
    quantile: float = 0.95,
    n_draws: int = 500,
    seed: int = 0,
    missing: str | None = None,
    categories: Names = None,
    supplementary: Names = None,
) -> "ParallelAnalysis":
    """Count the leading eigenvalues of R that are larger than independent variables would give.

    Parameters
    ----------
    X, correlation, n_obs, missing, categories, supplementary
        As for `factor_analysis`; `n_obs` is required with `correlation`.
    quantile : float
        An eigenvalue counts if it is above this quantile of the simulated ones of the same rank.
    n_draws : int
        How many tables of independent normal variables, of the same size, to simulate.
    seed : int
        Seed of the simulation.
    """
    if not isinstance(quantile, Real) or not 0 < quantile < 1:
        raise DataError(f"quantile must be a fraction between 0 and 1, such as 0.95, not {quantile!r}.")
    data = as_correlations(X, correlation, n_obs, missing, categories, supplementary)
    n, p, random = data.require_n_obs("Parallel analysis"), len(data.names), seeded(seed)
    if data.pair_counts is not None:  # correlations on fewer rows are noisier
        n = round(1 / np.mean(1 / data.pair_counts[np.triu_indices(p, 1)]))
    rounds = progress(range(as_count(n_draws, "n_draws")), "Parallel analysis")
    draws = [_chance_eigenvalues(n, p, random) for _ in rounds]
    return ParallelAnalysis(data, np.array(draws), quantile, n)


def _chance_eigenvalues(n: int, p: int, random: np.random.Generator) -> Array:
    """Draw the triangular factor of a centred normal table directly, at a cost that does not grow with n."""
    rank = min(n - 1, p)
    root = np.triu(random.standard_normal((rank, p)))
    np.fill_diagonal(root, np.sqrt(random.chisquare(n - 1 - np.arange(rank))))
    root /= np.linalg.norm(root, axis=0)
    return np.linalg.eigvalsh(root @ root.T)[::-1]


class ParallelAnalysis(Result):
    """The result of `parallel_analysis`. Eigenvalues are numbered from 1."""

    def __init__(self, data: Correlations, draws: Array, quantile: float, n: int) -> None:
        self._data, self._draws, self._quantile, self._n = data, draws, quantile, n
        self._ranks = pd.RangeIndex(1, draws.shape[1] + 1, name="rank")

    @output
    def eigenvalues(self) -> pd.Series:
        """The eigenvalues of the observed correlation matrix."""
        return pd.Series(self._data.eigenvalues[: len(self._ranks)], self._ranks, name="observed")

    @output
    def simulated(self) -> pd.DataFrame:
        """The eigenvalues of each simulated table, one table per row."""
        return pd.DataFrame(self._draws, columns=self._ranks)

    @output
    def thresholds(self) -> pd.Series:
        """The chosen quantile of the simulated eigenvalues of each rank."""
        return self.simulated.quantile(self._quantile).rename("chance")

    @output
    def n_factors(self) -> int:
        """How many eigenvalues beat their threshold before the first that does not."""
        return int((self.eigenvalues > self.thresholds).cumprod().sum())

    def _summary(self) -> Summary:
        return Summary(
            f"Parallel analysis suggests {self.n_factors} factor{'s' * (self.n_factors != 1)}",
            pd.concat([self.eigenvalues, self.thresholds], axis=1).head(self.n_factors + 2),
            f"Eigenvalues of the correlation matrix, against the {self._quantile:g} quantile of those of "
            f"{len(self._draws)} tables of independent normal variables with {self._n} rows.",
            notes=self._data.notes,
            max_rows=None,
        )
