"""Principal axes as a result holds them, and the axis or plane that a user asks for. Users count from 1."""

import numpy as np
import pandas as pd

from .errors import DataError, warn
from .result import Result, axis_names, output
from .table import Array, as_count

TIE_TOLERANCE = 1e-9


def axes_to_keep(n_components: int | None, possible: int, why: str) -> int:
    """How many axes a user asks for: by default, all that are `possible`. `why` explains that limit."""
    return as_count(possible if n_components is None else n_components, "n_components", possible, why)


def axis_position(number: int, name: str, kept: int) -> int:
    """The column that holds axis `number`, in a result with `kept` axes. `name` is the argument's."""
    return as_count(number, name, kept, "the number of axes in the result is") - 1


def plane_positions(plane: tuple[int, int], kept: int) -> list[int]:
    """The two columns that hold a plane, in a result with `kept` axes."""
    if np.shape(plane) != (2,) or plane[0] == plane[1]:
        raise DataError(f"plane must be two different axis numbers, such as (1, 2), not {plane!r}.")
    return [axis_position(number, "plane", kept) for number in plane]


def ties(eigenvalues: Array, q: int) -> Array:
    """The numbers of those among the first q axes whose eigenvalue equals the next one."""
    values = eigenvalues[: q + 1]
    return 1 + np.flatnonzero(values[:-1] - values[1:] <= TIE_TOLERANCE * values[:-1])


def warn_of_ties(eigenvalues: Array, q: int, where: str = "") -> None:
    """To see whether axis q is tied, compute one eigenvalue more than is kept."""
    if len(tied := ties(eigenvalues, q)):
        warn(
            f"Eigenvalues {tied[0]} and {tied[0] + 1}{where} are tied, so their axes are not unique: "
            "any rotation of them fits as well. Interpret the space they span, not each axis."
        )


class PrincipalAxes(Result):
    """Base of the results that share out a total inertia among axes. A subclass provides `_total`."""

    _prefix = "PC"
    _total: float

    def __init__(self, variables: pd.Index, eigenvalues: Array, U: Array) -> None:
        self._variables, self._eigenvalues, self._U = variables, eigenvalues, U
        self._names = axis_names(len(eigenvalues), self._prefix)

    @output
    def eigenvalues(self) -> pd.Series:
        """The inertia of the cloud along each axis, which is the variance of its component."""
        return pd.Series(self._eigenvalues, self._names, name="eigenvalue")

    @output
    def total_inertia(self) -> float:
        """The sum of all the eigenvalues, kept or not."""
        return float(self._total)

    @output
    def explained(self) -> pd.Series:
        """Each axis's share of the total inertia, as a fraction."""
        return (self.eigenvalues / self.total_inertia).rename("explained")

    @output
    def axes(self) -> pd.DataFrame:
        """The unit vectors u of the axes, one row per variable."""
        return pd.DataFrame(self._U, self._variables, self._names)
