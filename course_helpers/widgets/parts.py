"""What the figures of several chapters share."""

from typing import Any

import numpy as np

from .. import live
from ..core.table import Array
from .inputs import PlaneCloud


def cloud_panel(
    scene: live.Scene, title: str, cloud: PlaneCloud, size: tuple[int, int], margin: float = 1.08
) -> live.Panel:
    x_name, y_name = cloud.names
    return scene.panel(title, *cloud.limits(margin), size=size, equal=True, xlabel=x_name, ylabel=y_name)


def degree_ticks(first: int, last: int, step: int) -> dict[float, str]:
    return {angle: f"{angle}°".replace("-", "−") for angle in range(first, last + 1, step)}


def wrapped(angle: Any) -> Any:
    """The same direction, from −180° to 180°."""
    return (angle + 180) % 360 - 180


def rightwards(angle: Any) -> Any:
    """The same line, from −90° to 90°."""
    return (angle + 90) % 180 - 90


def feet_on(through: Any, direction: Any, points: Any) -> np.ndarray:
    """The orthogonal projections of points on a line. `direction` has length 1."""
    return through + np.outer((points - through) @ direction, direction)


def made_round(draws: Array) -> Array:
    """Random draws, changed to have exactly mean 0 and the identity for their covariance matrix."""
    return np.sqrt(len(draws)) * np.linalg.qr(draws - draws.mean(axis=0))[0]
