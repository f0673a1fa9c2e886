"""The Japanese dictionary."""

from relata.core.lang import JAPANESE
from relata.core.lang.jmdict import Entry, Jmdict
from relata.core.text import normalise
from relata.resources import sources
from relata.resources.cache import cached
from relata.resources.jmdict import convert_jmdict
from relata.resources.loaded import loaded

_load = loaded(megabytes=80)(Jmdict.load)


def jmdict() -> Jmdict:
    return _load(cached("jmdict-1", lambda target: convert_jmdict(sources.fetch("jmdict"), target)))


def entry_of(word: str) -> Entry | None:
    """The likeliest for a word in any spelling or inflection."""
    text = normalise(word).lower().replace(" ", "")
    forms = [*JAPANESE.dictionary_forms(text), JAPANESE.key(text)]
    return next((entry for form in forms for entry in jmdict().look_up(form)), None)
