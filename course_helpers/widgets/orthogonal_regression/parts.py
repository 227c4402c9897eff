"""What several figures of this chapter draw."""

from typing import Any

import numpy as np
import pandas as pd

from ... import live
from ...data import datasets
from ..inputs import PlaneCloud

LINES = {"y on x": "variable", "orthogonal": "kept", "x on y": "other"}


def gentoo() -> pd.DataFrame:
    """The flipper and bill lengths of the Gentoo penguins."""
    penguins = datasets.load("penguins")
    lengths = penguins.loc[penguins["species"] == "Gentoo", ["flipper length", "bill length"]]
    return lengths.dropna().add_suffix(" (mm)")


def without_rounding(covariance: Any, cloud: PlaneCloud) -> Any:
    """A covariance that is 0 but for rounding errors becomes 0, so that slopes read 0 or infinite."""
    deviations = np.sqrt(cloud.covariance.diagonal())
    return live.denoised(covariance, np.outer(deviations, deviations))


def regression_directions(covariance: Any) -> tuple[np.ndarray, np.ndarray]:
    """Vectors along the regression lines of y on x and of x on y: the two columns of the matrix."""
    return covariance[:, 0], covariance[:, 1]
