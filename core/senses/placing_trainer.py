"""Teaches the placer with words taken out of the wordnet, and tests it on others taken out with them."""

from collections.abc import Sequence

import numpy as np
import torch
from relata.core.schedule import Schedule
from relata.core.senses.graph import SenseGraph
from relata.core.senses.placing import GOOD_MATCH, RELATIONS, Clues, NewWord, Placer, Shortlister, ranking_network
from relata.core.senses.surface import Surface
from relata.core.statistics import calibration_error
from relata.core.training import train
from relata.core.wordnet import Wordnet
from torch import nn

TEST_WORDS = 1000

_TRAINING_WORDS = 4000
_PASSES = 40
_BATCH = 64


def held_out_words(words: Sequence[str], seed: int = 0) -> tuple[list[str], list[str]]:
    """Words to test on, and other words to train on. A small wordnet gives up a fifth of its words."""
    shuffled = [words[row] for row in np.random.default_rng(seed).permutation(len(words))]
    test = min(TEST_WORDS, -(-len(words) // 25))
    return shuffled[:test], shuffled[test : test * (1 + _TRAINING_WORDS // TEST_WORDS)]


def _answers(wordnet: Wordnet, synsets: list[str]) -> dict[str, str]:
    return {above: "under" for synset in synsets for above in wordnet.hypernyms[synset]} | dict.fromkeys(
        synsets, "join"
    )


def _as_described(
    word: str, synset: str, graph: SenseGraph, surface: Surface, examples: list[str], rng: np.random.Generator
) -> NewWord:
    """The word as a lexicographer might bring it: alone, or with a gloss or examples."""
    wordnet = graph.wordnet
    gloss = wordnet.glosses[synset] if rng.random() < 0.35 else ""
    if gloss and synset in graph.synset_rows:
        # Nobody would type the synset's own gloss, so part of it is swapped for the hypernym's words.
        above = " ".join(wordnet.glosses.get(hypernym, "") for hypernym in wordnet.hypernyms[synset][:1])
        gloss = " ".join(token for token in surface.language.tokens(f"{above} {gloss}") if rng.random() < 0.5)
    return NewWord(word, gloss, " ".join(examples[:2]) if rng.random() < 0.7 else "")


def train_placer(
    wordnet: Wordnet, surface: Surface, english: Wordnet | None = None, seed: int = 0
) -> tuple[nn.Module, dict[str, float]]:
    """The network, and its scores on the test words, which are given with no gloss or example."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    test, training = held_out_words(wordnet.senses["word"].unique().sort().to_list(), seed)
    graph = SenseGraph.of(wordnet, without={*test, *training})
    synsets_of = dict(wordnet.senses.group_by("word").agg("synset").iter_rows())
    examples_of = dict(wordnet.synsets.select("synset", "examples").iter_rows())
    placer = Placer(graph, Shortlister(Clues.of(graph, surface, english)), ranking_network())

    queries, meant = [], []
    for word in training:
        synset = str(rng.choice(synsets_of[word]))
        queries.append(_as_described(word, synset, graph, surface, examples_of[synset], rng))
        meant.append(_answers(wordnet, [synset] if queries[-1].gloss else synsets_of[word]))
    rows, features = placer.shortlist(queries)
    labels = torch.tensor(
        [
            [RELATIONS.index(answers.get(graph.synsets[row], "none")) for row in found]
            for answers, found in zip(meant, rows.tolist(), strict=True)
        ]
    )

    def loss_at(_: int) -> torch.Tensor:
        batch = torch.randint(len(labels), (_BATCH,))
        return nn.functional.cross_entropy(placer.network(features[batch]).flatten(0, 1), labels[batch].flatten())

    schedule = Schedule(_PASSES * -(-len(labels) // _BATCH), learning_rate=1e-2, mixed_precision=False)
    train(placer.network, loss_at, schedule, title="Learning to place words")
    return placer.network, _scores(placer, test, [_answers(wordnet, synsets_of[word]) for word in test])


def _scores(placer: Placer, words: list[str], answers: list[dict[str, str]]) -> dict[str, float]:
    placed = list(zip(placer.place([NewWord(word) for word in words], 10), answers, strict=True))
    is_own = np.array([[meant.get(s.synset) == "join" for s in found] for found, meant in placed])
    is_right = np.array([meant.get(found[0].synset) == found[0].relation for found, meant in placed])
    confidence = np.array([found[0].confidence for found, _ in placed])
    good = confidence >= GOOD_MATCH
    return {
        "words": len(words),
        "hits_at_1": float(is_own[:, 0].mean()),
        "hits_at_10": float(is_own.any(axis=1).mean()),
        "calibration_error": calibration_error(confidence, is_right),
        "no_good_match": float(1 - good.mean()),
        "right_when_matched": float(is_right[good].sum() / max(1, good.sum())),
        "right_when_not": float(is_right[~good].sum() / max(1, (~good).sum())),
    }
