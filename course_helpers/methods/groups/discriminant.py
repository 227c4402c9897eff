"""Discriminant analysis: the axes that best separate known groups, and the rule that assigns a row to one."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from ...core.axes import warn_of_ties
from ...core.categories import Scores
from ...core.errors import DataError, quoted, warn
from ...core.individuals import as_individuals
from ...core.linear_algebra import axis_signs, centre, eigenpairs, squared_lengths
from ...core.maps import Rows, Variables, distances_from
from ...core.pairing import as_new_rows, as_weights, pair_rows
from ...core.progress import waiting
from ...core.result import Result, Summary, axis_names, output
from ...core.scored_rows import ScoredRows
from ...core.table import Array, Table, TableLike, as_column, as_count, refuse_constant
from ..canonical_correlation.significance import sequential_tests
from ..pca.maths import row_contributions
from . import maths
from .left_out import left_out_distances
from .membership import as_groups, without_groups

NEGLIGIBLE = 1e-11  # a share of variance this small is rounding error


def discriminant_analysis(
    X: TableLike, groups: Any, n_components: int | None = None, *, missing: str | None = None
) -> "DiscriminantAnalysis":
    """Find the axes along which the greatest share of the inertia lies between known groups.

    Parameters
    ----------
    X : DataFrame, array or list of rows
        n individuals by p numeric variables. Their units do not matter.
    groups : n labels, or the name of a column of X
        The group of each row. A Series is matched to the rows by label.
    n_components : int, optional
        How many axes to keep. G groups have at most G − 1. The rule and the tests always use them all.
    missing : "drop" or "impute", optional
        What to do with missing cells of X. By default they are refused. "drop" also leaves out the rows
        that have no group.

    Examples
    --------
    >>> import course_helpers as ch
    >>> result = ch.discriminant_analysis([0, 2, 4, 6], ["a", "a", "b", "b"])
    >>> result.eigenvalues.round(2).tolist()
    [0.8]
    """
    if isinstance(X, Result):
        raise DataError(
            "X must be a table. To use the components of an analysis, pass its .rows.coordinates."
        )
    X, groups = without_groups(X, groups)
    table, member, names = as_groups(groups, as_individuals(X, "X", missing), missing == "drop")
    (n, p), G = table.values.shape, len(names)
    if p > n - G:
        raise DataError(
            f"X has {p} variables, but {n} rows in {G} groups allow at most {n - G}. With more, some axis "
            "separates any groups perfectly, even random ones. Choose fewer variables, or analyse the first "
            "principal components: ch.pca(X, q).rows.coordinates."
        )
    if n_components is not None:
        n_components = as_count(n_components, "n_components", min(G - 1, p), "min(G − 1, p) gives this table")
    refuse_constant(table)
    if names.name not in table.columns:  # new rows may come with their groups
        table = replace(table, label_columns=(*table.label_columns, names.name))
    if (alone := np.bincount(member) == 1).any():
        warn(f"The group {quoted(names[alone])} has one row. Left out, that row cannot be assigned to it.")
    with waiting("Separating the groups", n * p**2 > 1e9):
        return DiscriminantAnalysis(table, member, names, n_components)


def _checked_whitening(B: Array, W: Array, table: Table) -> Array:
    """L, leaving out any direction in which the cloud is flat. If only the groups are flat, refuse."""
    total = B.diagonal() + W.diagonal()
    with suppress(np.linalg.LinAlgError):
        L = maths.whitening(W)
        if total @ squared_lengths(L) < 1 / NEGLIGIBLE:  # this bounds the inverse of W's smallest eigenvalue
            return L
    deviations = np.sqrt(total)
    eigenvalues, Q = eigenpairs((B + W) / np.outer(deviations, deviations))
    kept = eigenvalues > NEGLIGIBLE
    basis = Q[:, kept] / np.sqrt(eigenvalues[kept]) / deviations[:, None]
    if eigenpairs(basis.T @ W @ basis)[0][-1] < NEGLIGIBLE:
        fixed = table.columns[W.diagonal() < NEGLIGIBLE * total]
        culprit = f"Column {quoted(fixed)}" if len(fixed) else "A combination of the columns"
        raise DataError(
            f"{culprit} of X is constant within every group. It separates them perfectly, and W has no "
            "inverse. If it only restates the groups, leave it out."
        )
    if not kept.all():
        warn(
            f"X has rank {kept.sum()}, not {len(kept)}: some variables are linear combinations of others. "
            "The scores and the rule are not affected, but other coefficients would give the same axes."
        )
    return basis @ maths.whitening(basis.T @ W @ basis)


class DiscriminantAnalysis(ScoredRows):
    """The result of `discriminant_analysis`. Tables of axes have one column per kept axis: LD1, LD2, …"""

    def __init__(self, table: Table, member: Array, names: pd.Index, n_axes: int | None) -> None:
        self._w = w = as_weights(None, table)
        centroid, Z = centre(np.ascontiguousarray(table.values), w)
        self._priors, self._g, B, self._W = maths.split(Z, w, member)
        self._V, self._L = B + self._W, _checked_whitening(B, self._W, table)
        if self._priors @ squared_lengths(self._g @ self._L) < NEGLIGIBLE:
            raise DataError("Every group has the same centroid, so no axis separates them.")
        shares, axes = maths.discriminant_axes(self._priors, self._g, self._L)
        found, possible = int(np.sum(shares > NEGLIGIBLE * shares[0])), min(len(names) - 1, self._L.shape[1])
        if found < (n_axes or possible):
            warn(
                f"The centroids span only {found} of the {n_axes or possible} dimensions that could be kept."
            )
        q = min(n_axes or found, found)
        warn_of_ties(shares[:found], q)
        self._shares = np.r_[shares, np.zeros(possible)][:possible]
        self._axes = axes[:, :q] * axis_signs(self._axis_correlations(axes[:, :q]))
        self._table = table.standardised(centroid, np.ones(len(centroid)), Z)
        self._member, self._groups = member, names
        self._names = axis_names(q, "LD")

    @output
    def eigenvalues(self) -> pd.Series:
        """The share of each axis's inertia that lies between the groups: its η²."""
        return pd.Series(self._shares[: len(self._names)], self._names, name="eigenvalue")

    @output
    def explained(self) -> pd.Series:
        """Each axis's share of the inertia of the centroids, for the Mahalanobis distance."""
        ratios = self._shares / (1 - self._shares)
        return pd.Series(ratios[: len(self._names)] / ratios.sum(), self._names, name="explained")

    @output
    def axes(self) -> pd.DataFrame:
        """The coefficients a of the centred variables, in their own units, with aᵀWa = 1."""
        return pd.DataFrame(self._axes, self._table.columns, self._names)

    @output
    def rows(self) -> Rows:
        """The individuals: their ``coordinates``, ``contributions`` and Mahalanobis ``cos2``."""
        Z = self._table.values
        C = Z @ self._axes
        contributions = row_contributions(C, self._w, 1 / (1 - self._shares[: len(self._names)]))
        return Rows(self._table.rows, self._names, C, partial(_mahalanobis, Z, self._L), contributions)

    @output
    def variables(self) -> Variables:
        """The variables: their ``correlations`` over all the rows, and their ``contributions``."""
        # As for any metric, contributions come from a symmetric root: that of W, in standard units.
        deviations = np.sqrt(self._W.diagonal())
        eigenvalues, Q = eigenpairs(self._W / np.outer(deviations, deviations))
        shares = (Q * np.sqrt(eigenvalues.clip(min=0)) @ Q.T * deviations @ self._axes) ** 2
        r = self._axis_correlations(self._axes)
        return Variables(self._table.columns, self._names, r, np.ones(len(r)), shares)

    @output
    def groups(self) -> pd.Series:
        """The group of each row, as it was given."""
        return self._named(self._member, self._table.rows)

    @output
    def weights(self) -> pd.Series:
        """The weight of each row, 1/n."""
        return pd.Series(self._w, self._table.rows, name="weight")

    @output
    def priors(self) -> pd.Series:
        """Each group's share of the rows."""
        return pd.Series(self._priors, self._groups, name="prior")

    @output
    def centroids(self) -> pd.DataFrame:
        """The mean of each variable in each group."""
        return pd.DataFrame(self._g + self._table.g, self._groups, self._table.columns)

    @output
    def tests(self) -> pd.DataFrame:
        """Row k tests that axis k and the later ones separate nothing (Wilks' lambda, for normal groups)."""
        found = sequential_tests(1 - self._shares, len(self._member), self._L.shape[1], len(self._groups) - 1)
        return found.set_axis(axis_names(len(found), "LD"))

    @output
    def left_out(self) -> pd.Series:
        """The group to which each row is assigned by the other rows' rule, with the same priors."""
        distances = left_out_distances(self._table.values @ self._L, self._g @ self._L, self._member)
        return self._named(maths.posteriors(distances, self._priors).argmax(axis=1), self._table.rows)

    @output
    def confusion(self) -> pd.DataFrame:
        """Leave-one-out counts: the true groups are in rows, and the assigned ones in columns."""
        G, assigned = len(self._groups), self._groups.get_indexer(self.left_out)
        counts = np.bincount(G * self._member + assigned, minlength=G * G).reshape(G, G)
        return pd.DataFrame(counts, self._groups.rename("true"), self._groups.rename("assigned"))

    @output
    def error_rate(self) -> float:
        """The share of the rows that are assigned to a wrong group when they are left out."""
        return float(1 - np.trace(self.confusion) / len(self._member))

    def supplementary_rows(self, T: TableLike) -> Rows:
        """Place other individuals, measured on the same variables, without moving the axes."""
        new = as_new_rows(T, "T", self._table)
        return Rows(new.rows, self._names, new.values @ self._axes, _mahalanobis(new.values, self._L))

    def probabilities(self, T: TableLike, priors: TableLike | None = None) -> pd.DataFrame:
        """The posterior probability of each group for each row of T, if the groups are normal with one shape.

        `priors` has a positive number per group, in a dict or a list. By default, the groups' shares.
        """
        new, n = as_new_rows(T, "T", self._table), len(self._member)
        squared = cdist(new.values @ self._L, self._g @ self._L, "sqeuclidean")
        unbiased = squared * (n - len(self._groups)) / n
        return pd.DataFrame(maths.posteriors(unbiased, self._as_priors(priors)), new.rows, self._groups)

    def predict(self, T: TableLike, priors: TableLike | None = None) -> pd.Series:
        """The most probable group of each row of T."""
        probabilities = self.probabilities(T, priors)
        return self._named(probabilities.to_numpy().argmax(axis=1), probabilities.index)

    def _as_priors(self, priors: TableLike | None) -> Array:
        if priors is None:
            return self._priors
        known = Table(self._g, self._groups, self._table.columns, "the list of groups")
        given = as_column(pd.Series(priors) if isinstance(priors, dict) else priors, "priors", min_rows=1)
        values = pair_rows(known, given).values[:, 0]
        if (values <= 0).any():
            raise DataError(f"The prior of {quoted(self._groups[values <= 0])} must be above 0.")
        return values

    def _axis_correlations(self, axes: Array) -> Array:
        covariances = self._V @ axes
        return covariances / np.outer(np.sqrt(self._V.diagonal()), np.sqrt((axes * covariances).sum(axis=0)))

    def _scores(self) -> Scores:
        Z = self._table.values
        return Scores(Z @ self._axes, self._names, self._w, Z @ self._L)

    def _named(self, member: Array, rows: pd.Index) -> pd.Series:
        return pd.Series(self._groups.take(member), rows, name=self._groups.name)

    def _summary(self) -> Summary:
        n, p = self._table.values.shape
        return Summary(
            f"Discriminant analysis of {n} individuals, {p} variables and {len(self._groups)} groups",
            pd.concat([self.eigenvalues, self.explained], axis=1),
            "An eigenvalue is the share of an axis's inertia between groups. Scores have variance 1 within "
            "groups (divisor n), and an axis's strongest correlation is positive.",
            {f"Leave-one-out assignments: {self.error_rate:.1%} are wrong": self.confusion},
            notes=self._table.notes,
        )


def _mahalanobis(Z: Array, L: Array) -> Array:
    return distances_from(squared_lengths(Z @ L), 1)
