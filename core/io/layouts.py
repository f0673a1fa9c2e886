"""What each kind of table holds, and the headings that people give its columns."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from relata.core.errors import UserError, check_choice, listed, quoted
from relata.core.text import normalise

Choices = Mapping[str, str | int | None]  # role: a heading, a column number from 1, or None for no column


class AmbiguousTableError(UserError):
    """The table can be read once the user says which column is which, or whether it has a header."""


@dataclass(frozen=True)
class Role:
    name: str
    title: str  # as messages name it
    holds: Literal["words", "numbers", "text", "anything"]
    headings: tuple[str, ...]  # patterns for `heading_key`, the surest first
    required: bool = True
    by_order: bool = True  # whether it may take a column that no heading gives it


@dataclass(frozen=True)
class Layout:
    roles: tuple[Role, ...]  # in the order of the columns of a table with no header

    @property
    def required(self) -> list[Role]:
        return [role for role in self.roles if role.required]

    @property
    def word_roles(self) -> list[Role]:
        return [role for role in self.roles if role.holds == "words"]


# Headings of words.
_WORD = "(?:word|term|lemma|item|concept|w|単語|語)"
FIRST_WORD = f"{_WORD}[1ax]|(?:first|left|source|head){_WORD}"
SECOND_WORD = f"{_WORD}[2by]|(?:second|right|target|tail|related){_WORD}|relatum|関連語"
ANY_WORD = "(?:new)?(?:word|term|lemma)s?|headword|単語|語|語句|用語|新語|見出し語?"
KIND_OF_WORD = (
    "concept|item|token|noun|verb|adjective|other|related|(?:hypo|hyper|mero|holo|syno|anto)nyms?"
    "|[上下]位語|[類同対]義語|反対語"
)
# These are headings only side by side, since each is also a word.
HEADING_PAIRS = [("a", "b"), ("x", "y"), ("head", "tail")]
DOUBTFUL_PAIRS = [("first", "second"), ("left", "right"), ("source", "target")]

# Headings of other things.
_SCORE = (
    "(?:score|rating|similarity|sim|relatedness|human|gold|judge?ment|mean|average|avg"
    "|類似度|関連度|評定|平均|スコア)s?"
)
_SPREAD = "(?:sd|se|std|stdev|stddev|var|variance|min|max|n|num|number|count|raters?|annotators?|標準偏差|分散|人数|数)"
_LABEL = "(?:gold)?(?:label|relation)s?|gold|relationtype|ラベル|関係"
_CLASS = "(?:gold)?(?:rel|class|type|category)s?|分類"
_GLOSS = r"gloss\w*|definitions?|meanings?|語釈|定義|意味"
_EXAMPLES = r"examples?\w*|sentences?|contexts?|usage|例文?|用例|文脈"
_PREDICTION = "predictions?|predicted|予測"
_DATASET = "dataset|benchmark"
ASIDE = (  # never taken unless chosen
    r"(?:pair|row|word|item)?(?:id|index)|no|row|rank|unnamed\d+|pos[12]?|partofspeech|notes?|comments?|date"
    "|freq|frequency|reading|lang|language|probability|problem|番号|品詞|読み|よみ|備考|メモ|頻度"
    rf"|{_SPREAD}+(?:of)?(?:{_SCORE})*|(?:{_SCORE})+{_SPREAD}|sdsimlex"
)
NOT_OF_WORDS = "|".join([f"(?:{_SCORE})+", _LABEL, _CLASS, _GLOSS, _EXAMPLES, _PREDICTION, _DATASET, ASIDE])

_A = Role("a", "the first word", "words", (FIRST_WORD, ANY_WORD, "concept"))
_B = Role("b", "the second word", "words", (SECOND_WORD,))
_ONE_WORD = Role("word", "the word", "words", (ANY_WORD, FIRST_WORD))
_GIVEN_LABEL = Role("label", "the label", "text", (_LABEL, _CLASS))
_RATING = Role("rating", "the rating", "numbers", (rf"(?:{_SCORE})+値?|simlex\d*", f".*{_SCORE}.*"))

PAIRS = Layout((_A, _B, replace(_GIVEN_LABEL, required=False, by_order=False)))
LABELLED_PAIRS = Layout((_A, _B, _GIVEN_LABEL))
MAPPED_PAIRS = Layout((_A, _B, replace(_GIVEN_LABEL, required=False)))
RATED_PAIRS = Layout((_A, _B, _RATING))
WORDS = Layout((_ONE_WORD,))
WORDS_OR_PAIRS = Layout((replace(_A, title="the word"), replace(_B, required=False)))
NEW_WORDS = Layout(
    (
        _ONE_WORD,
        Role("gloss", "the gloss", "text", (_GLOSS, "description|explanation|sense|説明|語義"), required=False),
        Role("examples", "the examples", "text", (_EXAMPLES,), required=False),
    )
)
PREDICTIONS = Layout(
    (
        Role("a", "the word", "words", (f"a|{FIRST_WORD}", ANY_WORD)),
        Role("b", "the second word or sentence", "words", (f"b|{SECOND_WORD}", "sentence|context"), required=False),
        Role("prediction", "the prediction", "anything", (_PREDICTION, "score|label|definition")),
        Role("dataset", "the dataset", "text", (_DATASET,), required=False, by_order=False),
    )
)


def heading_key(cell: str) -> str:
    """
    >>> heading_key("Word_１")
    'word1'
    """
    return re.sub(r"\W", "", normalise(cell[:60]).casefold())


def parse_columns(text: str, layout: Layout) -> dict[str, str | int | None]:
    """The `--columns` option. A role with nothing after it gets no column.

    >>> parse_columns("a=word1, b=3, label=", PAIRS)
    {'a': 'word1', 'b': 3, 'label': None}
    >>> parse_columns("2,3,score", RATED_PAIRS)
    {'a': 2, 'b': 3, 'rating': 'score'}
    """
    names = [role.name for role in layout.roles]
    example = ",".join(f"{name}={number}" for number, name in enumerate(names, 1))
    parts = [part.strip() for part in re.split("[,，、]", text)]
    if not any(parts):
        raise UserError(f"--columns names no column. Write it like {example}.")
    if not any("=" in part for part in parts):
        if len(parts) > len(names):
            raise UserError(f"--columns names {len(parts)} columns. Give only {listed(names, 'and')}, in that order.")
        parts = [f"{name}={part}" for name, part in zip(names, parts, strict=False)]
    choices: dict[str, str | int | None] = {}
    for part in filter(None, parts):
        if "=" not in part:
            raise UserError(f"--columns does not say what {quoted(part)} is for. Write it like {example}.")
        typed, column = (side.strip() for side in part.split("=", 1))
        name = check_choice("role", typed, names)
        if name in choices:
            raise UserError(f"--columns names {name} twice. Give it one column.")
        choices[name] = int(column) if re.fullmatch(r"-?\d{1,9}", column) else column or None
    return choices
