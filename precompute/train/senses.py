"""Runs AutoExtend over a language's wordnet, and learns to place new words in it."""

import json
from itertools import chain
from pathlib import Path

import numpy as np
from relata.core.devices import choose_device
from relata.core.index import CosineIndex
from relata.core.lang import ENGLISH
from relata.core.progress import announce
from relata.core.senses.autoextend import AutoExtendConfig
from relata.core.senses.autoextend_trainer import extend
from relata.core.senses.context_trainer import fit_context_model
from relata.core.senses.enrich import completed, english_synsets, enriched
from relata.core.senses.graph import SenseGraph
from relata.core.senses.placing import Clues
from relata.core.senses.placing_trainer import train_placer
from relata.core.senses.sentence_encoder import encode_words
from relata.core.senses.space import KINDS, SenseSpace
from relata.core.weights import save_model
from relata.db import schema
from relata.db.vectors import vector_rows
from relata.precompute.runner import Output
from relata.resources import sources
from relata.resources.brought import language_of, lexicon_folder, lexicon_of, surface_of
from relata.resources.models.senses import KEYS_FILE, SENTENCE_ENCODER
from relata.resources.unfit import unfit_in
from relata.resources.vectors import built_in_surface
from relata.resources.wordnets import english_wordnet
from relata.resources.workspace import Workspace


def _word_vectors(workspace: Workspace, lang: str, graph: SenseGraph) -> np.ndarray:
    surface = surface_of(workspace, lang)
    if not surface.language.leans_on_english:
        return completed(graph, surface)
    encoded = english = None
    if sources.is_fetched(SENTENCE_ENCODER):
        encoded = encode_words(sources.fetch(SENTENCE_ENCODER), graph.words, choose_device(workspace.device))
    if 2 * len(english_wordnet().glosses.keys() & set(graph.synsets)) > len(graph.synsets):
        english = english_synsets(graph, english_wordnet(), built_in_surface(ENGLISH.code))
    return enriched(graph, surface, english, encoded)


def fit_senses(lang: str, workspace: Workspace, folder: Path) -> Output:
    announce("Making word vectors")
    graph, language = SenseGraph.of(lexicon_of(workspace, lang)), language_of(lang)
    words = _word_vectors(workspace, lang, graph)
    lexemes, synsets, losses = extend(
        words, graph.word_of, graph.synset_of, graph.related(), AutoExtendConfig(), choose_device(workspace.device)
    )
    announce("Learning from example sentences")
    unfit_in(lexicon_folder(workspace, lang))  # now, so that the first page need not wait for it
    keys = [language.key(word) for word in graph.words]
    (folder / KEYS_FILE).write_text(json.dumps(keys), encoding="utf-8")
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
    return Output(summary, {schema.vector: chain(*map(vector_rows, KINDS, labels, matrices, strict=True))})


def learn_placing(lang: str, workspace: Workspace, folder: Path) -> Output:
    lexicon, surface = lexicon_of(workspace, lang), surface_of(workspace, lang)
    english = english_wordnet() if surface.language.has_english_loans else None
    network, scores = train_placer(lexicon, surface, english)
    save_model(folder, network, {})
    Clues.of(SenseGraph.of(lexicon), surface, english).save(folder)
    return Output(scores)
