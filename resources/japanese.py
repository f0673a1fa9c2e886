"""The Japanese dictionary."""

from relata.core.lang.jmdict import Jmdict
from relata.resources import sources
from relata.resources.cache import cached
from relata.resources.jmdict import convert_jmdict
from relata.resources.loaded import loaded

_load = loaded(megabytes=80)(Jmdict.load)


def jmdict() -> Jmdict:
    return _load(cached("jmdict-1", lambda target: convert_jmdict(sources.fetch("jmdict"), target)))


def first_gloss(word: str) -> str:
    return next((entry.glosses[0] for entry in jmdict().look_up(word)), "")
