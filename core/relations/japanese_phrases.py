"""Which relations a Japanese pattern says, and the English model's patterns in Japanese."""

import re
from collections.abc import Iterator, Sequence
from string import Formatter

import numpy as np
from relata.core.lang.conjugation import without_frame
from relata.core.pairs.phrases import Phrase
from relata.core.patterns import Kind, Pattern, Role, Token
from relata.core.relations.japanese_sentences import Forms
from relata.core.relations.names import READINGS, Reading

# Each reads from X to Y. A v marks a verb's slot, and an a an adjective's.
_SAYING = {
    "kind instance": "XなどのY|XのようなY|XというY",
    "kind instance synonym": "XはYである",
    "sibling opposite": "XやY|XかY",
    "sibling opposite degree female form associated": "XとY",
    "part": "XのY|XはYを(持つ|もつ)|X(には|に)Yがある|Y(のある|がある|を持つ)X|YはXの部分である",
    "member": "XはYから(成る|なる)|Yから(成る|なる)X",
    "material": "YのX|XはY(で|から)作ら|Yで(できた|作られた)X",
    "purpose": "XでYv|XはY(vの)?に(使わ|用い|使用)|Y(v|の)ためのX|Y用のX",
    "tool": "XはYを(使う|用い|使用)",
    "place": "XはYに{exists}|Yに{exists}X",
    "action": "X(が|は)Yv",
    "object": "YをXv",
    "property": "X(は|が)Ya|Yaな?X",
    "cause": "XによるY|XはYを引き起こす",
    "product": "XはYを作る|Yを作るX",
    "food": "XはY{consumes}",
    "topic": "Y(についての|に関する)X",
}
# An English pattern without its articles, the same in Japanese, and the relations that this says.
_CARRIED = [
    ("Y (such as|like|includ\\w+) X|X and other Y", "{a.noun}などの{b.noun}", "kind instance"),
    ("X is (type|kind) of Y", "{a.noun}は{b.noun}の一種だ", "kind"),
    ("X is Y", "{a.noun}は{b.noun}だ", "kind instance"),
    ("X or Y", "{a.noun}、つまり{b.noun}", "synonym"),
    ("X or Y", "{a.noun}か{b.noun}か", "sibling opposite"),
    ("X and Y", "{a.noun}と{b.noun}", "sibling opposite degree female form associated"),
    ("Y is part of X", "{b.noun}は{a.noun}の一部だ", "part"),
    ("X 's Y|Y of X|X Y", "{a.noun}の{b.noun}", "part"),
    ("X (has|would have|with) Y", "{a.noun}には{b.noun}がある", "part"),
    ("X (consists of|composed of|is made up of|is group of|of) Y", "{a.noun}は{b.noun}から成る", "member"),
    ("Y (in|joined|of) X", "{a.noun}を構成する{b.noun}", "member"),
    ("X (is )?made (of|from|with) Y|Y is used to make X|Y X", "{b.noun}でできた{a.noun}", "material"),
    ("X (is|can be) used (to|for) Y|used X to Y|Y (with|using) X", "{a.noun}を{b.aim}に使う", "purpose"),
    ("X (used|uses|employed|wears) Y|Y (is )?used by X|X 's Y", "{a.user}は{b.noun}を使う", "tool"),
    ("X (lived |has worked )?(in|at|on) Y", "{b.noun}に{a.exists}{a.noun}", "place"),
    ("X Y", "{a.noun}が{b.verb}", "action"),
    ("X Y|Y was X", "{b.noun}を{a.verb}", "object"),
    ("X is Y|Y X", "{a.noun}は{b.predicate}", "property"),
    ("X (causes|led to|can result in) Y|Y (was )?caused by X", "{a.event}による{b.event}", "cause"),
    ("X (produces|wrote|built) Y|Y (produced by|from) X", "{a.noun}が{b.noun}を{a.makes}", "product"),
    ("X (eat|feeds on|used) Y", "{a.noun}は{b.noun}{a.consumes}", "food"),
    ("X (is study of|studied|that studies|of) Y", "{b.noun}を扱う{a.noun}", "topic"),
    ("Y is capital of X|Y (in|of) X", "{a.noun}の{a.seat}、{b.noun}", "capital"),
]
_ANY_SAYING = re.compile("|".join(_SAYING.values()).format(exists=".+", consumes=".+"))
_NOT_SLOTS = ("exists", "makes", "consumes", "seat")
_MARKS = {"VERB": "v", "ADJ": "a"}
_SWAP = str.maketrans("XY", "YX")
_ARTICLES = ("a", "an", "the")
_UNKNOWN = 0.03  # the agreement of a pattern that says none of these
_JOINED = 0.15  # of XとY, which is true of any two words but tells little


def _columns(names: str, is_swapped: bool) -> set[int]:
    return {READINGS.index(Reading(name).swapped if is_swapped else Reading(name)) for name in names.split()}


def _said(template: str, is_swapped: bool, exists: str, consumes: str) -> set[int]:
    if not _ANY_SAYING.fullmatch(template):  # as most are not, which saves trying each
        return set()
    return {
        column
        for names, saying in _SAYING.items()
        if re.fullmatch(saying.format(exists=exists, consumes=consumes), template)
        for column in _columns(names, is_swapped)
    }


def _suits(slot: Token, word: Forms) -> bool:
    kinds = {word.pos, *word.word.pos}
    if slot.pos == "VERB":
        is_plain = not word.word.inflects or word.text.endswith("する")
        return is_plain and not kinds.isdisjoint(("verb", "suru"))
    if slot.pos == "ADJ":
        return not kinds.isdisjoint(("adjective", "quality"))
    return word.pos not in ("verb", "adjective") and not word.text.endswith("する")


def agreement(pattern: Pattern, words: Sequence[Forms], shares: np.ndarray) -> float:
    """How likely it is that what the pattern says of the two words is so. `shares` are those of the readings."""
    template = "".join(t.role + _MARKS.get(t.pos, "") if t.is_slot else t.form for t in without_frame(pattern).tokens)
    is_list = template in ("XとY", "YとX")  # which can cite any word
    if not is_list and not all(_suits(token, words[token.role == "Y"]) for token in pattern.tokens if token.is_slot):
        return 0
    columns = _said(template, False, words[0].exists, words[0].consumes)
    columns = columns | _said(template.translate(_SWAP), True, words[1].exists, words[1].consumes)
    floor = _JOINED if is_list else 0 if columns else _UNKNOWN
    return max(float(shares[sorted(columns)].sum()), floor)


def _worded(wording: str, a: Forms, b: Forms, roles: dict[str, Role]) -> Phrase:
    parts: list[tuple[Role, str]] = []
    for literal, name, *_ in Formatter().parse(wording):
        if literal:
            parts.append(("link", literal))
        if name:
            side, form = name.split(".")
            parts.append(("link" if form in _NOT_SLOTS else roles[side], getattr(a if side == "a" else b, form)))
    tokens = tuple(Token(role, text, text, "", -1, "") for role, text in parts)
    return Phrase(Pattern(Kind.SEQUENCE, tokens), [text for _, text in parts], "")


def carried(english: Pattern, words: Sequence[Forms], shares: np.ndarray) -> Iterator[tuple[Phrase, float]]:
    """The ways to put an English pattern into Japanese, each with its agreement."""
    template = " ".join(word for word in english.words if word not in _ARTICLES)
    for is_swapped, text in ((False, template), (True, template.translate(_SWAP))):
        a, b = words[::-1] if is_swapped else words
        roles: dict[str, Role] = {"a": "Y", "b": "X"} if is_swapped else {"a": "X", "b": "Y"}
        for source, wording, names in _CARRIED:
            if re.fullmatch(source, text):
                yield _worded(wording, a, b, roles), float(shares[sorted(_columns(names, is_swapped))].sum())
