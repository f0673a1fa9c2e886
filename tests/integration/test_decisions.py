"""Decisions on new words, through other editions of a lexicon and other vectors."""

from pathlib import Path

import pytest
from relata.db.senses import Decision, save_decision
from relata.resources.brought import lexicon_of, resources_of
from wn import lmf

from relata.lexicon import Lexicon

CASES = Path(__file__).parents[1] / "cases"
DOG, CAT = "mini-fr-1-n", "mini-fr-2-n"


@pytest.fixture
def lexicon(fresh):
    lexicon = Lexicon(fresh)
    lexicon.build("vectors", lang="fr", lexicon=CASES / "lex-v1.xml", vectors=CASES / "fr-a.vec")
    return lexicon


def exported(lexicon, out):
    """Each new word's concepts, as their glosses and the words above them, and the notes."""
    notes = lexicon.export("placements", lang="fr", out=out).notes
    [extension], members = lmf.load(out, progress_handler=None)["lexicons"], lexicon_of(lexicon.workspace, "fr").members
    synsets = {synset["id"]: synset for synset in extension["synsets"]}

    def concept(sense):
        synset = synsets[sense["synset"]]
        if synset.get("external"):
            return "joins " + members[synset["id"]][0]
        above = sorted(members[relation["target"]][0] for relation in synset["relations"])
        return " ".join([*(definition["text"] for definition in synset.get("definitions", [])), "under", *above])

    return {entry["lemma"]["writtenForm"]: list(map(concept, entry["senses"])) for entry in extension["entries"]}, notes


@pytest.mark.parametrize("has_marks", [True, False])
def test_a_word_follows_its_synset_through_a_renumbering(lexicon, tmp_path, has_marks):
    if has_marks:
        lexicon.decisions("fr").decide("chiot", DOG, "under", True)
    else:  # as release 0.1.0 stored it
        save_decision(lexicon.workspace.engine, Decision("fr", "chiot", DOG, "under", True))
    lexicon.build("vectors", lang="fr", lexicon=CASES / "lex-v2-renumbered.xml")
    words, [note] = exported(lexicon, tmp_path / "new.xml")
    assert (words, "chiot follows its synset" in note) == ({"chiot": ["under chien"]}, True)
    lexicon.decisions("fr").decide("chiot", DOG, "under", False)  # which is now another synset's id
    assert exported(lexicon, tmp_path / "again.xml")[0] == words


def test_the_sound_decisions_are_exported_and_the_others_named(lexicon, tmp_path):
    for word, synset in (("chiot", DOG), ("chaton", CAT)):
        lexicon.decisions("fr").decide(word, synset, "under", True)
    lexicon.build("vectors", lang="fr", lexicon=CASES / "lex-v3-one-removed.xml")
    words, [note] = exported(lexicon, tmp_path / "new.xml")
    [lost] = {"chiot", "chaton"} - words.keys()
    assert note.startswith(f"{lost} is left out")
    assert len(lexicon.decisions("fr").to_frame()) == 2


def test_deciding_again_makes_no_second_concept_unless_asked(lexicon, tmp_path):
    decisions = lexicon.decisions("fr")
    decisions.decide("chiot", DOG, "join", True, "petit chien")
    decisions.decide("chiot", DOG, "under", True)
    decisions.decide("chiot", CAT, "under", True, "jeune chien")
    assert exported(lexicon, tmp_path / "a.xml")[0] == {"chiot": ["jeune chien under chat chien"]}
    decisions.decide("chiot", CAT, "under", True, "sorte de chat", is_new_sense=True)
    assert exported(lexicon, tmp_path / "b.xml")[0] == {
        "chiot": ["jeune chien under chien", "sorte de chat under chat"]
    }


def test_vectors_of_another_language_replace_nothing(lexicon, relata):
    before = resources_of(lexicon.workspace, "fr")
    assert "cover 0 of the lexicon's 55" in relata.error(
        "build", "--lang", "fr", "--vectors", CASES / "wrong-language.vec"
    )
    assert resources_of(lexicon.workspace, "fr") == before
