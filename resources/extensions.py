"""Accepted placements as a WN-LMF lexicon extension."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from relata.core.wordnet import Wordnet
from relata.db.senses import Decision
from relata.resources.cache import digest


def extension(accepted: Sequence[Decision], wordnet: Wordnet, specifier: str, lang: str) -> bytes:
    """A word put under synsets gets one new synset for each gloss that it was given."""
    from wn import lmf

    base, version = specifier.split(":", 1)
    known = wordnet.synsets.select("synset", "wn_id", "pos").rows_by_key("synset", unique=True)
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
        "version": digest([(d.word, d.synset, d.relation, d.gloss) for d in accepted])[:8],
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
