"""What English sentences state about a corpus's own term, read from the words between it and another word.

The parser stumbles on a word that it has never met, and the namer knows nothing of it. So these rules need no parse,
and take more risk than those for known words.
"""

import re
from collections.abc import Container, Iterator
from itertools import combinations, pairwise, product
from typing import NamedTuple

import polars as pl
from relata.core.corpus.tokens import numbered
from relata.core.relations import cue_words
from relata.core.relations.statements import (
    DOUBT,
    LIGHT_VERBS,
    LONGEST_SENTENCE,
    PARTS,
    REPORTING,
    STATEMENTS,
    TOOLS,
    UNSAFE,
    VAGUE,
)

_FARTHEST = 18
_LONGEST_NAME = 3
_CUE_ADVERBS = ("especially", "notably", "particularly")
_MEANINGFUL = {*_CUE_ADVERBS, *DOUBT, "home"}
# A sentence's shape has a letter for each word: N, V or A for a noun, verb or adjective, and x for any not listed here.
_LETTERS = {
    **dict.fromkeys(["such", "other", "one", *_CUE_ADVERBS], "x"),
    **dict.fromkeys(["that", "which", "who"], "w"),
    **{"be": "b", "and": "c", "or": "c", "of": "o", ",": ",", "(": "(", ")": ")"},
}
_LETTER_OF_POS = {"NOUN": "N", "PROPN": "N", "VERB": "V", "ADJ": "A", "NUM": "A", "ADP": "p"}
_NOUNS = "[AN]*N"
_DEFINED = f"b(A[,c]?|N)*N(o{_NOUNS})?,?w?"  # "is a bird that"
# What may stand between a noun and its verb, and between a cue and its noun.
_BEFORE_THE_VERB = re.compile(rf"{_DEFINED}|,w|,[^,]+,|\([^)]+\)|(,{_NOUNS})*,?c{_NOUNS}|[op]{_NOUNS}")
_AFTER_THE_CUE = re.compile(f"({_NOUNS}(,c?|c))*(A[,c]?|N)*")
_TABLES = {
    "NN": cue_words.BETWEEN_NOUNS,
    "NV": cue_words.BEFORE_A_VERB,
    "VN": cue_words.AFTER_A_VERB,
    "NA": cue_words.BEFORE_AN_ADJECTIVE,
}


class _Token(NamedTuple):
    form: str
    lemma: str
    pos: str
    tag: str
    is_term: bool
    space: bool


def _relation(ends: str, cue: str) -> str | None:
    return next((relation for relation, cues in _TABLES.get(ends, {}).items() if re.fullmatch(cues, cue)), None)


def _is_apposition(tokens: list[_Token], comma: int) -> bool:
    """ "Molvite, a green mineral," but not a list, nor "In molvite, a flaw is rare"."""
    has_article = any(token.pos == "DET" or token.lemma == "one" for token in tokens[comma + 1 : comma + 2])
    is_list = any(a.pos == "CCONJ" and b.pos == "DET" for a, b in pairwise(tokens[comma:]))
    return tokens[comma - 1].is_term and has_article and not is_list and tokens[0].pos not in ("ADP", "SCONJ")


def _is_filler(token: _Token) -> bool:
    is_plain = token.pos in ("DET", "ADV") or token.tag in ("PRP$", "MD", "HYPH", "``", "''")
    return is_plain and not token.is_term and token.lemma not in _MEANINGFUL


def _letter(token: _Token, before: str, after: str, last_letter: str) -> str:
    """`before` and `after` are its neighbours' parts of speech."""
    is_verb = token.pos == "VERB" and (after == "DET" or token.tag == "VBP")
    if token.is_term and not is_verb:
        return "N"
    letter = _LETTERS.get(token.lemma) or _LETTER_OF_POS.get(token.pos, "x")
    is_participle = token.tag == "VBN" or (token.tag == "VBG" and last_letter != "p")  # not "for digging holes"
    is_in_a_phrase = (before == "DET" or last_letter in ("A", "o", "p")) and after in ("NOUN", "ADJ")
    return "A" if letter == "V" and is_participle and is_in_a_phrase else letter


class _Sentence:
    """Without articles, adverbs and other words that say nothing of a relation."""

    def __init__(self, tokens: list[_Token]) -> None:
        self.words: list[_Token] = []
        self._openings: set[int] = set()  # the words after an article
        letters: list[str] = []
        for place, token in enumerate(tokens):
            if token.lemma == "," and _is_apposition(tokens, place):
                token = token._replace(lemma="be")
            elif token.tag == "VBD" and not token.is_term:  # what once happened is no relation
                token = token._replace(lemma=token.form)
            if _is_filler(token):
                if token.pos == "DET":
                    self._openings.add(len(self.words))
                continue
            before = tokens[place - 1].pos if place else ""
            after = tokens[place + 1].pos if place + 1 < len(tokens) else ""
            letters.append(_letter(token, before, after, letters[-1] if letters else ""))
            self.words.append(token)
        self.shape, self.lemmas = "".join(letters), [word.lemma for word in self.words]

    def _start(self, head: int) -> int:
        """Of the noun's phrase."""
        start = len(self.shape[:head].rstrip("AN")) if self.shape[head] == "N" else head
        return max([start, *(place for place in self._openings if place <= head)])

    def _cue(self, start: int, end: int) -> str:
        kept = (place for place in range(start, end) if not re.match("A+N", self.shape[place:end]))
        return " ".join(self.lemmas[place] for place in kept)

    def _cues(self, first: int, second: int) -> Iterator[str]:
        """Each way to read what is between, passing over least first."""
        between, is_noun = range(first + 1, second + 1), self.shape[second] == "N"
        ends = [
            end for end in between if end == second or (is_noun and _AFTER_THE_CUE.fullmatch(self.shape, end, second))
        ]
        for start in between:
            is_verb = self.shape[start] in "Vb" or self.shape[start - 1] == "w"
            if start == first + 1 or (is_verb and _BEFORE_THE_VERB.fullmatch(self.shape, first + 1, start)):
                yield from (self._cue(start, end) for end in reversed(ends) if end >= start)

    def _framed(self, first: int, second: int) -> str | None:
        before = " ".join(self.lemmas[:first])
        for relation, (opening, middle) in cue_words.FRAMES.items():
            if re.search(f"(^| )({opening})$", before) and any(
                re.fullmatch(middle, c) for c in self._cues(first, second)
            ):
                return relation
        return None

    def _is_purpose(self, noun: int, verb: int) -> bool:
        """ "X is a tool for digging" and "use X to dig"."""
        between, start = self.lemmas[noun + 1 : verb], self._start(noun)
        if between[:1] == ["be"] and len(between) > 2 and between[-1] in ("for", "to", "that", "which"):
            return between[-1] == "for" or between[-2] in (*TOOLS, "order")
        before = " ".join(self.lemmas[max(0, start - 2) : start])
        if between == ["be", "to"]:
            return before in cue_words.PURPOSE_OF
        return between in (["to"], ["for"]) and self.lemmas[start - 1 : start] == ["use"]

    def relation(self, first: int, second: int) -> str | None:
        ends, start = self.shape[first] + self.shape[second], self._start(first)
        if ends == "NN" and (framed := self._framed(first, second)):
            return framed
        if ends == "NV" and self._is_purpose(first, second):
            return "purpose"
        if ends == "NN" and self.lemmas[first] in PARTS and self.shape[first + 1 : self._start(second)] == "o":
            return "<part"
        found = next(filter(None, (_relation(ends, cue) for cue in self._cues(first, second))), None)
        if found == "kind" and self.lemmas[second - 1] in cue_words.MODIFIERS:
            return cue_words.MODIFIERS[self.lemmas[second - 1]]
        if found == "kind" and any(word.pos == "NUM" and word.lemma != "one" for word in self.words[first:second]):
            return None  # "is 62 kilometres"
        if self.shape[first + 1] != "b":
            return found
        # In "the beak of a zorblet is a tool" and "birds that eat zorblets are owls", the subject is another noun.
        if found in ("kind", "property", "synonym") and re.search("(N[op]|Vp?)$", self.shape[:start]):
            return None
        is_named = self.words[second].pos == "PROPN" and self.words[first].pos != "PROPN"
        return "<kind" if found == "kind" and is_named and not self.words[first].is_term else found

    def names(self, head: int, is_broad: bool) -> list[str]:
        """What is said of sea lions is not true of lions, but whatever is a sea bird is a bird."""
        word, start = self.words[head], max(self._start(head), head + 1 - _LONGEST_NAME)
        form = word.form.lower()
        lasts = dict.fromkeys([word.lemma, form, form.removesuffix("s")] if word.is_term else [word.lemma])
        is_compound = start < head and self.shape[head - 1] == "N" and not is_broad and not word.is_term
        openings = ([each.form.lower() for each in self.words[at:head]] for at in range(start, head + 1 - is_compound))
        return [" ".join([*opening, last]) for opening, last in product(openings, lasts)]

    def _is_head(self, place: int) -> bool:
        letter, lemma = self.shape[place], self.lemmas[place]
        if letter == "V":
            return lemma not in LIGHT_VERBS and self.words[place].tag not in ("VBD", "VBN")
        if re.fullmatch(f"{cue_words.KIND_OF}|(part|group|member) of", " ".join(self.lemmas[place : place + 2])):
            return False
        is_last = self.words[place].is_term or place + 1 in self._openings
        is_last = is_last or not re.match("A*N" if letter == "A" else "N", self.shape[place + 1 :])
        return letter in "NA" and is_last and lemma not in VAGUE and lemma.isalpha()

    def statements(self) -> Iterator[tuple[str, str, str]]:
        doubted = next((place for place, lemma in enumerate(self.lemmas) if lemma in DOUBT), len(self.words))
        heads = [place for place in range(doubted) if self._is_head(place)]
        terms = {head for head in heads if any(word.is_term for word in self.words[self._start(head) : head + 1])}
        for first, second in combinations(heads, 2):
            is_apart = first < self._start(second) or self.words[first].is_term
            if second - first > _FARTHEST or terms.isdisjoint((first, second)) or not is_apart:
                continue
            if relation := self.relation(first, second):
                sides = self.names(first, relation == "<kind"), self.names(second, True)
                for a, b in product(*(sides[::-1] if relation.startswith("<") else sides)):
                    yield a, b, relation.removeprefix("<")


def _read(tokens: list[_Token]) -> list[tuple[str, str, str, str]]:
    text = "".join(token.form + " " * token.space for token in tokens).strip()
    return [(a, b, relation, text) for a, b, relation in dict.fromkeys(_Sentence(tokens).statements()) if a != b]


def find_cued(tokens: pl.DataFrame, known: Container[str]) -> pl.DataFrame:
    """As `find_statements`, for the sentences with a word that is not `known`."""
    lemma, form = pl.col("lemma"), pl.col("form").str.to_lowercase()
    words = tokens.select(pl.concat([lemma, form]).unique()).to_series()
    unknown = [word for word in words if len(word) > 2 and word.isalpha() and word not in known]
    marked = numbered(tokens).with_columns(is_term=lemma.is_in(unknown) & form.is_in(unknown))
    is_doubted = lemma.is_in([*UNSAFE, *REPORTING])
    is_readable = pl.col("is_term").any() & ~is_doubted.any() & (pl.len() <= LONGEST_SENTENCE)
    sentences = marked.filter(is_readable.over("sentence")).group_by("sentence", maintain_order=True)
    columns = sentences.agg(*_Token._fields).drop("sentence").iter_rows()
    found = [row for each in columns for row in _read(list(map(_Token, *each, strict=True)))]
    return pl.DataFrame(found, schema=STATEMENTS, orient="row")


def with_cued(parsed: pl.DataFrame, cued: pl.DataFrame) -> pl.DataFrame:
    """Where both read one pair in one sentence, the parse is the surer."""
    taken = pl.concat([parsed, parsed.rename({"a": "b", "b": "a"}).select(parsed.columns)])
    return pl.concat([parsed, cued.join(taken, on=["a", "b", "sentence"], how="anti", maintain_order="left")])
