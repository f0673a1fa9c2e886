import tarfile

from relata.core.corpus.glosses import gloss_sentences
from relata.resources.wordnets import wordnet


def test_the_wordnets_come_through_wn_whole(cache):
    english, japanese = wordnet("en"), wordnet("ja")
    assert english.members["04451818-n"] == ["tool", "hand tool"]
    assert english.senses.filter(word="crane").sort("rank")["synset"].to_list() == ["00000300-n", "00000301-n"]
    assert english.synsets.filter(synset="01503061-n").row(0)[2:4] == ("an animal with feathers", ["a bird has a beak"])
    assert english.antonyms.rows() == [("hot", "cold"), ("cold", "hot")]
    assert japanese.members["00000003-a"] == ["おいしい", "旨い", "美味しい"]  # sorted, so that every copy agrees
    assert japanese.related("similar")["00000003-a"] == ["00000001-a"]  # a satellite in English
    assert list(japanese.ancestors("00000300-n").items())[:2] == [("01503061-n", 1), ("00000006-n", 2)]


def test_each_gloss_becomes_a_sentence_about_its_headword(cache):
    expected = {"The tool is a device used for work.", "To cut is to separate with a knife.", "a bird has a beak"}
    assert expected <= set(gloss_sentences(wordnet("en"), "en"))


def test_a_wordnet_package_as_its_publisher_ships_it(cache, tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "omw-en-1.4.tar.xz", "w:xz") as package:
        package.add(cache / "sources" / "omw-en" / "lexicon", "omw-en/omw-en.xml")
    monkeypatch.setenv("RELATA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("RELATA_SOURCES", str(tmp_path))
    assert wordnet("en").members["01503061-n"] == ["bird", "fowl"]
