"""The result of `double_pca`: the arrays of `maths.py`, under the labels of the tables."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from ...core.categories import Scores
from ...core.errors import DataError, warn
from ...core.linear_algebra import cholesky, times, variances
from ...core.maps import cosines
from ...core.pairing import as_weights
from ...core.result import Summary, axis_names, inertia_table, output, weights_in_words
from ...core.scored_rows import ScoredRows
from ...core.table import Array, Table
from ..pca import PCA
from ..pca.maths import components, principal_axes, total_inertia
from . import maths
from .clouds import CRITERIA, SCALES, CandidateAxes


class DoublePCA(ScoredRows):
    """The result of `double_pca`. The common axes are called PC1, PC2, …

    ``categories`` and ``describe`` take each individual once, at its mean position over the dates.
    """

    def __init__(
        self, candidates: CandidateAxes, criterion: str, eigenvalues: Array, U: Array, chosen: int | None
    ) -> None:
        self._clouds = clouds = candidates.clouds
        self._candidates, self._Z, self._w, self._M = candidates, clouds.Z, clouds.w, candidates.M
        self._criterion, self._eigenvalues, self._U, self._chosen = criterion, eigenvalues, U, chosen
        self._dates, self._variables, self._names = clouds.dates, clouds.variables, axis_names(U.shape[1])
        self._table = replace(clouds.tables[0], values=clouds.Z.mean(axis=0))

    @output
    def centroids(self) -> pd.DataFrame:
        """The weighted mean of each variable at each date, in its own units."""
        return pd.DataFrame([table.g for table in self._clouds.tables], self._dates, self._variables)

    @output
    def scales(self) -> pd.DataFrame:
        """What each variable was divided by at each date."""
        return pd.DataFrame(self._clouds.scales, self._dates, self._variables)

    @output
    def weights(self) -> pd.Series:
        """The weight of each individual. They add up to 1."""
        return pd.Series(self._w, self._table.rows, name="weight")

    @output
    def interstructure(self) -> PCA:
        """The PCA of the T centroids. Scaling per date would erase them, so it uses the global scaling."""
        clouds = self._clouds
        if clouds.still.all():
            warn("The centroids of all the dates coincide, so the interstructure has no axis.")
        g, s = clouds.centroid, clouds.common_scales
        drifts = Table(clouds.drifts / s, self._dates, self._variables, "the centroids", g=g, s=s)
        return self._pca(drifts, as_weights(None, drifts))

    @output
    def between_share(self) -> float:
        """The share of the total inertia that lies between dates, in the scaling of the interstructure."""
        clouds = self._clouds
        Z = clouds.Z * (clouds.scales / clouds.common_scales)[:, None]
        return float(maths.between_share(clouds.drifts / clouds.common_scales, Z, clouds.w, self._M))

    @property
    def by_date(self) -> Mapping[Any, PCA]:
        """The PCA of each date's table, in the chosen scaling, with all its axes."""
        return MappingProxyType(self._by_date)

    @output
    def _by_date(self) -> dict[Any, PCA]:
        tables = zip(self._dates, self._clouds.tables, strict=True)
        return {date: self._pca(table, self._w) for date, table in tables}

    @output
    def loss(self) -> pd.DataFrame:
        """Φ(t, s): the share of its best inertia that date t (row) loses on the axes of date s (column)."""
        loss = self._candidates.losses(self._candidates.own)
        np.fill_diagonal(loss, 0)
        return pd.DataFrame(loss, self._dates.rename("cloud of"), self._dates.rename("axes of"))

    @output
    def proximity(self) -> pd.DataFrame:
        """The sum of the squared cosines between two dates' subspaces, from 0 to q."""
        return pd.DataFrame(self._candidates.proximities(self._candidates.own), self._dates, self._dates)

    @output
    def chosen_date(self) -> Hashable | None:
        """The date whose axes are the common ones. It is None for "inertia" and "normalised"."""
        return None if self._chosen is None else self._dates.tolist()[self._chosen]

    @output
    def axes(self) -> pd.DataFrame:
        """The unit vectors of the common axes, one row per variable."""
        return pd.DataFrame(self._U, self._variables, self._names)

    @output
    def eigenvalues(self) -> pd.Series:
        """Those of the matrix that gave the axes: W, the mean of the normalised V_t, or the chosen V_t."""
        return pd.Series(self._eigenvalues, self._names, name="eigenvalue")

    @output
    def inertia_by_date(self) -> pd.DataFrame:
        """The inertia of each date's cloud along each common axis."""
        return pd.DataFrame(maths.inertia(self._Z, self._w, self._M, self._U), self._dates, self._names)

    @output
    def explained(self) -> pd.Series:
        """Each common axis's share of the inertia within dates, as a fraction."""
        return (self.inertia_by_date.mean() / self._within_inertia()).rename("explained")

    @output
    def loss_by_date(self) -> pd.Series:
        """The share of its best inertia that each date loses on the common axes."""
        return pd.Series(self._candidates.losses(self._U[None])[:, 0], self._dates, name="loss")

    @output
    def trajectories(self) -> pd.DataFrame:
        """Each individual's coordinates, seen from the centroid of each date. Indexed by date, individual."""
        parts = [components(Z_t, self._M, self._U) for Z_t in self._Z]
        return self._by_date_and(self._table.rows, "individual", parts)

    @output
    def trajectories_with_drift(self) -> pd.DataFrame:
        """The coordinates seen from the overall centroid: the trajectories plus the path of the centroid."""
        clouds = self._clouds
        if clouds.scale == "per_date":
            raise DataError(
                "With scale='per_date' each date has its own units, so the drift between dates has no "
                "coordinates. Use scale='within' or 'global'."
            )
        path = components(clouds.drifts / clouds.common_scales, self._M, self._U)
        return self.trajectories + np.repeat(path, len(self._table.rows), axis=0)

    @output
    def compromise(self) -> pd.DataFrame:
        """The correlation of each variable with each common component, pooled within dates."""
        Z, w = np.vstack(list(self._Z)), np.tile(self._w, len(self._dates))
        return pd.DataFrame(self._with_components(Z, w / w.sum(), "each date"), self._variables, self._names)

    @output
    def correlations_by_date(self) -> pd.DataFrame:
        """The same correlations at each date alone. Indexed by date, then variable."""
        tables = zip(self._dates, self._Z, strict=True)
        parts = [self._with_components(Z_t, self._w, f"date '{date}'") for date, Z_t in tables]
        return self._by_date_and(self._variables, "variable", parts)

    def compare(self) -> pd.DataFrame:
        """Score the axes of all four criteria, one row each.

        The columns are the ``date`` chosen, if any; the ``mean_loss`` and ``worst_loss`` over dates; the
        ``mean_proximity`` to the dates' own subspaces; and the share of the inertia within dates that is
        ``explained``.
        """
        candidates, dates = self._candidates, self._dates.tolist()
        _, axes, chosen = zip(*map(candidates.choose, CRITERIA), strict=True)
        systems = np.array(axes)
        losses = candidates.losses(systems)
        scores = {
            "date": np.array([None if t is None else dates[t] for t in chosen], dtype=object),
            "mean_loss": losses.mean(axis=0),
            "worst_loss": losses.max(axis=0),
            "mean_proximity": candidates.proximities(systems).mean(axis=0),
            "explained": candidates.best @ (1 - losses) / len(dates) / self._within_inertia(),
        }
        return pd.DataFrame(scores, pd.Index(list(CRITERIA), name="criterion"))

    def _pca(self, table: Table, w: Array) -> PCA:
        found = principal_axes(table.values, w, self._M, int(np.count_nonzero(w)) - 1)
        return PCA(table, w, self._M, self._clouds.scale is not None, *found)

    def _scores(self) -> Scores:
        Z = self._table.values
        return Scores(components(Z, self._M, self._U), self._names, self._w, times(Z, cholesky(self._M)))

    def _within_inertia(self) -> float:
        return float(np.mean([total_inertia(Z_t, self._w, self._M) for Z_t in self._Z]))

    def _with_components(self, Z: Array, w: Array, when: str) -> Array:
        C, deviations = components(Z, self._M, self._U), np.sqrt(variances(Z, w))
        inertia = variances(C, w)
        if (flat := inertia <= 1e-14 * (deviations @ np.abs(times(self._M, self._U))) ** 2).any():
            warn(f"{self._names[flat][0]} does not vary at {when}, so its correlations there are missing.")
        coordinates = Z.T @ (w[:, None] * C) / np.sqrt(np.where(flat, np.nan, inertia))
        return cosines(coordinates, deviations, self._variables, f"this variable is constant at {when}")

    def _by_date_and(self, labels: pd.Index, kind: str, parts: list[Array]) -> pd.DataFrame:
        rows = labels.to_flat_index()
        frames = [pd.DataFrame(part, rows, self._names, copy=False) for part in parts]
        return pd.concat(frames, keys=self._dates, names=[self._dates.name, labels.name or kind])

    def _summary(self) -> Summary:
        (T, n, p), inertia = self._Z.shape, self.inertia_by_date.mean().rename("inertia")
        chosen = "" if self._chosen is None else f" ({self.chosen_date})"
        return Summary(
            f"Double PCA of {n} individuals and {p} variables at {T} dates",
            inertia_table(inertia, self.explained),
            f"Criterion '{self._criterion}': {CRITERIA[self._criterion]}{chosen}; mean loss "
            f"{self.loss_by_date.mean():.3g}. Variables centred at each date and "
            f"{SCALES[self._clouds.scale]}; {weights_in_words(self.weights)}; "
            f"{'identity' if np.all(self._M == 1) else 'given'} metric. Shares are fractions of "
            f"the inertia within dates; {self.between_share:.3f} of the total lies between dates.",
            notes=self._table.notes,
        )
