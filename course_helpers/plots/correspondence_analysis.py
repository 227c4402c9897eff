"""Still plots of a correspondence analysis (chapter 7)."""

from collections.abc import Collection, Hashable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..core.errors import DataError, check_choice, quoted
from ..core.table import TableLike
from ..methods.correspondence_analysis import CA, MCA
from .labels import note
from .palette import GROUPS
from .plane import in_plane, legend, plane_axes, plane_titles, points
from .style import COLOURS, MAP, axes_or_new, styled
from .views import placed_by

READINGS = {
    "both": "Symmetric map: the distance from a row to a column has no meaning.",
    "rows": "Each row is at the centroid of the columns, weighted by its profile.",
    "columns": "Each column is at the centroid of the rows, weighted by its profile.",
}
MOST_NAMED = 16  # categories, when each label also names its question
FADED = 0.2


@styled
def rows_and_columns(
    result: CA,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    principal: str = "both",
    masses: bool = False,
    names: Collection[Hashable] | None = None,
    supplementary_rows: TableLike | None = None,
    supplementary_columns: TableLike | None = None,
) -> Axes:
    """Draw the rows and the columns of a table of counts on one map.

    Parameters
    ----------
    result : CA
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1. A result with one axis is drawn along a line.
    principal : {"both", "rows", "columns"}
        Which points have their principal coordinates. "both" gives the symmetric map. Otherwise the map is
        asymmetric, and the other points have their standard coordinates.
    masses : bool
        Make the area of each point grow with its mass.
    names : list, optional
        On a crowded map, name only these rows and columns, and fade the others.
    supplementary_rows, supplementary_columns : table, optional
        More counts, drawn hollow.
    """
    check_choice("principal", principal, READINGS)
    titles = plane_titles(result.explained, plane)
    _check_names(names, [*result.weights.index, *result.centroid.index], "rows or columns")
    sides = {
        "rows": (result.rows, result.weights, "ink", supplementary_rows),
        "columns": (result.columns, result.centroid, "variable", supplementary_columns),
    }
    extras = {
        side: placed_by(result, f"supplementary_{side}", T)
        for side, (*_, T) in sides.items()
        if T is not None
    }
    ax = axes_or_new(ax, _size(len(result.weights) + len(result.centroid)))
    plane_axes(ax, *titles)
    for side, (active, weights, colour, _) in sides.items():
        scale = 1 if principal in ("both", side) else np.sqrt(result.eigenvalues)
        chosen = weights.index.isin(weights.index if names is None else names)
        marker = "o" if side == "rows" else "^"
        points(
            ax,
            in_plane(active.coordinates / scale, plane),
            weights.index,
            colour=COLOURS[colour],
            area=0.25 + weights / weights.mean() if masses else None,
            strength=np.where(chosen, 1, FADED),
            named=np.flatnonzero(chosen),
            name=side,
            marker=marker,
        )
        if side in extras:
            extra, name = extras[side].coordinates, f"supplementary {side}"
            points(
                ax,
                in_plane(extra / scale, plane),
                extra.index,
                colour=COLOURS["other"],
                hollow=True,
                name=name,
                marker=marker,
            )
    legend(ax)
    note(ax, READINGS[principal])
    return ax


@styled
def categories(
    result: MCA,
    ax: Axes | None = None,
    *,
    plane: tuple[int, int] = (1, 2),
    names: Collection[Hashable] | None = None,
    supplementary: TableLike | None = None,
) -> Axes:
    """Draw the categories of an MCA at their principal coordinates.

    Up to six questions are told apart by colour and shape. With more, each label names its question, and
    only the categories that contribute most to the plane are named.

    Parameters
    ----------
    result : MCA
    ax : matplotlib axes, optional
    plane : two axis numbers
        Counted from 1.
    names : list, optional
        On a crowded map, name only the categories of these questions, and fade the others.
    supplementary : table, optional
        More categories of the same individuals, drawn hollow.
    """
    titles = plane_titles(result.explained, plane)
    active = result.categories.coordinates
    extra = None
    if supplementary is not None:
        extra = placed_by(result, "supplementary_categories", supplementary).coordinates
    questions, labels = (active.index.get_level_values(level) for level in ("variable", "category"))
    _check_names(names, questions.unique().tolist(), "active questions")
    chosen = questions.isin(questions if names is None else names)
    ax = axes_or_new(ax, _size(len(active)))
    plane_axes(ax, *titles)
    groups = pd.Categorical(questions.map(str), questions.unique().map(str))
    coloured = len(groups.categories) <= len(GROUPS)
    if not coloured and names is None and len(active) > MOST_NAMED:
        inertias = in_plane(result.categories.contributions * result.eigenvalues, plane).sum(axis=1)
        chosen = np.argsort(np.argsort(-inertias)) < MOST_NAMED
        note(ax, f"The {MOST_NAMED} categories that contribute most to this plane are named.")
    points(
        ax,
        in_plane(active, plane),
        labels if coloured else _named(active),
        groups=groups if coloured else None,
        colour=COLOURS["variable"],
        strength=np.where(chosen, 1, FADED),
        named=np.flatnonzero(chosen),
        name="active",
    )
    if extra is not None:
        at, colour = in_plane(extra, plane), COLOURS["ink" if coloured else "other"]
        points(ax, at, _named(extra), colour=colour, hollow=True, name="supplementary")
        legend(ax)
    return ax


def _size(n_points: int) -> tuple[float, float]:
    return MAP if n_points <= 20 else (6.2, 5.5) if n_points <= 30 else (7, 6.2)


def _check_names(names: Collection[Hashable] | None, known: list[Hashable], kind: str) -> None:
    if isinstance(names, str):
        raise DataError(f"names must be a list, such as [{names!r}].")
    if names is not None and (unknown := [name for name in names if name not in known]):
        raise DataError(f"names must list {kind} of the table, and {quoted(unknown)} is not one.")


def _named(coordinates: pd.DataFrame) -> list[str]:
    return [f"{question}: {category}" for question, category in coordinates.index]
