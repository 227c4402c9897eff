"""Restless weights: collinearity shakes the weights of a variate, and leaves its loadings still."""

from typing import Any

import numpy as np

from ... import live
from ...core.geometry import moments, unit_vector
from ...core.table import Array
from ..parts import made_round
from .parts import square_panel

N_ROWS, RESAMPLES = 60, 30
TIGHTEST = 3  # the correlation within X is 1 − 10^(−tightness)
REACH = 3.2


def restless_weights(seed: int = 0) -> live.LiveFigure:
    """Make the two variables of X nearly collinear, and compare the first variate over thirty resamples.

    Parameters
    ----------
    seed : int
        Fixes the simulated table of sixty rows, and its resamples.

    Returns
    -------
    LiveFigure
        With parameters ``tightness`` (x¹ and x² correlate at ``1 - 10**-tightness``) and ``resample``.
    """
    table, counts = simulated_table(seed)
    scene = live.Scene(
        "Restless weights",
        "The cloud of two variables, with their weights and loadings on the first canonical variate in "
        "thirty resamples. As the cloud is squeezed towards a line, the weights fan out and take opposite "
        "signs, while the loadings draw together and the canonical correlation does not change.",
    )
    tightness = scene.slider("tightness", "Correlation of x¹ and x²", 0, TIGHTEST, 0, 0.02, _correlation_text)
    r = 1 - 10**-tightness
    resample = scene.steps("resample", "Resample", range(1, RESAMPLES + 1), 9)

    # x¹ and x² are mixed from two fixed columns, so their span and their variate never change.
    along, across = live.sqrt((1 + r) / 2), live.sqrt((1 - r) / 2)
    mixing, unmixing = (
        np.array([[along, along], [-across, across]]),
        np.array([[1 / along, 1 / along], [-1 / across, 1 / across]]) / 2,
    )
    weights, loadings, correlations = [], [], []
    for times_drawn in counts:
        V = moments(table, times_drawn)[1]
        direction, rho = _first_direction(V)
        weights.append(direction @ unmixing)
        loadings.append(
            direction @ V[:2, :2] @ mixing / live.sqrt((mixing * (V[:2, :2] @ mixing)).sum(axis=0))
        )
        correlations.append(rho)

    panel = square_panel(scene, "Drag the ring to squeeze X", 3.1, (310, 300), ("x¹", "x²"))
    panel.polygon(2 * unit_vector(np.arange(0, 360, 5)) @ mixing, "variable", fill=0.1)
    panel.points(table[:, :2] @ mixing, "ink", size=5, opacity=0.8)

    def squeeze(pointer: live.Pointer) -> dict[str, Any]:
        half_axis = live.clip(pointer.at @ unit_vector(135) / 2, 1e-3, 1)
        return {"tightness": -2 * np.log(half_axis) / np.log(10)}

    panel.handle(2 * live.sqrt(1 - r) * unit_vector(135), squeeze, "variable")
    for name, values, colour in (
        ("weights", np.array(weights), "other"),
        ("loadings", np.array(loadings), "kept"),
    ):
        _draw_resamples(scene, name, values, resample, colour)
        spread = live.sqrt(((values[:, 0] - values[:, 0].mean()) ** 2).mean())
        scene.readout(f"{name}_spread", f"Spread of the {name[:-1]} of x¹", spread, "{:.3f}", colour)
    scene.readout("correlation", "Canonical correlation", live.lookup(correlations, resample))
    scene.note(
        f"Each line is one of {RESAMPLES} resamples of {N_ROWS} rows. A spread is a standard deviation."
    )
    scene.preset("Uncorrelated", tightness=0)
    scene.preset("Nearly collinear", tightness=2.3, seconds=1, printed=True)
    scene.preset("Next resample", resample=(resample + 1) % RESAMPLES)
    return scene.finish()


def _correlation_text(tightness: Any) -> live.Template:
    return live.Template("{:.3f}", 1 - 10**-tightness)


def simulated_table(seed: int) -> tuple[Array, Array]:
    """Two white columns and two of Y, tied to the first; and how often each resample draws each row."""
    random = np.random.default_rng(seed)
    white = made_round(random.standard_normal((N_ROWS, 4)))
    table = np.c_[white[:, :2], 0.6 * white[:, :1] + 0.8 * white[:, 2:]]
    return table, random.multinomial(N_ROWS, np.full(N_ROWS, 1 / N_ROWS), RESAMPLES)


def _first_direction(V: Array) -> tuple[Array, float]:
    """The first canonical weights of the first two columns, with a steady sign, and their correlation."""
    whiten_x, whiten_y = np.linalg.inv(np.linalg.cholesky([V[:2, :2], V[2:, 2:]]))
    alpha, rho, _ = np.linalg.svd(whiten_x @ V[:2, 2:] @ whiten_y.T)
    direction = alpha[:, 0] @ whiten_x
    return direction * np.sign(direction[0]), rho[0]


def _draw_resamples(scene: live.Scene, name: str, values: Any, resample: Any, colour: str) -> None:
    """One line per resample, from its value for x¹ to its value for x²."""
    scene.expose(name, values)
    panel = scene.panel(
        name.capitalize(),
        (-0.85, 1.85),
        (-REACH, REACH),
        size=(198, 300),
        xticks={0: "x¹", 1: "x²"},
        yticks=[-3, -2, -1, 0, 1, 2, 3],
    )
    panel.axis((0, 0), (1, 0), "muted", width=1)
    for first, second in values:
        panel.line([(0, first), (1, second)], colour, width=1.2, opacity=0.35)
    chosen = live.lookup(values, resample)
    panel.line(np.c_[[0, 1], chosen], "ink", width=2.2)
    panel.points(np.c_[[0, 1], chosen], "ink", size=8)
    for x, anchor in enumerate(("end", "start")):
        height = live.clip(chosen[x], 0.2 - REACH, REACH - 0.2)
        panel.text((x, height), "{:.2f}", chosen[x], anchor=anchor, offset=(16 * x - 8, 0), bold=True)
