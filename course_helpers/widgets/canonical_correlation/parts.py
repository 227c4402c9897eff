"""What several figures of this chapter share."""

import numpy as np

from ... import live
from ...core.errors import DataError
from ...core.table import TableLike
from ...data import datasets

COLOURS = {"X": "variable", "Y": "other"}
CROSS = np.array([[(-99, 0), (99, 0)], [(0, -99), (0, 99)]])


def two_blocks(X: TableLike | None, Y: TableLike | None) -> tuple[TableLike, TableLike]:
    """The reader's blocks, or two exercises and two body measurements of Linnerud's twenty men."""
    if X is None and Y is None:
        club = datasets.load("linnerud")
        return club[["sit-ups", "jumps"]], club[["waist", "weight"]]
    if X is None or Y is None:
        raise DataError("This figure needs two blocks of variables on the same rows. Pass both X and Y.")
    return X, Y


def square_panel(
    scene: live.Scene,
    title: str | live.Template,
    reach: float,
    size: tuple[float, float],
    labels: tuple[str, str] = ("", ""),
    below: bool = False,
) -> live.Panel:
    """A plane at equal aspect, with a cross at the centroid and no scale."""
    panel = scene.plane(title, reach, size=size, xlabel=labels[0], ylabel=labels[1], below=below)
    panel.line(CROSS * reach / 30, "grid", width=1)
    return panel
