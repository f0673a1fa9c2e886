"""A lexicographer's decisions on where new words belong."""

from dataclasses import replace

import polars as pl

from relata.core.errors import UserError, check_choice, quoted
from relata.core.senses.recognition import known_as, recognise
from relata.core.wordnet import Wordnet
from relata.db.senses import Decision, amend_decisions, read_decisions, replace_decisions
from relata.placing import Placement, new_word
from relata.resources.brought import check_language, lexicon_of, specifier_of
from relata.resources.extensions import extension
from relata.resources.workspace import Workspace
from relata.senses import described, synset_item

_COLUMNS = {
    "word": pl.String,
    "relation": pl.String,
    "accepted": pl.Boolean,
    "your gloss": pl.String,
    "synset": pl.String,
}


class Decisions:
    """Those of one language. A word has one decision on a synset: its latest."""

    def __init__(self, workspace: Workspace, lang: str) -> None:
        check_language(workspace, lang)
        self._workspace, self._lang = workspace, lang

    @property
    def _lexicon(self) -> Wordnet:
        return lexicon_of(self._workspace, self._lang)

    def _stored(self, word: str | None = None) -> list[tuple[Decision, str | None]]:
        """Each with the id that its synset has in today's lexicon."""
        stored = [made for made in read_decisions(self._workspace.engine, self._lang) if word in (None, made.word)]
        if not stored:
            return []  # without waiting for the wordnet
        lexicon = self._lexicon
        return [(made, recognise(lexicon, made.synset, made.known_as)) for made in stored]

    def made(self, word: str | None = None) -> list[Decision]:
        """Those whose synsets are still here, under today's ids."""
        latest = {(made.word, synset): replace(made, synset=synset) for made, synset in self._stored(word) if synset}
        return list(latest.values())

    def gloss_of(self, word: str) -> str:
        """The one last given to it."""
        return next((made.gloss for made, _ in reversed(self._stored(word)) if made.gloss), "")

    def describe(self, word: str, gloss: str) -> None:
        """Give the word's latest sense this gloss, in the decisions made so far."""
        self._workspace.check_writable()
        if gloss := new_word(word, gloss).gloss:
            same_sense = (made for made, _ in self._stored(word) if made.gloss in ("", self.gloss_of(word)))
            amend_decisions(self._workspace.engine, [(made, {"gloss": gloss}) for made in same_sense])

    def decide(
        self, word: str, synset: str, relation: str, accepted: bool | None, gloss: str = "", is_new_sense: bool = False
    ) -> None:
        """`relation` is join or under, and None for `accepted` withdraws the decision.

        A gloss replaces the word's last one, unless it is of a new sense.
        """
        self._workspace.check_writable()
        new, marks = new_word(word, gloss), known_as(self._lexicon, synset)
        if not marks:
            raise UserError(f"This wordnet has no synset {quoted(synset)}. Check the label and the language.")
        earlier, later = [made for made, found in self._stored(new.word) if found == synset], []
        if accepted is not None:
            if not is_new_sense:
                self.describe(new.word, new.gloss)
            relation = check_choice("relation", relation, ("join", "under"))
            later = [
                Decision(self._lang, new.word, synset, relation, accepted, new.gloss or self.gloss_of(new.word), marks)
            ]
        # A decision on a synset that has since lost this id must not be overwritten.
        displaced = [made for made, found in self._stored(new.word) if made.synset == synset != found]
        later += [replace(made, synset=f"{made.synset} (earlier edition)") for made in displaced]
        replace_decisions(self._workspace.engine, earlier + displaced, later)

    def record_synsets(self) -> None:
        """For decisions stored with an id alone."""
        bare = (made for made, _ in self._stored() if not made.known_as)
        marked = [(made, {"known_as": known_as(self._lexicon, made.synset)}) for made in bare]
        amend_decisions(self._workspace.engine, marked)

    def notes(self) -> list[str]:
        """On each accepted decision whose synset has moved or gone."""
        notes = []
        for made, synset in self._stored():
            then = f"{made.synset} ({', '.join(made.known_as['words'])})" if made.known_as else made.synset
            if made.accepted and not synset:
                notes.append(f"{made.word} is left out: this lexicon no longer has {then}. Place it again.")
            elif made.accepted and synset != made.synset:
                notes.append(f"{made.word} follows its synset, which was {then} and is now {synset}.")
        return notes

    def rows_for(self, placement: Placement) -> pl.DataFrame:
        """Its suggestions, then any other synset that it was decided on, each with `accepted`."""
        made = {decision.synset: decision for decision in self.made(placement.new.word)}
        others = map(synset_item, sorted(made.keys() - set(placement.items["synset"])))
        table = pl.concat([placement.items, described(self._workspace, self._lang, others)], how="diagonal")
        decided = [made.get(synset) for synset in table["synset"]]
        relations = pl.Series([decision and decision.relation for decision in decided], dtype=pl.String)
        return table.with_columns(
            accepted=pl.Series([decision and decision.accepted for decision in decided], dtype=pl.Boolean),
            score=pl.when(relations.is_null() | (relations == pl.col("relation"))).then("score"),
            relation=pl.coalesce(relations, "relation"),
        )

    def to_frame(self) -> pl.DataFrame:
        """`synset` is null where today's lexicon lacks it."""
        lost = [(made, synset) for made, synset in self._stored() if not synset]
        decided = [*((made, made.synset) for made in self.made()), *lost]
        table = pl.DataFrame(
            [(d.word, d.relation, d.accepted, d.gloss, synset) for d, synset in decided], _COLUMNS, orient="row"
        )
        about = described(self._workspace, self._lang, (synset_item(synset or "") for _, synset in decided))
        return table.hstack(about.select("words", "gloss"))

    def extension(self) -> bytes:
        """The accepted placements whose synsets are still here. `notes` names the others."""
        accepted = [made for made in self.made() if made.accepted]
        if not accepted:
            raise UserError(
                " ".join(self.notes())
                or f"No placement is accepted for {self._lang} yet. Accept some on the Senses page."
            )
        glosses = {made.word: made.gloss for made in accepted if made.gloss}
        accepted = [replace(made, gloss=made.gloss or glosses.get(made.word, "")) for made in accepted]
        return extension(accepted, self._lexicon, specifier_of(self._workspace, self._lang), self._lang)
