"""Fit the factor model, and read the fit."""

import numpy as np
import pandas as pd

from ...core.categories import Scores
from ...core.errors import DataError, NotInResult, check_choice, quoted, warn
from ...core.individuals import Names
from ...core.pairing import as_new_rows
from ...core.progress import progress
from ...core.result import Summary, inertia_table, output
from ...core.scored_rows import ScoredRows
from ...core.table import Array, Table, TableLike, as_count
from . import maths
from .correlations import Correlations, as_correlations
from .maths import LOWEST_UNIQUENESS
from .rotation import ROTATIONS, Rotation, by_factor
from .search import best_fit

METHODS = {
    "minres": "MinRes",
    "ml": "maximum likelihood",
    "principal_axis": "principal axes",
    "principal_components": "principal components",
}


def factor_analysis(
    X: TableLike | None = None,
    n_factors: int = 1,
    *,
    correlation: TableLike | None = None,
    n_obs: int | None = None,
    method: str = "minres",
    rotation: str | None = None,
    kaiser: bool = True,
    n_steps: int | None = None,
    missing: str | None = None,
    categories: Names = None,
    supplementary: Names = None,
) -> "FactorAnalysis":
    """Explain the correlations between variables by a few common factors: R ≈ LΦLᵀ + Ψ.

    Parameters
    ----------
    X : DataFrame, array or list of rows
        n individuals by p numeric variables, which are standardised. A column of text holds supplementary
        categories, and names or identifiers label the rows.
    n_factors : int
        The number q of factors. It must satisfy (p − q)² ≥ p + q; `parallel_analysis` suggests one.
    correlation : p×p matrix or its triangle, optional
        A correlation matrix, in place of X.
    n_obs : int, optional
        The number of individuals behind `correlation`. Only the test and the fit indices need it.
    method : {"minres", "ml", "principal_axis", "principal_components"}
        Least squared residual correlations, maximum likelihood, or iterated principal axes, which descend
        the MinRes criterion and so give its solution unless `n_steps` stops them. Principal components fit
        no uniqueness: they are a normed PCA, of up to p − 1 axes, laid out as a factor analysis.
    rotation : {None, "varimax", "quartimax", "oblimin", "promax"}
        See `rotate`.
    kaiser : bool
        Kaiser's normalisation during the rotation.
    n_steps : int, optional
        Stop principal axes after this many steps from the squared multiple correlations.
    missing : {"drop", "impute", "pairwise"}, optional
        Leave out the incomplete rows; fill their gaps by regularised iterative PCA on `n_factors` axes; or
        compute each correlation on the rows that have both variables. Without it, a gap is an error.
    categories, supplementary : column names, optional
        Columns of numbers that shape no factor: codes for categories, and other variables.

    Warns
    -----
    DataWarning
        If a uniqueness ends on its bound of 0.005 (a Heywood case), or other loadings fit equally well.

    Examples
    --------
    >>> import course_helpers as ch
    >>> R = [[1, 0.72, 0.54], [0.72, 1, 0.48], [0.54, 0.48, 1]]
    >>> ch.factor_analysis(correlation=R).loadings["F1"].round(3).tolist()
    [0.9, 0.8, 0.6]
    """
    check_choice("method", method, METHODS)
    check_choice("rotation", rotation, (None, *ROTATIONS))
    check_choice("kaiser", kaiser, (True, False))
    if n_steps is not None and method != "principal_axis":
        raise DataError("n_steps applies only to method='principal_axis'. The others run to convergence.")
    q = as_count(n_factors, "n_factors")
    data = as_correlations(X, correlation, n_obs, missing, categories, supplementary, q)
    R, p = data.matrix, len(data.names)
    if p < 3:
        raise DataError("A factor needs at least 3 variables: one correlation cannot fix two loadings.")
    most = p - 1 if method == "principal_components" else maths.most_factors(p)
    as_count(q, "n_factors", most, f"the correlations of {p} variables can identify")
    if method == "ml":
        data.require_invertible("Maximum likelihood")
    elif data.is_singular and method != "principal_components":
        warn(f"The correlation matrix is singular, which a factor model's is not: {data.why_singular()}")

    if method == "principal_components":
        as_count(q, "n_factors", data.rank, "the rank of the correlation matrix allows")
        L = maths.best_loadings(R, q)
        psi = np.maximum(1 - (L**2).sum(axis=1), 0)
    else:
        if n_steps is None:
            L, psi = best_fit(R, data.unexplained(), q, by_likelihood=method == "ml")
        else:
            L, psi = maths.principal_axes(R, data.unexplained(), q, as_count(n_steps, "n_steps"))
        _check_solution(L, psi, data.names)
    return FactorAnalysis(data, L, psi, method, n_steps, rotation, kaiser)


def _check_solution(L: Array, psi: Array, names: pd.Index) -> None:
    basis, strengths, _ = np.linalg.svd(L, full_matrices=False)
    q, filled = len(strengths), basis[:, strengths > 1e-4]
    # A factor that is one variable's own explains no correlation, any more than an empty one does.
    found = filled.shape[1] - np.count_nonzero((filled**2).sum(axis=1) > 1 - 1e-12)
    if found < q:
        advice = f"Ask for {found}." if found else "The variables have nothing in common."
        raise DataError(f"n_factors={q} is too many: factor {found + 1} explains no correlation. {advice}")
    bounded = psi <= LOWEST_UNIQUENESS
    if bounded.any():
        warn(
            f"Heywood case: the uniqueness of {quoted(names[bounded])} stopped at its lower bound of "
            f"{LOWEST_UNIQUENESS}, as if measured without error. Usual causes are too many factors, "
            "too few rows, or a factor that rests on one or two variables."
        )
    if (excess := (L**2).sum(axis=1) > 1).any():
        warn(f"After these steps, the communality of {quoted(names[excess])} is above 1, which none can be.")
    # The loadings can absorb a change d of the uniquenesses exactly when (P∘P)d = 0, where P projects
    # on the orthogonal complement of the factors.
    curvatures, changes = np.linalg.eigh((np.eye(len(names)) - basis @ basis.T) ** 2)
    loose = (changes[:, curvatures < 1e-11] ** 2).sum(axis=1) > 1e-3
    if loose.any() and not bounded[loose].any():
        warn(
            f"The correlations may not identify the uniqueness of {quoted(names[loose])}: nearby values fit "
            "as well. A factor needs at least three variables, so ask for fewer factors or add variables."
        )


class FactorAnalysis(Rotation, ScoredRows):
    """The result of `factor_analysis`, for standardised variables and factors F1, F2, … of variance 1."""

    def __init__(
        self,
        data: Correlations,
        L: Array,
        psi: Array,
        method: str,
        n_steps: int | None,
        rotation: str | None,
        kaiser: bool,
    ) -> None:
        super().__init__(L, data.names, rotation, kaiser)
        self._data, self._psi, self._method, self._n_steps = data, psi, method, n_steps
        self._Sigma = L @ L.T + np.diag(psi)

    @output
    def uniquenesses(self) -> pd.Series:
        """The variance of each variable's error: 0.005 at least, except for principal components."""
        return pd.Series(self._psi, self._names, name="uniqueness")

    @output
    def heywood(self) -> pd.Index:
        """The variables whose uniqueness is on its bound. For them, h² + ψ may reach 1.005."""
        return self._names[(self._psi <= LOWEST_UNIQUENESS) & (self._method != "principal_components")]

    @output
    def explained(self) -> pd.Series:
        """Each factor's share of the total variance p: the diagonal of ΦLᵀL/p."""
        return (self.loadings * self.structure).mean().rename("explained")

    @output
    def correlation(self) -> pd.DataFrame:
        """The observed correlation matrix R."""
        return self._data.labelled(self._data.matrix)

    @output
    def fitted(self) -> pd.DataFrame:
        """The model's matrix, LΦLᵀ + Ψ."""
        return self._data.labelled(self._Sigma)

    @output
    def residuals(self) -> pd.DataFrame:
        """Observed less fitted correlations."""
        return self.correlation - self.fitted

    @output
    def objective(self) -> float:
        """What was minimised: tr(Σ⁻¹R) − ln det(Σ⁻¹R) − p for "ml", and otherwise ½‖R − Σ‖²."""
        if self._method == "ml":
            return maths.discrepancy(self._Sigma, self._data.matrix)
        return float((self.residuals.to_numpy() ** 2).sum() / 2)

    @output
    def test(self) -> pd.Series:
        """``chi2``, ``df`` and ``p_value`` for the hypothesis that q factors are enough.

        The χ² law holds at the maximum of the likelihood, so that fit is used whatever the method.
        With no degree of freedom there is nothing to test, and ``p_value`` is NaN, with a warning.
        """
        data, (p, q) = self._data, self._pattern.shape
        data.require_invertible("The test")
        as_count(q, "n_factors", maths.most_factors(p), f"a test on {p} variables allows")
        Sigma, psi = self._Sigma, self._psi
        if self._method != "ml":
            L, psi = best_fit(data.matrix, data.unexplained(), q, by_likelihood=True)
            Sigma = L @ L.T + np.diag(psi)
        test, bounded = data.test(Sigma, q), self._names[psi <= LOWEST_UNIQUENESS]
        if not test["df"]:
            warn(
                f"There is nothing to test, so p_value is NaN: n_factors={q} for {p} variables leaves no "
                "degree of freedom, and an exact fit is no evidence. Use more variables or fewer factors."
            )
        elif self._method != "ml" and len(bounded):
            warn(f"The likelihood has a Heywood case at {quoted(bounded)}, so the p-value is only a guide.")
        return test

    @output
    def fit(self) -> pd.Series:
        """``rmsea``, ``tli``, ``bic`` and ``rms_residual`` of these loadings, as R's psych defines them.

        The first three are NaN without `n_obs`, without a degree of freedom, or if R is singular.
        """
        data, (p, q) = self._data, self._pattern.shape
        residuals = self.residuals.to_numpy() * (1 - np.eye(p))
        Sigma, indices = data.matrix - residuals, (np.nan, np.nan, np.nan)
        invertible = not data.is_singular and np.linalg.eigvalsh(Sigma)[0] > 1e-12
        if data.n_obs and data.n_obs > p and maths.degrees_of_freedom(p, q) > 0 and invertible:
            indices = maths.fit_indices(Sigma, data.matrix, data.n_obs, q)
        # A pair weighs as many rows as it has, over the harmonic mean of those counts.
        weights = 1 if data.pair_counts is None else data.pair_counts * np.mean(1 / data.pair_counts)
        rms = np.sqrt((weights * residuals**2).sum() / (p * (p - 1)))
        return pd.Series([*indices, rms], ["rmsea", "tli", "bic", "rms_residual"], name="fit")

    @output
    def determinacy(self) -> pd.Series:
        """The correlation, under the model, between each factor and its best prediction."""
        weights = maths.regression_weights(self._Sigma, self._pattern, self._phi)
        return np.sqrt((self.structure * weights).sum()).rename("determinacy")

    def score_weights(self, method: str = "regression") -> pd.DataFrame:
        """The matrix that turns standardised variables into scores: R⁻¹LΦ, or Ψ⁻¹L(LᵀΨ⁻¹L)⁻¹."""
        check_choice("method", method, ("regression", "bartlett"))
        if method == "regression":
            weights = maths.regression_weights(self._data.matrix, self._pattern, self._phi)
        else:
            weights = maths.bartlett_weights(self._pattern, np.maximum(self._psi, LOWEST_UNIQUENESS))
        return pd.DataFrame(weights, self._names, self._factors)

    def scores(self, method: str = "regression", X: TableLike | None = None) -> pd.DataFrame:
        """Predict each individual's factors. After a pairwise fit, a row's gaps are predicted first.

        Parameters
        ----------
        method : {"regression", "bartlett"}
            The least mean squared error, or the least among predictions that do not shrink towards 0.
        X : table, optional
            Other individuals. They are standardised with the means and deviations of the fitted table.
        """
        if np.ndim(method):
            raise DataError(
                "The first argument of scores is the method. Pass a table by name: scores(X=...)."
            )
        weights = self.score_weights(method).to_numpy()
        table = self._table if X is None else as_new_rows(X, "new X", self._table)
        scores = table.values @ weights
        for i in progress(np.flatnonzero(np.isnan(scores[:, 0])), "Rows with gaps"):
            scores[i] = maths.expected_row(table.values[i], self._data.matrix) @ weights
        return pd.DataFrame(scores, table.rows, self._factors)

    @property
    def _table(self) -> Table:  # type: ignore[override]
        if self._data.table is None:
            raise NotInResult(
                "Scores need individuals, and this model was fitted to a correlation matrix. "
                "Fit it to the table, or multiply standardised rows by .score_weights()."
            )
        return self._data.table

    def _scores(self) -> Scores:
        """Categories are placed by the regression scores, and their cos² is among the factors."""
        C = self.scores().to_numpy()
        C = C - C.mean(axis=0)  # predicted gaps move the mean a little
        return Scores(C, self._factors, np.full(len(C), 1 / len(C)), C)

    def _summary(self) -> Summary:
        (p, q), steps, n = self._pattern.shape, self._n_steps, self._data.n_obs
        stopped = f", stopped after {steps} step{'s' * (steps > 1)}" if steps else ""
        heywood = f" Heywood case: {quoted(self.heywood)}." if len(self.heywood) else ""
        variables = pd.concat([self.loadings, self.communalities, self.uniquenesses], axis=1)
        more = {
            "Variance of each factor": inertia_table((p * self.explained).rename("variance"), self.explained),
            **self._oblique_tables(),
            f"Fit{f' on {n:,} individuals' if n else ''}": self.fit.dropna().rename("").to_frame().T,
        }
        return Summary(
            f"{q} factor{'s' * (q > 1)} for {p} variables, by {METHODS[self._method]}{stopped}",
            variables.iloc[by_factor(self.loadings)],
            f"Standardised variables, grouped by their main factor. {self._axes_convention()}{heywood}",
            more,
            max_rows=None,
            notes=self._data.notes,
        )
