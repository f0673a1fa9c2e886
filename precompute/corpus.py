"""The workspace's corpus, parsed into shards: the user's own files, or else WordNet's glosses."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

import polars as pl

from core.corpus.files import corpus_files, passages, pieces, read_conllu
from core.corpus.tokens import parse_texts
from core.errors import UserError
from core.exports import writing_whole
from core.progress import Progress
from core.wordnet import Wordnet
from db.jobs import read_setting, save_setting
from precompute.english import english_parser
from precompute.jobs import Job, Output, build, folder_of, summary_of
from precompute.wordnets import WORDNET, wordnet
from precompute.workspace import Workspace

WORDNET_CORPUS = "WordNet's glosses and examples"

_GLOSS_SENTENCES = {
    "n": "The {} is {}.",
    "v": "To {} is to {}.",
    "a": "To be {} is to be {}.",
    "r": "The word {} means {}.",
}
_SENTENCES_PER_SHARD = 10_000


def use_corpus(workspace: Workspace, paths: list[Path], name: str | None = None) -> None:
    """Make `paths` the workspace's corpus, and parse it. No paths means WordNet's glosses again.

    If a file cannot be read, the workspace keeps the corpus that it had.
    """
    before = _chosen(workspace)
    _choose(workspace, paths, name)
    try:
        build(workspace, [CORPUS])
    except UserError:
        save_setting(workspace.engine, "corpus", before)
        raise


def _choose(workspace: Workspace, paths: list[Path], name: str | None) -> None:
    files = corpus_files(paths)
    chosen = {
        "name": name or ", ".join(path.resolve().name for path in paths),
        "paths": [str(path.resolve()) for path in paths],
        "files": [[str(file), file.stat().st_size, file.stat().st_mtime_ns] for file in files],
    }
    save_setting(workspace.engine, "corpus", chosen if paths else None)


def refresh_corpus(workspace: Workspace) -> None:
    """Notice edits to the user's files. If they have gone, what was built from them stays."""
    chosen = _chosen(workspace)
    if chosen and all(Path(path).exists() for path in chosen["paths"]):
        use_corpus(workspace, [Path(path) for path in chosen["paths"]], chosen["name"])


def _chosen(workspace: Workspace) -> dict | None:
    return read_setting(workspace.engine, "corpus")


def corpus_name(workspace: Workspace) -> str:
    """Of the corpus last parsed."""
    return summary_of(workspace, CORPUS).get("name", WORDNET_CORPUS)


def corpus_shards(workspace: Workspace) -> list[Path]:
    return sorted(folder_of(workspace, CORPUS).glob("*.parquet"))


def corpus_tokens(workspace: Workspace, step: str) -> Iterator[pl.DataFrame]:
    """One shard at a time, with progress."""
    return (pl.read_parquet(shard, glob=False) for shard in Progress(corpus_shards(workspace), desc=step))


def gloss_sentences(lexicon: Wordnet) -> list[str]:
    """Each gloss as a sentence about its synset's first word, and each example as it stands."""
    sentences = []
    for synset, pos, gloss, examples in lexicon.synsets.select("synset", "pos", "gloss", "examples").iter_rows():
        gloss = re.sub(r"\s*\([^)]*\)", "", gloss).strip(" ;.").removeprefix("to " if pos == "v" else "")
        if gloss and lexicon.members[synset]:
            sentences.append(_GLOSS_SENTENCES[pos].format(lexicon.members[synset][0], gloss))
        sentences += examples
    return sentences


def _shard_makers(workspace: Workspace) -> Iterator[tuple[float, Callable[[], pl.DataFrame]]]:
    """For each shard, its share of the corpus and a function that parses it."""
    parser = cache(english_parser)

    def parse(texts: list[str]) -> pl.DataFrame:
        return parse_texts(parser(), texts)

    if chosen := _chosen(workspace):
        total = max(1, sum(size for _, size, _ in chosen["files"]))
        for file in corpus_files([Path(file) for file, *_ in chosen["files"]]):
            for piece in pieces(file):
                make = partial(read_conllu, piece) if piece.is_parsed else partial(parse, list(passages(piece.text)))
                yield len(piece.text) / total, make
    else:
        sentences = gloss_sentences(wordnet("en"))
        for start in range(0, len(sentences), _SENTENCES_PER_SHARD):
            texts = sentences[start : start + _SENTENCES_PER_SHARD]
            yield len(texts) / len(sentences), partial(parse, texts)


def _parse(workspace: Workspace, folder: Path) -> Output:
    with Progress(total=100, desc="Parsing the corpus", bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
        for number, (share, make) in enumerate(_shard_makers(workspace)):
            shard = folder / f"{number:06}.parquet"
            if not shard.exists() and len(tokens := make()):
                with writing_whole(shard) as file:
                    tokens.write_parquet(file)
            bar.update(min(100 * share, 100 - bar.n))
    if not (shards := list(folder.glob("*.parquet"))):
        raise UserError("The corpus has no text in it. Choose files with sentences.")
    sizes = pl.scan_parquet(shards, glob=False).select(tokens=pl.len(), sentences=(pl.col("index") == 0).sum())
    chosen = _chosen(workspace)
    return Output({"name": chosen["name"] if chosen else WORDNET_CORPUS, **sizes.collect().row(0, named=True)})


CORPUS = Job("corpus", "Parsed corpus", _parse, needs=lambda w: () if _chosen(w) else (WORDNET,), inputs=_chosen)
