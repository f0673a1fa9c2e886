"""A word's related words, as lists and as a graph."""

from collections.abc import Sequence
from html import escape
from typing import Any

from relata.app.widgets.charts import BROWN, GREY, PINK, RELATION_COLOURS, Trace, chart, chart_text
from relata.app.widgets.text import Html, page_url, tag
from relata.core.exploring.groups import Group, Related

from relata.exploring import WordReport

SOURCES = {"recorded": "recorded", "corpus": "from your corpus", "predicted": "predicted"}

_COLOURS = dict.fromkeys(("purpose", "tool", "action", "object"), BROWN) | {"property": PINK, "associated": GREY}
_DASHES = {"recorded": "solid", "corpus": "dash", "predicted": "dot"}
_DRAWN = 3  # words of each group
_LONGEST_LABEL = 16
_ROW_PIXELS = 24
_HUB, _LEAF = 0.2, 0.42  # how far out a group's edges part, and where they end


def colour_of(group: Group) -> str:
    return _COLOURS.get(group.reading.name, RELATION_COLOURS[group.reading.label])


def _word_url(item: Related, trail: str) -> str:
    return page_url("word", word=item.label, **({"sense": item.synset} if item.synset else {}), trail=trail)


def _chip(item: Related, trail: str) -> Html:
    share = () if item.source == "recorded" else (" ", tag("small", f"{min(item.probability, 0.99):.0%}"))
    about = f"{SOURCES[item.source].capitalize()}{': ' * bool(item.sentence)}{item.sentence}"
    return tag(
        "a", item.label, *share, href=_word_url(item, trail), target="_self", title=about, cls=f"chip {item.source}"
    )


def source_key(groups: Sequence[Group]) -> Html:
    used = {item.source for group in groups for item in group.items}
    chips = (tag("span", text, cls=f"chip {source}") for source, text in SOURCES.items() if source in used)
    return tag(
        "div", *chips, " A percentage is how often such a word is right." * ("predicted" in used), cls="muted chips"
    )


def group_lists(groups: Sequence[Group], trail: str) -> Html:
    def listed(group: Group) -> Html:
        quotes = dict.fromkeys(item.sentence for item in group.items if item.sentence)
        return tag(
            "section",
            tag("h3", group.heading),
            tag("div", *(_chip(item, trail) for item in group.items), cls="chips"),
            *(tag("div", f"“{sentence}”", cls="muted") for sentence in list(quotes)[:1]),
            style=f"border-color: {colour_of(group)}",
        )

    return tag("div", *map(listed, groups), cls="groups")


def _note(x: float, y: float, text: str, url: str = "", **options: Any) -> dict[str, Any]:
    """A real link, unlike a marker, takes the keyboard's focus."""
    linked = f'<a href="{escape(url)}" target="_self" style="color: inherit">{text}</a>' if url else text
    return {"x": x, "y": y, "text": linked, "showarrow": False} | options


def _halves(groups: Sequence[Group]) -> list[list[Group]]:
    """Two columns of about the same height."""
    heights = [1 + len(group.items[:_DRAWN]) for group in groups]
    cut = min(range(len(groups) + 1), key=lambda cut: abs(2 * sum(heights[:cut]) - sum(heights)))
    return [list(groups[:cut]), list(groups[cut:])]


def word_graph(report: WordReport, trail: str) -> None:
    """Each word has a row of its own, so that no two labels meet on any screen."""
    traces: list[Trace] = []
    notes, tallest = [], 0
    for side, groups in zip((-1, 1), _halves(report.groups), strict=True):
        height, outwards = sum(1 + len(group.items[:_DRAWN]) for group in groups), "left" if side > 0 else "right"
        y, tallest = (height - 1) / 2, max(tallest, height)
        for group in groups:
            colour, items = colour_of(group), group.items[:_DRAWN]
            notes.append(_note(side * _HUB, y - 0.15, f"<b>{group.heading}</b>", xanchor=outwards, font={"size": 11}))
            hub = y - (len(items) + 1) / 2
            for row, item in enumerate(items, 1):
                line = {"color": colour, "dash": _DASHES[item.source], "width": 1.5}
                way = {"x": [0, side * _HUB, side * _LEAF], "y": [0, hub, y - row]}
                traces.append({"type": "scatter", "mode": "lines", "line": line, "hoverinfo": "skip"} | way)
                label = item.label if len(item.label) <= _LONGEST_LABEL else f"{item.label[: _LONGEST_LABEL - 1]}…"
                edge = _note(side * _LEAF, y - row, "●", page_url("pairs", a=report.word, b=item.label))
                about = chart_text(f"Open the pair {report.word} : {item.label}")
                notes.append(edge | {"font": {"color": colour, "size": 16}, "hovertext": about})
                url = _word_url(item, trail)
                notes.append(_note(side * _LEAF, y - row, chart_text(label), url, xanchor=outwards, xshift=side * 9))
            y -= 1 + len(items)
    notes.append(_note(0, 0, f"<b>{chart_text(report.word[:_LONGEST_LABEL])}</b>", bgcolor="#0b6aa8", borderpad=4))
    notes[-1]["font"] = {"color": "white"}
    axis = {"visible": False, "fixedrange": True}
    drawn = report.to_frame().group_by("heading", maintain_order=True).head(_DRAWN)
    chart(
        traces,
        drawn,
        "word-graph",
        annotations=notes,
        xaxis=axis | {"range": [-1, 1]},
        yaxis=axis | {"range": [-tallest / 2, tallest / 2]},
        height=40 + _ROW_PIXELS * tallest,
        margin={"l": 0, "r": 0, "t": 30, "b": 10},
        showlegend=False,
    )
