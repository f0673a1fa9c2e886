"""All that differs by language. Other code asks a `Language`, and never which one it is."""

import re

from relata.core.lang.base import Language
from relata.core.lang.english import English
from relata.core.lang.japanese import Japanese
from relata.core.text import normalise

ENGLISH, JAPANESE = English(), Japanese()
LANGUAGES = {known.code: known for known in (ENGLISH, JAPANESE)}
_JAPANESE_SCRIPT = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")


def script_language(text: str) -> str | None:
    """The language that the script gives away. Latin letters do not, since Japanese has words in them too."""
    return JAPANESE.code if _JAPANESE_SCRIPT.search(normalise(text[:1000])) else None


def guess_language(text: str) -> str:
    return script_language(text) or ENGLISH.code


def pair_language(a: str, b: str) -> str:
    """A Japanese word beside an English one is translated, but Japanese has acronyms of its own.

    >>> pair_language("犬", "動物"), pair_language("犬", "animal"), pair_language("DNA", "遺伝子")
    ('ja', 'en', 'ja')
    """
    words = [word for word in (a, b) if not normalise(word[:1000]).isupper() or script_language(word)]
    return JAPANESE.code if words and all(map(script_language, words)) else ENGLISH.code


def main_language(text: str) -> str:
    """Of a corpus, which may quote the odd word of another."""
    japanese, latin = len(_JAPANESE_SCRIPT.findall(text)), len(re.findall("[a-zA-Z]+", text))
    return JAPANESE.code if 3 * japanese > latin else ENGLISH.code


def language(lang: str) -> Language:
    """Any but the two is split into words at spaces."""
    return LANGUAGES.get(lang) or Language()


def language_name(lang: str) -> str:
    return language(lang).name or lang
