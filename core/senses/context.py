"""Which of a word's senses a sentence means."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from scipy.special import softmax

from core.senses.space import Item, SenseSpace
from core.training import Schedule, train
from core.vectors import unit

_EVIDENCE = 4  # kinds that `evidence` gathers
_EXAMPLES = 3000
_WINDOW = 20  # content words on each side


def _token_vectors(space: SenseSpace, tokens: Sequence[str]) -> np.ndarray:
    return unit(space.matrix[[row for token in tokens if (row := space.token_row(token)) is not None]])


def sense_vectors(space: SenseSpace, senses: Sequence[Item]) -> np.ndarray:
    return unit(space.matrix[[synset.row for sense in senses if (synset := space.synset(sense.synset))]])


def evidence(space: SenseSpace, word: str, sentence: str) -> np.ndarray:
    """For each sense: how well the sentence fits its synset, its gloss and its best-matching word, and its rank."""
    own, tokens = set(space.language.tokens(word)), space.language.tokens(sentence)
    middle = next((place for place, token in enumerate(tokens) if token in own), 0)
    nearby = tokens[max(0, middle - _WINDOW) : middle + _WINDOW + 1]
    context = _token_vectors(space, [token for token in nearby if token not in own])
    senses, wordnet = space.lexemes(word), space.graph.wordnet
    synsets, glosses = sense_vectors(space, senses), []
    for sense in senses:
        above = [word for hypernym in wordnet.hypernyms[sense.synset] for word in wordnet.members[hypernym][:2]]
        text = " ".join([wordnet.glosses[sense.synset], *wordnet.members[sense.synset], *above])
        glosses.append(
            unit(_token_vectors(space, [t for t in space.language.tokens(text) if t not in own]).sum(axis=0))
        )
    whole = unit(context.sum(axis=0))
    best_word = (context @ np.array(glosses).T).max(axis=0, initial=0)
    return np.stack(
        [synsets @ whole, np.array(glosses) @ whole, best_word, -0.1 * np.log1p(np.arange(len(senses)))], axis=1
    )


@dataclass(frozen=True)
class ContextModel:
    weights: Sequence[float]

    def probabilities(self, space: SenseSpace, word: str, sentence: str) -> np.ndarray:
        """In the order of `space.lexemes(word)`."""
        return softmax(evidence(space, word, sentence) @ self.weights)

    def vector(self, space: SenseSpace, word: Item, sentence: str) -> np.ndarray:
        """The word's own vector, and in equal part those of the synsets that it may mean here."""
        meant = self.probabilities(space, word.word, sentence) @ sense_vectors(space, space.lexemes(word.word))
        return unit(unit(space.matrix[word.row]) + unit(meant))


def _examples(space: SenseSpace) -> list[tuple[np.ndarray, int]]:
    """The wordnet's own example sentences for words with several senses: the evidence, and the sense meant."""
    wordnet, found = space.graph.wordnet, []
    sentences = wordnet.synsets.select("synset", "examples").explode("examples").drop_nulls()
    for synset, sentence in sentences.sample(fraction=1, shuffle=True, seed=0).iter_rows():
        tokens = set(space.language.tokens(sentence))
        for word in wordnet.members[synset]:
            if set(space.language.tokens(word)) <= tokens and len(senses := space.lexemes(word)) > 1:
                found.append((evidence(space, word, sentence), [sense.synset for sense in senses].index(synset)))
                break
        if len(found) == _EXAMPLES:
            break
    return found


def fit_context_model(space: SenseSpace) -> tuple[ContextModel, dict[str, float]]:
    """Fitted to two thirds of the examples, with its accuracy on the rest."""
    examples = _examples(space)
    if len(examples) < 30:
        return ContextModel([5.0] * _EVIDENCE), {}
    features = torch.nn.utils.rnn.pad_sequence([torch.tensor(e).float() for e, _ in examples], True, torch.nan)
    is_padding, meant = features[..., 0].isnan(), torch.tensor([sense for _, sense in examples])
    model, cut = torch.nn.Linear(_EVIDENCE, 1, bias=False), len(examples) // 3
    torch.nn.init.zeros_(model.weight)

    def scores(rows: slice) -> torch.Tensor:
        return model(features[rows].nan_to_num())[..., 0].masked_fill(is_padding[rows], -torch.inf)

    schedule = Schedule(steps=150, optimiser="adam", learning_rate=0.3, mixed_precision=False)
    train(
        model, lambda _: torch.nn.functional.cross_entropy(scores(slice(cut, None)), meant[cut:]), schedule, title=None
    )
    return ContextModel(model.weight[0].tolist()), {
        "examples": cut,
        "accuracy": float((scores(slice(cut)).argmax(dim=1) == meant[:cut]).float().mean()),
        "first_sense_accuracy": float((meant[:cut] == 0).float().mean()),
    }
