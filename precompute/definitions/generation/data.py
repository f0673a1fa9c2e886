"""The generators' training and scoring data, and the hypernyms that they are given."""

import gzip
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from core.definitions.generation.dataset import build_data, read_hypernyms
from core.definitions.generation.dictionaries import read_gcide
from core.definitions.generation.examples import DefinitionData, Hypernyms
from core.definitions.generation.hypernyms import HypernymGuesser
from core.definitions.generation.semcor import read_semcor, read_sense_index
from core.progress import announce
from precompute import sources
from precompute.english import english_vectors
from precompute.pairs.models import shipped_nlra
from precompute.wordnets import wordnet
from precompute.workspace import Workspace

_guesser = lru_cache(maxsize=2)(HypernymGuesser)
_read_hypernyms = lru_cache(maxsize=1)(read_hypernyms)


@cache
def _data(noraset: Path, semcor: Path, gcide: Path | None) -> DefinitionData:
    announce("Reading the dictionaries")
    synsets = read_sense_index((semcor / "wordnet" / "index.sense").read_text(encoding="utf-8"))
    files = sorted((semcor / "semcor").glob("*/tagfiles/*.xml"))
    uses = (use for file in files for use in read_semcor(file.read_text(encoding="utf-8"), synsets))
    text = gzip.decompress((gcide / "gcide.dict.dz").read_bytes()).decode("latin-1") if gcide else ""
    return build_data(noraset, wordnet("en"), read_gcide(text), uses, english_vectors())


def definition_data(with_gcide: bool = True) -> DefinitionData:
    """Dev and test are the same without GCIDE, so scoring does not ask for it."""
    return _data(sources.fetch("noraset"), sources.fetch("semcor"), sources.fetch("gcide") if with_gcide else None)


def guessed_hypernyms(workspace: Workspace, terms: Sequence[str]) -> dict[str, Hypernyms]:
    """For those of the terms that have vectors."""
    nlra = shipped_nlra(workspace)
    known = [term for term in dict.fromkeys(terms) if all(word in nlra.model.vectors for word in term.split())]
    return _guesser(nlra.model, nlra.typed_patterns)(known)


def listed_hypernyms() -> dict[str, Hypernyms]:
    """WebIsA's, if its list has been fetched."""
    if not sources.is_fetched("noraset"):
        return {}
    return _read_hypernyms(sources.fetch("noraset") / "bag_of_hypernyms.txt", english_vectors())
