"""A question to ask before fitting: do the variables share anything to explain?"""

import numpy as np
import pandas as pd

from ...core.errors import DataError, quoted, warn
from ...core.individuals import Names
from ...core.result import Result, Summary, output
from ...core.table import TableLike
from .correlations import Correlations, as_correlations


def sampling_adequacy(
    X: TableLike | None = None,
    *,
    correlation: TableLike | None = None,
    n_obs: int | None = None,
    missing: str | None = None,
    categories: Names = None,
    supplementary: Names = None,
) -> "SamplingAdequacy":
    """Measure whether the variables share enough for a factor analysis.

    Parameters
    ----------
    X, correlation, n_obs, missing, categories, supplementary
        As for `factor_analysis`.
    """
    data = as_correlations(X, correlation, n_obs, missing, categories, supplementary)
    data.require_invertible("Sampling adequacy")
    return SamplingAdequacy(data)


class SamplingAdequacy(Result):
    """The result of `sampling_adequacy`."""

    def __init__(self, data: Correlations) -> None:
        inverse, identity = np.linalg.inv(data.matrix), np.eye(len(data.names))
        scales = np.sqrt(inverse.diagonal())
        self._data, self._partial = data, 2 * identity - inverse / scales / scales[:, None]
        self._shared = ((data.matrix - identity) ** 2).sum(axis=1)
        self._total = self._shared + ((self._partial - identity) ** 2).sum(axis=1)
        isolated = self._shared < 1e-24
        if isolated.all():
            raise DataError("Every correlation is 0: the variables have nothing in common to analyse.")
        if isolated.any():
            warn(f"{quoted(data.names[isolated])} correlates with no other variable, and has no KMO index.")
        self._total[isolated] = np.nan

    @output
    def partial_correlations(self) -> pd.DataFrame:
        """The correlation of each pair once all the other variables are held fixed."""
        return self._data.labelled(self._partial)

    @output
    def kmo(self) -> float:
        """The Kaiser–Meyer–Olkin index, Σr² / (Σr² + Σ partial²) over all pairs."""
        return float(self._shared.sum() / np.nansum(self._total))

    @output
    def kmo_per_variable(self) -> pd.Series:
        """The same ratio over the pairs that include one variable."""
        return pd.Series(self._shared / self._total, self._data.names, name="KMO")

    @output
    def smc(self) -> pd.Series:
        """Each variable's squared multiple correlation with the others: a floor for its communality."""
        return pd.Series(1 - self._data.unexplained(), self._data.names, name="SMC")

    @output
    def determinant(self) -> float:
        """det R, which is 1 for uncorrelated variables."""
        return float(np.exp(np.log(self._data.eigenvalues).sum()))

    @output
    def test(self) -> pd.Series:
        """``chi2``, ``df`` and ``p_value`` of Bartlett's test that every correlation is 0."""
        return self._data.test(np.eye(len(self._shared)), 0)

    def _summary(self) -> Summary:
        sphericity = ""
        if (self._data.n_obs or 0) > len(self._shared):
            chi2, df, p_value = self.test
            sphericity = f" Sphericity test: χ² = {chi2:.1f} on {df:.0f} df, p = {p_value:.2g}."
        return Summary(
            f"Sampling adequacy: KMO = {self.kmo:.3f}",
            pd.concat([self.kmo_per_variable, self.smc], axis=1),
            f"A KMO of 0.5 or less suggests no common factor; SMC is the R² on the others.{sphericity}",
            notes=self._data.notes,
            max_rows=None,
        )
