"""`interval_pca`: check the boxes, run the mathematics of `maths.py`, and label what it finds."""

import numpy as np

from ...core.axes import axes_to_keep, warn_of_ties
from ...core.errors import DataError, check_choice, quoted, warn
from ...core.table import TableLike
from . import maths
from .boxes import Boxes
from .results import IntervalPCA

MOST_VARIABLES = 1_000  # the vertices have a p×p matrix of full rank, however few the objects


def interval_pca(
    lower: TableLike,
    upper: TableLike,
    n_components: int | None = None,
    *,
    method: str = "vertices",
    scale: bool = True,
    weights: TableLike | None = None,
    missing: str | None = None,
) -> "IntervalPCA":
    """Find the principal axes of objects whose cells are intervals, and each object's interval on them.

    Parameters
    ----------
    lower, upper : DataFrame, array or list of rows
        The bounds of n objects on p variables. Equal bounds make an ordinary number.
    n_components : int, optional
        How many axes to keep. By default, every axis that carries inertia.
    method : {"vertices", "centres"}
        Take the axes of all the corners of the boxes, or of their midpoints alone. The vertices take
        up to 1,000 variables.
    scale : bool
        Divide each variable by its standard deviation in that same cloud, of vertices or of centres.
    weights : n numbers, optional
        The weight of each object, rescaled to add up to 1. Its vertices share it equally.
    missing : {"drop"}, optional
        Leave out the objects that lack a bound. Without it, a missing cell is an error.

    Examples
    --------
    >>> import course_helpers as ch
    >>> lower, upper = [[0, 0], [4, 1]], [[2, 2], [6, 1]]
    >>> ch.interval_pca(lower, upper, scale=False).eigenvalues.round(2).tolist()
    [5.0, 0.5]
    """
    check_choice("method", method, ("vertices", "centres"))
    check_choice("scale", scale, (True, False))
    boxes = Boxes(lower, upper, weights, missing)
    Delta = boxes.width_variances * (method == "vertices")
    p = len(Delta)
    possible = min(int(np.count_nonzero(boxes.w) - 1 + np.count_nonzero(Delta)), p)
    q = axes_to_keep(n_components, possible, f"the {method} here span")
    if method == "vertices" and p > MOST_VARIABLES:
        raise DataError(
            f"The vertices method takes at most {MOST_VARIABLES:,} variables, and this table has {p:,}. "
            "Choose fewer, or use method='centres'."
        )
    deviations = np.sqrt(boxes.centre_variances + Delta)
    constant = deviations <= boxes.rounding
    if constant.all() or (scale and constant.any()):
        remedy = "Leave it out" if method == "vertices" else "Leave it out, or use method='vertices'"
        raise DataError(
            f"The {method} do not vary in column {quoted(boxes.table.columns[constant])}, so it "
            f"cannot be standardised and gives no axis. {remedy}."
        )

    s = deviations if scale else np.ones(p)
    eigenvalues, U = maths.principal_axes(boxes.centres / s, boxes.w, Delta / s**2, min(q + 1, possible))

    if len(eigenvalues) < q:
        warn(
            f"The cloud of the {method} has rank {len(eigenvalues)}: some variables are constant in it, or "
            "are linear combinations of others. Axes that carry no inertia are left out."
        )
    warn_of_ties(eigenvalues, q)
    return IntervalPCA(boxes, method, np.where(constant, 0, deviations), scale, eigenvalues[:q], U[:, :q])
