"""Japanese, as Sudachi splits it."""

import re
import threading
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any

from relata.core.lang.base import Language
from relata.core.lang.conjugation import conjugated, without_frame
from relata.core.lang.jmdict import kanji_of
from relata.core.patterns import Pattern
from relata.core.text import MOST_WORDS, QUOTES, Term, UnknownWordError, composed_note, normalise
from relata.core.vectors import WordVectors

_FUNCTION_WORDS = ("助詞", "助動詞", "補助記号", "空白", "記号")
_LIGHT_WORDS = frozenset(
    {"為る", "有る", "居る", "成る", "事", "物", "様", "又", "或いは", "若しくは", "其の", "此の", "的"}
)
_CLASSES = {"動詞": "verb", "形容詞": "adjective", "形状詞": "quality"}
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SUDACHI_CHARACTERS = 10_000  # it refuses more than 49,149 bytes
_CUT_OFF = ("つ", "どれ", "どちら", "いずれ", "各種")  # mean nothing without the words around them
_INITIALS = re.compile("(?<![a-z-])[a-z]{1,3}(?![a-z-])")
_RARE = 20_000
_AFTER_SA = ("そう", "すぎる", "すぎ")  # as in よさそう


def _is_ending(morpheme: Any) -> bool:
    kind, detail, *_ = morpheme.part_of_speech()
    return (
        kind in _FUNCTION_WORDS
        or detail == "助動詞語幹"
        or (detail == "非自立可能" and kind in ("動詞", "形容詞"))
        or (kind == "接尾辞" and morpheme.dictionary_form() in ("がる", "げ"))
    )


def _is_content(morpheme: Any) -> bool:
    return not morpheme.is_oov() and morpheme.part_of_speech()[0] not in _FUNCTION_WORDS


def _guessed_note(word: str) -> str:
    return f"{word} is not in Relata's vocabulary, so its vector is a guess from its parts and its use."


class Japanese(Language):
    code = "ja"
    name = "Japanese"
    gap = ""
    ngram_sizes = (1, 2)
    has_english_loans = is_head_last = weighs_phrases = True
    frequency_weight = 0.6  # the corpus is small, so its rare patterns are less to be trusted

    _lock = threading.Lock()  # Sudachi is not thread-safe

    @cached_property
    def _sudachi(self) -> Any:
        from sudachipy import Dictionary

        return Dictionary().tokenizer()

    def _morphemes(self, text: str, mode: str = "C") -> list[Any]:
        with self._lock:
            return list(self._sudachi.tokenize(normalise(text)[:_SUDACHI_CHARACTERS], mode))

    def _stem(self, word: str) -> list[Any]:
        """Without the endings that conjugation adds."""
        morphemes = self._morphemes(word)
        while len(morphemes) > 1 and _is_ending(morphemes[-1]):
            if morphemes.pop().surface() in _AFTER_SA and len(morphemes) > 1 and morphemes[-1].surface() == "さ":
                morphemes.pop()
        return morphemes

    def adjust_parser(self, parser: Any) -> None:
        from spacy.lang.ja import JapaneseTokenizer

        parser.tokenizer = JapaneseTokenizer(parser.vocab, split_mode="C")  # keeps 哺乳類 whole

    def look_up(self, vectors: WordVectors, text: str, lemmatise: bool) -> Term:
        """The term need not be among the vectors' words, since `JapaneseVectors` makes one for any word."""
        word = "".join(text.lower().strip(QUOTES + "「」『』。、").split())
        if form := self.listed_form(word, vectors):
            usual = vectors.lemmas.get(form, form)
            if not lemmatise or text[0] in QUOTES or word == f"{form}する":
                return Term(word)
            # Of a rare word's spellings, the dictionary's first is often not the usual one.
            found = form if vectors.is_own_term(form) or vectors.rows[usual] > _RARE else usual
            return Term(found, () if found == word else (f"Looked up {found} for {word}.",))
        morphemes = self._morphemes(word)
        parts = [vectors.lemmas.get(part, part) for part in self.parts(word)]
        if vectors.has_heard_of(word):
            return Term(word, (_guessed_note(word),))
        if len(parts) > MOST_WORDS or not all(
            part in vectors or _is_content(morpheme) for part, morpheme in zip(parts, morphemes, strict=True)
        ):
            raise UnknownWordError(vectors, word)
        if len(parts) > 1:
            surfaces = [morpheme.surface().lower() for morpheme in morphemes]
            return Term(" ".join(surfaces), (composed_note(word, surfaces),))
        return Term(word, (_guessed_note(word),))

    def listed_form(self, word: str, vectors: WordVectors) -> str | None:
        """The word without its inflection, in a spelling that the vectors or their `lemmas` have."""
        return next((form for form in self._forms(word) if vectors.lemmas.get(form, form) in vectors), None)

    def _forms(self, word: str) -> Iterator[str]:
        yield word  # which spares most words the parser
        yield from self.dictionary_forms(word)
        yield self.key(word)
        stem = self._stem(word)
        if len(stem) > 1 and stem[0].surface() in ("お", "ご", "御"):
            yield from self._forms(word[1:])

    def written(self, term: str) -> str:
        """Terms are kept in lower case, but a few Latin letters in a Japanese word are capitals: Tシャツ, DNA."""
        return _INITIALS.sub(lambda found: found[0].upper(), super().written(term))

    def stated_key(self, term: str) -> str:
        return self.key(self.written(term))

    def listed_forms(self, term: str, vectors: WordVectors) -> list[str]:
        others = () if " " in term else vectors.spellings(vectors.lemmas.get(term, term))[0]
        return list(dict.fromkeys([term.replace(" ", ""), *sorted(others)]))

    def reading(self, word: str, listed: str = "") -> str:
        """In hiragana, or empty for a word without kanji. `listed` is a dictionary's, which is the surer."""
        if not kanji_of(word):
            return ""
        katakana = "".join(morpheme.reading_form() or morpheme.surface() for morpheme in self._morphemes(word))
        ending = "する" if word.endswith("する") and not listed.endswith("する") else ""
        return listed + ending if listed else katakana.translate(_TO_HIRAGANA)

    def word_class(self, word: str) -> str:
        """One of noun, verb, adjective and quality, which is a na-adjective."""
        return _CLASSES.get(self._morphemes(word)[-1].part_of_speech()[0], "noun")

    def gloss_sentences(self, words: list[str], pos: str, gloss: str) -> Iterator[str]:
        parts = filter(None, (part.strip(" 。") for part in re.split("[;；]", gloss)))
        for number, part in enumerate(parts):
            yield f"{words[number % len(words)]}は{part}である。" if pos == "n" else f"{part}。"

    def is_fragment(self, pattern: Pattern) -> bool:
        """In "XはもつYである" the verb has lost its object, and two nouns side by side say nothing."""
        return pattern.tokens[-1].form == "で" or any(
            (token.role == "link" and token.pos == "VERB" and (before.is_slot or before.lemma == "は"))
            or (token.role == "link" and token.lemma in _CUT_OFF)
            or (token.role == "link" and token.lemma == "する" and before.pos == "VERB")
            or (before.is_slot and token.is_slot and before.pos == "NOUN")
            for before, token in pairwise(pattern.tokens)
        )

    def fill(self, pattern: Pattern, slots: dict[str, str], vectors: WordVectors) -> tuple[Pattern, list[str]]:
        return conjugated(
            without_frame(pattern), {role: self.written(term) for role, term in slots.items()}, self._conjugation
        )

    def _conjugation(self, word: str) -> str:
        return "ichidan" if "一段" in self._morphemes(word)[-1].part_of_speech()[4] else self.word_class(word)

    def tokens(self, text: str) -> list[str]:
        forms = [(m.normalized_form().lower(), m.part_of_speech()[0]) for m in self._morphemes(text)]
        content = [form for form, pos in forms if pos not in _FUNCTION_WORDS and form not in _LIGHT_WORDS]
        return content or [form for form, _ in forms]

    def uses(self, word: str, sentence: str) -> bool:
        return word in sentence or set(self.tokens(word)) <= set(self.tokens(sentence))

    def is_name(self, word: str) -> bool:
        return any(morpheme.part_of_speech()[1] == "固有名詞" for morpheme in self._morphemes(word))

    def parts(self, word: str) -> list[str]:
        """As the parser would split a compound."""
        return [morpheme.dictionary_form().lower() for morpheme in self._morphemes(word)]

    def smallest_parts(self, word: str) -> list[str]:
        return [morpheme.surface().lower() for morpheme in self._morphemes(word, "A")]

    def key(self, word: str) -> str:
        return "".join(morpheme.normalized_form() for morpheme in self._stem(word)).lower()

    def vector_keys(self, word: str) -> list[str]:
        return [self.key(word), word.lower()]

    def dictionary_forms(self, word: str) -> list[str]:
        stem, whole = self._stem(word), self._morphemes(word)
        forms = [word]
        # 勉強した is looked for as 勉強する before 勉強, and 走り出した as 走り出す before 走る.
        for end in range(len(whole), len(stem) - 1, -1) if stem else ():
            if end == len(stem) or whole[end - 1].part_of_speech()[0] == "動詞":
                start, last = "".join(morpheme.surface() for morpheme in whole[: end - 1]), whole[end - 1]
                forms += [start + last.dictionary_form(), start + last.normalized_form()]
        return forms

    def variants(self, word: str) -> list[str]:
        stem = self._stem(word)
        marks = ["spelling " + self.key(word), "reading " + "".join(morpheme.reading_form() for morpheme in stem)]
        if len(stem) == 1:
            marks += [f"group {group}" for group in stem[0].synonym_group_ids()]
        return marks
