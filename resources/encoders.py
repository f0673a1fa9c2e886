"""The sentence encoders, each loaded once and kept."""

from relata.core.devices import choose_device
from relata.core.senses.sentence_encoder import SentenceEncoder
from relata.resources import sources
from relata.resources.loaded import loaded

ENGLISH_ENCODER = "minilm-en"  # each is a source
MULTILINGUAL_ENCODER = "minilm"


def _load(source: str, device: str) -> SentenceEncoder:
    return SentenceEncoder(sources.fetch(source), choose_device(device))


_LOADERS = {ENGLISH_ENCODER: loaded(megabytes=100)(_load), MULTILINGUAL_ENCODER: loaded(megabytes=450)(_load)}


def sentence_encoder(source: str, device: str = "auto") -> SentenceEncoder:
    """Downloads it if need be."""
    return _LOADERS[source](source, device)
