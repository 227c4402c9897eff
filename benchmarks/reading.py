"""read_table, told nothing, beside pandas, told the format of each file."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

import course_helpers as ch
from benchmarks.timing import Comparison

N_COLUMNS = 10


def comparisons() -> Iterator[Comparison]:
    for n_rows in (10_000, 100_000):
        values = np.random.default_rng(0).normal(5000, 3000, (n_rows, N_COLUMNS)).round(2)
        labels = pd.Index([f"Région {i}" for i in range(n_rows)], name="Région")
        table = pd.DataFrame(values, labels, [f"Mesure {j}" for j in range(N_COLUMNS)])
        french = table.to_csv(sep=";", decimal=",", lineterminator="\r\n")
        grouped = table.to_csv(
            sep=";", float_format=lambda x: f"{x:_.2f}".replace("_", " ").replace(".", ",")
        )
        french_format = {"sep": ";", "decimal": ",", "encoding": "cp1252"}

        yield _compare("English", n_rows, table.to_csv().encode())
        yield _compare("French", n_rows, french.encode("cp1252"), **french_format)
        yield _compare("thousands marks", n_rows, grouped.encode("cp1252"), thousands=" ", **french_format)


def _compare(kind: str, n_rows: int, content: bytes, **file_format: Any) -> Comparison:
    return Comparison(
        "`read_table`: English, French, with thousands marks",
        f"{kind}, {n_rows:,}×{N_COLUMNS}",
        lambda: ch.read_table(io.BytesIO(content)),
        {"pandas, told the format": lambda: pd.read_csv(io.BytesIO(content), index_col=0, **file_format)},
        tolerance=1e-12,
    )
