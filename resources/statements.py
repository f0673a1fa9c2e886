"""What the user's own corpus plainly states about pairs of terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polars as pl
from relata.core.corpus.terms import with_term_lemmas
from relata.core.lang import ENGLISH, JAPANESE, language
from relata.core.progress import Progress
from relata.core.relations.cues import find_cued, with_cued
from relata.core.relations.japanese_statements import find_japanese_statements
from relata.core.relations.names import SYMMETRIC
from relata.core.relations.statements import STATEMENTS, find_statements
from relata.resources.cache import cached
from relata.resources.corpora import CORPUS_JOB
from relata.resources.loaded import loaded
from relata.resources.vectors import vectors_for_pairs
from relata.resources.workspace import Workspace


def _find_english(tokens: pl.DataFrame) -> pl.DataFrame:
    vectors = vectors_for_pairs(ENGLISH.code)
    cued = find_cued(with_term_lemmas(tokens, vectors), vectors)
    return with_cued(find_statements(tokens), cued)


STATED_LANGUAGES = {ENGLISH.code: _find_english, JAPANESE.code: find_japanese_statements}
_FOLDER = "statements-3"  # raised when the rules change what they find
_TABLE = "table.parquet"
_MOST_OF_A_TERM = 80


@dataclass(frozen=True)
class Statement:
    relation: str
    reversed: bool  # stated from the pair's second word to its first
    count: int
    sentence: str  # the shortest


def _counted(corpus: Path, lang: str) -> pl.DataFrame:
    """A row for each relation of each pair, in both of the pair's orders, sorted for a binary search."""
    shards = Progress(sorted(corpus.glob("*.parquet")), desc="Finding statements")
    tables = [STATED_LANGUAGES[lang](pl.read_parquet(shard, glob=False)) for shard in shards]
    found = pl.concat([pl.DataFrame(schema=STATEMENTS), *tables])
    forwards = found.with_columns(pair=pl.col("a") + "\t" + pl.col("b"), reversed=False)
    backwards = found.with_columns(pair=pl.col("b") + "\t" + pl.col("a"), reversed=~pl.col("relation").is_in(SYMMETRIC))
    return (
        pl.concat([forwards, backwards])
        .sort(pl.col("sentence").str.len_chars(), "sentence")
        .group_by("pair", "relation", "reversed")
        .agg(count=pl.len(), sentence=pl.col("sentence").first())
        .sort("pair", "count", "relation", "reversed", descending=[False, True, False, False])
    )


def keep_statements(corpus: Path, lang: str) -> Path:
    """The table's file, in the folder of a parsed corpus. It is made the first time."""
    return cached(_FOLDER, lambda folder: _counted(corpus, lang).write_parquet(folder / _TABLE), corpus) / _TABLE


@loaded(megabytes=100)
def _table(corpus: Path, lang: str) -> pl.DataFrame:
    try:
        return pl.read_parquet(keep_statements(corpus, lang), glob=False).rechunk()
    except OSError:  # a corpus from an earlier release, on a disk that is full or cannot be written
        return _counted(corpus, lang)


def _in_use(workspace: Workspace, lang: str) -> pl.DataFrame | None:
    corpus = workspace.corpus
    folder = corpus.description.get("lang") == lang and workspace.about(corpus).finished_folder(CORPUS_JOB)
    return _table(folder, lang) if folder else None


def stated(workspace: Workspace, pairs: Sequence[tuple[str, str]], lang: str) -> dict[tuple[str, str], list[Statement]]:
    """For the pairs that have any, commonest first. Terms are matched in lower case, with the last word a lemma."""
    if (table := _in_use(workspace, lang)) is None:
        return {}
    key = cache(language(lang).stated_key)
    keys = pl.Series([f"{key(a)}\t{key(b)}" for a, b in pairs], dtype=pl.String)
    starts, ends = table["pair"].search_sorted(keys, "left"), table["pair"].search_sorted(keys, "right")
    return {
        pair: [Statement(*row[1:]) for row in table.slice(start, end - start).rows()]
        for pair, start, end in zip(pairs, starts, ends, strict=True)
        if end > start
    }


def stated_of(workspace: Workspace, term: str, lang: str) -> list[tuple[str, Statement]]:
    """Each term that the corpus relates to this one, the most often stated first."""
    if (table := _in_use(workspace, lang)) is None:
        return []
    key = language(lang).stated_key(term)
    start, end = table["pair"].search_sorted(pl.Series([f"{key}\t", f"{key}\n"]))
    rows = table.slice(start, end - start).sort("count", descending=True, maintain_order=True).head(_MOST_OF_A_TERM)
    return [(pair.partition("\t")[2], Statement(*rest)) for pair, *rest in rows.iter_rows()]
