"""The formulas of chapter 4. R is a p×p correlation matrix, L holds the p×q loadings, psi the uniquenesses.

Once Ψ is fixed, one diagonalisation gives the best L. So a fit is a search over Ψ alone.
"""

import numpy as np

from ...core.linear_algebra import Array

LOWEST_UNIQUENESS = 0.005


def best_loadings(S: Array, q: int) -> Array:
    """The L for which LLᵀ is closest to the symmetric matrix S: column k is √max(λₖ, 0) uₖ."""
    eigenvalues, U = np.linalg.eigh(S)  # smallest first
    return U[:, ::-1][:, :q] * np.sqrt(eigenvalues[::-1][:q].clip(0))


def least_squares(R: Array, psi: Array, q: int) -> tuple[Array, float, Array]:
    """Given ψ: the best L, the misfit ½‖R − LLᵀ − Ψ‖², and its gradient in ψ."""
    L = best_loadings(R - np.diag(psi), q)
    residuals = R - L @ L.T - np.diag(psi)
    return L, (residuals**2).sum() / 2, -np.diag(residuals)


def likelihood(R: Array, psi: Array, q: int) -> tuple[Array, float, Array]:
    """Given ψ: the most likely L, the misfit F + ln det R, and its gradient in ψ."""
    sd, p = np.sqrt(psi), len(R)
    R_star = R / np.outer(sd, sd)  # each variable in units of its own error
    L_star = best_loadings(R_star - np.eye(p), q)
    L = sd[:, None] * L_star
    t = 1 + (L_star**2).sum(axis=0)  # the model's first eigenvalues, in those units
    misfit = np.log(psi).sum() + np.trace(R_star) - p + (np.log(t) + 1 - t).sum()
    return L, misfit, ((L**2).sum(axis=1) + psi - 1) / psi**2


def principal_axes(R: Array, psi: Array, q: int, n_steps: int) -> tuple[Array, Array]:
    """Alternate between the best L for Ψ and the best Ψ for L."""
    for _ in range(n_steps):
        L = best_loadings(R - np.diag(psi), q)
        psi = np.maximum(1 - (L**2).sum(axis=1), LOWEST_UNIQUENESS)
    return L, psi


def discrepancy(Sigma: Array, R: Array) -> float:
    """F = tr(Σ⁻¹R) − ln det(Σ⁻¹R) − p, which is 0 only when Σ = R."""
    ratio = np.linalg.solve(Sigma, R)
    return max(float(np.trace(ratio) - np.linalg.slogdet(ratio)[1] - len(R)), 0.0)


def degrees_of_freedom(p: int, q: int) -> int:
    """Distinct covariances, less the free parameters of q factors."""
    return ((p - q) ** 2 - p - q) // 2


def most_factors(p: int) -> int:
    """The largest q that p variables can identify."""
    return max(q for q in range(p) if degrees_of_freedom(p, q) >= 0)


def chi_square(Sigma: Array, R: Array, n: int, q: int) -> float:
    """The likelihood-ratio statistic for q factors, with Bartlett's multiplier."""
    return (n - 1 - (2 * len(R) + 5) / 6 - 2 * q / 3) * discrepancy(Sigma, R)


def fit_indices(Sigma: Array, R: Array, n: int, q: int) -> tuple[float, float, float]:
    """RMSEA, TLI and BIC. The TLI compares with no factor at all: Σ = I."""
    p = len(R)
    chi2, df = chi_square(Sigma, R, n, q), degrees_of_freedom(p, q)
    null = chi_square(np.eye(p), R, n, q) / degrees_of_freedom(p, 0)
    rmsea = np.sqrt(max(chi2 / (df * n) - 1 / (n - 1), 0))
    return rmsea, (null - chi2 / df) / (null - 1), chi2 - df * np.log(n)


def regression_weights(R: Array, L: Array, Phi: Array) -> Array:
    """R⁻¹LΦ: it turns standardised rows into the scores of least squared error."""
    return np.linalg.pinv(R, 1e-12, hermitian=True) @ L @ Phi


def expected_row(z: Array, R: Array) -> Array:
    """A standardised row, with each missing cell predicted by regression on the known ones."""
    known = ~np.isnan(z)
    return R[:, known] @ np.linalg.lstsq(R[known][:, known], z[known], rcond=1e-12)[0]


def bartlett_weights(L: Array, psi: Array) -> Array:
    """Ψ⁻¹L(LᵀΨ⁻¹L)⁻¹: the best scores among those that do not shrink towards 0."""
    precise = L / psi[:, None]
    return precise @ np.linalg.inv(L.T @ precise)
