"""WordNet as a dictionary of the words that have vectors."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from relata.core.vectors import WordVectors
from relata.core.words.encoder import Entry
from relata.core.words.glosses import glosses_by_word, joined, tokenise
from relata.resources.cache import cache_folder
from relata.resources.loaded import loaded
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet


@dataclass(frozen=True, eq=False)
class Dictionary:
    glosses: dict[str, list[str]]
    vectors: WordVectors

    def headword(self, term: str) -> str | None:
        """The term itself if it has an entry, or else its dictionary form."""
        forms = (term, self.vectors.lemmas.get(term, ""), term.replace(" ", "-"))
        return next((form for form in forms if form in self.glosses), None)

    def glosses_of(self, term: str) -> list[str]:
        return self.glosses.get(self.headword(term) or "", [])

    def entry(self, term: str) -> Entry | None:
        headword = self.headword(term)
        tokens = tokenise(joined(self.glosses[headword]), self.vectors) if headword else []
        return (headword if headword in self.vectors else term, tokens) if headword and tokens else None

    @cached_property
    def headwords(self) -> list[str]:
        """Commonest first."""
        return sorted((word for word in self.glosses if word in self.vectors), key=self.vectors.rows.__getitem__)

    def entries(self, limit: int | None = None) -> list[Entry]:
        return list(filter(None, map(self.entry, self.headwords[:limit])))


@loaded(megabytes=60)
def _dictionary(_cache: Path) -> Dictionary:
    return Dictionary(glosses_by_word(english_wordnet()), english_vectors())


def dictionary() -> Dictionary:
    return _dictionary(cache_folder())
