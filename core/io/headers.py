"""Finds where a table starts: after its titles, with or without a header."""

import re

from relata.core.io.cells import HEAD, RULE, Sheet, is_number
from relata.core.io.layouts import (
    ANY_WORD,
    DOUBTFUL_PAIRS,
    FIRST_WORD,
    HEADING_PAIRS,
    KIND_OF_WORD,
    NOT_OF_WORDS,
    SECOND_WORD,
    AmbiguousTableError,
    Layout,
    heading_key,
)

_NUMBERED_WORD = re.compile(rf"(?=.*\d|.{{4}})(?:{FIRST_WORD}|{SECOND_WORD})")  # not "wa" or "語a"
_OF_WORDS = re.compile(f"{FIRST_WORD}|{SECOND_WORD}|{ANY_WORD}|{KIND_OF_WORD}")
_KNOWN = re.compile(f"{_OF_WORDS.pattern}|{NOT_OF_WORDS}")
_FAULTY_NUMBER = re.compile(r"(?i)nan|-?inf|n/?a|null|none|#.+|\W+|.*\d[.,]\d.*")  # data gone wrong, not a heading


def find_start(sheet: Sheet, layout: Layout, header: bool | None, chosen: list[str]) -> tuple[int, bool]:
    """How many rows are titles, and whether the next is a header. `chosen` are headings that the user named."""
    if header is not False:
        for position, row in enumerate(sheet.rows[:HEAD]):
            if _is_surely_header(sheet, position, chosen):
                return position, True
            if not _could_be_title(row):
                break
    start = 0
    while start < min(HEAD, len(sheet.rows) - 1) and _is_title(sheet, start, layout):
        start += 1
    if header is None:
        header = bool(chosen) or _is_header(sheet, start, layout)
    return start, header


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if cell]


def _could_be_title(row: list[str]) -> bool:
    """A title may have a separator in it, as in "Pairs, January"."""
    cells = _filled(row)
    return len(cells) == 1 or cells[0][0].isupper()


def _could_be_data(row: list[str]) -> bool:
    first, *others = _filled(row)
    return " " not in first and (first.islower() or bool(others))


def _is_set_apart(sheet: Sheet, position: int) -> bool:
    """Whether a blank line follows the row."""
    return sheet.lines[position + 1] > sheet.lines[position] + 1


def _is_title(sheet: Sheet, position: int, layout: Layout) -> bool:
    """With no sure header below, a lone cell is a title only if it is not written as a word is."""
    row = sheet.rows[position]
    text, *others = _filled(row)
    if others or text.islower():
        return False
    is_sentence = " " in text and not text.istitle()  # not a name, like New York
    is_set_apart = _is_set_apart(sheet, position)
    if len(layout.required) > 1:
        return is_sentence or is_set_apart or len(row) == 1
    # In a list of words a phrase may be an entry, so it must also differ from the rows below.
    below = sheet.rows[position + 1]
    is_double_spaced = position + 2 < len(sheet.rows) and _is_set_apart(sheet, position + 1)
    heads_list = bool(re.fullmatch(ANY_WORD, heading_key("".join(below))))
    return is_sentence and (heads_list or len(row) < len(below) or (is_set_apart and not is_double_spaced))


def _is_surely_header(sheet: Sheet, position: int, chosen: list[str]) -> bool:
    """Whether the row could hardly be data, so that what stands above it must be titles."""
    row = sheet.rows[position]
    keys = [heading_key(cell) for cell in _filled(row)]
    if chosen and all(heading_key(heading) in keys for heading in chosen):
        return True
    if any(
        rule.line == sheet.lines[position] + 1 and "|" in rule.text for rule in sheet.skipped if rule.reason == RULE
    ):
        return True  # Markdown
    if _has_data(sheet, position):
        return sum(bool(_NUMBERED_WORD.fullmatch(key)) for key in keys) > 1
    known = [key for key in keys if _KNOWN.fullmatch(key)]
    if len(known) < 2 or not any(map(_OF_WORDS.fullmatch, known)):
        return False
    # Headings such as term and definition are also words, so they do not turn rows of words into titles.
    return (
        any(map(_NUMBERED_WORD.fullmatch, known))
        or not any(map(_could_be_data, sheet.rows[:position]))
        or _is_set_apart(sheet, position - 1)
    )


def _has_data(sheet: Sheet, position: int) -> bool:
    """Whether the row holds a number, or a label that the rows below have too."""
    row, below = sheet.rows[position], sheet.rows[position + 1 : position + HEAD]
    labels = {(column, cell) for other in below if other != row for column, cell in enumerate(other[2:]) if cell}
    return any(map(is_number, row)) or not labels.isdisjoint(enumerate(row[2:]))


def _is_header(sheet: Sheet, position: int, layout: Layout) -> bool:
    """Whether the table's first row is one."""
    row = sheet.rows[position]
    if _heads_numbers(sheet.rows[position : position + HEAD]):
        return True
    if _filled(row) in (["0", "1"], ["0", "1", "2"]):  # as pandas names columns
        return True
    if _has_data(sheet, position):
        return False
    keys = [heading_key(cell) for cell in _filled(row)]
    if _has_telling_heading(keys, layout):
        return True
    if len(keys) == 1 or len(layout.word_roles) == 1:
        is_brief = all(len(cell.split()) < 3 and (cell.isascii() or len(cell) < 7) for cell in row)  # no gloss
        return is_brief and any(re.fullmatch(ANY_WORD, key) for key in keys)
    is_doubtful = any(set(pair) <= set(keys) for pair in DOUBTFUL_PAIRS)
    if is_doubtful and any(re.fullmatch(NOT_OF_WORDS, key) for key in keys):
        return True
    if is_doubtful or keys[0] in ("word", "単語"):
        raise AmbiguousTableError(
            f"{sheet.name}, row {sheet.lines[position]}: {' and '.join(keys[:2])} could be a header or a pair. "
            "Head the columns word1 and word2, or say which with --header or --no-header."
        )
    return False


def _has_telling_heading(keys: list[str], layout: Layout) -> bool:
    """Whether a known heading stands where a word of the same spelling would not."""
    if any(map(_NUMBERED_WORD.fullmatch, keys)) or any(set(pair) <= set(keys) for pair in HEADING_PAIRS):
        return True
    if keys[0] == "id" and len(keys) > 2:
        return True
    others = [role for role in layout.roles if role.holds != "words"]
    if keys[0] == "a":
        return any(re.fullmatch("|".join(role.headings), keys[-1]) for role in others)
    return any(re.fullmatch(role.headings[0], key) for role in others for key in keys[len(layout.word_roles) :])


def _heads_numbers(rows: list[list[str]]) -> bool:
    """Whether the first row has text above a column of numbers."""
    for column, top in enumerate(rows[0]):
        below = [row[column] for row in rows[1:] if column < len(row) and row[column]]
        is_text = top and not is_number(top) and not _FAULTY_NUMBER.fullmatch(top[:60])
        if is_text and 2 * len(below) >= len(rows) and all(map(is_number, below)):
            return True
    return False
