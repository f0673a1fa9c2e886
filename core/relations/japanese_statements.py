"""Relations that Japanese sentences plainly state. Particles mark them well, so the rules read words in order."""

import re
from collections.abc import Iterator
from itertools import groupby

import polars as pl
from relata.core.corpus.tokens import numbered
from relata.core.lang import JAPANESE
from relata.core.relations.statements import STATEMENTS

# In a sentence's outline, the nth run of nouns is written <n>.
_A, _B = r"<(?P<a>\d+)>", r"<(?P<b>\d+)>"
_TOPIC = f"^「?{_A}」?(とは|は)、?"
_ANY = "[^はが]*?"  # words that describe B, in the same clause
_IS = "(だ|である|です|であり、.*|で、.*)?。?$"
_DOES = "(る|す|む|う|ます|[きしみい]ます|[てで]いる|[てで]います)。?$"
# Each with the relation from A to B. One with < reads the other way.
_RULES = {
    f"{_TOPIC}{_ANY}{_B}の(一種|一つ|ひとつ|仲間){_IS}": "kind",
    f"{_TOPIC}{_ANY}(?<![の>]){_B}(だ|である|です)。?$": "kind",
    f"{_A}(?=([や、]<\\d+>)*などの{_B}(?!の))": "kind",
    f"{_TOPIC}{_B}の一部{_IS}": "<part",
    f"{_TOPIC}{_B}の一員{_IS}": "<member",
    f"{_TOPIC}{_B}の首都{_IS}": "<capital",
    f"{_TOPIC}{_B}の原因({_IS}|[とに]な{_DOES})": "cause",
    f"{_TOPIC}{_B}の(反対|反対語|対義語){_IS}": "opposite",
    f"{_TOPIC}「?{_B}」?とも(呼ばれ|い|言){_DOES}": "synonym",
    f"{_TOPIC}{_B}(で|から)(でき|作られ){_DOES}": "material",
    f"{_TOPIC}(主に)?{_B}を食べ{_DOES}": "food",
    f"{_TOPIC}{_B}を引き起こ{_DOES}": "cause",
    f"{_TOPIC}{_B}に(使われ|用いられ){_DOES}": "purpose",
    f"{_TOPIC}{_B}に(住ん?|すん?|生息[すし]?){_DOES}": "place",
}
_COMPILED = [(re.compile(rule), relation) for rule, relation in _RULES.items()]
# Nouns that belong to a rule, or that are too vague to be a kind.
_PLAIN_WORDS = {
    *("一種", "仲間", "一部", "一員", "首都", "原因", "反対", "反対語", "対義語", "生息", "ひとつ", "一つ", "つ", "主"),
    *("こと", "もの", "ため", "はず", "わけ", "ところ", "問題", "例", "結果"),
}
_DOUBT = re.compile("[?？]|ない|ません|かも|だろう|でしょう|らしい|なら|れば")


def _outline(forms: list[str], kinds: list[str]) -> tuple[str, list[str]]:
    parts, nouns = [], list[str]()
    is_noun = [kind in ("NOUN", "PROPN") and form not in _PLAIN_WORDS for form, kind in zip(forms, kinds, strict=True)]
    for noun, run in groupby(zip(is_noun, forms, strict=True), key=lambda token: token[0]):
        text = "".join(form for _, form in run)
        parts.append(f"<{len(nouns)}>" if noun else text.replace("<", "＜"))
        nouns += [text] if noun else []
    return "".join(parts), nouns


def _read(forms: list[str], kinds: list[str]) -> Iterator[tuple[str, str, str, str]]:
    if _DOUBT.search(text := "".join(forms)):
        return
    outline, nouns = _outline(forms, kinds)
    for rule, relation in _COMPILED:
        for match in rule.finditer(outline):
            a, b = (JAPANESE.stated_key(nouns[int(match[side])]) for side in ("ba" if "<" in relation else "ab"))
            if a != b:
                yield a, b, relation.lstrip("<"), text


def find_japanese_statements(tokens: pl.DataFrame) -> pl.DataFrame:
    """As `find_statements`."""
    sentences = numbered(tokens).group_by("sentence", maintain_order=True).agg("form", "pos")
    found = [row for _, forms, kinds in sentences.iter_rows() for row in _read(forms, kinds)]
    return pl.DataFrame(found, schema=STATEMENTS, orient="row")
