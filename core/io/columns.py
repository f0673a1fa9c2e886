"""Decides which column plays which role: by the user's choice, then by heading, then by order."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from relata.core.errors import UserError, listed, quoted
from relata.core.io.cells import is_number
from relata.core.io.layouts import (
    ASIDE,
    DOUBTFUL_PAIRS,
    HEADING_PAIRS,
    KIND_OF_WORD,
    NOT_OF_WORDS,
    AmbiguousTableError,
    Choices,
    Layout,
    Role,
    heading_key,
)

POS_SUFFIX = re.compile(r"(?<=.)-[nvjar]$")  # as in sun-n
_ID = r"(?:[a-z]?|id|pair|item|row|[a-z]+[_#])-?\d[\d_-]*"
_CODE = re.compile(rf"(?i){_ID}|[nvajr]|adj|adv|noun|verb")  # an id or a part of speech


@dataclass(frozen=True)
class Column:
    position: int
    heading: str
    sample: list[str]  # its first cells that are not empty
    share_filled: float
    first_line: int  # of the first of those

    @property
    def key(self) -> str:
        return heading_key(self.heading)

    @property
    def title(self) -> str:
        return f"column {self.position + 1}" + (f" ({quoted(self.heading)})" if self.heading else "")

    @property
    def holds_numbers(self) -> bool:
        return self.share(is_number) >= 0.5

    @property
    def holds_text(self) -> bool:
        return not self.holds_numbers and self.share(_CODE.fullmatch) < 1

    @property
    def is_suffixed(self) -> bool:
        return self.share(POS_SUFFIX.search) > 0.75

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self.sample) / max(1, len(self.sample))


def assign(name: str, columns: list[Column], layout: Layout, choices: Choices) -> dict[str, Column]:
    """The column of each role that has one, in the layout's order."""
    taken = _chosen(name, columns, layout, choices)
    open_roles = [role for role in layout.roles if role.name not in choices]

    def free() -> list[Column]:
        return [column for column in columns if column not in taken.values() and (column.sample or column.heading)]

    for role in open_roles:
        if column := _by_heading(name, role, free(), [column.key for column in columns]):
            taken[role.name] = column
    # Whoever headed one optional column would have headed the others.
    heads_optional = any(not role.required and role.by_order and role.name in taken for role in open_roles)
    waiting = [
        role
        for role in open_roles
        if role.name not in taken and role.by_order and (role.required or not heads_optional)
    ]
    for position, role in enumerate(waiting):
        barred = ASIDE if role.holds in ("numbers", "anything") else NOT_OF_WORDS
        candidates = [column for column in free() if not re.fullmatch(barred, column.key)]
        needed_later = sum(later.required for later in waiting[position + 1 :])
        is_spare = role.required or len(candidates) > needed_later
        if is_spare and (column := _by_order(name, role, candidates, taken)):
            taken[role.name] = column

    _check_required(name, columns, layout, taken)
    _check_guesses(name, free(), {role: taken[role] for role in taken if role not in choices}, layout)
    return {role.name: taken[role.name] for role in layout.roles if role.name in taken}


def _chosen(name: str, columns: list[Column], layout: Layout, choices: Choices) -> dict[str, Column]:
    roles = [role.name for role in layout.roles]
    taken: dict[str, Column] = {}
    for role, choice in choices.items():
        if role not in roles:
            raise UserError(f"There is no role {quoted(role)}. Choose {listed(roles)}.")
        if choice is None:
            continue
        if isinstance(choice, str):
            found = [column for column in columns if column.heading == choice]
            found = found or [column for column in columns if column.key and column.key == heading_key(choice)]
            wanted = f"headed {quoted(choice)}"
        else:
            found = [column for column in columns if column.position + 1 == choice]
            wanted = str(choice)
        if len(found) != 1:
            options = listed([column.title for column in (found or columns)[:10]])
            count = "more than one column" if found else "no column"
            raise AmbiguousTableError(f"{name} has {count} {wanted}. Choose {options}.")
        if found[0] in taken.values():
            raise AmbiguousTableError(f"{name}: {found[0].title} is chosen twice. Give each role its own column.")
        taken[role] = found[0]
    return taken


def _by_heading(name: str, role: Role, free: list[Column], keys: list[str]) -> Column | None:
    patterns = list(role.headings)
    if role.name in ("a", "b"):
        side = "ab".index(role.name)
        patterns[1:1] = [pair[side] for pair in HEADING_PAIRS + DOUBTFUL_PAIRS if set(pair) <= set(keys)]
    for pattern in patterns:
        found = [column for column in free if re.fullmatch(pattern, column.key) and not re.fullmatch(ASIDE, column.key)]
        if role.holds == "numbers":
            numbers = [column for column in found if column.holds_numbers]
            # Under the surest heading, cells that are not numbers are faults to report.
            if numbers or pattern != patterns[0]:
                found = numbers
        if len(found) > 1 and role.required and role.holds != "words":
            raise _either(name, role, found)
        if found:
            return found[0]
    return None


def _by_order(name: str, role: Role, free: list[Column], taken: dict[str, Column]) -> Column | None:
    free = [column for column in free if column.sample]
    first_taken = min((column.position for column in taken.values()), default=-1)
    after = [column for column in free if column.position > first_taken]
    if role.holds == "words":
        fitting = [column for column in free if re.fullmatch(KIND_OF_WORD, column.key) and column.holds_text]
        if len(fitting) < 2 and not taken:
            fitting = []  # one such heading does not say that its column comes first
        fitting += [column for column in after + free if column.holds_text]
        if role.required:
            fitting += [column for column in free if not column.holds_numbers] + free
    elif role.holds == "numbers":
        # Whole numbers before the words are ids, unless there is nothing else and they do not just count up.
        numbers = [column for column in free if column.holds_numbers]
        fitting = [column for column in numbers if column in after or column.share(str.isdecimal) < 1]
        if len(fitting) > 1:
            raise _either(name, role, fitting)
        fitting += [column for column in numbers if not _counts_rows(column)] + after
    elif role.holds == "text":
        fitting = [column for column in after if column.holds_text] + (after if role.required else [])
    else:
        fitting = after
    return fitting[0] if fitting else None


def _counts_rows(column: Column) -> bool:
    return any(all(cell == str(number) for number, cell in enumerate(column.sample, first)) for first in (0, 1))


def _either(name: str, role: Role, columns: list[Column]) -> AmbiguousTableError:
    first, second = columns[:2]
    remedy = f"Head only the right one {role.name}, or choose it with --columns {role.name}={first.position + 1}"
    if role.holds == "numbers" and not second.heading:
        remedy += ", or put quotation marks round decimal commas"
    return AmbiguousTableError(
        f"{name}, row {second.first_line}: {first.title} and {second.title} could both be {role.title}. {remedy}."
    )


def _check_required(name: str, columns: list[Column], layout: Layout, taken: dict[str, Column]) -> None:
    filled = [column for column in columns if column.sample]
    if len(filled) < 2 and len([role for role in layout.word_roles if role.required]) == 2:
        raise AmbiguousTableError(f"{name} needs two columns of words. Put each word in a cell of its own.")
    if not filled:
        raise UserError(f"{name} has only empty cells. Add words to it.")
    for role in layout.required:
        if role.name not in taken:
            remedy = f"Add a column headed {role.name}, or choose one with --columns"
            if any(column.heading for column in columns):
                remedy += ". If the first row is no header, say --no-header"
            missing = role.title.removeprefix("the ")
            raise AmbiguousTableError(f"{name}, row {filled[0].first_line}: there is no {missing}. {remedy}.")


def _check_guesses(name: str, unused: list[Column], found: dict[str, Column], layout: Layout) -> None:
    """Refuses a reading that the cells themselves put in doubt."""
    unheaded = [column for column in unused if not column.heading]
    for role in layout.roles:
        column = found.get(role.name)
        if column is None:
            continue
        if role.holds == "numbers" and column.heading:
            # An unquoted decimal comma pushes a number past the end of the header.
            spilt = [other for other in unheaded if other.position > column.position and other.holds_numbers]
            if spilt:
                raise _either(name, role, [column, *spilt])
        suffixed = [other for other in unheaded if other.is_suffixed]
        if role.holds == "words" and suffixed and not column.heading and not column.is_suffixed:
            raise _either(name, role, [column, *suffixed])
        decides_pairs = role.name == "b" and len(layout.required) == 1
        if decides_pairs and not column.heading and column.share_filled < 0.5:
            raise AmbiguousTableError(
                f"{name}, row {column.first_line}: only some rows have a second word, so these could be words or "
                "pairs. Say which with --columns a=1,b= or --columns a=1,b=2."
            )
    first, third = found.get("a"), found.get("label") or next(iter(unheaded), None)
    if first and third and "b" in found and not first.heading and third.holds_text and _look_swapped(first, third):
        raise AmbiguousTableError(
            f"{name}: {first.title} repeats a few values, so it could hold labels or first words. "
            "Head the columns word1, word2 and label, or choose them with --columns."
        )


def _look_swapped(words: Column, labels: Column) -> bool:
    """Labels repeat, and words mostly do not."""
    words_repeat = 1 < len(set(words.sample)) <= len(words.sample) / 3
    return words_repeat and len(set(labels.sample)) > len(words.sample) / 2
