"""The languages that Relata has a parser, vectors and a wordnet for, and where those come from."""

from dataclasses import dataclass
from typing import Any

from relata.core.errors import UserError, listed, quoted
from relata.core.lang import ENGLISH, JAPANESE, language
from relata.resources import sources
from relata.resources.loaded import loaded


@dataclass(frozen=True)
class BuiltIn:
    parser: str  # each of these is a source
    wordnet: str
    ratings: str  # on which its senses are scored
    suffix: str  # of its jobs' names
    pair_benchmarks: tuple[str, ...] = ()
    wordnet_version: int = 1  # raised when it is read differently

    def job(self, stem: str) -> str:
        return stem + self.suffix


BUILT_IN = {
    ENGLISH.code: BuiltIn("en_core_web_sm", "omw-en", "similarity", "", ("bless", "semeval2012")),
    JAPANESE.code: BuiltIn("ja_core_news_md", "omw-ja", "jwsan", "-ja", wordnet_version=2),
}


def built_in(lang: str) -> BuiltIn:
    if lang not in BUILT_IN:
        raise UserError(f"There are no pair models for {quoted(lang)}. Choose {listed(list(BUILT_IN))}.")
    return BUILT_IN[lang]


def load_pipeline(source: str, *exclude: str) -> Any:
    import spacy

    return spacy.load(sources.fetch(source) / sources.manifest()[source].keep[0], exclude=exclude)


@loaded(megabytes=150)
def parser(lang: str) -> Any:
    pipeline = load_pipeline(BUILT_IN[lang].parser, "ner")
    language(lang).adjust_parser(pipeline)
    return pipeline
