"""k-means, step by step: the inertia within falls, and where it stops depends on the start."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import length, normal
from ...core.table import Array
from ...methods.groups import cluster
from .parts import draw_clusters

ROUNDS = 6
STARTS = {
    "Good start": [[-3.9, -3.4], [-0.8, -3.0], [0.4, -0.6]],
    "Poor start": [[-4.2, 0.0], [1.2, 3.8], [4.0, -2.6]],
}


def three_heaps() -> Array:
    """The 45 simulated points of the figure."""
    middles = np.repeat([[-2.7, 1.9], [-2.3, -1.7], [2.7, 0.6]], 15, axis=0)
    spreads = np.repeat([[0.6, 0.6], [0.6, 0.6], [0.7, 1.1]], 15, axis=0)
    return (middles + spreads * np.random.default_rng(3).standard_normal((45, 2))).round(2)


def kmeans_steps() -> live.LiveFigure:
    """Place three starting centres in a simulated cloud, and run k-means one step at a time.

    Returns
    -------
    LiveFigure
        With parameters ``starts`` (three points) and ``step``. Odd steps assign, and even steps move.
    """
    points = three_heaps()
    least = cluster(points, 3, method="kmeans", scale=False).within
    scene = live.Scene(
        "k-means, step by step",
        "Three heaps of points and three centres. At each step, either every point joins its nearest "
        "centre, or every centre moves to the centroid of its points. A curve shows the mean squared "
        "distance to the centres, which never rises. From a poor start it stops well above the best value.",
    )
    position = scene.steps("step", "Step", range(1, 2 * ROUNDS + 1))
    panel = scene.plane("Drag the rings, where the centres start", 5.0, size=(390, 360))
    starts, _ = scene.movable("starts", panel, STARTS["Good start"], ["1", "2", "3"], noun="Starting centre")

    path, costs = [starts], []
    for _ in range(ROUNDS):
        member, cost = _assign(points, path[-1])
        sizes = member.sum(axis=0)
        moved = live.where(sizes[:, None], member.T @ points / live.maximum(sizes, 1)[:, None], path[-1])
        costs += [cost, cost - sizes @ ((moved - path[-1]) ** 2).sum(axis=1) / len(points)]  # by Huygens
        path.append(moved)
    moves = np.floor((position + 1) / 2)
    centres, assigners = live.lookup(path, moves), live.lookup(path, np.floor(position / 2))

    _draw_borders(panel, assigners)
    draw_clusters(panel, points, _assign(points, assigners)[0] @ centres)
    trail = np.array([live.where(k <= moves, place, centres) for k, place in enumerate(path)])
    panel.line(trail.transpose(1, 0, 2), "between", width=1.8)
    panel.points(starts, "between", size=30, opacity=0.12)
    panel.points(starts, "between", size=17, hollow=True)
    panel.points(centres, "between", size=11)
    panel.labels(starts + (0, 0.15), ["1", "2", "3"], "between")

    _draw_costs(scene, np.array(costs), position, least, float(points.var(axis=0).sum()))
    scene.expose("centres", centres)
    scene.expose("costs", costs)
    scene.readout("cost", "Mean squared distance", live.lookup(costs, position), colour="lost")
    scene.readout("least", "Best partition found", least, colour="other")
    still = ((live.lookup(path, moves - 1) - centres) ** 2).sum() < 1e-12
    said = ["Each point joins its nearest centre.", "Each centre moves to the centroid of its points."]
    said.append("The centres did not move: k-means has stopped.")
    said.append("The centres have just moved. The figure ends here, but k-means would go on.")
    running = live.where(position > 2 * ROUNDS - 1.5, 3, position % 2)
    scene.note("{}", live.Choice(live.where(still * (moves > 0), 2, running), said))
    scene.preset("Next step", step=position + 1)
    scene.preset("Last step", step=2 * ROUNDS, printed=True)
    for name, start in STARTS.items():
        scene.preset(name, starts=start, step=1)
    return scene.finish()


def _assign(points: Array, centres: Any) -> tuple[np.ndarray, Any]:
    """The indicator of each point's nearest centre, and the mean squared distance to it."""
    # A point's own squared length is the same for every centre, so it is added once at the end.
    excess = (centres**2).sum(axis=1) + (-2 * points) @ centres.T
    nearest = [live.argmin(row) for row in excess]
    member = np.array([[choice == h for h in range(len(centres))] for choice in nearest])
    return member, live.minimum(*excess.T).mean() + (points**2).sum(axis=1).mean()


def _draw_borders(panel: live.Panel, centres: Any) -> None:
    """The part of each perpendicular bisector that is farther from the third centre."""
    for h in range(3):
        first, second, third = np.roll(centres, h, axis=0)
        middle, along = (first + second) / 2, normal(second - first) / length(second - first)
        along = along * live.sign(along @ (third - first))
        slack = ((third - middle) ** 2).sum() - ((first - middle) ** 2).sum()
        meeting = live.clip(slack / (2 * along @ (third - first) + 1e-12), -20, 20)
        panel.segments(middle - 20 * along, middle + meeting * along, "muted", dashed=True)


def _draw_costs(scene: live.Scene, costs: np.ndarray, position: Any, least: float, total: float) -> None:
    steps, top = np.arange(1, len(costs) + 1), 1.5 * total
    panel = scene.panel(
        "Mean squared distance to the centres",
        (0.5, len(costs) + 0.5),
        (0, top),
        size=(330, 360),
        xlabel="step",
        xticks=steps.tolist(),
    )
    panel.axis((1, least), (1, 0), "other", width=1.3, dashed=True)
    panel.text((1, least), "best partition found", colour="other", anchor="start", offset=(0, -11))
    curve = np.c_[steps, costs]
    now = live.lookup(curve, position)
    reached = live.less(steps - 1.5, position)
    panel.line(live.where(reached[:, None], curve, now), "lost", width=2.2)
    panel.points(curve, "lost", size=6, opacity=reached)
    panel.points((now[0], live.minimum(now[1], top)), "lost", size=11)
    panel.drag(lambda pointer: {"step": pointer.at[0] - 1})
