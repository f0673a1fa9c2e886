"""Tells the line breaks of hard-wrapped prose from those after a heading, a list item or a sentence with no stop."""

import re
from collections.abc import Iterator
from itertools import pairwise

_WIDE = "\u3000-\u9fff\uff00-\uffef"  # scripts that are written without spaces
_WIDE_RUN = re.compile(f"[{_WIDE}]+")
_WIDE_BREAK = re.compile(rf"(?<=[{_WIDE}])\n(?=[{_WIDE}])")
_BULLET = r"[ \t]*(?:[-*+]\s|\d\d?[.)]\s|\(?[a-z]\)\s|[•・●■])"
_HANGING_ITEM = re.compile(rf"{_BULLET}.*(\n[ \t].*)+\n?")
_SURE_BREAK = re.compile(
    rf"""\n(?: \s*\n
            | (?<=[.!?。．！？]\n) | (?<=[.!?。．！？]["'”’)」』）]\n)
            | (?<=[」』]\n)(?=[「『\u3000])  # Japanese speech ends with no stop
            | (?={_BULLET})
        )""",
    re.VERBOSE,
)
_INNER_STOP = re.compile(r"[a-z]{3}[.!?][\"'”’)]*\s+\S|[。．！？]\w")  # not that of Mr. or U.S.
_LAST_STOP = re.compile(r"[.!?。．！？:：;,、…—][\"'”’)\]」』）]*$|[」』]$")
_COMMAS = (",", "、", "，")

# In columns, of which a wide character takes two.
_NARROWEST_WRAP = 30
_WIDEST_WRAP = 200
_MOST_LINES_IN_A_SENTENCE = 12


def joined(text: str) -> str:
    """As one line."""
    return " ".join(_WIDE_BREAK.sub("", text).split())


def unwrapped(text: str) -> Iterator[str]:
    r"""The text's lines, with those that were hard-wrapped joined again.

    >>> list(unwrapped("Owls\nAn owl hunts at night and\nsleeps by day.\nowls eat worms\ncats chase mice"))
    ['Owls', 'An owl hunts at night and sleeps by day.', 'owls eat worms', 'cats chase mice']
    """
    trimmed = "\n".join(line.rstrip() for line in text.splitlines())
    for stretch in _SURE_BREAK.split(trimmed):
        lines = [line.strip() for line in stretch.split("\n") if line.strip()]
        if _HANGING_ITEM.fullmatch(stretch):
            yield joined(stretch)
        elif len(lines) > 1 and _is_prose(lines):
            yield from _paragraphs(lines)
        else:
            yield from map(joined, lines)


def _columns(line: str) -> int:
    return len(line) + sum(map(len, _WIDE_RUN.findall(line)))


def _fullness(lines: list[str]) -> list[float]:
    """How near each line but the last would come to the longest, had it taken the next word too."""
    width = max(map(_columns, lines))
    fullness = []
    for line, following in pairwise(lines):
        next_word = _WIDE_RUN.split(following.split()[0])[0]
        fullness.append((_columns(line) + len(next_word)) / width)
    return fullness


def _is_prose(lines: list[str]) -> bool:
    """Wrapped prose has stops, fills its lines evenly, and carries on in lower case."""
    width = max(map(_columns, lines))
    inner_stops = len(_INNER_STOP.findall(" ".join(lines)))
    stops = inner_stops + bool(_LAST_STOP.search(lines[-1]))
    is_wide = _NARROWEST_WRAP <= width <= _WIDEST_WRAP
    full = [share > 0.75 for share in _fullness(lines)]
    is_even = sum(full) >= 2 / 3 * len(full)
    capitals = [line[0].isupper() for line in lines]
    carries_on = not lines[0][0].islower() and any(line[0].islower() for line in lines[1:])

    if len(lines) > _MOST_LINES_IN_A_SENTENCE * max(stops, 1):
        return stops > 0 and carries_on and is_wide and all(full)
    if not stops:
        return carries_on and is_wide and all(full) and 2 * sum(capitals[1:]) < len(full)
    if all(capitals) and not lines[-1].isupper():  # a few wrapped lines may each happen to start with a name
        return is_wide and all(full) and (len(lines) <= 3 or inner_stops > 0)
    if carries_on or any(line.endswith(_COMMAS) for line in lines[:-1]):
        return True
    if width > _WIDEST_WRAP:
        return False
    return len(lines) == 2 or (is_even and (is_wide or inner_stops > 0))


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Of prose, in which a short line is a heading unless its sentence plainly carries on."""
    start = 0
    for end, fullness in enumerate(_fullness(lines), 1):
        carries_on = lines[end][0].islower() or lines[end - 1].endswith(_COMMAS)
        if fullness < 0.5 and not carries_on:
            yield joined("\n".join(lines[start:end]))
            start = end
    yield joined("\n".join(lines[start:]))
