"""The languages that have pair models, and what each one needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.errors import UserError, listed, quoted
from core.vectors import WordVectors
from precompute.english import VECTORS, english_parser, english_vectors
from precompute.japanese import JAPANESE_VECTORS, japanese_parser, japanese_vectors
from precompute.jobs import Job

if TYPE_CHECKING:
    from spacy.language import Language


@dataclass(frozen=True)
class PairLanguage:
    name: str
    parser: Callable[[], "Language"]
    vectors: Callable[[], WordVectors]
    vectors_job: Job
    model: str  # the best that ships


PAIR_LANGUAGES = {
    "en": PairLanguage("English", english_parser, english_vectors, VECTORS, "fused"),
    "ja": PairLanguage("Japanese", japanese_parser, japanese_vectors, JAPANESE_VECTORS, "nlra-ja"),
}


def pair_language(lang: str) -> PairLanguage:
    if lang not in PAIR_LANGUAGES:
        raise UserError(f"There are no pair models for {quoted(lang)}. Choose {listed(list(PAIR_LANGUAGES))}.")
    return PAIR_LANGUAGES[lang]
