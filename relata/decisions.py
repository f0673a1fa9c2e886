"""A lexicographer's decisions on where new words belong, and the accepted ones as a WN-LMF lexicon extension."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from relata.core.errors import UserError
from relata.core.senses.placing import NewWord
from relata.db.senses import Decision, read_decisions, save_decision, withdraw_decision
from relata.resources.brought import check_language, lexicon_of, specifier_of
from relata.resources.cache import digest
from relata.resources.workspace import Workspace
from relata.senses import described, synset_item


class Decisions:
    """Those of one language."""

    def __init__(self, workspace: Workspace, lang: str) -> None:
        check_language(workspace, lang)
        self._workspace, self._lang = workspace, lang

    def made(self) -> list[Decision]:
        return read_decisions(self._workspace.engine, self._lang)

    def decide(self, new: NewWord, synset: str, relation: str, accepted: bool | None) -> None:
        """`relation` is join or under. None withdraws the decision."""
        self._workspace.check_writable()
        decision = Decision(self._lang, new.word, synset, relation, bool(accepted), new.gloss)
        (withdraw_decision if accepted is None else save_decision)(self._workspace.engine, decision)

    def to_frame(self) -> pl.DataFrame:
        made = self.made()
        about = described(self._workspace, self._lang, (synset_item(decision.synset) for decision in made))
        columns = {"word": pl.String, "relation": pl.String, "accepted": pl.Boolean, "your gloss": pl.String}
        table = pl.DataFrame([(d.word, d.relation, d.accepted, d.gloss) for d in made], columns, orient="row")
        return table.hstack(about.select("synset", "words", "gloss"))

    def extension(self) -> bytes:
        return _extension(self._workspace, self._lang)


def _extension(workspace: Workspace, lang: str) -> bytes:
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
