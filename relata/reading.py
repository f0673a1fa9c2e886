"""Reads typed definitions: the reverse dictionary, and one definition token by token."""

from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import polars as pl

from relata.core.errors import UserError, check_choice, listed, quoted
from relata.core.lang import language, script_language
from relata.core.lang.english import STOP_WORDS
from relata.core.pairs.phrases import Phrase
from relata.core.text import normalise
from relata.core.vectors import top_k, unit
from relata.core.words.encoder import Entry
from relata.core.words.glosses import LONGEST_DEFINITION, tokenise, unknown_words
from relata.precompute.catalogue import has_encoder, prepare
from relata.precompute.headwords import word_space
from relata.resources.models.gloss import GlossModel
from relata.resources.models.pair_weights import shipped_nlra
from relata.resources.models.registry import CPAE, CPAE_PAIR, GLOSS, JAPANESE_GLOSS
from relata.resources.unfit import is_unfit_entry
from relata.resources.vectors import english_vectors
from relata.resources.workspace import Workspace
from relata.results import Ranked
from relata.words import ranked_words

_LONGEST_TEXT = 2000
_TITLE = "Words that fit"
_SAYS_NOTHING = 'That definition has no word that says much. Try one like "a tool for cutting wood".'
_RERANKED = 40
_RERANK_SHARE = 0.5
_RARITY_PENALTY = 0.03


def _check_length(definition: str) -> None:
    if len(definition) > _LONGEST_TEXT:
        raise UserError(f"That definition has {len(definition):,} characters. Keep it to {_LONGEST_TEXT:,}.")


def _typed_tokens(definition: str) -> tuple[list[str], list[str]]:
    """The tokens, and notes on what was left out."""
    _check_length(definition)
    tokens, unknown = tokenise(definition, english_vectors()), unknown_words(definition, english_vectors())
    if set(tokens) <= STOP_WORDS:
        raise UserError(_SAYS_NOTHING)
    notes = [f"Left out {listed([quoted(word) for word in unknown[:5]], 'and')}: no vector."] if unknown else []
    if len(tokens) == LONGEST_DEFINITION:
        notes.append(f"Read the first {LONGEST_DEFINITION} words only.")
    return tokens, notes


def _by_cpae(workspace: Workspace, definition: str, top: int) -> tuple[pl.DataFrame, list[str]]:
    """CPAE finds candidates, and CPAE w/ Pair reads it again with each as headword."""
    words, plain = word_space(workspace, CPAE)
    tokens, notes = _typed_tokens(definition)
    closeness = plain @ unit(CPAE.load(workspace).embed([(tokens[0], tokens)]))[0]
    closeness -= _RARITY_PENALTY * np.log1p(np.arange(len(words)) / 3000)
    fit = (row for row in top_k(closeness, 10 * max(_RERANKED, top)) if not is_unfit_entry(words[row]))
    rows = [row for row in islice(fit, max(_RERANKED, top) + len(tokens)) if words[row] not in tokens]
    candidates = [words[row] for row in rows]
    readings = unit(CPAE_PAIR.load(workspace).embed([(word, tokens) for word in candidates]))
    agreement = (readings * word_space(workspace, CPAE_PAIR)[1][rows]).sum(axis=1)
    scores = (1 - _RERANK_SHARE) * closeness[rows] + _RERANK_SHARE * agreement
    return ranked_words(candidates, scores, top), notes


def _by_glosses(workspace: Workspace, model: GlossModel, definition: str, top: int) -> pl.DataFrame:
    if language(model.lang).stop_words.issuperset(token for token in model.tokens(definition) if token.isalpha()):
        raise UserError(_SAYS_NOTHING)
    return model.described(workspace, normalise(definition), top)


@dataclass(frozen=True, eq=False)
class Fitting(Ranked):
    lang: str
    model: str

    def to_dict(self) -> dict[str, Any]:
        return {"lang": self.lang, "model": self.model} | super().to_dict()


def reverse_dictionary(workspace: Workspace, definition: str, name: str | None, top: int) -> Fitting:
    """Words for a definition. CPAE stands in where the gloss model's encoder cannot be had."""
    _check_length(definition)
    model = JAPANESE_GLOSS if script_language(definition) else GLOSS
    chosen, notes = check_choice("model", name or model.name, (model.name, CPAE.name)), []
    if chosen == model.name:
        prepare(workspace, model)
        if has_encoder(workspace, model):
            return Fitting(_TITLE, [], _by_glosses(workspace, model, definition, top), model.lang, chosen)
        if name or model.lang != CPAE.lang:
            raise UserError(model.how_to_get())
        notes = [f"This is CPAE's answer, which misses many plain descriptions. {model.how_to_get()}"]
    if model.lang != CPAE.lang:
        raise UserError("CPAE reads English only. Choose the model gloss.")
    items, on_reading = _by_cpae(workspace, definition, top)
    return Fitting(_TITLE, on_reading + notes, items, CPAE.lang, CPAE.name)


def token_by_token(
    workspace: Workspace, reference: tuple[str, str], read: tuple[str, str]
) -> tuple[pl.DataFrame, list[str]]:
    """Figure 4.3: the cosine between one whole definition and another as far as each of its tokens.

    Each argument is a word that has been looked up, and a definition of it.
    """
    (reference_tokens, reference_notes), (tokens, notes) = _typed_tokens(reference[1]), _typed_tokens(read[1])
    whole: Entry = (reference[0], reference_tokens)
    encoders = {model.name: model.load(workspace) for model in (CPAE, CPAE_PAIR)}
    cosines = {
        name: unit(encoder.embed_prefixes((read[0], tokens))) @ unit(encoder.embed([whole]))[0]
        for name, encoder in encoders.items()
    }
    pairs = [(read[0], token) for token in dict.fromkeys(tokens) if token not in STOP_WORDS and token != read[0]]
    predicted = shipped_nlra(workspace.device).ranker.predict(pairs, 1)
    patterns = {
        pair[1]: Phrase.filled(best.pattern, pair, english_vectors()).text
        for pair, [best] in zip(pairs, predicted, strict=True)
    }
    table = pl.DataFrame({"token": tokens, **cosines, "pattern": [patterns.get(token, "") for token in tokens]})
    return table, reference_notes + notes
