"""The rare category: a few people who share an answer can take an axis of an MCA."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...data import datasets
from ...methods.correspondence_analysis import mca

QUESTIONS = ["self", "Clinton", "Dole", "party"]
PEOPLE = [2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 200]
RARE = "no answer"
AXES = 5


def rare_category() -> live.LiveFigure:
    """Let a few of the voters refuse some questions, and see how much of the MCA they take.

    Returns
    -------
    LiveFigure
        With parameters ``people`` (how many refuse) and ``questions`` (how many of the four they refuse).
    """
    scene = live.Scene(
        "The rare category",
        "The map of the categories of a survey, in which some people give no answer to some questions. The "
        "fewer they are, the farther their category lies from the centre. Bars show the first five "
        "eigenvalues and the part of each that comes from this category. That part does not shrink with the "
        "number of people, and it grows with the number of questions.",
    )
    people = scene.steps("people", "People who refuse", PEOPLE, 120)
    questions = scene.steps("questions", "Questions that they refuse", range(1, len(QUESTIONS) + 1), 2)
    n, maps, inertias = _analyses()
    points = live.lookup(maps, people, questions)
    eigenvalues, taken = live.lookup(inertias, people, questions)
    share = live.lookup(PEOPLE, people) / n

    _draw_map(scene, points)
    _draw_eigenvalues(scene, eigenvalues, taken)
    _draw_distance(scene, n, people)
    scene.expose("position", points[-1])
    scene.readout("distance", "Its distance from the centre", np.sqrt(1 / share - 1), "{:.1f}", "other")
    scene.readout(
        "inertia", "Its inertia, for each question", (1 - share) / len(QUESTIONS), "{:.3f}", "other"
    )
    scene.readout(
        "contribution",
        "Its part of axes 1 and 2",
        taken[:2].sum() / eigenvalues[:2].sum(),
        "{:.0%}",
        "other",
    )
    scene.note(
        f"The answers of {n} voters are real. The refusals are ours, and the people are drawn at random."
    )
    scene.preset("Five people, one question", 0, people=5, questions=1)
    scene.preset("Five people, three questions", 0, printed=True, people=5, questions=3)
    return scene.finish()


@cache
def _analyses() -> tuple[int, np.ndarray, np.ndarray]:
    """For every setting: the categories in the first plane, the rare one last; the inertia of each axis."""
    answers = datasets.load("voters")[QUESTIONS]
    order = np.random.default_rng(0).permutation(len(answers))
    usual = mca(answers, 2).categories.coordinates
    maps, inertias = [], []
    for people in PEOPLE:
        for questions in range(1, len(QUESTIONS) + 1):
            refused = answers.copy()
            refused.iloc[order[:people], :questions] = RARE
            result = mca(refused, AXES)
            maps.append(_plane(result.categories.coordinates, usual))
            eigenvalues = result.eigenvalues.to_numpy()[:AXES]
            inertias.append(
                [eigenvalues, eigenvalues * result.categories.contributions.xs(RARE, level=1).sum()]
            )
    settings = (len(PEOPLE), len(QUESTIONS))
    return len(answers), np.reshape(maps, (*settings, -1, 2)), np.reshape(inertias, (*settings, 2, AXES))


def _plane(coordinates: pd.DataFrame, usual: pd.DataFrame) -> np.ndarray:
    """An axis points towards the rare category if that is far out on it, and otherwise as it did before."""
    plane, rare = (
        coordinates.loc[usual.index].to_numpy()[:, :2],
        coordinates.loc[QUESTIONS[0], RARE].to_numpy()[:2],
    )
    likeness = plane.T @ usual.to_numpy()
    as_before = likeness[[0, 1], abs(likeness).argmax(axis=1)]
    return np.vstack([plane, rare]) * np.sign(np.where(abs(rare) > abs(plane).max(axis=0), rare, as_before))


def _draw_map(scene: live.Scene, points: Any) -> None:
    panel = scene.plane(
        "The categories, zoomed to fit", 1.15, size=(380, 360), xlabel="axis 1", ylabel="axis 2"
    )
    unit = 1 / live.maximum(*abs(points).ravel())
    panel.segments(-1.15 * np.eye(2), 1.15 * np.eye(2), "grid")
    panel.circle(radius=unit, colour="muted", width=0.8, dashed=True)
    panel.points(unit * points[:-1], "variable", size=6, opacity=0.8)
    panel.segments((0, 0), unit * points[-1], "other")
    panel.points(unit * points[-1], "other", size=11)
    panel.labels(unit * points[-1:], [RARE], "other")
    panel.text((-1.15, -1.1), "dashed circle: distance 1", colour="muted", anchor="start", size=11)


def _draw_eigenvalues(scene: live.Scene, eigenvalues: Any, taken: Any) -> None:
    names = [f"axis {k + 1}" for k in range(AXES)]
    panel = live.bars(
        scene, "eigenvalues", "Eigenvalues, with the part of “no answer”", eigenvalues, names, width=340
    )
    levels = -np.arange(AXES)
    panel.rectangles(
        np.c_[np.zeros(AXES), levels - 0.32], np.c_[taken, levels + 0.32], "other", fill=1, width=0
    )
    scene.expose("taken", taken)


def _draw_distance(scene: live.Scene, n: int, people: Any) -> None:
    curve = np.c_[np.log(PEOPLE), np.sqrt(n / np.array(PEOPLE) - 1)]
    panel = scene.panel(
        "Distance from the centre, in the full space",
        (curve[0, 0] - 0.3, curve[-1, 0] + 0.3),
        (-1, 25),
        size=(340, 200),
        xlabel="people who refuse",
        xticks={float(np.log(count)): str(count) for count in (2, 5, 20, 50, 200)},
        below=True,
    )
    panel.line(curve, "other")

    def choose(pointer: live.Pointer) -> dict[str, Any]:
        return {"people": live.argmin(abs(curve[:, 0] - pointer.at[0]))}

    panel.drag(choose)
    panel.handle(live.lookup(curve, people), choose, "other")
