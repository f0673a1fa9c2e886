"""What the sense models need to know of a language: its words, and their other spellings."""

import re
import threading
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

from core.definitions.glosses import STOP_WORDS
from core.lookup import normalise

_JAPANESE_SCRIPT = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_FUNCTION_WORDS = ("助詞", "助動詞", "補助記号", "空白", "記号")
_LIGHT_WORDS = frozenset(
    {"為る", "有る", "居る", "成る", "事", "物", "様", "又", "或いは", "若しくは", "其の", "此の", "的"}
)
_SUDACHI_CHARACTERS = 10_000  # it refuses more than 49,149 bytes


def guess_language(text: str) -> str:
    return "ja" if _JAPANESE_SCRIPT.search(normalise(text[:1000])) else "en"


def main_language(text: str) -> str:
    """Of a corpus, which may quote the odd word of another."""
    japanese, latin = len(_JAPANESE_SCRIPT.findall(text)), len(re.findall("[a-zA-Z]+", text))
    return "ja" if 3 * japanese > latin else "en"


class Language:
    """One that puts spaces between words. `lemmas` maps inflected forms to dictionary forms."""

    ngram_sizes = (3, 4)  # of the character runs that hint at meaning

    def __init__(self, lemmas: Mapping[str, str] | None = None, stop_words: frozenset[str] = frozenset()) -> None:
        self._lemmas, self._stop_words = lemmas or {}, stop_words

    @classmethod
    def english(cls, lemmas: Mapping[str, str]) -> "Language":
        return cls(lemmas, STOP_WORDS)

    def tokens(self, text: str) -> list[str]:
        """The content words, in the form that word vectors are listed under."""
        words = re.findall(r"[^\W_]+", normalise(text).lower())
        content = [word for word in words if word not in self._stop_words] or words
        return [self._lemmas.get(word, word) for word in content]

    def key(self, word: str) -> str:
        """What the spellings and inflections of one word have in common."""
        *start, last = normalise(word).lower().replace("-", " ").split() or [""]
        return " ".join([*start, self._lemmas.get(last, last)])

    def vector_keys(self, word: str) -> list[str]:
        """What the whole word's vector may be listed under, best first."""
        return [word.lower(), word.lower().replace(" ", "_")]

    def dictionary_forms(self, word: str) -> list[str]:
        """Likeliest first."""
        return [word, word.lower(), self.key(word)]

    def variants(self, word: str) -> list[str]:
        """Marks that two words with the same meaning may share."""
        return [self.key(word).replace(" ", ""), *self.tokens(word)[-1:]]


class Japanese(Language):
    ngram_sizes = (1, 2)

    def __init__(self) -> None:
        super().__init__()
        self._lock = threading.Lock()  # Sudachi is not thread-safe

    @cached_property
    def _sudachi(self) -> Any:
        from sudachipy import Dictionary

        return Dictionary().tokenizer()

    def _morphemes(self, text: str) -> list[Any]:
        with self._lock:
            return list(self._sudachi.tokenize(normalise(text)[:_SUDACHI_CHARACTERS]))

    def _stem(self, word: str) -> list[Any]:
        """Without the endings that conjugation adds."""
        morphemes = self._morphemes(word)
        while len(morphemes) > 1 and (
            (pos := morphemes[-1].part_of_speech())[0] in _FUNCTION_WORDS
            or (pos[1] == "非自立可能" and pos[0] in ("動詞", "形容詞"))
        ):
            morphemes.pop()
        return morphemes

    def tokens(self, text: str) -> list[str]:
        forms = [(m.normalized_form().lower(), m.part_of_speech()[0]) for m in self._morphemes(text)]
        content = [form for form, pos in forms if pos not in _FUNCTION_WORDS and form not in _LIGHT_WORDS]
        return content or [form for form, _ in forms]

    def parts(self, word: str) -> list[str]:
        """As the parser would split a compound."""
        return [morpheme.dictionary_form().lower() for morpheme in self._morphemes(word)]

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
        return marks + [
            f"group {group}" for morpheme in stem[: len(stem) == 1] for group in morpheme.synonym_group_ids()
        ]


japanese = cache(Japanese)
