"""`pca`: check the table, run the mathematics of `maths.py`, and label what it finds."""

import numpy as np

from ...core.axes import axes_to_keep, warn_of_ties
from ...core.correlations import as_correlation_matrix
from ...core.errors import DataError, check_choice, warn
from ...core.gaps import treat_gaps
from ...core.individuals import Names, sort_columns
from ...core.linear_algebra import axis_signs, eigenpairs
from ...core.metric import as_metric
from ...core.pairing import as_weights
from ...core.table import Array, TableLike, as_count, constant_columns, refuse_constant
from . import maths
from .results import PCA, CorrelationPCA


def pca(
    X: TableLike | None = None,
    n_components: int | None = None,
    *,
    scale: bool = True,
    weights: TableLike | None = None,
    metric: TableLike | None = None,
    missing: str | None = None,
    categories: Names = None,
    supplementary: Names = None,
    correlation: TableLike | None = None,
) -> "PCA":
    """Find the axes along which the rows of a table have the most inertia.

    The table is centred and scaled into Z, its covariance matrix is V = ZᵀDZ, the axes solve VMu = λu, and
    the coordinates are C = ZMU.

    Parameters
    ----------
    X : DataFrame, array or list of rows
        n individuals by p numeric variables. A column of text holds supplementary categories, and names or
        identifiers label the rows.
    n_components : int, optional
        How many axes to keep. By default, every axis that carries inertia.
    scale : bool
        Divide each variable by its standard deviation first (normed PCA).
    weights : n numbers, optional
        The weight of each row, rescaled to add up to 1. A row of weight 0 is placed but shapes nothing.
    metric : p×p matrix or p numbers, optional
        The positive definite matrix M, or its diagonal. It applies after scaling.
    missing : {"drop", "impute"}, optional
        Leave out the incomplete rows, or fill their gaps by regularised iterative PCA on `n_components`
        axes (2 by default). Without it, a missing cell is an error.
    categories : column names, optional
        Columns whose numbers are codes for categories, such as 1 and 2 for a pupil's school.
    supplementary : column names, optional
        Numeric columns that are to shape no axis. See ``supplementary_variables()`` and ``describe``.
    correlation : p×p matrix or its triangle, optional
        A correlation matrix, in place of X. The result then has no rows.

    Examples
    --------
    >>> import course_helpers as ch
    >>> ch.pca([[0, 0], [2, 1], [4, 5]], scale=False).eigenvalues.round(2).tolist()
    [7.15, 0.19]
    """
    check_choice("scale", scale, (True, False))
    if (X is None) == (correlation is None):
        raise DataError("Pass either a table X or a matrix correlation=, and only one of them.")
    if X is None:
        if not scale or any(x is not None for x in (weights, metric, missing, categories, supplementary)):
            raise DataError("With correlation= there are no rows, so the only other option is n_components.")
        return _of_correlations(correlation, n_components)  # type: ignore[return-value]

    n_components = None if n_components is None else as_count(n_components, "n_components")
    table = sort_columns(X, "X", categories, supplementary)
    table = treat_gaps(table, missing, n_axes=n_components, scale=scale, weights=weights)
    w, M = as_weights(weights, table), as_metric(metric, table)
    possible = min(int(np.count_nonzero(w)) - 1, len(table.columns))
    q = axes_to_keep(n_components, possible, "min(n − 1, p) gives this table")
    if constant_columns(table, w).all():
        raise DataError("Every column of X is constant: the cloud is a single point, and has no axis.")
    if scale:
        refuse_constant(table, w)

    g, s, Z = maths.standardise(table.values, w, scale)
    eigenvalues, U = maths.principal_axes(Z, w, M, min(q + 1, possible))  # one more, to see a tie

    _warn_of_rank_and_ties(eigenvalues, q, possible)
    return PCA(table.standardised(g, s, Z), w, M, scale, eigenvalues[:q], U[:, :q])


def _of_correlations(correlation: TableLike, n_components: int | None) -> CorrelationPCA:
    R, names = as_correlation_matrix(correlation)
    p = len(R)
    q = axes_to_keep(n_components, p, "this matrix allows")
    eigenvalues, U = eigenpairs(R)
    eigenvalues = eigenvalues[eigenvalues > 1e-14 * p]
    _warn_of_rank_and_ties(eigenvalues, q, p)
    U = U[:, : len(eigenvalues[:q])]
    return CorrelationPCA(names, eigenvalues[:q], U * axis_signs(U))


def _warn_of_rank_and_ties(eigenvalues: Array, q: int, possible: int) -> None:
    if len(eigenvalues) < q:
        warn(
            f"The cloud has rank {len(eigenvalues)}, not {possible}: some variables are constant or "
            "are linear combinations of others, or some rows are. Axes that carry no inertia are left out."
        )
    warn_of_ties(eigenvalues, q)
