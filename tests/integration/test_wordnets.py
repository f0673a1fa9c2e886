"""Wordnets as their publishers lay them out."""

import random
import shutil

import pytest
from polars.testing import assert_frame_equal
from relata.core.wordnet import Wordnet
from relata.resources.wordnets import english_wordnet, import_wordnet, interlingual_ids, wordnet, wordnet_cache_name

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="{0}" label="Test" language="{1}" email="a@example.org" license="CC0" version="1.4">
"""


def write_lexicon(file, name, lang, synsets):
    """`synsets` has each one's id, ILI, words and definitions. Senses are written in no order."""
    senses = [(word, synset) for synset, _, words, _ in synsets for word in words]
    random.Random(0).shuffle(senses)
    lines = [
        f'<LexicalEntry id="e{n}"><Lemma writtenForm="{word}" partOfSpeech="{synset[-1]}"/>'
        f'<Sense id="s{n}" synset="{name}-{synset}"/></LexicalEntry>'
        for n, (word, synset) in enumerate(senses)
    ]
    for synset, ili, _, definitions in reversed(synsets):
        defined = "".join(f"<Definition>{text}</Definition>" for text in definitions)
        lines.append(f'<Synset id="{name}-{synset}" ili="{ili}" partOfSpeech="{synset[-1]}">{defined}</Synset>')
    file.write_text(HEAD.format(name, lang) + "\n".join(lines) + "</Lexicon></LexicalResource>", encoding="utf-8")
    return file


def test_both_routes_to_japanese_wordnet_give_the_same_tables(cache, tmp_path, monkeypatch):
    converted = wordnet("ja")
    assert converted.glosses["01503061-n"] == "羽のある動物; 卵を産む"
    skipped = shutil.ignore_patterns("*.partial", "wn", wordnet_cache_name("ja"))
    shutil.copytree(cache, tmp_path / "cache", symlinks=True, ignore=skipped)
    synsets = [(s, "", converted.members[s], gloss.split("; ")) for s, gloss in converted.glosses.items()]
    write_lexicon(tmp_path / "cache" / "sources" / "omw-ja" / "lexicon", "omw-ja", "ja", synsets)
    monkeypatch.setenv("RELATA_CACHE", str(tmp_path / "cache"))
    published = wordnet("ja")
    assert published is not converted
    for table in ("synsets", "senses", "relations"):
        assert_frame_equal(getattr(published, table), getattr(converted, table))


@pytest.mark.parametrize("has_ili", [True, False])
def test_a_lexicon_with_offsets_of_its_own_is_matched_by_ili_or_not_at_all(has_ili, cache, tmp_path):
    known = list(interlingual_ids(english_wordnet()).items())[-30:]
    # The first has by chance the offset of another synset of WordNet 3.0.
    offsets = [known[1][1], *(f"{9_000_000 + n:08}-n" for n in range(1, len(known)))]
    synsets = [(offset, ili * has_ili, [f"mot{ili}"], []) for offset, (ili, _) in zip(offsets, known, strict=True)]
    import_wordnet(str(write_lexicon(tmp_path / "mine.xml", "mine", "fr", synsets)), tmp_path)
    found = dict(Wordnet.load(tmp_path).senses["word", "synset"].rows())
    expected = [label for _, label in known] if has_ili else [f"mine-{offset}" for offset in offsets]
    assert [found[f"mot{ili}"] for ili, _ in known] == expected
