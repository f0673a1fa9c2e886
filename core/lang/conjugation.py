"""Japanese words in the forms that a pattern's slots ask for."""

from collections.abc import Callable

from relata.core.patterns import Pattern, Token

# What a word is: noun, verb, ichidan (a verb such as 食べる), adjective or quality (a na-adjective).
Classifier = Callable[[str], str]

_VERBS = ("verb", "ichidan")
_TE_FORMS = {"う": "って", "つ": "って", "る": "って", "く": "いて", "ぐ": "いで", "す": "して"} | dict.fromkeys(
    "ぬぶむ", "んで"
)
_IRREGULAR = {"する": "して", "来る": "来て", "行く": "行って"}
_BEFORE_PASSIVE = "かがさたなばまらわ"


def te_form(verb: str, is_ichidan: bool) -> str:
    """
    >>> te_form("泳ぐ", False), te_form("食べる", True), te_form("勉強する", False)
    ('泳いで', '食べて', '勉強して')
    """
    for plain, joined in _IRREGULAR.items():
        if verb.endswith(plain):
            return verb.removesuffix(plain) + joined
    return verb[:-1] + ("て" if is_ichidan else _TE_FORMS.get(verb[-1], verb[-1] + "て"))


def _verb(word: str, kind: str, ending: str) -> str:
    """`ending` is what followed the verb that the corpus had there."""
    plain = word if kind in _VERBS else word + "する"
    if not ending.endswith(("た", "だ", "て", "で")):
        return plain
    joined = te_form(plain, kind == "ichidan")
    return joined if ending.endswith(("て", "で")) else joined[:-1] + {"て": "た", "で": "だ"}[joined[-1]]


def _adjective(word: str, kind: str, following: Token | None) -> str:
    is_before_verb = following is not None and following.pos == "VERB"
    if kind == "adjective":
        return word[:-1] + "く" if is_before_verb else word
    if following is None:
        return word + "だ"
    return word + ("に" if is_before_verb else "な" if following.pos in ("NOUN", "ADJ") else "")


def _last_link(token: Token) -> str:
    """A pattern stops at its last word's stem."""
    if token.pos != "VERB":
        return token.lemma
    if token.form != token.lemma and token.form[-1] in _BEFORE_PASSIVE:
        return token.form + "れる"
    return token.lemma if token.lemma[-1] in _TE_FORMS else token.lemma + "する"


def _is_ending(token: Token, slot: Token, kind: str) -> bool:
    """Whether it belonged to the corpus's word in that slot, and not to the pattern."""
    if slot.pos == "VERB":
        return token.role == "filler" and token.lemma != "の"
    is_copula = token.lemma == "だ" and (kind == "adjective" or token.form != "で")
    return slot.pos == "ADJ" and (token.role == "filler" or is_copula)


def without_frame(pattern: Pattern) -> Pattern:
    """A pattern that ends in である and has no subject is a noun phrase, cut from a longer sentence."""
    forms = [token.form for token in pattern.tokens]
    is_framed = forms[-2:] == ["で", "ある"] and not {"は", "が"} & set(forms)
    return pattern.without({len(forms) - 2, len(forms) - 1}) if is_framed else pattern


def conjugated(pattern: Pattern, slots: dict[str, str], classify: Classifier) -> tuple[Pattern, list[str]]:
    """The pattern without its slots' endings, and its words, in which each slot has an ending of its own."""
    tokens, endings = pattern.tokens, set[int]()
    words = [token.form for token in tokens]
    if tokens[-1].role == "link":
        words[-1] = _last_link(tokens[-1])
    for position, slot in enumerate(tokens):
        if not slot.is_slot:
            continue
        word, end = slots[slot.role], position + 1
        kind = classify(word)
        while end < len(tokens) and _is_ending(tokens[end], slot, kind):
            end += 1
        endings.update(range(position + 1, end))
        if slot.pos == "VERB" and kind != "adjective":
            words[position] = _verb(word, kind, "".join(token.form for token in tokens[position + 1 : end]))
        elif slot.pos == "ADJ" and kind not in _VERBS:
            words[position] = _adjective(word, kind, tokens[end] if end < len(tokens) else None)
        else:
            words[position] = word if kind in ("noun", "quality") else f"「{word}」"
    return pattern.without(endings), [word for position, word in enumerate(words) if position not in endings]
