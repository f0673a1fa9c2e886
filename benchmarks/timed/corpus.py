"""From files to training triples, beside a plain tree walk and beside spaCy's parser alone."""

import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import psutil
from relata.core.corpus.conllu import read_conllu
from relata.core.corpus.files import corpus_files, pieces
from relata.core.corpus.tokens import numbered
from relata.precompute.corpus import CORPUS
from relata.resources.languages import parser
from relata.resources.vectors import english_vectors
from relata.resources.workspace import Workspace

from benchmarks.timed.clock import Row, seconds
from tests.tree_walk import walk

_WALKED_SENTENCES = 8000
_RAW_SENTENCES = 20_000


def _build(corpus: Path) -> tuple[float, float, int]:
    """Seconds, the peak gigabytes of all its processes together, and tokens."""
    with TemporaryDirectory() as home:
        command, peak = [sys.executable, "-m", "relata.app", "build", "triples", "--corpus", str(corpus)], 0
        started = time.perf_counter()
        with psutil.Popen(command, env=os.environ | {"RELATA_HOME": home}, stderr=subprocess.DEVNULL) as build:
            while build.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, sum(process.memory_info().rss for process in (build, *build.children(True))))
                time.sleep(0.1)
        if build.returncode:
            raise subprocess.CalledProcessError(build.returncode, command)
        return time.perf_counter() - started, peak / 1e9, Workspace(Path(home)).summary_of(CORPUS.name)["tokens"]


def _walking_rate(tokens: pl.DataFrame) -> float:
    tokens = tokens.filter(pl.col("sentence") < _WALKED_SENTENCES).drop("sentence")
    lemmas, vocabulary = tokens["lemma"].to_list(), english_vectors().rows
    triples = ((lemmas[left], lemmas[right], pattern) for left, right, pattern in walk(tokens, vocabulary))
    return len(tokens) / seconds(Counter, triples)


def rows(folder: Path) -> Iterator[Row]:
    files = corpus_files([folder])
    sample = numbered(pl.concat(map(read_conllu, islice(pieces(files[-1]), 3))))
    whole, peak, tokens = _build(folder)
    yield Row(f"{tokens:,} tokens of CoNLL-U", whole, "s", "a plain tree walk", tokens / whole / _walking_rate(sample))
    yield Row("its peak memory", peak, "GB")
    with TemporaryDirectory() as scratch:
        with Path(scratch, "tenth.conllu").open("w", encoding="utf-8") as tenth:
            tenth.writelines(piece.text for piece in islice((p for file in files for p in pieces(file)), 0, None, 10))
        part, part_peak, part_tokens = _build(Path(tenth.name))
        yield Row(f"time for {tokens / part_tokens:.1f} times the input", whole / part, "times")
        yield Row("memory for the same", peak / part_peak, "times")

        spaced = pl.col("form") + pl.when("space").then(pl.lit(" ")).otherwise(pl.lit(""))
        sentences = sample.group_by("sentence", maintain_order=True).agg(spaced.str.join(""))["form"][:_RAW_SENTENCES]
        Path(scratch, "raw.txt").write_text("\n".join(sentences), encoding="utf-8")
        raw, _, raw_tokens = _build(Path(scratch, "raw.txt"))
        alone = seconds(lambda: sum(map(len, parser("en").pipe(sentences, batch_size=256))))
        yield Row(f"{raw_tokens:,} tokens of raw text", raw, "s", "spaCy's parser alone", alone / raw)
