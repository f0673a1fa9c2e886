"""Patterns as phrases and as arc diagrams, drawn in CSS so that they follow the theme."""

from relata.app.widgets.text import Html, tag
from relata.core.pairs.phrases import Phrase

from relata.phrases import ScoredPhrase

_FULL_BAR_REM = 7


def phrase_text(phrase: Phrase) -> Html:
    """Such as "mug *made of* plastic"."""
    parts: list[object] = []
    for token, word in zip(phrase.pattern.tokens, phrase.words, strict=True):
        parts += [
            "" if word.startswith(("'", "’", ",")) else phrase.gap,
            tag("span", word, cls="slot")
            if token.is_slot
            else tag("em" if phrase.gap else "span", word),  # Japanese has no italics
        ]
    return tag("span", *parts[1:])


def arc_diagram(phrase: Phrase) -> Html:
    tokens = phrase.pattern.tokens
    arcs = [(min(child, t.head), max(child, t.head), child, t.dep) for child, t in enumerate(tokens) if t.head >= 0]
    levels: dict[tuple[int, int], int] = {}
    for start, end, *_ in sorted(arcs, key=lambda arc: arc[1] - arc[0]):
        under = (level for (left, right), level in levels.items() if left < end and start < right)
        levels[start, end] = 1 + max(under, default=0)
    height = max(levels.values(), default=1)
    drawn = [
        tag(
            "div",
            tag("span", dep),
            cls=f"arc {'to-left' if child == start else 'to-right'}",
            style=f"grid-area: {height - levels[start, end] + 1} / {2 * start + 2} / {height + 1} / {2 * end + 2}",
        )
        for start, end, child, dep in arcs
    ]
    words = [
        tag(
            "div",
            word,
            cls="word slot" if token.is_slot else "word",
            style=f"grid-area: {height + 1} / {2 * place + 1} / auto / span 2",
        )
        for place, (token, word) in enumerate(zip(tokens, phrase.words, strict=True))
    ]
    rows = f"grid-template-rows: {'1.15rem ' * (height - 1)}1.6rem auto"
    return tag(
        "div",
        *drawn,
        *words,
        cls="arcs",
        style=rows,
        role="img",
        title="Dependency path: each arrow runs from a head to its dependent",
    )


def predicted_phrases(phrases: list[ScoredPhrase]) -> Html:
    rows = []
    for scored in phrases:
        note = f" ({scored.note})" if scored.note else ""
        bar = tag("span", cls="bar", style=f"width: {_FULL_BAR_REM * scored.score / phrases[0].score:.2f}rem")
        variants = "Also: " + " · ".join(variant.text for variant in scored.variants[:2]) if scored.variants else ""
        about = tag(
            "div",
            tag("div", phrase_text(scored.phrase), tag("span", note, cls="muted"), cls="text"),
            tag("div", bar, tag("span", f"{scored.score:.1%}", cls="muted"), cls="score"),
            tag("div", variants, cls="muted"),
        )
        rows.append(tag("div", about, "" if scored.carried_from else arc_diagram(scored.phrase), cls="phrase"))
    return tag("div", *rows)
