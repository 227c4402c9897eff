"""The map of the rows and that of the variables, in which a point can be picked."""

from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...core.labels import shortened
from ...plots.selection import largest, with_outermost
from ...plots.views import Cloud, in_plane
from ..inputs import dot_size
from .colouring import Colouring
from .names import draw_names
from .planes import WIDTH, Planes
from .window import Window

MAP_SIZE = (390, 392)
MOST_POINTS = 600  # each is in the menu, and adds to the page's weight and to the time of a move
MOST_ARROWS = 30
FAINTEST = 0.15
SECTOR = 15  # degrees


class PointSet:
    """The points of a cloud that are drawn, then any `extra` ones. In the menu, they start at `first`."""

    def __init__(
        self, cloud: Cloud, planes: Planes, extra: pd.DataFrame | None = None, first: int = 0
    ) -> None:
        self.cloud, self.planes, self.first = cloud, planes, first
        everything = in_plane(cloud.coordinates, planes.numbers)
        placed = np.flatnonzero(np.isfinite(everything).all(axis=1))  # a constant variable has no place
        self.drawn = placed[with_outermost(everything[placed], MOST_POINTS)]
        self.names, self.coordinates = list(cloud.coordinates.index[self.drawn]), everything[self.drawn]
        aids = {name: cloud.aid(name, planes.numbers) for name in ("cos2", "contributions")}
        self.aids = {name: table[self.drawn] for name, table in aids.items() if table is not None}
        self.left_out = 0
        if extra is not None and cloud.in_circle:
            extra = extra.dropna()
            self.left_out = max(len(extra) - MOST_ARROWS, 0)
            extra = extra.iloc[
                np.sort(largest((in_plane(extra, planes.numbers) ** 2).sum(axis=1), MOST_ARROWS))
            ]
            r = in_plane(extra, planes.numbers)
            self.names, self.coordinates = [*self.names, *extra.index], np.vstack([self.coordinates, r])
            more = {"cos2": r**2, "contributions": 0 * r}
            self.aids = {name: np.vstack([table, more[name]]) for name, table in self.aids.items()}
        self.landmarks = self.coordinates[:0]  # other marks, which names should not hide
        self.at = planes.columns(self.coordinates)

    def has(self, aid: str) -> bool:
        return aid in self.aids

    def holds(self, picked: Any) -> Any:
        return live.less(self.first - 1, picked) * live.less(picked, self.first + len(self.names))

    def name_of(self, picked: Any) -> live.Choice:
        names = ["pick one", *(shortened(name, 30) for name in self.names)]
        return live.Choice(self.holds(picked) * (picked - self.first + 1), names)

    def figures(self, name: str, picked: Any) -> np.ndarray:
        """A point's two coordinates, cos² or contributions. One that is not defined is NaN."""
        table = self.coordinates if name == "coordinates" else self.aids.get(name, np.full((1, 1), np.nan))
        value, known = (
            np.array([live.lookup(cells, picked - self.first, k) for k in self.planes.chosen])
            for cells in (np.nan_to_num(table), np.isfinite(table))
        )
        return np.divide(value, known)  # a record cannot hold NaN, but it can divide 0 by 0

    def strengths(self, fade: Any) -> Any:
        if not self.has("cos2"):
            return np.ones(len(self.names))
        quality = self.planes.total(self.planes.columns(np.nan_to_num(self.aids["cos2"], nan=0.5)))
        return 1 - (1 - FAINTEST) * fade * (1 - quality)


def draw_rows(scene: live.Scene, rows: PointSet, colouring: Colouring, picked: Any, fade: Any) -> Window:
    n, strengths = len(rows.names), rows.strengths(fade)
    title = live.Template(
        "{}: {}{} {}",
        rows.cloud.plural.capitalize(),
        rows.name_of(picked),
        *colouring.category_of(picked, rows.holds(picked)),
    )
    window = Window(scene, title, MAP_SIZE, rows.planes, rows.coordinates, False)
    colouring.draw_ellipses(window)
    window.panel.points(window.place(rows.at), colouring.colours(), size=1.2 * dot_size(n), opacity=strengths)
    colouring.draw_centroids(window)
    colouring.draw_key(scene, MAP_SIZE[0])
    numbered = all(isinstance(name, int | np.integer) for name in rows.names)
    most = n if n <= (20 if numbered else 45) else 0 if numbered else 12
    _offer(window, rows, picked, "ink", most, strengths)
    return window


def draw_variables(scene: live.Scene, variables: PointSet, picked: Any, fade: Any, alone: bool) -> None:
    circle, strengths = variables.cloud.in_circle, variables.strengths(fade)
    kind = "Correlation circle" if circle else variables.cloud.plural.capitalize()
    title = live.Template("{}: {}", kind, variables.name_of(picked))
    window = Window(
        scene, title, MAP_SIZE if alone else (WIDTH, 280), variables.planes, variables.coordinates, circle
    )
    panel, tips, p, active = (
        window.panel,
        window.place(variables.at),
        len(variables.names),
        len(variables.drawn),
    )
    if circle and active <= MOST_ARROWS:
        for j in range(active):
            panel.arrows(window.origin, tips[j], width=1.6 if p <= 12 else 1, opacity=strengths[j])
    else:
        panel.points(tips[:active], "variable", size=dot_size(p), opacity=strengths[:active])
    for j in range(active, p):
        panel.arrows(window.origin, tips[j], "other", width=1.4, dashed=True, opacity=strengths[j])
    if circle:
        tip = window.place(variables.figures("coordinates", picked))
        panel.arrows(window.origin, tip, width=2.8, opacity=variables.holds(picked))
    _offer(window, variables, picked, "variable", p if p <= (16 if circle else 30) else 10, strengths)


def draw_direction(window: Window, rows: PointSet, variables: PointSet, w: np.ndarray, picked: Any) -> None:
    """The gradient of the picked variable's regression on the two axes of the map."""
    C, planes = in_plane(rows.cloud.coordinates, rows.planes.numbers), rows.planes
    deviations = np.sqrt(np.average(C**2, axis=0, weights=w))
    slopes = planes.columns(1 / np.where(deviations > 0, deviations, np.inf))
    gradient = variables.figures("coordinates", picked) * slopes
    room = abs(live.where(live.less(gradient, 0), *window.box) - window.origin)
    tip = window.origin + 0.9 * gradient / live.maximum(*(abs(gradient) / room))
    window.panel.arrows(window.origin, tip, width=2.4, opacity=0.85 * variables.holds(picked))


def _offer(window: Window, points: PointSet, picked: Any, colour: str, most: int, strengths: Any) -> None:
    """Name the farthest points, ring the picked one, and let the pointer pick the nearest."""
    panel, here, mine = window.panel, points.figures("coordinates", picked), points.holds(picked)
    to_the_axes = window.place(here * np.array([[1, 0], [1, 1], [0, 1]]))
    panel.line(to_the_axes, "kept", width=1.1, dashed=True, opacity=0.8 * mine)
    panel.points(window.place(here), colour, size=14, hollow=True, opacity=mine)
    named = [_outermost(points.coordinates[:, pair], most) for pair in points.planes.pairs]
    draw_names(window, points, named, picked, colour, strengths)
    at = window.place(points.at)
    panel.drag(lambda pointer: {"picked": points.first + live.argmin(((at - pointer.at) ** 2).sum(axis=1))})


def _outermost(xy: np.ndarray, most: int) -> np.ndarray:
    """The points to name: the farthest in each direction first, so that names go all round the cloud."""
    order = largest(np.hypot(*xy.T), len(xy))
    directions = np.degrees(np.arctan2(xy[order, 1], xy[order, 0])) // SECTOR
    first = np.isin(np.arange(len(xy)), np.unique(directions, return_index=True)[1])
    return order[np.sort(largest(1.0 * first, most))]
