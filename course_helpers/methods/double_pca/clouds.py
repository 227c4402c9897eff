"""The T clouds of a double PCA, checked and scaled, and the axes that each criterion picks for them."""

import numpy as np
import pandas as pd

from ...core.axes import ties
from ...core.errors import DataError, quoted, warn
from ...core.linear_algebra import EPSILON, variances
from ...core.table import Array, Table, constant_columns, refuse_constant
from ..pca.maths import principal_axes
from . import maths

SCALES = {
    "global": "divided by their standard deviation over all dates together",
    "within": "divided by their pooled standard deviation within dates",
    "per_date": "standardised date by date",
    None: "in their own units",
}
CRITERIA = {
    "loss": "the axes of the date with the least mean loss",
    "proximity": "the axes of the date whose subspace is closest to the others",
    "inertia": "the axes that keep the most inertia over all dates",
    "normalised": "the axes with the least mean loss",
}


class DatedClouds:
    """Z holds the T tables, centred and scaled. Other arrays have a row per date."""

    def __init__(self, dates: pd.Index, tables: list[Table], w: Array, scale: str | None) -> None:
        self.dates, self.w, self.scale = dates, w, scale
        self.individuals, self.variables = tables[0].rows, tables[0].columns
        self.constant = np.array([constant_columns(table, w) for table in tables])
        self.centroid, drifts, self.Z = maths.drift_and_shape(np.array([t.values for t in tables]), w)

        by_date = np.array([variances(Z_t, w) for Z_t in self.Z])
        within = by_date.mean(axis=0)
        self.still = drifts.std(axis=0) <= 2 * EPSILON * np.abs(self.centroid) + 1e-13 * np.sqrt(within)
        self.drifts = np.where(self.still, 0, drifts)

        self.common_scales = self._common_scales(within)
        self.scales = np.tile(self.common_scales, (len(dates), 1))
        if scale == "per_date":
            for table in tables:
                refuse_constant(table, w)
            self.scales = np.sqrt(by_date)
        self.Z /= self.scales[:, None]
        self.Z *= ~self.constant[:, None]
        self.tables = list(map(Table.standardised, tables, self.centroid + self.drifts, self.scales, self.Z))

    def _common_scales(self, within: Array) -> Array:
        """One divisor per variable for all dates. Scaling per date has none, and borrows the global one."""
        if self.scale is None:
            return np.ones(len(self.variables))
        flat = self.constant.all(axis=0)
        if self.scale == "within":
            variance, where = within, "within every date"
        else:
            variance, where, flat = within + self.drifts.var(axis=0), "over all dates", flat & self.still
        if flat.any():
            raise DataError(
                f"Column {quoted(self.variables[flat])} is constant {where}, so "
                f"scale='{self.scale}' would divide it by zero. Leave it out."
            )
        return np.sqrt(variance)


class CandidateAxes:
    """Each date's `own` q axes, with the `best` inertia that they keep, and each criterion's choice."""

    def __init__(self, clouds: DatedClouds, M: Array, q: int) -> None:
        self.clouds, self.M, self.q = clouds, M, q
        if (flat := clouds.constant.all(axis=1)).any():
            raise DataError(
                f"At date {quoted(clouds.dates[flat][:1])} all the individuals coincide, so it has no axis. "
                "Leave that date out."
            )
        found = [principal_axes(Z_t, clouds.w, M, q + 1) for Z_t in clouds.Z]  # one more, to see a tie
        self._spectra = [eigenvalues for eigenvalues, _ in found]
        self._check_ranks_and_ties()
        self.own = np.array([U[:, :q] for _, U in found])
        self.best = np.array([eigenvalues[:q].sum() for eigenvalues in self._spectra])

    def losses(self, systems: Array) -> Array:
        return maths.losses(self.clouds.Z, self.clouds.w, self.M, systems, self.best)

    def proximities(self, systems: Array) -> Array:
        return maths.proximities(self.own, self.M, systems)

    def choose(self, criterion: str) -> tuple[Array, Array, int | None]:
        """The eigenvalues (and the next one), the axes, and the position of their date if they have one."""
        if criterion in ("loss", "proximity"):
            t = maths.best_date(-self.losses(self.own) if criterion == "loss" else self.proximities(self.own))
            return self._spectra[t], self.own[t], t
        divisors = self.best if criterion == "normalised" else np.ones(len(self.best))
        eigenvalues, U = maths.pooled_axes(self.clouds.Z, self.clouds.w, self.M, self.q + 1, divisors)
        return eigenvalues, U[:, : self.q], None

    def _check_ranks_and_ties(self) -> None:
        spectra, q = list(zip(self.clouds.dates, self._spectra, strict=True)), self.q
        for date, eigenvalues in spectra:
            if (rank := len(eigenvalues)) < q:
                raise DataError(
                    f"At date '{date}' the cloud has rank {rank}, so it has no {q} axes of its own. "
                    f"Use n_components={rank}, or leave that date out."
                )
        if tied := [date for date, eigenvalues in spectra if q in ties(eigenvalues, q)]:
            warn(
                f"Eigenvalues {q} and {q + 1} are tied at date {quoted(tied)}, so its own axes are not "
                "unique. Its proximities, and the losses of other dates on its axes, are one choice of many."
            )
