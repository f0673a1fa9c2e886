"""The oracle for `core.pairs.links`: the same links by a plain walk over each tree."""

from itertools import combinations

from relata.core.corpus.tokens import numbered
from relata.core.patterns import LIGHT_LEMMAS, MARKER_DEPS, MARKER_LEMMAS, MAX_BETWEEN, MAX_EDGES

CONTENT = {"NOUN": "NOUN", "PROPN": "NOUN", "VERB": "VERB", "ADJ": "ADJ", "ADV": "ADV"}


def walk(tokens, vocabulary):
    """Yields (left token, right token, a description of the pattern)."""
    start = 0
    for sentence in numbered(tokens).partition_by("sentence"):
        for left, right, pattern in _sentence_links(sentence.to_dicts(), vocabulary):
            yield start + left, start + right, pattern
        start += len(sentence)


def _sentence_links(words, vocabulary):
    def first(i):
        return first(words[i]["head"]) if words[i]["dep"] == "conj" and 0 <= words[i]["head"] < i else i

    def parent(i):
        return words[first(i)]["head"]

    def is_marker(i):
        return words[i]["dep"] in MARKER_DEPS or words[i]["lemma"] in MARKER_LEMMAS

    def ancestry(i):
        return [i, *ancestry(parent(i))] if i >= 0 else []

    hanging = [i for i, word in enumerate(words) if word["head"] >= 0 and word["dep"] != "punct" and first(i) == i]
    conjunctions = {first(words[i]["head"]): words[i]["lemma"] for i in hanging if words[i]["dep"] == "cc"}
    markers = [i for i in hanging if is_marker(i) and words[i]["dep"] != "cc"]
    edges = [sorted((i, words[i]["head"])) for i in hanging if words[i]["dep"] != "cc" and not is_marker(i)]

    def path(left, right):
        for up, rising in enumerate(ancestry(left)):
            for down, falling in enumerate(ancestry(right)):
                if first(rising) == first(falling):
                    nodes = ancestry(left)[: up + 1] + ancestry(right)[: down + (rising != falling)][::-1]
                    return (nodes, up, rising != falling) if len(nodes) <= MAX_EDGES + 1 else None
        return None

    def step(nodes, position, top, coordinated):
        i = nodes[position]
        name = CONTENT[words[i]["pos"]] if i in (nodes[0], nodes[-1]) else words[i]["lemma"]
        marks = tuple(sorted(words[m]["lemma"] for m in markers if words[m]["head"] == i and words[m]["dep"] != "case"))
        cases = sorted(words[m]["lemma"] for m in markers if words[m]["head"] == first(i) and words[m]["dep"] == "case")
        if coordinated and position == top + 1:
            return name, marks, conjunctions.get(first(i))
        return name, marks, "top" if position == top else (words[first(i)]["dep"], i < parent(i), *cases)

    def is_content(i, word):
        is_light = is_marker(i) or word["dep"] == "fixed" or word["lemma"] in LIGHT_LEMMAS
        return word["pos"] in CONTENT and word["lemma"] in vocabulary and word["lemma"][0].isalpha() and not is_light

    content = [i for i, word in enumerate(words) if is_content(i, word)]
    for left, right in combinations(content, 2):
        if words[left]["lemma"] == words[right]["lemma"]:
            continue
        if found := path(left, right):
            nodes, top, coordinated = found
            steps = tuple(step(nodes, position, top, coordinated) for position in range(len(nodes)))
            yield left, right, ("path", steps)
            before = max((low for low, high in edges if high == left), default=None)
            after = min((high for low, high in edges if low == right), default=None)
            for side, satellite in (("before", before), ("after", after)):
                if satellite is not None and satellite not in nodes:
                    yield left, right, ("satellite", steps, side, words[satellite]["lemma"])
        if 1 <= right - left - 1 <= MAX_BETWEEN:
            yield left, right, ("sequence", tuple(word["lemma"] for word in words[left + 1 : right]))
