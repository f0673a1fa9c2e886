"""The functions behind the pages, with everything already loaded."""

from collections.abc import Iterator
from functools import partial
from tempfile import NamedTemporaryFile

import numpy as np
from relata.core.pairs.reader import PairReader, ReaderConfig
from relata.resources import sources
from relata.resources.models.registry import FUSED_LM, FUSED_PAIRS, NLRA, sense_model
from relata.resources.workspace import Workspace

from benchmarks.timed.clock import RNG, Row, median_ms, seconds, words
from relata.lexicon import Lexicon
from tests.gensim_peer import run_with_gensim


def _pairs(count: int) -> list[tuple[str, str]]:
    return [(a, b) for a, b in words(count, 2)]


def _pair_models(workspace: Workspace) -> Iterator[Row]:
    ranker = FUSED_PAIRS.load(workspace).ranker
    yield Row(
        "the top 10 patterns of a new pair", median_ms(lambda pair: ranker.predict([pair], 10), _pairs(101)), "ms"
    )
    yield Row("an analogy", median_ms(lambda w: Lexicon(workspace).analogy(*w, model="fused"), words(11, 3)), "ms")
    rates = {m.name: 2e7 / median_ms(partial(m.embed, workspace), [_pairs(20_000)] * 3) for m in (FUSED_PAIRS, NLRA)}
    yield Row("embedding pairs with fused", rates["fused"], "pairs/s", "nlra", rates["fused"] / rates["nlra"])
    if sources.is_fetched(FUSED_LM.download):
        live = partial(FUSED_LM.embed, workspace)
        yield Row("a new pair with fused-lm", median_ms(lambda pair: live([pair]), _pairs(6)), "ms")
        whole = ReaderConfig(ReaderConfig().prompts[:1], layers=24)
        peer = PairReader(sources.fetch(FUSED_LM.download), whole).eval()
        ratio = rates["fused"] * seconds(peer.read, _pairs(500)) / 500
        yield Row("embedding pairs with fused", rates["fused"], "pairs/s", "RoBERTa-large, one prompt each way", ratio)


def _verdicts(workspace: Workspace) -> Iterator[Row]:
    lexicon = Lexicon(workspace)
    english = median_ms(lambda pair: lexicon.pair(*pair), _pairs(201))
    yield Row("a new pair with its verdict", english, "ms")
    japanese = median_ms(lambda pair: lexicon.pair(*pair), words(201, 2, lang="ja"))
    yield Row("the same in Japanese", japanese, "ms", "an English pair", english / japanese)
    yield Row("a new word with its related words", median_ms(lambda w: lexicon.explore(*w), words(51, 1)), "ms")
    yield Row("the same in Japanese", median_ms(lambda w: lexicon.explore(*w), words(31, 1, lang="ja")), "ms")


_GENSIM_NEIGHBOURS = """
matrix = np.load(sys.argv[1])
peer = KeyedVectors(matrix.shape[1])
peer.add_vectors(list(map(str, range(len(matrix)))), matrix)
scores, times = [], []
for key in sys.argv[2:]:
    start = time.perf_counter()
    scores.append([score for _, score in peer.most_similar(key)])
    times.append(time.perf_counter() - start)
print(json.dumps([scores, 1000 * np.median(times)]))
"""


def _senses(workspace: Workspace) -> Iterator[Row]:
    space = sense_model(workspace, "ja").load(workspace)
    asked, kinds = RNG.integers(len(space.graph.words), size=101).tolist(), ("word", "lexeme", "synset")
    with NamedTemporaryFile(suffix=".npy") as matrix:
        np.save(matrix.name, space.matrix.astype(np.float32))
        peer_scores, peer_ms = run_with_gensim(_GENSIM_NEIGHBOURS, matrix.name, *asked)
    ours = [[score for _, score in space.neighbours(space.item(row), 10, kinds)] for row in asked]
    np.testing.assert_allclose(ours, peer_scores, atol=1e-5)
    ours_ms = median_ms(lambda row: space.neighbours(space.item(row), 10, kinds), asked)
    yield Row(
        f"exact top 10 of {len(space.matrix):,} senses", ours_ms, "ms", "gensim's most_similar", peer_ms / ours_ms
    )


def rows() -> Iterator[Row]:
    yield from _pair_models(Workspace())
    yield from _verdicts(Workspace())
    yield from _senses(Workspace())
