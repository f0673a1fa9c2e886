"""For each language, the jobs that run AutoExtend, score it, and learn to place new words."""

import json
import threading
from collections.abc import Callable
from dataclasses import asdict
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from core.index import CosineIndex
from core.progress import announce
from core.senses.autoextend import AutoExtendConfig, extend
from core.senses.benchmarks import score_jwsan, score_scws
from core.senses.context import ContextModel, fit_context_model
from core.senses.enrich import completed, english_synsets, enriched
from core.senses.graph import SenseGraph
from core.senses.placing import Clues, Placer, Shortlister, ranking_network
from core.senses.placing_trainer import train_placer
from core.senses.sentence_encoder import encode_words
from core.senses.space import KINDS, SenseSpace
from core.training import choose_device
from core.weights import load_model, save_model
from db import schema
from db.vectors import vector_rows
from precompute import sources
from precompute.english import VECTORS
from precompute.jobs import Job, Output, folder_of, summary_of
from precompute.senses.resources import built_in_surface, language_of, lexicon_of, resources_of, surface_of
from precompute.wordnets import JAPANESE_WORDNET, WORDNET, wordnet
from precompute.workspace import Workspace

BENCHMARKS = {"ja": "jwsan", "en": "similarity"}

_ENCODER = "minilm"

T = TypeVar("T")


def _word_vectors(workspace: Workspace, lang: str, graph: SenseGraph) -> np.ndarray:
    surface = surface_of(workspace, lang)
    if lang == "en":
        return completed(graph, surface)
    encoded = english = None
    if sources.is_fetched(_ENCODER):
        encoded = encode_words(sources.fetch(_ENCODER), graph.words, choose_device(workspace.device))
    if 2 * len(wordnet("en").glosses.keys() & set(graph.synsets)) > len(graph.synsets):
        english = english_synsets(graph, wordnet("en"), built_in_surface("en"))
    return enriched(graph, surface, english, encoded)


def _extend(lang: str, workspace: Workspace, folder: Path) -> Output:
    announce("Making word vectors")
    graph, language = SenseGraph.of(lexicon_of(workspace, lang)), language_of(lang)
    words = _word_vectors(workspace, lang, graph)
    lexemes, synsets, losses = extend(
        words, graph.word_of, graph.synset_of, graph.related(), AutoExtendConfig(), choose_device(workspace.device)
    )
    announce("Learning from example sentences")
    keys = [language.key(word) for word in graph.words]
    (folder / "keys.json").write_text(json.dumps(keys), encoding="utf-8")
    matrices = [matrix.astype(np.float16) for matrix in (words, lexemes, synsets)]
    CosineIndex.of(np.vstack(matrices)).save(folder)
    context, accuracy = fit_context_model(SenseSpace(graph, language, keys, CosineIndex.load(folder)))
    labels = (graph.words, graph.lexeme_labels(), graph.synsets)
    summary = {
        "items": dict(zip(KINDS, map(len, labels), strict=True)),
        "losses": losses,
        "context_weights": context.weights,
        "context": accuracy,
    }
    return Output(summary, {schema.vector: chain(*map(vector_rows, KINDS, labels, matrices))})


def _learn_placing(lang: str, workspace: Workspace, folder: Path) -> Output:
    lexicon, surface = lexicon_of(workspace, lang), surface_of(workspace, lang)
    english = wordnet("en") if lang == "ja" else None  # for loanwords
    network, scores = train_placer(lexicon, surface, english)
    save_model(folder, network, {})
    Clues.of(SenseGraph.of(lexicon), surface, english).save(folder)
    return Output(scores)


def _score(lang: str, workspace: Workspace, _: Path) -> Output:
    if not sources.is_fetched(BENCHMARKS[lang]):
        return Output({"runs": []})
    folder, space = sources.fetch(BENCHMARKS[lang]), sense_space(workspace, lang)
    if lang == "ja":
        return Output({"runs": score_jwsan(space, folder / "jwsan-1400.csv")})
    context = context_model(workspace, lang)
    return Output({"runs": score_scws(space, surface_of(workspace, lang), context, folder / "SCWS" / "ratings.txt")})


def _needs(lang: str) -> tuple[Job, ...]:
    return (VECTORS, WORDNET, JAPANESE_WORDNET) if lang == "ja" else (VECTORS, WORDNET)


@cache
def senses_job(lang: str) -> Job:
    def inputs(workspace: Workspace) -> object:
        return resources_of(workspace, lang), asdict(AutoExtendConfig())

    optional = () if lang == "en" else (_ENCODER,)
    return Job(
        f"senses-{lang}", f"Sense vectors ({lang})", partial(_extend, lang), _needs(lang), inputs, optional, version=2
    )


@cache
def placing_job(lang: str) -> Job:
    title, inputs = f"Placing new words ({lang})", partial(resources_of, lang=lang)
    return Job(f"placing-{lang}", title, partial(_learn_placing, lang), _needs(lang), inputs)


SENSE_SCORES = {
    lang: Job(
        f"sense-scores-{lang}",
        f"Sense scores ({lang})",
        partial(_score, lang),
        (senses_job(lang),),
        optional=(source,),
    )
    for lang, source in BENCHMARKS.items()
}


_resident: dict[Path, Any] = {}
_resident_lock = threading.Lock()


def _only_resident(folder: Path, load: Callable[[], T]) -> T:
    """Each of these takes hundreds of megabytes and about a second to load, so only the latest is kept."""
    with _resident_lock:
        if folder not in _resident:
            _resident.clear()
            _resident[folder] = load()
        return _resident[folder]


def sense_space(workspace: Workspace, lang: str) -> SenseSpace:
    folder = folder_of(workspace, senses_job(lang))

    def load() -> SenseSpace:
        keys = json.loads((folder / "keys.json").read_bytes())
        return SenseSpace(SenseGraph.of(lexicon_of(workspace, lang)), language_of(lang), keys, CosineIndex.load(folder))

    return _only_resident(folder, load)


def context_model(workspace: Workspace, lang: str) -> ContextModel:
    return ContextModel(summary_of(workspace, senses_job(lang))["context_weights"])


def placer(workspace: Workspace, lang: str) -> Placer:
    folder = folder_of(workspace, placing_job(lang))

    def load() -> Placer:
        graph, network = SenseGraph.of(lexicon_of(workspace, lang)), load_model(folder, lambda _: ranking_network())
        return Placer(graph, Shortlister(Clues.load(folder, graph, surface_of(workspace, lang))), network)

    return _only_resident(folder, load)
