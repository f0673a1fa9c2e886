"""JWSAN-1400, Japanese word pairs, and SCWS, English word pairs in sentences."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from relata.core.progress import Progress
from relata.core.senses.space import Item, SenseSpace
from relata.core.senses.surface import Surface
from relata.core.vectors import unit
from relata.core.words.ratings import correlations, cosines


def read_jwsan(folder: Path) -> pl.DataFrame:
    return pl.read_csv((folder / "jwsan-1400.csv").read_bytes()).rename({"word1": "a", "word2": "b"})


def score_jwsan(space: SenseSpace, folder: Path) -> list[dict[str, Any]]:
    """Over all pairs, and over those that the wordnet does not already list as synonyms."""
    table = read_jwsan(folder)
    found = {word: item for word in {*table["a"], *table["b"]} if (item := space.find_word(word))}
    synsets = {word: {sense.synset for sense in space.lexemes(item.word)} for word, item in found.items()}
    table = table.with_columns(
        model=cosines(table, {word: space.matrix[item.row] for word, item in found.items()}),
        apart=pl.Series([not synsets.get(a, set()) & synsets.get(b, set()) for a, b in table.select("a", "b").rows()]),
    )
    return [
        {
            "benchmark": f"JWSAN-1400 {rating}{part}",
            "method": "word vectors",
            "pairs": len(rows),
            "unknown": rows["model"].null_count(),
        }
        | correlations(rows.rename({rating: "human"}), ["model"], {})["model"]
        for part, rows in (("", table), (", pairs that share no synset", table.filter("apart")))
        for rating in ("similarity", "association")
    ]


def score_scws(
    space: SenseSpace, surface: Surface, in_context: Callable[[Item, str], np.ndarray], folder: Path
) -> list[dict[str, Any]]:
    """The same word vectors without senses and with them. A word that WordNet lacks keeps its vector in both."""
    rows, file = [], folder / "SCWS" / "ratings.txt"
    for line in Progress(file.read_text(encoding="utf-8").strip().split("\n"), desc="Reading SCWS's sentences"):
        _, a, _, b, _, first, second, human, *_ = line.split("\t")
        plain, read = [], []
        for word, sentence in ((a, first), (b, second)):
            item = space.find_word(word)
            plain.append(unit(space.matrix[item.row]) if item else surface.words([word])[0])
            read.append(in_context(item, sentence) if item else plain[-1])
        is_known, read = plain[0].any() and plain[1].any(), read if read[0].shape == read[1].shape else plain
        rows.append((float(human), *(float(x @ y) if is_known else None for x, y in (plain, read))))
    methods = ["word vectors", "senses in context"]
    table = pl.DataFrame(rows, ["human", *methods], orient="row").with_columns(pl.col(methods).round(5))
    scores = correlations(table, methods, {"difference": (methods[1], methods[0])})
    about = {"benchmark": "SCWS", "pairs": len(table), "unknown": table[methods[0]].null_count()}
    return [about | {"method": method} | score for method, score in scores.items()]
