"""The functions behind the pages, with everything already loaded."""

from collections.abc import Iterator

import numpy as np

from benchmarks.timed.clock import RNG, Row, median_ms, seconds, words
from core.pairs.reader import PairReader, ReaderConfig
from precompute import sources
from precompute.pairs.describe import analogy
from precompute.pairs.lessons import LANGUAGE_MODEL
from precompute.pairs.models import LIVE, embedder, trained_model
from precompute.senses.jobs import sense_space
from precompute.workspace import Workspace


def _pairs(count: int) -> list[tuple[str, str]]:
    return [(a, b) for a, b in words(count, 2)]


def _pair_models(workspace: Workspace) -> Iterator[Row]:
    ranker = trained_model(workspace, "fused").ranker
    yield Row(
        "the top 10 patterns of a new pair", median_ms(lambda pair: ranker.predict([pair], 10), _pairs(101)), "ms"
    )
    yield Row("an analogy", median_ms(lambda w: analogy(workspace, [w[:2]], w[2], "fused"), words(11, 3)), "ms")
    rates = {name: 2e7 / median_ms(embedder(workspace, name), [_pairs(20_000)] * 3) for name in ("fused", "nlra")}
    yield Row("embedding pairs with fused", rates["fused"], "pairs/s", "nlra", rates["fused"] / rates["nlra"])
    if sources.is_fetched(LANGUAGE_MODEL):
        live = embedder(workspace, LIVE)
        yield Row("a new pair with fused-lm", median_ms(lambda pair: live([pair]), _pairs(6)), "ms")
        whole = ReaderConfig(ReaderConfig().prompts[:1], layers=24)
        peer = PairReader(sources.fetch(LANGUAGE_MODEL), whole).eval()
        ratio = rates["fused"] * seconds(peer.read, _pairs(500)) / 500
        yield Row("embedding pairs with fused", rates["fused"], "pairs/s", "RoBERTa-large, one prompt each way", ratio)


def _senses(workspace: Workspace) -> Iterator[Row]:
    from gensim.models import KeyedVectors

    space = sense_space(workspace, "ja")
    peer = KeyedVectors(space.matrix.shape[1])
    peer.add_vectors(list(map(str, range(len(space.matrix)))), space.matrix.astype(np.float32))
    asked, kinds = RNG.integers(len(space.graph.words), size=101).tolist(), ("word", "lexeme", "synset")
    for row in asked:
        ours = [score for _, score in space.neighbours(space.item(row), 10, kinds)]
        np.testing.assert_allclose(ours, [score for _, score in peer.most_similar(str(row))], atol=1e-5)
    ours_ms = median_ms(lambda row: space.neighbours(space.item(row), 10, kinds), asked)
    peer_ms = median_ms(lambda row: peer.most_similar(str(row)), asked)
    yield Row(
        f"exact top 10 of {len(space.matrix):,} senses", ours_ms, "ms", "gensim's most_similar", peer_ms / ours_ms
    )


def rows() -> Iterator[Row]:
    yield from _pair_models(Workspace())
    yield from _senses(Workspace())
