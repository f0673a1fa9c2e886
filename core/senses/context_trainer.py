"""Learns from a wordnet's example sentences how much each kind of evidence for a sense counts."""

import torch
from relata.core.schedule import Schedule
from relata.core.senses.context import ContextModel, evidence
from relata.core.senses.space import SenseSpace
from relata.core.training import train

_EVIDENCE = 4  # kinds that `evidence` gathers
_EXAMPLES = 3000


def example_uses(space: SenseSpace) -> list[tuple[str, str, int]]:
    """The wordnet's own example sentences for words with several senses: the word, the sentence, the sense meant."""
    wordnet, found = space.graph.wordnet, []
    sentences = wordnet.synsets.select("synset", "examples").explode("examples").drop_nulls()
    for synset, sentence in sentences.sample(fraction=1, shuffle=True, seed=0).iter_rows():
        tokens = set(space.language.tokens(sentence))
        for word in wordnet.members[synset]:
            if set(space.language.tokens(word)) <= tokens and len(senses := space.lexemes(word)) > 1:
                found.append((word, sentence, [sense.synset for sense in senses].index(synset)))
                break
        if len(found) == _EXAMPLES:
            break
    return found


def fit_context_model(space: SenseSpace) -> tuple[ContextModel, dict[str, float]]:
    """Fitted to the last two thirds of the examples, with its accuracy on the first."""
    examples = [(evidence(space, word, sentence), meant) for word, sentence, meant in example_uses(space)]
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
