"""Turns a link in a sentence into a `Pattern`, and picks the usual wording among many."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import polars as pl
from relata.core.pairs.links import Forest, Links, trace_path
from relata.core.patterns import MARKER_DEPS, MARKER_LEMMAS, MAX_EDGES, Kind, Pattern, Role, Token

_FILLER_DEPS = {"aux", "auxpass", "aux:pass", "mark", "det", "expl"}
_FIXED = "fixed"  # the "as" of "such as" in Universal Dependencies, and the ある of である
_RELATIVE_PRONOUNS = {"that", "which", "who", "where"}
_VERB_ENDINGS = {"VBG": "ing", "VBN": "ed"}


class Describer:
    """Describes links of one block of tokens."""

    def __init__(self, tokens: pl.DataFrame, forest: Forest, links: Links) -> None:
        self._forest, self._links = forest, links
        self._index, self._head, self._form, self._lemma, self._pos, self._tag, self._dep = (
            tokens[name].to_list() for name in ("index", "head", "form", "lemma", "pos", "tag", "dep")
        )
        self._nodes = np.zeros(MAX_EDGES + 1, np.int64)

    def pattern(self, link: int) -> Pattern:
        left, right, satellite, kind, _ = (int(column[link]) for column in self._links)
        roles: dict[int, Role]
        edges: dict[int, tuple[int, str]] = {}
        if kind == Kind.SEQUENCE:
            roles = dict.fromkeys(range(left, right + 1), "link")
        else:
            roles, edges = self._path(left, right)
            if satellite >= 0:
                roles[satellite] = "satellite"
                anchor = left if satellite < left else right
                child, head = (satellite, anchor) if self._head_of(satellite) == anchor else (anchor, satellite)
                edges.setdefault(child, (head, self._dep[child]))
            self._add_fillers(roles)
        roles[left], roles[right] = "X", "Y"
        positions = {token: position for position, token in enumerate(sorted(roles))}
        tokens = []
        for token in positions:
            head, dep = edges.get(token, (-1, ""))
            form, lemma, pos = self._form[token].lower(), self._lemma[token], self._pos[token]
            if token in (left, right):
                form, lemma, pos = _VERB_ENDINGS.get(self._tag[token], ""), "", pos.replace("PROPN", "NOUN")
            tokens.append(Token(roles[token], form, lemma, pos, positions.get(head, -1), dep))
        return Pattern(Kind(kind), tuple(tokens))

    def is_plain(self, link: int) -> bool:
        """Whether both words are singular, so that verbs will agree with any pair filled in."""
        return all(self._tag[ends[link]] not in ("NNS", "NNPS") for ends in self._links[:2])

    def _head_of(self, token: int) -> int:
        return -1 if self._head[token] < 0 else token - self._index[token] + self._head[token]

    def _path(self, left: int, right: int) -> tuple[dict[int, Role], dict[int, tuple[int, str]]]:
        size, top, coordinated = trace_path(self._forest, left, right, self._nodes)
        nodes = self._nodes[:size].tolist()
        roles: dict[int, Role] = dict.fromkeys(nodes, "link")
        edges = {
            token: (nodes[step + 1 if step < top else step - 1], self._dep[self._forest.first_conjunct[token]])
            for step, token in enumerate(nodes)
            if step != top
        }
        if coordinated:
            first, second = nodes[top : top + 2]
            edges[second] = (first, "conj")
            conjunction = int(self._forest.conjunction[second])
            if conjunction >= 0:
                roles[conjunction], edges[conjunction] = "marker", (first, "cc")
        starts = self._forest.starts
        # The top's adposition leads out of the path, and a list's members share that of the first.
        below = nodes[:top] + nodes[top + 1 + coordinated :]
        cased = {int(self._forest.first_conjunct[node]): node for node in below}
        for token in range(left - self._index[left], starts[np.searchsorted(starts, left, "right")]):
            is_marker = self._dep[token] in MARKER_DEPS or self._lemma[token] in MARKER_LEMMAS
            marked = cased if self._dep[token] == "case" else dict(zip(nodes, nodes, strict=True))
            if is_marker and token not in roles and self._head_of(token) in marked:
                roles[token], edges[token] = "marker", (marked[self._head_of(token)], self._dep[token])
        return roles, edges

    def _add_fillers(self, roles: dict[int, Role]) -> None:
        for token in range(min(roles) + 1, max(roles)):
            helps = self._dep[token] in _FILLER_DEPS or self._lemma[token] in _RELATIVE_PRONOUNS
            if helps and token not in roles and roles.get(self._head_of(token), "filler") != "filler":
                roles[token] = "filler"
        for token in range(min(roles) + 1, min(max(roles) + 3, len(self._dep))):
            if (
                self._dep[token] == _FIXED
                and token not in roles
                and roles.get(self._head_of(token)) in ("marker", "filler")
            ):
                roles[token] = "filler"


def usual_wording(samples: Sequence[tuple[Pattern, bool]]) -> Pattern:
    """The commonest wording among samples of one pattern, given with `Describer.is_plain`."""
    # In "a, b and c" the first two are joined by a conjunction that stands after both.
    in_order = [sample for sample in samples if sample[0].tokens[-1].dep != "cc"] or samples
    patterns = [pattern for pattern, plain in in_order if plain] or [p for p, _ in in_order]
    template = Counter(pattern.template for pattern in patterns).most_common(1)[0][0]
    return Counter(pattern for pattern in patterns if pattern.template == template).most_common(1)[0][0]
