"""Trajectories: movement has a meaning only in a fixed frame."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...core.errors import DataError
from ...core.labels import shortened
from ...core.table import Array
from ...data import datasets
from ...methods.double_pca import double_pca
from ...plots.double_pca import date_names, highlighted
from ...plots.selection import evenly
from ..inputs import dot_size, sample_rows
from .parts import sample_note

MOST_DATES = 40
MOST_POSITIONS = 2400
MOST_ARROWS = 5
COLOURS = ("kept", "other", "lost", "ink", "between")


def trajectories(
    tables: Any = None,
    *,
    highlight: Iterable[Hashable] | Hashable | None = None,
    scale: str | None = "global",
    date: Hashable | None = None,
    individual: Hashable | None = None,
) -> live.LiveFigure:
    """Move through the dates, on each date's own principal plane or on the common one.

    Parameters
    ----------
    tables : mapping of date to table, T×n×p array, or long DataFrame, optional
        As for `double_pca`. By default, 30 European countries from 1952 to 2007.
    highlight : up to five labels of individuals, optional
        Those to follow. By default, the four that end farthest from where they began.
    scale, date, individual
        As for `double_pca`. The common axes are those of the inertia criterion.

    Returns
    -------
    LiveFigure
        With parameters ``time`` (the position of the date, from 0) and ``common`` (use the common axes).
    """
    if tables is None:
        tables, highlight = _europe(), ["Iceland", "Turkey", "Germany"] if highlight is None else highlight
    result = double_pca(tables, 2, scale=scale, date=date, individual=individual)
    individuals, all_dates = result.weights.index, date_names(result.centroids.index)
    T, n, analyses = len(all_dates), len(individuals), list(result.by_date.values())
    # Arrays run over the frame (own, common), the date, the individual or variable, and the axis.
    places = np.array(
        [
            [pca.rows.coordinates.iloc[:, :2] for pca in analyses],
            result.trajectories.to_numpy().reshape(T, n, 2),
        ]
    )
    axes = np.array([[pca.axes.iloc[:, :2] for pca in analyses], [result.axes] * T])
    mean_steps = np.linalg.norm(np.diff(places, axis=1), axis=3).mean(axis=(1, 2))

    drawn = evenly(T, MOST_DATES)
    dates, followed = [all_dates[t] for t in drawn], highlighted(individuals, places[1], highlight)
    if not 1 <= len(followed) <= len(COLOURS):
        raise DataError(f"highlight must name from 1 to {len(COLOURS)} individuals, not {len(followed)}.")
    crowd = np.union1d(sample_rows(n, min(MOST_POSITIONS // len(drawn), 200))[0], followed)
    paths = places[:, drawn][:, :, followed]
    scene = live.Scene(
        "Moving axes and fixed axes",
        f"A map of {n} individuals that changes with the date, from {dates[0]} to {dates[-1]}, with the "
        "trails of a few. On each date's own axes, the trails mix real movement with the turning of the "
        "axes. On the common axes the variables stand still, and the trails show real movement only.",
    )
    last = len(dates) - 1
    time = scene.slider(
        "time", "Date", 0, last, 0, 1, lambda t: live.Template("{}", live.Choice(np.rint(t), dates))
    )
    common = scene.toggle("common", "Use the common axes")

    def now(values: Array) -> Any:
        return live.where(common, *(live.interpolate(frame, time) for frame in values[::-1]))

    here = now(paths)
    past = live.less(np.arange(len(dates)), time)[:, None, None]
    whole = live.where(common, paths[1], paths[0])
    trails = live.where(past, whole, here)
    names, colours = list(individuals[followed]), COLOURS[: len(followed)]
    frame = live.Choice(common, ["its own axes", "the common axes"])
    title = live.Template("{}, on {}", live.Choice(np.rint(time), [shortened(d, 16) for d in dates]), frame)
    _draw_map(scene, title, places[:, drawn][:, :, crowd], now, whole, trails, names, colours)
    longest = np.argsort(-np.linalg.norm(result.axes, axis=1), kind="stable")[:MOST_ARROWS]
    _draw_variables(scene, now(axes[:, drawn][:, :, longest]), list(result.axes.index[longest]))
    _draw_history(scene, paths[..., 0], common, time, here[:, 0], dates, colours)

    scene.expose("positions", here)
    scene.readout("own_step", "Mean step on each date's own axes", mean_steps[0], "{:.3g}", "lost")
    scene.readout("common_step", "Mean step on the common axes", mean_steps[1], "{:.3g}", "kept")
    loss = live.lookup(result.loss_by_date.to_numpy()[drawn], time)
    scene.readout("loss", "Inertia this date gives up on them", loss, "{:.1%}")
    arrows = (len(longest), len(result.axes))
    scene.note(sample_note(individuals=(len(crowd), n), dates=(len(dates), T), variables=arrows))
    scene.preset("First date", time=0)
    scene.preset("Play to the last date", seconds=5, time=last)
    return scene.finish()


def _europe() -> pd.DataFrame:
    rows = datasets.load("gapminder").query("continent == 'Europe'").set_index(["year", "country"])
    logs = np.log10(rows[["GDP per head", "population"]]).set_axis(["log GDP", "log population"], axis=1)
    return rows[["life expectancy"]].join(logs)


def _draw_map(
    scene: live.Scene,
    title: live.Template,
    crowd: Array,
    now: Any,
    whole: Any,
    trails: Any,
    names: list,
    colours: tuple,
) -> None:
    low, high = crowd.min(axis=(0, 1, 2)), crowd.max(axis=(0, 1, 2))
    x, y = zip(low - 0.09 * (high - low), high + 0.09 * (high - low), strict=True)
    panel = scene.panel(title, x, y, size=(420, 370), equal=True, xlabel="axis 1", ylabel="axis 2")
    for direction in np.eye(2):
        panel.axis((0, 0), direction, "grid", width=1)
    panel.points(now(crowd), "muted", size=dot_size(crowd.shape[2]), opacity=0.5)
    for path, trail, colour in zip(whole.swapaxes(0, 1), trails.swapaxes(0, 1), colours, strict=True):
        panel.line(path, colour, width=1, opacity=0.3)
        panel.line(trail, colour, width=1.8, opacity=0.85)
        panel.points(trail, colour, size=4)
        panel.points(trail[0], colour, size=7, hollow=True)
        panel.points(trail[-1], colour, size=10)
    panel.labels(trails[-1], names, colours, away_from=trails[-1] * [1, 0])


def _draw_variables(scene: live.Scene, tips: Any, names: list) -> None:
    panel = scene.panel(
        "The variables, on these axes",
        (-1.2, 1.2),
        (-1.25, 1.3),
        size=(300, 180),
        equal=True,
        xticks=False,
        yticks=False,
    )
    panel.circle(colour="grid")
    panel.segments(-np.eye(2), np.eye(2), "grid")
    panel.arrows((0, 0), tips)
    panel.labels(tips, [shortened(name, 16) for name in names], "variable", away_from=(0, 0), size=11)


def _draw_history(
    scene: live.Scene, heights: Array, common: Any, time: Any, here: Any, dates: list[str], colours: tuple
) -> None:
    last, margin = len(dates) - 1, 0.1 * np.ptp(heights) or 1
    panel = scene.panel(
        "Axis 1 through time: drag the date",
        (-0.1 * last, 1.1 * last),
        (heights.min() - margin, heights.max() + 3 * margin),
        size=(300, 165),
        xticks={t: shortened(dates[t], 10) for t in (0, last)},
        below=True,
    )
    panel.axis((time, 0), (0, 1), "muted", width=1)
    for line, height, colour in zip(live.where(common, heights[1], heights[0]).T, here, colours, strict=True):
        panel.line(np.c_[np.arange(len(dates)), line], colour, width=1.6)
        panel.points((time, height), colour, size=8)
    panel.handle(
        (time, heights.max() + 2 * margin), lambda pointer: {"time": np.rint(pointer.at[0])}, "muted"
    )
    panel.drag(lambda pointer: {"time": np.rint(pointer.at[0])})
