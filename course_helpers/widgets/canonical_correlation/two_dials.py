"""Two dials: turn a direction in each block, and watch the two variates agree."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ... import live
from ...core.geometry import angle_of, inertia_along, inertia_ellipse, normal, principal_angle, unit_vector
from ...core.table import Array, TableLike
from ...methods.canonical_correlation import cca
from ...methods.canonical_correlation.blocks import PerBlock
from ...methods.canonical_correlation.linear import Side
from ...methods.canonical_correlation.maths import principal_axes
from ..inputs import dot_size, sample_rows
from ..parts import degree_ticks
from .parts import COLOURS, square_panel, two_blocks

SIZE = (360, 236)
TICKS = degree_ticks(-180, 180, 90)


def two_dials(
    X: TableLike | None = None, Y: TableLike | None = None, *, ridge: PerBlock = 0.0
) -> live.LiveFigure:
    """Turn one direction in each of two clouds, and look for the highest correlation between their shadows.

    Parameters
    ----------
    X, Y : tables, optional
        Two blocks on the same rows, which are standardised. A block of more than two columns is seen in the
        plane that holds its first principal axis and its first canonical direction. By default, two
        exercises and two body measurements of Linnerud's twenty men.
    ridge : number or pair
        As in `cca`. It serves only to choose those planes, when there are too few rows to do without.

    Returns
    -------
    LiveFigure
        With parameters ``x_angle`` and ``y_angle`` (degrees), and ``principal`` (show the principal axes).
    """
    result = cca(*two_blocks(X, Y), 1, ridge=ridge)
    planes = {"X": _plane(result.x), "Y": _plane(result.y)}
    x, y = planes.values()
    between = x.points.T @ y.points / len(x.points)
    best, widest = (
        _best_angles(x, y, between),
        np.array([principal_angle(x.covariance), principal_angle(y.covariance)]),
    )

    def correlation(a: Any, b: Any) -> Any:
        return a @ between @ b / (x.deviation(a) * y.deviation(b))

    if correlation(*unit_vector(widest)) < 0:
        widest[1] = angle_of(-unit_vector(widest[1]))
    if unit_vector(best[0]) @ unit_vector(widest[0]) < 0:
        widest = np.array([angle_of(-u) for u in unit_vector(widest)])
    highest, usual = correlation(*unit_vector(best)), correlation(*unit_vector(widest))
    scene = live.Scene(
        "Two dials",
        "Two clouds of the same individuals, one for each block, each with an arrow that turns. The "
        "shadows on the arrows are plotted against each other, beside a map of their correlation at every "
        f"pair of angles. It peaks at {highest:.2f}, while the principal axes reach {usual:.2f}.",
    )
    angles = [
        scene.slider(f"{name.lower()}_angle", f"Direction in {name}", -180, 180, start, 1, "{:.0f}°")
        for name, start in (("X", 70), ("Y", 15))
    ]
    principal = scene.toggle("principal", "Show the principal axes")
    a, b = (unit_vector(angle) for angle in angles)
    r = correlation(a, b)
    rows, row_note = sample_rows(len(x.points), 300)

    _draw_dial(scene, "X", x, rows, a, principal)
    _draw_variates(scene, x.points[rows] @ (a / x.deviation(a)), y.points[rows] @ (b / y.deviation(b)), r)
    _draw_dial(scene, "Y", y, rows, b, principal)
    panel = _draw_map(scene, x, y, between)
    panel.points(widest, "ink", size=9, hollow=True, opacity=principal)
    panel.labels([widest], ["principal axes"], opacity=principal, size=11)
    panel.handle(angles, lambda pointer: {"x_angle": pointer.at[0], "y_angle": pointer.at[1]}, "ink")

    scene.readout("correlation", "Correlation of the variates", r, colour="kept")
    for (name, plane), direction in zip(planes.items(), (a, b), strict=True):
        share = plane.deviation(direction) ** 2 / plane.width
        scene.readout(
            f"{name.lower()}_share", f"Inertia of {name} along its arrow", share, "{:.0%}", COLOURS[name]
        )
    if max(x.width, y.width) > 2:
        scene.note(
            "A wide block is seen in the plane of its first principal axis and first canonical direction."
        )
    scene.note("On the map, blue is positive and orange is negative. {}", row_note)
    scene.preset("Widest spread", x_angle=widest[0], y_angle=widest[1], principal=True)
    scene.preset("Show the optimum", x_angle=best[0], y_angle=best[1])
    return scene.finish()


@dataclass(frozen=True, eq=False)
class Plane:
    """A standardised block of `width` variables, projected on two perpendicular directions."""

    points: Array
    covariance: Array
    names: tuple[str, str]
    width: int

    def deviation(self, direction: Any) -> Any:
        # The floor keeps a variate finite along a direction in which the block does not vary.
        return live.sqrt(inertia_along(self.covariance, direction) + 1e-14)


def _plane(side: Side) -> Plane:
    table = side.table
    Z, names = ((table - table.mean()) / table.std(ddof=0)).to_numpy(), [str(name) for name in table.columns]
    p = len(names)
    if p <= 2:
        basis, names = np.eye(p, 2), [*names, ""]
    else:
        basis = np.linalg.qr(np.c_[principal_axes(Z, 1)[1], side.weights])[0]
        basis *= np.where(side.weights.to_numpy().T @ basis < 0, -1, 1)
        names = ["first principal axis", "at right angles to it"]
    points = Z @ basis
    return Plane(points, points.T @ points / len(points), (names[0], names[1]), p)


def _best_angles(x: Plane, y: Plane, between: Array) -> Array:
    """The first canonical pair of the two planes: a is an eigenvector, and b follows from it."""
    towards_x, towards_y = (np.linalg.pinv(plane.covariance, 1e-13) for plane in (x, y))
    values, vectors = np.linalg.eig(towards_x @ between @ towards_y @ between.T)
    a = vectors[:, values.real.argmax()].real
    a = -a if a[0] < 0 else a
    return np.array([angle_of(a), angle_of(towards_y @ between.T @ a)])


def _draw_dial(
    scene: live.Scene, name: str, plane: Plane, rows: Array, direction: Any, principal: Any
) -> None:
    points, colour = plane.points[rows], COLOURS[name]
    radius = max(2 * np.sqrt(np.linalg.eigvalsh(plane.covariance)[-1]), 0.85 * np.abs(points).max())
    panel = square_panel(scene, f"Block {name}: drag the arrow", 1.24 * radius, SIZE, plane.names)
    feet, size = np.outer(points @ direction, direction), dot_size(len(points))
    panel.circle(radius=radius, colour="grid")
    panel.polygon(inertia_ellipse(plane.covariance), "muted", fill=0.07, width=0)
    panel.axis(
        (0, 0),
        unit_vector(principal_angle(plane.covariance)),
        "ink",
        width=1.2,
        dashed=True,
        opacity=principal,
    )
    panel.segments(points, feet, colour, width=size / 8, opacity=0.45 if len(points) < 100 else 0.15)
    panel.axis((0, 0), direction, colour, width=1)
    panel.points(points, "ink", size=0.8 * size, opacity=0.8)
    panel.points(feet, colour, size=0.8 * size)
    panel.arrows((0, 0), 0.93 * radius * direction, colour, width=2.6)

    def turn(pointer: live.Pointer) -> dict[str, Any]:
        return {f"{name.lower()}_angle": angle_of(pointer.at)}

    panel.drag(turn)
    panel.handle(radius * direction, turn, colour)


def _draw_variates(scene: live.Scene, xi: Any, eta: Any, r: Any) -> None:
    title = live.Template("The two shadows, standardised: r = {:.2f}", r)
    panel = square_panel(scene, title, 3.6, SIZE, ("variate of X", "variate of Y"), below=True)
    diagonal = unit_vector(45)
    half_axes = 2 * live.sqrt(np.array([1 + r, 1 - r]))
    ring = unit_vector(np.arange(0, 360, 6)) @ (np.array([diagonal, normal(diagonal)]) * half_axes[:, None])
    panel.polygon(ring, "kept", fill=0.1, width=1)
    size = 0.8 * dot_size(len(xi))
    panel.points(np.c_[xi, np.full(len(xi), -3.45)], COLOURS["X"], size=size, opacity=0.7)
    panel.points(np.c_[np.full(len(xi), -4.2), eta], COLOURS["Y"], size=size, opacity=0.7)
    panel.points(np.c_[xi, eta], "ink", size=size, opacity=0.8)


def _draw_map(scene: live.Scene, x: Plane, y: Plane, between: Array) -> live.Panel:
    panel = scene.panel(
        "The correlation at every pair of angles",
        (-186, 186),
        (-186, 186),
        size=SIZE,
        xlabel="direction in X",
        ylabel="direction in Y",
        xticks=TICKS,
        yticks=TICKS,
        below=True,
    )
    grid = np.linspace(-186, 186, 94)
    a, b = (np.array([u / plane.deviation(u) for u in unit_vector(grid)]) for plane in (x, y))
    correlations = b @ between.T @ a.T
    levels = np.array([0.15, 0.35, 0.55, 0.75, 0.9, 0.98]) * correlations.max()
    panel.shading(grid, grid, correlations, list(levels), "kept")
    panel.shading(grid, grid, -correlations, list(levels), "lost")
    panel.drag(lambda pointer: {"x_angle": pointer.at[0], "y_angle": pointer.at[1]})
    return panel
