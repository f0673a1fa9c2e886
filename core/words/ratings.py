"""Word pairs rated by people: the benchmarks of the thesis's table 4.3, and users' own files."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from relata.core.errors import UserError, quoted
from relata.core.io.cells import is_number
from relata.core.io.tables import Table
from relata.core.statistics import bootstrap, spearman_with_first
from relata.core.text import normalise
from relata.core.vectors import unit

MOST_RATED_PAIRS = 100_000
RATED = pl.Schema({"a": pl.String, "b": pl.String, "human": pl.Float64})

# The eight of table 4.3. The thesis cites two MTurk sets, and the larger one counts in means.
TABLE_BENCHMARKS = ("SimLex-999", "SimLex-333", "SimVerb-test", "RG-65", "SCWS", "MEN-test", "MTurk-771", "WS-353")
DEV_WEIGHTS = {"SimVerb-dev": 2, "MEN-dev": 1}

# name: file, and the columns of the two words and the rating
_FILES = {
    "SimLex-999": ("SimLex-999/SimLex-999.txt", (0, 1, 3)),
    "SimLex-333": ("SimLex-999/SimLex-999.txt", (0, 1, 3)),
    "SimVerb-test": ("SimVerb/SimVerb-3000-test.txt", (0, 1, 3)),
    "RG-65": ("EN-RG-65.txt", (0, 1, 2)),
    "SCWS": ("SCWS/ratings.txt", (1, 3, 7)),
    "MEN-test": ("MEN/MEN_dataset_lemma_form.test", (0, 1, 2)),
    "MTurk-771": ("EN-MTurk-771.txt", (0, 1, 2)),
    "WS-353": ("EN-WS-353-ALL.txt", (0, 1, 2)),
    "MTurk-287": ("EN-MTurk-287.txt", (0, 1, 2)),
    "SimVerb-dev": ("SimVerb/SimVerb-500-dev.txt", (0, 1, 3)),
    "MEN-dev": ("MEN/MEN_dataset_lemma_form.dev", (0, 1, 2)),
}
_SIMLEX_333_FLAG = 8


def read_benchmarks(folders: Sequence[Path]) -> dict[str, pl.DataFrame]:
    """Those whose files are in one of the folders."""
    found = {
        name: folder / file for name, (file, _) in _FILES.items() for folder in folders if (folder / file).exists()
    }
    return {name: _read(name, path) for name, path in found.items()}


def _read(name: str, path: Path) -> pl.DataFrame:
    lines = path.read_text(encoding="utf-8").strip().split("\n")
    if name.startswith("SimLex"):
        del lines[0]  # its header
    rows = [line.split("\t" if name == "SCWS" else None) for line in lines if line.strip()]
    if name == "SimLex-333":
        rows = [row for row in rows if row[_SIMLEX_333_FLAG] == "1"]
    a, b, rating = _FILES[name][1]
    suffix = "-[nvj]$" if name.startswith("MEN") else "$"
    pairs = [(*(re.sub(suffix, "", row[side]).lower() for side in (a, b)), float(row[rating])) for row in rows]
    return pl.DataFrame(pairs, RATED, orient="row")


def rated_pairs(table: Table) -> pl.DataFrame:
    """From a user's table, read as RATED_PAIRS."""
    if len(table.rows) > MOST_RATED_PAIRS:
        raise UserError(f"{table.name} has {len(table.rows):,} pairs. Give at most {MOST_RATED_PAIRS:,}.")
    pairs, ratings = table.words(), []
    for row, cell in enumerate(table.cells("rating")):
        if not all(pairs[row]):
            raise table.error(row, "a word is missing. Fill it in or remove the row.")
        if not is_number(cell) or len(re.findall("[.,]", cell)) > 1:
            found = f"{quoted(cell)} is not a number" if cell else "the rating is missing"
            raise table.error(row, f"{found}. Write ratings like 7.5 or 7,5.")
        ratings.append(float(normalise(cell).replace(",", ".").replace("−", "-")))
    if len(set(ratings)) < 2:
        raise UserError(f"{table.name} needs at least two different ratings, so that its pairs can be ranked.")
    return pl.DataFrame([(*words, rating) for words, rating in zip(pairs, ratings, strict=True)], RATED, orient="row")


def filled(scores: pl.Series) -> np.ndarray:
    """A pair with an unknown word gets the median score: it counts, and says nothing."""
    return scores.fill_null(scores.median() or 0.0).to_numpy()


def cosines(table: pl.DataFrame, embeddings: Mapping[str, np.ndarray]) -> pl.Series:
    """Of each row's two words. Null where one has no embedding, or one of NaN."""
    units = {word: unit(vector) for word, vector in embeddings.items()}
    pairs = table.select("a", "b").iter_rows()
    return pl.Series(
        [float(units[a] @ units[b]) if a in units and b in units else None for a, b in pairs], dtype=pl.Float64
    ).fill_nan(None)


def correlations(table: pl.DataFrame, models: list[str], differences: Mapping[str, tuple[str, str]]) -> dict[str, Any]:
    """Each model's Spearman correlation with `human`, and paired differences between models, with intervals."""
    scores = np.array([table["human"].to_numpy(), *(filled(table[model]) for model in models)], float)

    def statistics(rows: np.ndarray) -> list[float]:
        rho = dict(zip(models, spearman_with_first(scores[:, rows]), strict=True))
        return [*rho.values(), *(rho[first] - rho[second] for first, second in differences.values())]

    return dict(zip([*models, *differences], bootstrap(statistics, len(table)), strict=True))


def dev_score(correlations: Mapping[str, float]) -> float:
    return sum(weight * correlations[name] for name, weight in DEV_WEIGHTS.items()) / sum(DEV_WEIGHTS.values())
