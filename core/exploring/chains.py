"""A short way from one word to another, where no relation joins them directly."""

from itertools import pairwise

import numpy as np
from relata.core.exploring.finder import Finder, Naming
from relata.core.pairs.baselines import Pair
from relata.core.vectors import top_k

_NEAR = 30  # words that are read at each end, for each of three ways of lying between the two
_STARTS, _ENDS = 4, 10  # of those, the ones that a third step may join
_LEAST_SURE = 0.25
_FAINTEST, _ENOUGH = 0.05, 0.15  # strengths: of a way worth showing, and of two steps that spare a third
# A step that says little counts for less.
_WORTH = {"form": 0.0, **dict.fromkeys(("property", "object", "action", "kind", "synonym"), 0.5), "sibling": 0.7}


def best_chain(finder: Finder, pair: Pair, name: Naming) -> list[Pair]:
    """Two steps or three, or none if no way is sure enough."""
    inventory, (a, b) = finder.inventory, pair
    words, directions = inventory.offered
    from_a, from_b = (directions @ inventory.fit(direction) for direction in inventory.directions(pair))
    own, most = set(map(inventory.stem, pair)), int(_NEAR * inventory.names_at_once)

    def steps(term: str, others: list[str]) -> dict[str, float]:
        found = finder.verdicts_on(term, others, name).items()
        return {o: truth * _WORTH.get(reading.name, 1) for o, (reading, truth) in found if truth >= _LEAST_SURE}

    rows = np.concatenate(
        [top_k(s, most) for s in (np.minimum(from_a, from_b), 2 * from_a + from_b, from_a + 2 * from_b)]
    )
    between = {words[row]: row for row in rows if inventory.stem(words[row]) not in own}
    first, last = steps(a, list(between)), steps(b, list(between))
    ways: dict[tuple[str, ...], float] = {(middle,): first[middle] * last[middle] for middle in first if middle in last}
    if max(ways.values(), default=0) < _ENOUGH:
        ends = sorted(last, key=lambda end: -last[end] * from_a[between[end]])[:_ENDS]
        for start in sorted(first, key=lambda start: -first[start] * from_b[between[start]])[:_STARTS]:
            ways |= {(start, end): first[start] * step * last[end] for end, step in steps(start, ends).items()}
    way = max(ways, key=ways.__getitem__, default=())
    return list(pairwise([a, *way, b])) if ways.get(way, 0) >= _FAINTEST else []
