"""Converts NLTK's copies of the wordnets to WN-LMF, with the ids of the Open Multilingual Wordnet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wn import lmf

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_POINTERS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "holo_member",
    "#s": "holo_substance",
    "#p": "holo_part",
    "%m": "mero_member",
    "%s": "mero_substance",
    "%p": "mero_part",
    "=": "attribute",
    "+": "derivation",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "similar",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
    ";c": "domain_topic",
    "-c": "has_domain_topic",
    ";r": "domain_region",
    "-r": "has_domain_region",
    ";u": "exemplifies",
    "-u": "is_exemplified_by",
}

Element = dict[str, Any]


def _texts(texts: list[str]) -> list[Element]:
    return [{"text": text, "meta": None} for text in texts if text]


def _synset(id_: str, definition: str, examples: list[str]) -> Element:
    parts = {"definitions": _texts([definition]), "examples": _texts(examples), "relations": []}
    return {"id": id_, "ili": "", "partOfSpeech": id_[-1], "meta": None, **parts}


def _write(path: Path, lexicon: Element, synsets: list[Element], senses: dict[tuple[str, str], list[Element]]) -> None:
    entries = [
        {
            "id": f"{lexicon['id']}-w{number}",
            "lemma": {"writtenForm": lemma, "partOfSpeech": pos},
            "senses": word_senses,
            "meta": None,
        }
        for number, ((lemma, pos), word_senses) in enumerate(senses.items())
    ]
    whole: Any = {"version": "1.4", "email": "", "license": "wordnet", "meta": None, **lexicon}
    lmf.dump({"lmf_version": "1.1", "lexicons": [whole | {"entries": entries, "synsets": synsets}]}, path)


def _records(folder: Path, kind: str) -> Iterator[tuple[str, str]]:
    for pos, name in _FILES.items():
        for line in (folder / f"{kind}.{name}").read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):  # the licence is indented
                yield pos, line


def convert_english(corpora: Path, path: Path) -> None:
    """From the database files that WordNet's wndb(5) manual page describes."""
    folder = corpora / "wordnet"
    records = [(pos, *line.partition(" | ")[::2]) for pos, line in _records(folder, "data")]
    ids = {(fields[:8], pos): f"omw-en-{fields[:8]}-{fields[12]}" for pos, fields, _ in records}
    sense_order = {}
    for pos, line in _records(folder, "index"):
        lemma, _, count, *rest = line.split()
        for rank, offset in enumerate(rest[-int(count) :]):
            sense_order[lemma, ids[offset, pos]] = rank

    synsets, ranked = [], defaultdict(list)
    for pos, record, gloss in records:
        offset, _, _, size, *fields = record.split()
        id_, words = ids[offset, pos], [re.sub(r"\(\w+\)$", "", word) for word in fields[: 2 * int(size, 16) : 2]]
        definition, _, examples = re.split(r'(^|[;:,] *)(?=")|$', gloss.strip(), maxsplit=1)
        synset = _synset(id_, definition.strip("; "), re.findall(r'"([^"]+)"', examples))
        senses: list[Element] = [
            {"id": f"{id_}-{n}", "synset": id_, "relations": [], "meta": None} for n in range(1, len(words) + 1)
        ]
        synset["members"] = [sense["id"] for sense in senses]
        count, *pointers = fields[2 * len(words) :]
        for start in range(0, 4 * int(count), 4):
            symbol, target_offset, target_pos, ends = pointers[start : start + 4]
            owner, target = synset, ids[target_offset, target_pos.replace("s", "a")]
            if ends != "0000":  # between two senses, not two synsets
                owner, target = senses[int(ends[:2], 16) - 1], f"{target}-{int(ends[2:], 16)}"
            owner["relations"].append({"target": target, "relType": _POINTERS[symbol], "meta": None})
        synsets.append(synset)
        for word, sense in zip(words, senses, strict=True):
            ranked[word.replace("_", " "), pos].append((sense_order[word.lower(), id_], sense))
    ordered = {word: [sense for _, sense in sorted(found, key=lambda item: item[0])] for word, found in ranked.items()}
    _write(path, {"id": "omw-en", "label": "WordNet 3.0", "language": "en"}, synsets, ordered)


def convert_japanese(corpora: Path, path: Path) -> None:
    """From the Open Multilingual Wordnet's tab file. Its relations are those of `omw-en`."""
    fields: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for line in (corpora / "jpn" / "wn-data-jpn.tab").read_text(encoding="utf-8").split("\n"):
        if "\tjpn:" in line:
            key, kind, *_, text = line.split("\t")
            fields[f"omw-ja-{key}"][kind].append(text.strip())
    synsets = []
    senses: dict[tuple[str, str], list[Element]] = defaultdict(list)
    for id_, texts in fields.items():
        synsets.append(_synset(id_, "; ".join(texts["jpn:def"]), texts["jpn:exe"]))
        for number, lemma in enumerate(dict.fromkeys(texts["jpn:lemma"]), 1):
            senses[lemma, id_[-1]].append({"id": f"{id_}-{number}", "synset": id_, "meta": None})
    lexicon = {"id": "omw-ja", "label": "Japanese WordNet", "language": "ja"}
    _write(path, lexicon | {"requires": [{"id": "omw-en", "version": "1.4"}]}, synsets, senses)


CONVERTERS = {"omw-en": convert_english, "omw-ja": convert_japanese}
