"""The diagram of a diagonalisation in the plane (chapter 2)."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from ..core.errors import DataError
from ..core.geometry import unit_vector
from ..methods.pca import PCA
from .style import COLOURS, SMALL_PRINT, WIDTH, axes_or_new, styled

CIRCLE = unit_vector(np.arange(0, 360, 3.0))
REACH = 6  # the length of ellipse, beside a unit circle, that the diagram is laid out for


@styled
def change_of_basis(result: PCA, ax: Axes | None = None) -> Axes:
    """Draw what V = UΛUᵀ does to the unit circle: directly, and by way of the eigenbasis.

    Parameters
    ----------
    result : PCA
        Of two variables, with both axes and the identity metric.
    ax : matplotlib axes, optional
    """
    U, eigenvalues = result.axes.to_numpy(), result.eigenvalues.to_numpy()
    if U.shape != (2, 2) or not np.allclose(U.T @ U, np.eye(2)):
        raise DataError("This diagram needs a PCA of two variables, with both of its axes and no metric.")
    ax = axes_or_new(ax, (WIDTH, 3.6))
    if not 0.6 * REACH <= eigenvalues[0] <= 1.4 * REACH:
        zoom = REACH / eigenvalues[0]
        eigenvalues = zoom * eigenvalues
        caption = f"The ellipses are drawn at {zoom:.2g} times the scale of the circles."
        ax.text(0, 0, caption, transform=ax.transAxes, va="top", size=SMALL_PRINT, color=COLOURS["muted"])
    reach, width = eigenvalues
    ellipse = CIRCLE @ (U * eigenvalues).T
    half_height = max(1.0, ellipse[:, 1].max())
    right, low = 1.75 * reach + 1.5, -(half_height + max(1.0, width) + 3)
    _shape(ax, (0, 0), U, ["$u_1$", "$u_2$"])
    _shape(ax, (0, low), np.eye(2), ["", ""])
    _shape(ax, (right, low), np.diag(eigenvalues), [r"$\lambda_1$", r"$\lambda_2$"])
    _shape(ax, (right, 0), U * eigenvalues, [r"$\lambda_1 u_1$", r"$\lambda_2 u_2$"])
    for height, name, meaning in ((0, "$V$", ""), (low, r"$\Lambda$", "stretch")):
        _step(ax, (2.9, height), (right - reach - 0.6, height), name, meaning)
    _step(ax, (0, -1.6), (0, low + 1.6), r"$U^\top$", "to the eigenbasis")
    underside = ellipse[ellipse[:, 0] > 0, 1].min(initial=0)
    _step(ax, (right + 1, low + width + 0.7), (right + 1, underside - 0.3), "$U$", "back")
    bottom = low - max(1.0, width) - 0.5
    ax.set(aspect="equal", xlim=(-1.8, right + 1.3 * reach), ylim=(bottom, half_height + 0.8))
    ax.set_axis_off()
    return ax


def _shape(ax: Axes, centre: tuple[float, float], matrix: np.ndarray, names: list[str]) -> None:
    """The image of the unit circle under a matrix, with the matrix's columns as arrows."""
    outline = centre + CIRCLE @ matrix.T
    ax.add_patch(Polygon(outline, facecolor=COLOURS["panel"], edgecolor=COLOURS["muted"], linewidth=0.8))
    for column, name, meaning in zip(matrix.T, names, ("kept", "lost"), strict=True):
        tip, colour = tuple(centre + column), COLOURS[meaning]
        style = {"arrowstyle": "-|>", "color": colour, "linewidth": 1.6, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", tip, centre, arrowprops=style)
        beyond = tuple([22, 13] * column / np.hypot(*column))
        ax.annotate(
            name, tip, beyond, textcoords="offset points", color=colour, ha="center", va="center", size=12
        )


def _step(ax: Axes, start: tuple[float, float], end: tuple[float, float], name: str, meaning: str) -> None:
    """One arrow of the diagram, with its matrix on one side and its meaning on the other."""
    ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": COLOURS["ink"], "linewidth": 1.1})
    middle, level = tuple(np.add(start, end) / 2), start[1] == end[1]
    for text, side, size, colour in ((name, 1, 13, "ink"), (meaning, -1, 9.5, "muted")):
        offset = (0, 11 * side) if level else (-7 * side, 0)
        align = "center" if level else "right" if side > 0 else "left"
        label = ax.annotate(text, middle, offset, textcoords="offset points", size=size, va="center")
        label.set(color=COLOURS[colour], horizontalalignment=align)
