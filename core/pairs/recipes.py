"""Named settings of the pair model and its trainer: ours, and the thesis's three."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from relata.core.pairs.model import PairEncoderConfig
from relata.core.pairs.wordnet_pairs import RELATIONS
from relata.core.patterns import Kind
from relata.core.schedule import Schedule


@dataclass(frozen=True)
class Recipe:
    encoder: PairEncoderConfig = field(default_factory=PairEncoderConfig)
    schedule: Schedule = field(default_factory=lambda: Schedule(steps=18_000, learning_rate=2e-3))
    batch_size: int = 2048
    kinds: tuple[Kind, ...] = tuple(Kind)
    table_size: int = 10_000  # patterns before mirroring
    slot_pos: tuple[str, ...] = ("NOUN", "VERB", "ADJ", "ADV")
    shortest_pattern: int = 0  # words from X to Y, these two not counted
    longest_pattern: int = 4
    pattern_encoder: Literal["table", "lstm", "bilstm"] = "table"
    loss: Literal["softmax", "negative", "multivariate"] = "softmax"
    negatives: int = 10
    subsample: float | None = 1e-4
    pattern_power: float = -0.2  # a triple's weight has its pattern's count to this power
    count_power: float = 0.7  # and its own count to this one
    train_words: bool = False
    starts_from: str | None = None  # a shipped model of the same shape
    corpus_share: float = 1.0  # of the triples, drawn at random
    relation_weight: float = 0.0  # of the loss on WordNet's relations
    teacher_weight: float = 0.0  # and of that on the language model's features
    passes: int = 3  # at most, since a small corpus is learned by heart long before the steps run out
    seed: int = 0

    @property
    def has_lessons(self) -> bool:
        return bool(self.relation_weight or self.teacher_weight)


def _thesis_encoder(**settings: Any) -> PairEncoderConfig:
    return PairEncoderConfig(activate_output=True, whitening=0, contrast=0, **settings)


def _thesis_schedule(optimiser: Literal["adam", "adagrad"], learning_rate: float) -> Schedule:
    return Schedule(None, 300, optimiser, learning_rate, one_cycle=False)


_THESIS = Recipe(batch_size=100, table_size=30_000, loss="negative", subsample=None, pattern_power=0, count_power=1)

FUSED = Recipe(
    PairEncoderConfig(relations=len(RELATIONS), relation_share=0.1, teacher_dim=256, teacher_share=0.5),
    Schedule(steps=3000, learning_rate=7e-4),
    starts_from="nlra",
    relation_weight=0.3,
    teacher_weight=3,
)

ADAPTATION = Recipe(schedule=Schedule(steps=8000, learning_rate=2e-4), batch_size=512, table_size=3000, passes=4)
RECIPES = {
    "fused": FUSED,
    "nlra": Recipe(),
    "nlra-ja": Recipe(
        PairEncoderConfig(word_dim=600, hidden_dims=(512, 512)),
        batch_size=1024,
        kinds=(Kind.PATH, Kind.SEQUENCE),
        table_size=3000,
        subsample=3e-4,
        passes=8,
    ),
    "nlra-3.5": replace(
        _THESIS,
        encoder=_thesis_encoder(interaction="difference", hidden_dims=(300, 300), norm="batch", activation="tanh"),
        schedule=_thesis_schedule("adagrad", 0.01),
        kinds=(Kind.SEQUENCE,),
        longest_pattern=3,
        pattern_encoder="lstm",
        train_words=True,
    ),
    "nlra-3.6.4": replace(
        _THESIS,
        encoder=_thesis_encoder(
            word_dim=50, interaction="none", hidden_dims=(100,), output_dim=100, norm="none", activation="tanh"
        ),
        schedule=_thesis_schedule("adam", 0.001),
        kinds=(Kind.PATH, Kind.SATELLITE),
        slot_pos=("NOUN",),
        negatives=5,
    ),
    "nlra-4.4.1": replace(
        _THESIS,
        encoder=_thesis_encoder(hidden_dims=(300, 300), norm="none", activation="relu"),
        schedule=_thesis_schedule("adagrad", 0.01),
        kinds=(Kind.PATH,),
        slot_pos=("NOUN", "VERB", "ADJ"),
        shortest_pattern=1,
        longest_pattern=3,
        pattern_encoder="bilstm",
        loss="multivariate",
        subsample=5e-7,
        train_words=True,
    ),
}
