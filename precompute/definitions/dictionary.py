"""WordNet as a dictionary of the words that have vectors."""

from dataclasses import dataclass
from functools import cache, cached_property

from core.definitions.encoder import Entry
from core.definitions.glosses import glosses_by_word, joined, tokenise
from core.vectors import WordVectors
from core.wordnet import Wordnet
from precompute.english import english_vectors
from precompute.wordnets import wordnet


@dataclass(frozen=True, eq=False)
class Dictionary:
    glosses: dict[str, list[str]]
    vectors: WordVectors

    def headword(self, term: str) -> str | None:
        """The term itself if it has an entry, or else its dictionary form."""
        forms = (term, self.vectors.lemmas.get(term, ""), term.replace(" ", "-"))
        return next((form for form in forms if form in self.glosses), None)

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


@cache
def _dictionary(lexicon: Wordnet, vectors: WordVectors) -> Dictionary:
    return Dictionary(glosses_by_word(lexicon), vectors)


def dictionary() -> Dictionary:
    return _dictionary(wordnet("en"), english_vectors())
