"""A pair of one Japanese word and one English word, which is answered in English."""

from dataclasses import dataclass, replace

from relata.core.errors import UserError
from relata.core.lang import JAPANESE, language, script_language
from relata.core.lookup import PairFinder
from relata.core.pairs.baselines import Pair
from relata.core.translation import Translation
from relata.naming import Naming, meaning_of, pair_finder, spelling_notes
from relata.precompute.fetching import VECTOR_JOBS
from relata.precompute.runner import ensure
from relata.resources.translation import translator
from relata.resources.vectors import vectors_for_pairs
from relata.resources.workspace import Workspace
from relata.verdict import Evidence, Meaning, Verdict


@dataclass(frozen=True)
class Translated:
    pair: Pair  # in English. The two are the same if one word translates the other
    meaning: Meaning  # of the Japanese word
    notes: list[str]


def is_mixed(a: str, b: str) -> bool:
    return bool(script_language(a)) != bool(script_language(b))


def translated(workspace: Workspace, english: PairFinder, a: str, b: str) -> Translated:
    """The Japanese word is taken in the sense that suits the English one best."""
    ensure(workspace, VECTOR_JOBS[JAPANESE.code])
    words, is_first = translator(vectors_for_pairs(JAPANESE.code)), bool(script_language(a))
    term, other = PairFinder(words.japanese).term(a if is_first else b), english.term(b if is_first else a)
    word = words.word(term.text)
    if word.is_guessed or (word.is_composed and word.entries):
        raise UserError(f"No dictionary has {JAPANESE.written(term.text)} in English. Pair it with a Japanese word.")
    is_shared = words.english.covers([other.text])  # not so a term of the user's corpus
    sense = words.likeliest(word.translations, [Translation(other.text, 0)], 1)[0][0][0] if is_shared else None
    sense = sense or word.translations[0]
    meaning = meaning_of(word, sense)
    notes = [*term.notes, *other.notes, f"Took {meaning.word} as {sense.term}, and answered in English."]
    return Translated((sense.term, other.text) if is_first else (other.text, sense.term), meaning, notes)


def judge_pair(workspace: Workspace, naming: Naming, a: str, b: str) -> tuple[Pair, Verdict, list[str]]:
    """Two words as they were typed: the pair as it was looked up, the verdict on it, and notes."""
    finder = pair_finder(workspace, naming.vectors)
    if not is_mixed(a, b) or language(naming.vectors.lang).leans_on_english:
        pair, notes = finder.look_up(a, b)
        verdict = naming.verdict(pair)
        return pair, verdict, notes + spelling_notes(verdict.suggestions)
    found = translated(workspace, finder, a, b)
    verdict = replace(naming.verdict(found.pair), meanings=[found.meaning])
    if found.pair[0] == found.pair[1]:
        said = f"{found.meaning.word} means {found.pair[0]}"
        evidence = [Evidence("recorded", f"JMdict or Japanese WordNet records that {said}.")]
        relation = replace(verdict.relation, sentence=said, source="recorded", evidence=evidence)
        verdict = replace(verdict, relation=relation)
    return found.pair, verdict, found.notes + spelling_notes(verdict.suggestions)
