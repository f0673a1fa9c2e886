"""The Word page's answers, the gloss model and the reverse dictionary, on the real wordnets."""

import numpy as np
import pytest
from relata.core.relations.names import Reading
from relata.core.senses.gloss_trainer import Uses
from relata.core.senses.semcor import read_split
from relata.resources.datasets import descriptions
from relata.resources.models.registry import FINDER, GLOSS
from relata.resources.vectors import english_vectors
from relata.resources.wordnets import english_wordnet

from tests.real.conftest import need

BEE, BIRD, BEAK, WING, INSECT = "02206856-n", "01503061-n", "01758308-n", "02151625-n", "02159955-n"
BIRD_CRANE, MACHINE_CRANE = "02012849-n", "03126707-n"


def labels(report):
    return set(report.to_frame()["label"])


def test_what_wordnet_rules_out(lexicon):
    links = FINDER.load(lexicon.workspace, english_vectors()).links
    claims = [("kind", BIRD), ("part", BEAK), ("sibling", INSECT), ("kind", INSECT), ("part", WING)]
    assert [links.contradicts(Reading(name), BEE, [other]) for name, other in claims] == [True] * 3 + [False] * 2
    assert links.contradicts(Reading("kind", True), BIRD, [BEE])


def test_each_sense_has_its_own_words(lexicon):
    bird, machine = (labels(lexicon.explore("crane", sense=sense)) for sense in (BIRD_CRANE, MACHINE_CRANE))
    assert "wading bird" in bird - machine and "derrick" in machine - bird


@pytest.mark.parametrize("word", ["aardwolf", "AIDS", "mother-in-law", "the Netherlands", "glasses", "quickly"])
def test_any_of_wordnets_words_has_a_page(lexicon, word):
    report = lexicon.explore(word)
    assert report.word.lower() == word.lower() and report.definition and report.groups


@pytest.mark.parametrize(
    "relative",
    ["wading bird", pytest.param("heron", marks=pytest.mark.xfail(reason="Latin genera crowd out other birds."))],
)
def test_the_two_cranes_have_other_neighbours(lexicon, relative):
    glosses, members = GLOSS.vectors(lexicon.workspace), english_wordnet().members
    bird, machine = (
        {members[glosses.synsets[row]][0] for row in np.argsort(-glosses.cosines(vector))[1:11]}
        for vector in glosses([BIRD_CRANE, MACHINE_CRANE])
    )
    assert relative in bird and "hoist" in machine and bird.isdisjoint(machine)


def test_a_sample_of_semcor_is_read_about_as_well_as_recorded(lexicon):
    need("minilm-en")
    sentences, right = read_split(need("semcor"), "test")[::25], []
    senses = FINDER.load(lexicon.workspace, english_vectors()).inventory.senses
    assert len(Uses.of(sentences[:2], GLOSS.encoder(lexicon.workspace)).states) == sum(
        len(s.uses) for s in sentences[:2]
    )
    for sentence, uses in sentences:
        for word, synset, span in uses[::2]:
            if len(synsets := [each for each, _ in senses(word)]) > 1:
                right.append(
                    synsets[GLOSS.sense_logits(lexicon.workspace, word, synsets, sentence, span).argmax()] == synset
                )
    assert np.mean(right) == pytest.approx(GLOSS.card(lexicon.workspace)["scores"]["test"]["accuracy"], abs=0.07)


def test_most_descriptions_find_their_word(lexicon):
    need("minilm-en")
    found = [set(lexicon.reverse(text).items["label"]) & set(words) for text, words in descriptions("test")[::4]]
    assert np.mean(list(map(bool, found))) > 0.8


@pytest.mark.parametrize("word", ["smartphone", "steel bucket", "スマホ"])
def test_what_the_wordnet_lacks_gets_predictions_that_pairs_agrees_with(lexicon, word):
    report = lexicon.explore(word)
    items = report.to_frame()
    assert (report.senses, set(items["source"])) == ([], {"predicted"})
    named = lexicon.classify([(word, f'"{label}"') for label in items["label"]]).items
    assert named["relation", "reversed"].rows() == items["relation", "reversed"].rows()


def test_only_words_without_a_relation_get_a_chain_and_pairs_agrees_with_its_steps(lexicon):
    assert lexicon.pair("owl", "bird").chain == []
    steps = lexicon.pair("cow", "pizza").chain
    assert [step.a for step in steps] + ["pizza"] == ["cow"] + [step.b for step in steps] and len(steps) > 1
    for step in steps:
        assert lexicon.pair(step.a, f'"{step.b}"').relation.name == step.relation.name != "unrelated"


def test_a_capital_is_found_by_analogy(lexicon):
    assert "rome" in lexicon.analogy("france", "paris", "japan", "tokyo", "italy").items["label"][:3]
