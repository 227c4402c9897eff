"""`double_pca`: one PCA of where the clouds of T dates lie, and one of their shapes."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...core.axes import warn_of_ties
from ...core.errors import DataError, check_choice
from ...core.metric import as_metric
from ...core.pairing import as_weights
from ...core.table import TableLike, as_count
from .clouds import CRITERIA, SCALES, CandidateAxes, DatedClouds
from .dated_tables import as_dated_tables
from .results import DoublePCA


def double_pca(
    tables: Mapping[Any, TableLike] | TableLike,
    n_components: int = 2,
    *,
    criterion: str = "inertia",
    scale: str | None = "global",
    weights: TableLike | None = None,
    metric: TableLike | None = None,
    date: Hashable | None = None,
    individual: Hashable | None = None,
    missing: str | None = None,
) -> "DoublePCA":
    """Analyse the same individuals and variables at several dates, on axes common to all of them.

    Parameters
    ----------
    tables : mapping of date to table, T×n×p array, or long DataFrame
        Rows and columns are matched by label across dates. A mapping keeps its order. The dates of a long
        table are sorted if they are numbers, calendar dates or categories; other text keeps its order.
    n_components : int
        The number q of common axes. Every date's cloud must have rank q or more.
    criterion : {"inertia", "normalised", "loss", "proximity"}
        "inertia" keeps the most inertia over all dates, and "normalised" has the least mean loss. The
        other two take the axes of one date: the one with the least mean loss, or the greatest mean proximity.
    scale : {"global", "within", "per_date", None}
        Divide each variable by its standard deviation over all dates together, pooled within dates,
        or at each date; or leave it in its units.
    weights : n numbers, optional
        The weight of each individual, the same at every date. Dates weigh equally.
    metric : p×p matrix or p numbers, optional
        The positive definite matrix M, or its diagonal. It applies after scaling.
    date, individual : labels, optional
        The two columns (or index levels) that identify a row of a long table. Every other numeric column is
        a variable. A table indexed by date and then individual needs neither.
    missing : {"drop", "impute"}, optional
        Leave out the individuals that have a gap at any date, or estimate the gaps from all the dates.

    Examples
    --------
    >>> import course_helpers as ch
    >>> before, after = [[2, 0], [-2, 0], [0, 1], [0, -1]], [[6, 5], [4, 5], [5, 8], [5, 2]]
    >>> ch.double_pca([before, after], 1, scale=None).loss.round(2).to_numpy().tolist()
    [[0.0, 0.75], [0.89, 0.0]]
    """
    check_choice("criterion", criterion, CRITERIA)
    check_choice("scale", scale, SCALES)
    dates, checked = as_dated_tables(tables, date, individual, missing)
    per_row = (
        isinstance(weights, pd.Series | pd.DataFrame) and weights.index.nlevels > checked[0].rows.nlevels
    )
    if per_row or isinstance(weights, str):
        raise DataError(
            "weights must hold one number per individual, the same at every date. From a column of a long "
            "table, take the values of one date or their mean over the dates, indexed by individual."
        )
    w, M = as_weights(weights, checked[0]), as_metric(metric, checked[0])
    possible = min(int(np.count_nonzero(w)) - 1, len(checked[0].columns))
    q = as_count(n_components, "n_components", possible, "the number of axes at each date, min(n − 1, p), is")

    clouds = DatedClouds(dates, checked, w, scale)  # maths.drift_and_shape, then the scaling
    candidates = CandidateAxes(clouds, M, q)  # the PCA of each date
    eigenvalues, U, chosen = candidates.choose(criterion)  # maths.pooled_axes, or maths.best_date

    warn_of_ties(eigenvalues, q, " of the common axes")
    return DoublePCA(candidates, criterion, eigenvalues[:q], U, chosen)
