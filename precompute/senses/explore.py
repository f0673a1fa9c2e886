"""What the Senses page and its commands answer about the senses that a wordnet has."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import polars as pl

from core.errors import UserError, check_choice
from core.projection import project
from core.senses.space import KINDS, Item
from core.wordnet import POS_NAMES
from precompute.jobs import is_current, summary_of
from precompute.recorded import published, recorded
from precompute.senses.jobs import SENSE_SCORES, context_model, sense_space, senses_job
from precompute.senses.resources import languages, lexicon_of
from precompute.wordnets import wordnet
from precompute.workspace import Workspace

LONGEST_SENTENCE = 2000

_MAP_POINTS = 30
_DESCRIBED = dict.fromkeys(("kind", "label", "synset", "words", "gloss", "english_gloss"), pl.String)


@dataclass(frozen=True)
class Neighbours:
    item: Item
    notes: list[str]
    items: pl.DataFrame  # as `described`, with a score


def described(workspace: Workspace, lang: str, items: Iterable[Item], **columns: Iterable[object]) -> pl.DataFrame:
    """Each item with its synset's words and glosses, and any further columns."""
    lexicon, english = lexicon_of(workspace, lang), wordnet("en")
    rows = [
        (
            item.kind,
            item.label,
            item.synset or None,
            ", ".join(lexicon.members[item.synset] or english.members[item.synset]),
            lexicon.glosses.get(item.synset, ""),
            "" if lang == "en" else english.glosses.get(item.synset, ""),
        )
        for item in items
    ]
    return pl.DataFrame(rows, _DESCRIBED, orient="row").with_columns(
        pl.Series(name, list(values)) for name, values in columns.items()
    )


def synset_item(synset: str) -> Item:
    """For describing a synset that may have no row in the space."""
    return Item(-1, "synset", "", synset)


def _pos_codes(chosen: Collection[str]) -> list[str]:
    codes = {name: code for code, name in POS_NAMES.items()}
    return [codes[check_choice("part of speech", POS_NAMES.get(given, given), codes)] for given in chosen]


def sense_neighbours(
    workspace: Workspace, lang: str, typed: str, kinds: Collection[str] = (), pos: Collection[str] = (), top: int = 10
) -> Neighbours:
    kinds, pos = [check_choice("kind", kind, KINDS) for kind in kinds], _pos_codes(pos)
    space = sense_space(workspace, lang)
    item, notes = space.look_up(typed)
    found = space.neighbours(item, top, kinds or KINDS[1:], pos)
    return Neighbours(
        item, notes, described(workspace, lang, (near for near, _ in found), score=(score for _, score in found))
    )


def neighbourhood_map(
    workspace: Workspace, lang: str, item: Item, kinds: Collection[str], pos: Collection[str]
) -> pl.DataFrame:
    """The item itself comes first."""
    space = sense_space(workspace, lang)
    items = [
        item,
        *(near for near, _ in space.neighbours(item, _MAP_POINTS, kinds or KINDS[1:], _pos_codes(pos))),
    ]
    x, y = project(space.matrix[[near.row for near in items]], "t-SNE").T
    return described(workspace, lang, items, word=(near.word for near in items), x=x.tolist(), y=y.tolist())


def senses_of(workspace: Workspace, lang: str, item: Item) -> pl.DataFrame:
    return described(workspace, lang, sense_space(workspace, lang).lexemes(item.word))


def hypernym_chain(workspace: Workspace, lang: str, synset: str) -> pl.DataFrame:
    """From the synset up to the top. `linked` is false for one that has no word in this language."""
    lexicon, chain = lexicon_of(workspace, lang), [synset]
    while (above := lexicon.hypernyms[chain[-1]]) and above[0] not in chain:
        chain.append(above[0])
    return described(workspace, lang, map(synset_item, chain), linked=(bool(lexicon.members[s]) for s in chain))


def translations(workspace: Workspace, lang: str, synset: str) -> dict[str, list[str]]:
    """The synset's words in each other language that is ready."""

    ready = (
        other
        for other in languages(workspace)
        if other != lang and all(is_current(workspace, job) for job in senses_job(other).needed(workspace))
    )
    return {other: words for other in ready if (words := lexicon_of(workspace, other).members[synset])}


def senses_in_context(workspace: Workspace, lang: str, typed: str, sentence: str) -> Neighbours:
    """The word's senses, likeliest first, each scored with its probability."""
    if len(sentence) > LONGEST_SENTENCE:
        raise UserError(f"That sentence has {len(sentence):,} characters. Keep it to {LONGEST_SENTENCE:,}.")
    if not sentence.strip():
        raise UserError("The sentence is missing. Type one that uses the word.")
    space = sense_space(workspace, lang)
    item, notes = space.look_up(typed)
    if not item.word:
        raise UserError("A synset is one sense already. Type a word.")
    probabilities = context_model(workspace, lang).probabilities(space, item.word, sentence)
    table = described(workspace, lang, space.lexemes(item.word), score=probabilities.tolist())
    return Neighbours(item, notes, table.sort("score", descending=True, maintain_order=True))


def paper_items(workspace: Workspace) -> pl.DataFrame:
    """The paper's tables 1 and 2, with whether each item is among our ten."""
    paper = published("senses")
    ours = set(sense_neighbours(workspace, "ja", paper["word"]).items["label"])
    items = [Item(-1, "lexeme" if label[:-11] else "synset", label[:-11], label[-10:]) for label in paper["items"]]
    return described(workspace, "ja", items, found=(label in ours for label in paper["items"]))


def sense_scores(workspace: Workspace) -> pl.DataFrame:
    """Measured in this workspace where the benchmark is at hand, and otherwise as recorded."""
    rows: list[dict[str, Any]] = []
    for job in SENSE_SCORES.values():
        measured = summary_of(workspace, job)["runs"] if is_current(workspace, job) else []
        rows += [
            run | {"origin": "measured here" if measured else "recorded"}
            for run in measured or recorded(job.name)["runs"]
        ]
    interval = pl.col("interval").list
    return pl.DataFrame(rows).select(
        "benchmark",
        "method",
        pl.col("mean").alias("spearman"),
        interval.first().alias("low"),
        interval.last().alias("high"),
        "pairs",
        "unknown",
        "origin",
    )
