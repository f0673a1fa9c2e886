"""The gloss model's parts, on cases small enough to work by hand."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from relata.core.schedule import Schedule
from relata.core.senses.gloss_reader import Sense
from relata.core.senses.gloss_trainer import Description, Encoded, GlossLessons, GlossRecipe, Uses, fit_gloss_model
from relata.core.senses.gloss_vectors import GlossVectors, contrasted, smoothed
from relata.core.senses.quantised import Quantised
from relata.core.senses.semcor import Use, tagged_sentences
from relata.core.senses.separation import Separation
from relata.core.spans import around, find_span
from relata.core.vectors import unit
from relata.resources.datasets import descriptions

RNG = np.random.default_rng(0)


def test_fewer_vectors_than_centroids_are_kept_whole():
    vectors = RNG.normal(size=(40, 12)).astype(np.float32)
    packed, query = Quantised.of(vectors, parts=3), RNG.normal(size=12)
    assert packed[np.arange(40)] == pytest.approx(vectors, abs=1e-4)
    assert packed @ query == pytest.approx(vectors @ query, abs=1e-3)
    assert packed.lengths() == pytest.approx(np.linalg.norm(vectors, axis=1), abs=1e-4)


def test_gloss_vectors_keep_their_synsets_and_give_zeros_for_others():
    synsets = ["00001740-n", "00001740-a", "15300051-n", "02772310-v"]
    stored = GlossVectors(synsets, Quantised.of(np.eye(4, dtype=np.float32), parts=2)).tensors()
    glosses = GlossVectors.from_tensors(stored)
    assert glosses.synsets == synsets
    assert glosses(["02772310-v", "mine-1"]) == pytest.approx(np.array([[0, 0, 0, 1], [0, 0, 0, 0]]), abs=1e-5)
    assert glosses.cosines(np.array([3.0, 4, 0, 0])) == pytest.approx([0.6, 0.8, 0, 0], abs=1e-5)


def test_a_vector_moves_towards_the_mean_of_its_links():
    moved = smoothed(np.eye(4, dtype=np.float32), np.array([[0, 1], [2, 0], [1, 0]]), share=1)
    assert moved == pytest.approx(unit(np.array([[1, 0.5, 0.5, 0], [1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 1]])))


def test_what_another_sense_is_as_near_to_gives_way():
    cosines = np.array([[0.8, 0.7], [0.8, 0.1], [0.2, 0.0]])
    assert contrasted(cosines, 0, 0.5) == pytest.approx([0.4, 0.65])
    assert contrasted(cosines[:1], 0, 0.5) == pytest.approx([0.8, 0.7])


def test_separation_counts_ties_and_the_other_sense_as_wrong():
    # A path of seven synsets whose ends are one word's senses. Synset 3 is as far from either.
    path = np.array([[row, row + 1] for row in range(6)])
    separation = Separation.of([np.array([0, 6])], path, 7, "test")
    angles = np.arange(7) / 4
    # Each sense's five nearest are the five between: two on its side, the tie, and two on the other.
    assert separation.share(np.column_stack([np.cos(angles), np.sin(angles)]), 0) == pytest.approx(0.4)
    assert separation.without_theirs(path).tolist() == path[1:-1].tolist()


def test_semcor_gives_each_tagged_words_place():
    xml = """<s snum="1"><wf pos="DT">The</wf><wf lemma="fire_engine" lexsn="1:06:00::">fire_engines</wf>
    <wf lemma="person" lexsn="1:03:00::" pn="person">Ann</wf><punc>.</punc></s><s snum="2"><wf>So</wf></s>"""
    [tagged] = tagged_sentences(xml, {"fire_engine%1:06:00::": "03346135-n", "person%1:03:00::": "00007846-n"})
    assert tagged == ("The fire engines Ann .", [Use("fire engine", "03346135-n", (4, 16))])


@given(st.text(max_size=400), st.sampled_from(["crane", "Cranes", "CRANED"]), st.text(max_size=400))
def test_a_word_is_found_in_any_text_and_keeps_its_place_in_the_window(before, form, after):
    sentence = f"{before} {form} {after}"
    window, (start, end) = around(sentence, find_span("crane", sentence, {}))
    assert window[start:end].lower().startswith("cran")


def test_training_learns_which_sense_a_context_means():
    synsets = [f"{number:08}-n" for number in range(40)]
    senses = {f"word {n}": [Sense(synsets[2 * n + rank], rank, rank) for rank in (0, 1)] for n in range(20)}
    edges = np.array([[row, row + 2] for row in range(38)])
    lessons = GlossLessons(synsets, synsets, senses, edges, [], [Description("the first", ["word 0"])])
    glosses, turn = unit(RNG.normal(size=(40, 16))), RNG.permutation(16)
    uses = [Use(word, sense.synset, (0, 1)) for word in senses for sense in senses[word]]
    asked = Uses(uses, np.stack([glosses[:, turn]] * 3, axis=1))  # a space that the untrained reader cannot read
    recipe = GlossRecipe(Schedule(60, learning_rate=1e-2), hidden_dim=8, uses=32, links=4, descriptions=1, parts=4)
    read = Encoded(glosses, glosses[:1], asked)
    *_, scores = fit_gloss_model(lessons, read, {"dev": asked}, recipe, torch.device("cpu"))
    assert (scores["dev"]["first_sense_accuracy"], scores["dev"]["accuracy"] > 0.9) == (0.5, True)


@pytest.mark.parametrize(("lang", "parts"), [("en", ("train", "dev")), ("ja", ("dev",))])
def test_no_test_descriptions_word_is_learned_from(lang, parts):
    def words(part):
        return {word for _, fitting in descriptions(part, lang) for word in fitting}

    assert [words(part) & words("test") for part in parts] == [set()] * len(parts)
