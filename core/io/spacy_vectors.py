"""Word vectors and inflections out of a spaCy pipeline."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from relata.core.vectors import WordVectors
from spacy.language import Language
from spacy.vocab import Vocab

_PARTS_OF_SPEECH = ("noun", "verb", "adj", "adv")


def vectors_of(vocab: Vocab) -> WordVectors:
    """The pipeline's vectors under lower-case keys, in its own order of frequency."""
    table = vocab.vectors
    source_rows: dict[str, int] = {}
    for key, row in table.key2row.items():
        word = vocab.strings[key].lower()
        if word.split() == [word]:
            source_rows.setdefault(word, row)
    return WordVectors(list(source_rows), np.asarray(table.data, np.float16)[list(source_rows.values())])


def english_vectors_of(nlp: Language) -> WordVectors:
    """`vectors_of`, with the dictionary forms that the pipeline's rule lemmatiser knows."""
    vectors = vectors_of(nlp.vocab)
    lemmatiser: Any = nlp.get_pipe("lemmatizer")
    index, exceptions, rules = (
        lemmatiser.lookups.get_table(name) for name in ("lemma_index", "lemma_exc", "lemma_rules")
    )
    known = {pos: {word for word in index[pos] if word in vectors} for pos in _PARTS_OF_SPEECH}
    headwords = set().union(*known.values())

    def dictionary_forms(word: str) -> Iterator[str]:
        if word in headwords:
            # "teeth" and "wings" are nearly always plurals. "data" and "physics" are far commoner than their stems.
            stems = [*exceptions["noun"].get(word, []), *([word[:-1]] if word[-1] == "s" != word[-2] else [])]
            yield from (s for s in stems if s in known["noun"] and vectors.rows[s] < 3 * vectors.rows[word])
        else:
            for pos in _PARTS_OF_SPEECH[:3]:
                yield from exceptions[pos].get(word, [])
            for pos in _PARTS_OF_SPEECH[:3]:
                stems = [word.removesuffix(old) + new for old, new in rules[pos] if word.endswith(old)]
                # "hoped" could come from "hope" or "hop"; a true "hopped" is an exception.
                yield from sorted((s for s in stems if s in known[pos]), key=len, reverse=True)

    lemmas = {}
    for word in vectors.words:
        if len(word) > 2 and word not in nlp.Defaults.stop_words:
            lemma = next((form for form in dictionary_forms(word) if form in vectors), word)
            if lemma != word:
                lemmas[word] = lemma
    rows = sorted(
        vectors.rows[word]
        for word in headwords - nlp.Defaults.stop_words - lemmas.keys()
        if word.isalpha() and len(word) > 2
    )
    irregular = defaultdict(list)
    for form, verbs in exceptions["verb"].items():
        irregular[verbs[0]].append(form)
    participles = {verb: _participles(verb, irregular[verb], vectors) for verb in sorted(known["verb"])}
    return WordVectors(vectors.words, vectors.matrix, lemmas, rows, participles)


def _participles(verb: str, irregular: list[str], vectors: WordVectors) -> dict[str, str]:
    # A misspelling such as "cuted" has a vector, but is far rarer than its verb.
    rarest = 20 * vectors.rows[verb] + 20_000
    forms = [form for form in irregular if vectors.rows.get(form, rarest) < rarest and not form.endswith("s")]
    present = [form for form in forms if form.endswith("ing")] or [re.sub("(?<=[^eoy])e$", "", verb) + "ing"]
    past = [form for form in forms if not form.endswith("ing")]
    if not past and present[0] == verb + verb[-1] + "ing":  # cut, put, set
        past = [verb]
    past = [form for form in past if re.search("(n|ne|un[gk]|um)$", form)] or past or [verb.removesuffix("e") + "ed"]
    return {
        ending: next((form for form in found if form in vectors), verb)
        for ending, found in (("ing", present), ("ed", past))
    }
