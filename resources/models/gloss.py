"""The sense model that reads glosses: a vector for each synset, and an encoder for descriptions and sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import numpy as np
import polars as pl
import torch
from relata.core.devices import choose_device, device_of
from relata.core.lang import language
from relata.core.relations.evidence import ranked_senses
from relata.core.senses.gloss_reader import GlossReader, Sense, sense_priors
from relata.core.senses.gloss_vectors import GlossVectors
from relata.core.senses.reverse import Headwords, Ranker
from relata.core.senses.sentence_encoder import SentenceEncoder
from relata.core.spans import Span, around, find_span
from relata.core.unfit import is_unfit
from relata.core.vectors import unit
from relata.core.weights import WEIGHTS_FILE, load_weights
from relata.core.wordnet import Wordnet
from relata.resources import sources
from relata.resources.loaded import loaded
from relata.resources.models.base import Model
from relata.resources.unfit import unfit_in
from relata.resources.vectors import english_vectors, vectors_for_pairs
from relata.resources.wordnets import english_wordnet, wordnet, wordnet_folder
from relata.resources.workspace import Workspace

_JAPANESE_REACH = 60  # characters on each side of a word
_JAPANESE_SCALE = 5.8  # of a cosine, as a logit; fitted on dev with `other_weights`

_ranked_senses = loaded(megabytes=15)(ranked_senses)


@loaded(megabytes=30)
def gloss_vectors(folder: Path) -> GlossVectors:
    return GlossVectors.from_tensors(load_weights(folder / WEIGHTS_FILE)[0])


@loaded(megabytes=8)
def _reader(folder: Path, device: str) -> GlossReader:
    tensors, settings = load_weights(folder / WEIGHTS_FILE)
    reader = GlossReader(**settings)
    reader.load_state_dict({name: tensors[name] for name in reader.state_dict()})
    return reader.to(choose_device(device)).requires_grad_(False).eval()


def _encoder(base: Path, device: str) -> SentenceEncoder:
    return SentenceEncoder(base, choose_device(device))


_ENCODERS = {"minilm-en": loaded(megabytes=100)(_encoder), "minilm": loaded(megabytes=480)(_encoder)}


def _tensor(array: np.ndarray, reader: GlossReader) -> torch.Tensor:
    return torch.from_numpy(array).to(device_of(reader), torch.float)


@loaded(megabytes=1)
def _ranker(folder: Path) -> Ranker:
    tensors, _ = load_weights(folder / WEIGHTS_FILE)
    return Ranker(*(tensors[name].numpy() for name in Ranker._fields))


@loaded(megabytes=40)
def _headwords(model: GlossModel, glosses: GlossVectors, lexicon: Wordnet) -> Headwords:
    lexemes = model.lexemes(lexicon).filter(~pl.col("synset").is_in(list(unfit_in(wordnet_folder(model.lang)))))
    glossed = lexemes.join(lexicon.synsets.select("synset", "gloss"), "synset", maintain_order="left")
    return Headwords.of(glossed, glosses, vectors_for_pairs(model.lang), model.tokens)


@dataclass(frozen=True)
class GlossModel(Model):
    """For English. `download` is its encoder, which only text needs."""

    kind: ClassVar[str] = "sense model"
    # For the sense in a sentence: of AutoExtend's log probability, and of the sense's rarity.
    other_weights: ClassVar[tuple[float, float] | None] = None

    def how_to_get(self) -> str:
        title = sources.manifest()[self.download].title
        return f"The gloss model needs {title}, which has not been downloaded. To get it: relata build {self.download}"

    def vectors(self, workspace: Workspace) -> GlossVectors:
        """In the space of its own encoder."""
        return gloss_vectors(self.folder(workspace))

    def encoder(self, workspace: Workspace) -> SentenceEncoder:
        return _ENCODERS[self.download](sources.fetch(self.download), workspace.device)

    def among_words(self, workspace: Workspace, synsets: Sequence[str]) -> np.ndarray:
        """Where each sense's word would lie among the word vectors, if it had no other."""
        return unit(self.vectors(workspace)(synsets) @ _ranker(self.folder(workspace)).to_words)

    def read_descriptions(self, workspace: Workspace, texts: Sequence[str]) -> np.ndarray:
        reader = _reader(self.folder(workspace), workspace.device)
        return reader.description(_tensor(self.encoder(workspace).encode(texts), reader)).cpu().numpy()

    def lexemes(self, lexicon: Wordnet) -> pl.DataFrame:
        return _ranked_senses(lexicon)

    def headwords(self, glosses: GlossVectors) -> Headwords:
        return _headwords(self, glosses, wordnet(self.lang))

    def tokens(self, text: str) -> list[str]:
        lemmas = vectors_for_pairs(self.lang).lemmas
        return [lemmas.get(token, token) for token in language(self.lang).tokens(text)]

    def described(self, workspace: Workspace, description: str, top: int) -> pl.DataFrame:
        """The words that fit it: columns label, score, gloss and synset."""
        [vector], ranker = self.read_descriptions(workspace, [description]), _ranker(self.folder(workspace))
        found = self.headwords(self.vectors(workspace)).ranked(description, vector, ranker, top)
        return found.filter(pl.Series([not is_unfit(word) for word in found["label"]], dtype=pl.Boolean)).head(top)

    def sense_logits(
        self, workspace: Workspace, word: str, synsets: Sequence[str], sentence: str, span: Span | None = None
    ) -> np.ndarray:
        """For those senses of the word. A sentence that lacks it is read as if it followed the word."""
        if not (span := span or find_span(word, sentence, english_vectors().lemmas)):
            sentence, span = f"{word}: {sentence}", (0, len(word))
        listed = _ranked_senses(english_wordnet()).filter(key=word.lower()).select("synset", "rank", "rarity")
        senses = {sense.synset: sense for sense in map(Sense._make, listed.reverse().iter_rows())}
        reader, (sentence, span) = _reader(self.folder(workspace), workspace.device), around(sentence, span)
        meant = reader.word(_tensor(self.encoder(workspace).in_context([sentence], [[span]]), reader))
        arrays = self.vectors(workspace)(synsets), sense_priors([senses[synset] for synset in synsets])
        return reader.logits(meant, *(_tensor(array[None], reader) for array in arrays))[0].cpu().numpy()


class JapaneseGlossModel(GlossModel):
    """Its vectors are of the Japanese glosses, as a multilingual encoder reads them untrained."""

    other_weights = (0.7, -0.19)

    def read_descriptions(self, workspace: Workspace, texts: Sequence[str]) -> np.ndarray:
        return self.encoder(workspace).encode(texts)

    def lexemes(self, lexicon: Wordnet) -> pl.DataFrame:
        """A word with many senses is seldom the plain name of any."""
        lemmas = vectors_for_pairs(self.lang).lemmas
        usual = pl.Series([lemmas.get(word, word) for word in lexicon.senses["word"]], dtype=pl.String)
        listed = lexicon.senses.select("synset", word=usual, key=usual.str.to_lowercase()).unique(maintain_order=True)
        return listed.with_columns(rarity=pl.len().over("key") - 1, member=pl.len().over("synset") - 1)

    def sense_logits(
        self, workspace: Workspace, word: str, synsets: Sequence[str], sentence: str, span: Span | None = None
    ) -> np.ndarray:
        start = max(sentence.find(word[:-1] or word), 0)  # without the letter that inflects
        [read] = self.encoder(workspace).encode([sentence[max(start - _JAPANESE_REACH, 0) : start + _JAPANESE_REACH]])
        return _JAPANESE_SCALE * self.vectors(workspace)(synsets) @ read
