"""Each problem's printed table goes through the package's method, which shares no code with the keys."""

import re

import numpy as np
import pandas as pd
import pytest
from exam_statements import IDS, table_in

import course_helpers as ch
from course_helpers.practice.typed import read_array


class Paper:
    def __init__(self, name, number):
        self.version = ch.exam(name, number)
        self.table = table_in(self.version.introduction)

    def read(self, number, pattern):
        return re.search(pattern, " ".join(self.version.question(number).split()))[1]

    def vector(self, number):
        return read_array(re.sub(r"[\\{}]", "", self.read(number, r"(\([-{}\d.,\\ ]+\))\$")), several=True)

    def right(self, number):
        return self.version.questions[number - 1].key.right

    def expect(self, number, **values):
        for name, value in values.items():
            np.testing.assert_allclose(self.right(number)[name], np.squeeze(value), atol=1e-6, err_msg=name)


def sign_of(value):
    return np.sign(np.ravel(value)[np.flatnonzero(np.round(value, 9))[0]])


def check_1A(paper):
    x, y = paper.table.to_numpy()
    line = ch.orthogonal_regression(x, y)
    paper.expect(1, g=line.centroid, V=line.covariance)
    paper.expect(2, inertia=line.total_inertia, r=np.corrcoef(x, y)[0, 1])
    paper.expect(3, kept=np.var(x + y) / 2, lost=np.var(x - y) / 2)
    paper.expect(4, eigenvalues=line.eigenvalues, share=np.ravel(line.explained)[0])
    paper.expect(5, u=line.direction, slope=line.slope, intercept=line.intercept)
    i = "ABCDE".index(paper.read(6, r"rod (\w)"))
    gap = np.asarray(line.points)[i] - np.asarray(line.projections)[i]
    paper.expect(6, coordinate=np.asarray(line.scores)[i, 0], distance=np.hypot(*gap))
    paper.expect(7, **dict(zip("abcd", np.cov(x, y).flat, strict=True)))
    paper.expect(8, y_on_x=np.polyfit(x, y, 1)[0], x_on_y=1 / np.polyfit(y, x, 1)[0])


def check_2A(paper):
    result, who = ch.pca(paper.table), paper.read(7, r"student (\w)")
    signs = np.array([sign_of(result.axes[axis].to_numpy()) for axis in result.axes])
    paper.expect(1, means=result.centroid, deviations=result.scales)
    paper.expect(3, correlations=paper.table.corr().to_numpy()[np.triu_indices(3, 1)])
    paper.expect(4, eigenvalues=result.eigenvalues)
    paper.expect(5, u1=signs[0] * result.axes.PC1, u2=signs[1] * result.axes.PC2)
    others = result.rows.cos2.drop(who)
    paper.expect(6, share=result.explained[:2].sum(), a=others.iloc[0, 0], b=others.iloc[2, 1])
    paper.expect(7, coordinates=(signs * result.rows.coordinates.loc[who])[:2])
    paper.expect(8, cos2=result.rows.cos2.PC1[who], contribution=result.rows.contributions.PC1[who])
    paper.expect(9, correlations=signs[0] * result.variables.correlations.PC1)
    assert paper.right(9)["longest"] == result.variables.cos2[["PC1", "PC2"]].sum(axis=1).idxmax()


def check_2B(paper):
    result = ch.pca(paper.table.T)
    rows, variables, sign = result.rows, result.variables, np.sign(result.axes.PC1.sum())
    paper.expect(1, a=result.eigenvalues.PC2, c=100 * result.explained[:2].sum())
    paper.expect(
        3, d=sign * variables.correlations.PC1[re.search(r"(\w+) +\(d\)", paper.version.introduction)[1]]
    )
    taste = paper.read(4, r"of \*(\w+)")
    paper.expect(
        4, contribution=variables.contributions.PC1[taste], quality=variables.cos2.loc[taste][:2].sum()
    )
    paper.expect(6, e=sign * rows.coordinates.PC1[re.search(r"(\w) +\(e\)", paper.version.introduction)[1]])
    who = paper.read(7, r"cheese (\w)")
    paper.expect(7, quality=rows.cos2.loc[who][:2].sum(), distance=np.hypot(*rows.coordinates.loc[who][2:]))
    paper.expect(8, largest=rows.contributions.PC1.max())
    assert paper.right(8)["cheeses"] == list(rows.contributions.query("PC1 > 0.125").index)
    paper.expect(10, coordinate=sign * paper.vector(10) @ result.axes.PC1)


def check_2C(paper):
    k = int(re.search(r"A gap of (\d+)", paper.version.introduction)[1])
    result = ch.pca(
        paper.table[["x", "y"]], scale=False, weights=paper.table.staff, metric=np.diag([k**-2, 1])
    )
    sign, who = np.sign(result.axes.PC1.x), paper.read(8, r"shop (\w)")
    paper.expect(1, weights=result.weights, g=result.centroid)
    paper.expect(3, inertia=result.total_inertia)
    paper.expect(4, eigenvalues=result.eigenvalues)
    paper.expect(5, u1=sign * result.axes.PC1)
    paper.expect(6, component=sign * result.rows.coordinates.PC1)
    paper.expect(7, a=result.rows.contributions.PC1[who], c=result.rows.cos2.PC1[who])
    paper.expect(8, rebuilt=result.reconstruct(1).loc[who])


def sample_with(R, n):
    """A table whose correlations are exactly these."""
    noise = np.random.default_rng(0).normal(size=(n, len(R)))
    return np.linalg.qr(noise - noise.mean(axis=0))[0] @ np.linalg.cholesky(R).T


def check_3A(paper):
    data = sample_with(paper.table.to_numpy(), int(re.search(r"(\d+) pupils", paper.version.introduction)[1]))
    result = ch.cca(data[:, :2], data[:, 2:])
    x, sign = result.x, np.sign(result.x.weights.iloc[0, 0])
    wider = np.random.default_rng(0).normal(size=(20, 8))
    paper.expect(1, pairs=len(ch.cca(wider[:, :3], wider[:, 3:]).correlations))
    paper.expect(3, rho=result.correlations)
    paper.expect(4, a1=sign * x.weights.iloc[:, 0], b1=sign * result.y.weights.iloc[:, 0])
    paper.expect(5, loadings=sign * x.loadings.iloc[:, 0], cross_loadings=sign * x.cross_loadings.iloc[:, 0])
    paper.expect(6, redundancy=x.redundancy.iloc[0])
    paper.expect(7, a=result.tests.wilks.iloc[0], b=result.tests.chi2.iloc[0], c=result.tests.df.iloc[0])
    paper.expect(7, d=result.tests.wilks.iloc[1])
    paper.expect(8, pairs=(result.tests.p_value < 0.05).cumprod().sum())


def check_4A(paper):
    L = paper.table.iloc[:, :2].replace("(c)", paper.right(2)["c"]).astype(float)
    R = L @ L.T + np.diag(1 - (L**2).sum(axis=1))
    fit, name = (
        ch.factor_analysis(correlation=R, n_factors=2, n_obs=200, method="ml"),
        paper.read(4, r"between \*(\w+)"),
    )
    assert paper.right(1)["a"] == pytest.approx(fit.communalities[name], abs=1e-4)
    assert paper.right(3)["together"] == pytest.approx(fit.communalities.mean(), abs=1e-4)
    paper.expect(4, fitted=R.loc[name, paper.read(4, r"and \*(\w+)")])
    paper.expect(5, freedom=fit.test.df)
    r12, r13, r23 = (float(paper.read(8, rf"r_\{{{pair}\}} = ([\d.]+)")) for pair in (12, 13, 23))
    single = ch.factor_analysis(correlation=[[1, r12, r13], [r12, 1, r23], [r13, r23, 1]])
    np.testing.assert_allclose(paper.right(8)["loadings"], np.abs(single.loadings).squeeze(), atol=1e-4)


def check_5A(paper):
    tables = {t: paper.table.iloc[:, 2 * t - 2 : 2 * t].set_axis(["x", "y"], axis=1) for t in (1, 2, 3)}
    result = ch.double_pca(tables, 1, scale=None)
    sign = np.sign(result.axes.PC1.x)
    paper.expect(1, g1=result.centroids.loc[1], B=result.centroids.cov(ddof=0))
    paper.expect(3, drift=result.between_share)
    paper.expect(5, a=result.loss.loc[1, 2], c=result.loss.loc[3, 2])
    paper.expect(6, year=ch.double_pca(tables, 1, scale=None, criterion="loss").chosen_date)
    paper.expect(7, proximity=result.proximity.loc[2, 3])
    paper.expect(8, u=sign * result.axes.PC1, kept=result.eigenvalues)
    paper.expect(9, trajectory=sign * result.trajectories.PC1[:, paper.read(9, r"farm (\w) ")])


def check_6A(paper):
    lower, upper = (paper.table.map(lambda cell, side=side: read_array(cell, True)[side]) for side in (0, 1))
    result, who = ch.interval_pca(lower, upper, method="centres", scale=False), paper.read(1, r"site (\w)")
    sign = np.sign(result.axes.PC1.x)
    centre, half_width = sign * result.centres.PC1[who], result.half_widths.PC1[who]
    paper.expect(3, eigenvalues=result.eigenvalues, u1=sign * result.axes.PC1)
    paper.expect(4, a=centre - half_width, b=centre + half_width)
    vertices = np.vstack(
        [np.column_stack([one.x, other.y]) for one in (lower, upper) for other in (lower, upper)]
    )
    paper.expect(7, rows=len(vertices), V_v=np.cov(vertices.T, ddof=0))
    paper.expect(8, vertices=np.corrcoef(vertices.T)[0, 1])
    paper.expect(9, quality=result.cos2.PC1[who])


def check_7A(paper):
    result, row, column = ch.ca(paper.table), paper.read(7, r"of \*(\w+)"), paper.read(8, r"column \*(\w+)")
    shown, ours = table_in(paper.version.question(6)).iloc[0], result.rows.coordinates.iloc[:, 0]
    sign = np.sign(shown[row] * ours[row])
    paper.expect(3, chi2=result.test.chi2, freedom=result.test.df)
    paper.expect(4, squared_distance=(result.rows.coordinates.loc[row] ** 2).sum())
    paper.expect(5, inertia=result.total_inertia, a=result.eigenvalues.iloc[0])
    paper.expect(6, d=sign * ours[shown == "(d)"])
    paper.expect(
        7, contribution=result.rows.contributions.loc[row].iloc[0], cos2=result.rows.cos2.loc[row].iloc[0]
    )
    paper.expect(8, coordinate=sign * result.columns.coordinates.loc[column].iloc[0])


def check_7B(paper):
    result = ch.mca(paper.table.T)
    people, categories, place = (
        result.rows.coordinates,
        result.categories,
        ("holiday", paper.read(5, r"category \*(\w+)")),
    )
    gap = people.loc[paper.read(4, r"persons (\w)")] - people.loc[paper.read(4, r" and (\w)\.")]
    crowd = pd.concat([paper.table.T] * 4, ignore_index=True).assign(fourth=np.repeat(list("abcd"), 10))
    axes = np.linalg.matrix_rank(pd.get_dummies(crowd, dtype=float).cov())
    paper.expect(3, inertia=result.total_inertia, axes=axes)
    paper.expect(4, squared_distance=gap @ gap)
    paper.expect(5, squared_distance=(categories.coordinates.loc[place] ** 2).sum())
    paper.expect(6, a=result.eigenvalues.MCA2, b=100 * result.explained.MCA2)
    paper.expect(7, c=categories.eta2.MCA1[paper.read(6, r"(\w+) \(c\)")])
    paper.expect(8, coordinate=np.sign(people.MCA1.A) * categories.coordinates.MCA1[place])
    paper.expect(9, contribution=categories.contributions.MCA1[place], cos2=categories.cos2.MCA1[place])


def check_8A(paper):
    values = paper.table.to_numpy()
    X = pd.DataFrame(np.vstack([values[:2].T, values[2:].T]), columns=["x", "y"])
    result, new = (
        ch.discriminant_analysis(X, [1] * 5 + [2] * 5),
        pd.DataFrame([paper.vector(7)], columns=X.columns),
    )
    scores = result.rows.coordinates.LD1
    centres = np.array([scores[:5].mean(), scores[5:].mean()])
    paper.expect(3, V=X.cov(ddof=0))
    paper.expect(5, squared_distance=np.diff(centres) ** 2, a=np.diff(centres) * result.axes.LD1.to_numpy())
    paper.expect(6, share=result.eigenvalues)
    paper.expect(7, variety=result.predict(new))
    far = int(paper.read(8, r"up (\d+)%")) / 100
    # The method estimates W with the divisor n − G = 8, where the problem takes it as known.
    weighted = np.sort(result.probabilities(new).to_numpy()[0]) ** (10 / 8) * [far, 1 - far]
    paper.expect(8, probability=weighted[1] / weighted.sum())


def check_8B(paper):
    result = ch.cluster(paper.table.T, 2, scale=False)
    costs = np.asarray(result.gains)[::-1]
    paper.expect(1, inertia=result.total_inertia)
    paper.expect(3, cost=costs[0])
    paper.expect(5, costs=costs[2:])
    paper.expect(6, within=result.within, share=result.between / result.total_inertia)
    groups = paper.table.T.groupby(paper.table.columns.isin(paper.right(7)["villages"]))
    paper.expect(7, first_centre=groups.mean().loc[True])
    paper.expect(8, within=groups.var(ddof=0).sum(axis=1) @ groups.size() / 5)


@pytest.mark.parametrize("name", IDS)
def test_the_keys_are_what_the_method_finds(name):
    for number in range(1, 11):
        globals()[f"check_{name}"](Paper(name, number))
