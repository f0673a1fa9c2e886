"""The definition generators by name, loaded once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from core.definitions.generation.bloom import BloomFilter
from core.definitions.generation.decoding import Candidate, Decoding, Generator, generate
from core.definitions.generation.examples import Request
from core.definitions.generation.flan import FlanGenerator
from core.definitions.generation.lstm_generator import LstmGenerator
from core.errors import check_choice
from core.progress import announce
from core.training import choose_device
from precompute import sources
from precompute.definitions.generation.data import guessed_hypernyms, listed_hypernyms
from precompute.definitions.generation.training import FLAN, FLAN_SOURCE, GENERATOR_TRAINING, HEADWORDS_FILE
from precompute.english import english_vectors
from precompute.models import model_folder
from precompute.workspace import Workspace


@dataclass(frozen=True)
class GeneratorKind:
    title: str
    reads_context: bool
    decoding: Decoding  # chosen on dev; flan-t5 has fewer beams, for speed


GENERATORS = {
    FLAN: GeneratorKind("flan-t5 with our adapter", True, Decoding(beams=4)),
    "define-lstm": GeneratorKind("S+G+CH+HE", False, Decoding()),
    "define-lstm-rel": GeneratorKind("S+G+CH+HE w/ L_rel", False, Decoding()),
    "define-context": GeneratorKind("S+I-Attention", True, Decoding(context_gain=2)),
    "define-context-rel": GeneratorKind("S+I-Attention w/ L_rel", True, Decoding(context_gain=2)),
}


def generator_name(given: str) -> str:
    """The prefix may be left out."""
    short = {name.removeprefix("define-").casefold(): name for name in GENERATORS}
    return short.get(given.casefold()) or check_choice("definition generator", given, GENERATORS)


def available_generators() -> list[str]:
    """Those that need no download."""
    return [name for name in GENERATORS if name != FLAN or sources.is_fetched(FLAN_SOURCE)]


def fetch_flan() -> None:
    sources.fetch(FLAN_SOURCE)


@lru_cache(maxsize=len(GENERATORS))
def _load(folder: Path, base: Path | None, device: str) -> Generator:
    if base:
        announce("Loading flan-t5")
        return FlanGenerator.load(folder, base, choose_device(device))
    return LstmGenerator.load(folder, english_vectors(), choose_device(device))


def generator(workspace: Workspace, name: str) -> Generator:
    base = sources.fetch(FLAN_SOURCE) if name == FLAN else None
    return _load(model_folder(workspace, GENERATOR_TRAINING[name]), base, workspace.device)


def was_trained_on(workspace: Workspace, name: str, word: str) -> bool:
    return word in BloomFilter((model_folder(workspace, GENERATOR_TRAINING[name]) / HEADWORDS_FILE).read_bytes())


def requests_for(workspace: Workspace, name: str, items: Sequence[tuple[str, str]]) -> list[Request]:
    """Words in their contexts, with the hypernyms that the model was trained to read."""
    if name != FLAN and GENERATORS[name].reads_context:
        return [Request(word, context) for word, context in items]
    listed = {} if name == FLAN else listed_hypernyms()
    guessed = guessed_hypernyms(workspace, [word for word, _ in items if word not in listed])
    return [Request(word, context, listed.get(word) or guessed.get(word, ())) for word, context in items]


def write_definitions(workspace: Workspace, name: str, requests: Sequence[Request]) -> list[list[Candidate]]:
    """With the one decoding that pages, commands and scores all use."""
    return generate(generator(workspace, name), requests, english_vectors(), GENERATORS[name].decoding)
