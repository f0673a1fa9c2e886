"""The workspace's corpus, parsed into shards: the user's own files, or else a wordnet's glosses."""

import io
import threading
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path

import polars as pl
from relata.core.corpus.conllu import read_conllu
from relata.core.corpus.files import Piece, pieces
from relata.core.corpus.glosses import gloss_sentences
from relata.core.corpus.passages import passages_of
from relata.core.corpus.tokens import parse_texts
from relata.core.errors import UserError
from relata.core.io.exports import write_whole
from relata.core.lang import ENGLISH, JAPANESE
from relata.core.progress import Progress
from relata.core.workers import Mapper, local_workers, on_processes, on_threads
from relata.precompute.fetching import WORDNET, WORDNETS
from relata.precompute.ray_workers import mapper_for
from relata.precompute.runner import Job, Output
from relata.resources.corpora import CORPUS_JOB, GLOSS_CORPORA, chosen_corpus
from relata.resources.languages import parser
from relata.resources.statements import STATED_LANGUAGES, keep_statements
from relata.resources.wordnets import wordnet
from relata.resources.workspace import Workspace

_SENTENCES_PER_SHARD = 10_000
_SMALL_PIECES = 1 << 19  # characters of small files that share a shard

_parsing = threading.Lock()  # a corpus that opens with CoNLL-U is read on threads, and Sudachi is not thread-safe


Shard = tuple[int, float, list[Piece]]  # its number, the share of the corpus read with it, and its text


def _parsed(lang: str, shard: Shard) -> tuple[int, float, bytes]:
    number, done, parts = shard
    tables = [read_conllu(piece) for piece in parts if piece.format == "conllu"]
    if texts := [text for piece in parts if piece.format != "conllu" for text in passages_of(piece)]:
        with _parsing:
            tables.append(parse_texts(parser(lang), texts))
    data = io.BytesIO()
    if sum(map(len, tables)):
        pl.concat(tables).write_parquet(data)
    return number, done, data.getvalue()


def _file_shards(files: list[list]) -> Iterator[tuple[float, list[Piece]]]:
    total, before = max(1, sum(size for _, size, _ in files)), 0
    waiting: list[Piece] = []
    length = 0
    for file, size, _ in files:
        for piece in pieces(Path(file)):
            waiting, length = [*waiting, piece], length + len(piece.text)
            if length >= _SMALL_PIECES:
                yield (before + piece.progress) / total, waiting
                waiting, length = [], 0
        before += size
    if waiting:
        yield 1, waiting


def _gloss_shards(lang: str) -> Iterator[tuple[float, list[Piece]]]:
    sentences = gloss_sentences(wordnet(lang), lang)
    for end in range(_SENTENCES_PER_SHARD, len(sentences) + _SENTENCES_PER_SHARD, _SENTENCES_PER_SHARD):
        yield end / len(sentences), [Piece(Path(), 1, "\n\n".join(sentences[end - _SENTENCES_PER_SHARD : end]), "text")]


def _in_this_process(work: Callable, items: Iterator) -> Iterator:
    return map(work, items)


def _write_shards(workspace: Workspace, folder: Path, lang: str, texts: Iterator[tuple[float, list[Piece]]]) -> dict:
    shards = ((n, *text) for n, text in enumerate(texts) if not (folder / f"{n:06}.parquet").exists())
    first = list(islice(shards, 2))
    local: Mapper = _in_this_process  # type: ignore[assignment]
    if len(first) > 1 and local_workers() > 1:
        is_parsed = all(piece.format == "conllu" for *_, parts in first for piece in parts)
        local = on_threads if is_parsed else on_processes
    with Progress(total=100, desc="Parsing the corpus", bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
        for number, done, data in mapper_for(workspace, local)(partial(_parsed, lang), chain(first, shards)):
            if data:
                write_whole(folder / f"{number:06}.parquet", data)
            bar.update(min(100 * done, 100) - bar.n)
    if not (written := list(folder.glob("*.parquet"))):
        raise UserError("The corpus has no text in it. Choose files with sentences.")
    sizes = pl.scan_parquet(written, glob=False).select(tokens=pl.len(), sentences=(pl.col("index") == 0).sum())
    return {"lang": lang} | sizes.collect(engine="streaming").row(0, named=True)


def _parse_glosses(lang: str, workspace: Workspace, folder: Path) -> Output:
    return Output({"name": GLOSS_CORPORA[lang]} | _write_shards(workspace, folder, lang, _gloss_shards(lang)))


def _parse(workspace: Workspace, folder: Path) -> Output:
    if not (chosen := chosen_corpus(workspace)):
        return _parse_glosses(ENGLISH.code, workspace, folder)
    sizes = _write_shards(workspace, folder, chosen["lang"], _file_shards(chosen["files"]))
    if chosen["lang"] in STATED_LANGUAGES:
        keep_statements(folder, chosen["lang"])
    return Output({"name": chosen["name"]} | sizes)


CORPUS = Job(CORPUS_JOB, "Parsed corpus", _parse, lambda w: () if chosen_corpus(w) else (WORDNET,), chosen_corpus)
JAPANESE_GLOSSES = Job(
    "glosses-ja", "Parsed Japanese glosses", partial(_parse_glosses, JAPANESE.code), (WORDNETS[JAPANESE.code],)
)
