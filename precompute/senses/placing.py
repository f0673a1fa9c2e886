"""Suggestions for new words, and the accepted ones as a WN-LMF lexicon extension."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from core.errors import UserError
from core.lookup import checked
from core.senses.placing import GOOD_MATCH, NewWord
from core.tables import Table
from db.senses import read_decisions
from precompute.jobs import digest
from precompute.senses.explore import LONGEST_SENTENCE, described, synset_item
from precompute.senses.jobs import placer
from precompute.senses.resources import lexicon_of, specifier_of
from precompute.workspace import Workspace

MOST_NEW_WORDS = 5000


@dataclass(frozen=True)
class Placement:
    new: NewWord
    is_listed: bool  # already in the wordnet, whose own synsets for it will then lead
    items: pl.DataFrame  # as `described`, with the relation and its confidence as the score

    @property
    def is_good(self) -> bool:
        return self.items["score"][0] >= GOOD_MATCH

    @property
    def notes(self) -> list[str]:
        listed = f"{self.new.word} is already in this wordnet."
        poor = f"No good match for {self.new.word}: every suggestion is under {GOOD_MATCH:.0%}. A gloss may help."
        return [listed] * self.is_listed + [poor] * (not self.is_good)


def new_word(word: str, gloss: str = "", examples: str = "") -> NewWord:
    if max(len(gloss), len(examples)) > LONGEST_SENTENCE:
        raise UserError(f"Keep a gloss, and the examples, to {LONGEST_SENTENCE:,} characters each.")
    return NewWord(checked(word), *(" ".join(filter(str.isprintable, text.split())) for text in (gloss, examples)))


def new_words(table: Table) -> list[NewWord]:
    """From columns of words, glosses and examples: in that order, or under those headings."""
    if len(table.rows) > MOST_NEW_WORDS:
        raise UserError(f"{table.name} has {len(table.rows):,} words. Give at most {MOST_NEW_WORDS:,}.")
    named = [
        table.named(pattern)[:1] for pattern in (r"gloss\w*|definitions?|語釈|定義", r"examples?\w*|sentences?|例文?")
    ]
    after = [[column] for column in table.other_columns if column > table.word_columns[0]]
    gloss, examples = named if table.header else [*after, [], []][:2]
    words = []
    for position, row in enumerate(table.rows):
        try:
            words.append(
                new_word(*("".join(row[c] for c in columns) for columns in (table.word_columns, gloss, examples)))
            )
        except UserError as error:
            raise table.error(position, str(error)) from None
    return words


def place_words(workspace: Workspace, lang: str, words: Sequence[NewWord], top: int = 10) -> list[Placement]:
    model = placer(workspace, lang)
    listed = set(model.graph.words)
    return [
        Placement(
            new,
            new.word in listed,
            described(
                workspace,
                lang,
                (synset_item(s.synset) for s in found),
                relation=(s.relation for s in found),
                score=(s.confidence for s in found),
            ),
        )
        for new, found in zip(words, model.place(words, top), strict=True)
    ]


def decisions_table(workspace: Workspace, lang: str) -> pl.DataFrame:
    made = read_decisions(workspace.engine, lang)
    about = described(workspace, lang, (synset_item(decision.synset) for decision in made))
    columns = {"word": pl.String, "relation": pl.String, "accepted": pl.Boolean, "your gloss": pl.String}
    table = pl.DataFrame([(d.word, d.relation, d.accepted, d.gloss) for d in made], columns, orient="row")
    return table.hstack(about.select("synset", "words", "gloss"))


def extension(workspace: Workspace, lang: str) -> bytes:
    """The accepted placements. A word put under synsets gets one new synset for each gloss that it was given."""
    from wn import lmf

    base, version = specifier_of(workspace, lang).split(":", 1)
    known = lexicon_of(workspace, lang).synsets.select("synset", "wn_id", "pos").rows_by_key("synset", unique=True)
    accepted = [decision for decision in read_decisions(workspace.engine, lang) if decision.accepted]
    if not accepted:
        raise UserError(f"No placement is accepted for {lang} yet. Accept some on the Senses page.")
    if lost := [decision.synset for decision in accepted if decision.synset not in known]:
        raise UserError(
            f"{base} has no synset {lost[0]}, which an accepted placement names. Go back to the lexicon that you used "
            "then."
        )

    synsets: dict[str, dict[str, Any]] = {}
    senses: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for decision in accepted:
        target, pos = known[decision.synset]
        external = synsets.setdefault(target, {"id": target, "external": True, "relations": []})
        if decision.relation == "under":
            own = f"relata-{digest([decision.word, decision.gloss])}-{pos}"
            definitions = [{"text": decision.gloss, "meta": None}] if decision.gloss else []
            blank = {
                "id": own,
                "ili": "",
                "partOfSpeech": pos,
                "definitions": definitions,
                "relations": [],
                "meta": None,
            }
            synsets.setdefault(own, blank)["relations"].append({"target": target, "relType": "hypernym", "meta": None})
            external["relations"].append({"target": own, "relType": "hyponym", "meta": None})
            target = own
        senses[decision.word, pos][target] = None
    entries = [
        {
            "id": f"relata-w{digest(key)}",
            "lemma": {"writtenForm": key[0], "partOfSpeech": key[1]},
            "senses": [
                {"id": f"relata-s{digest([key, target])}", "synset": target, "meta": None} for target in targets
            ],
            "meta": None,
        }
        for key, targets in senses.items()
    ]
    lexicon: Any = {
        "id": f"{base}-relata",
        # wn skips a version that it already has, so different contents need different versions.
        "version": digest([vars(decision) for decision in accepted])[:8],
        "label": f"New words for {base}",
        "language": lang,
        "email": "",
        "license": "",
        "meta": None,
        "extends": {"id": base, "version": version},
        "entries": entries,
        "synsets": list(synsets.values()),
    }
    with TemporaryDirectory() as folder:
        lmf.dump({"lmf_version": "1.1", "lexicons": [lexicon]}, Path(folder, "extension.xml"))
        return Path(folder, "extension.xml").read_bytes()
