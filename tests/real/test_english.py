"""Each English model that ships, on real data, against a sample of what was recorded for it."""

from functools import partial

import numpy as np
import polars as pl
import pytest
from relata.core.definitions.dataset import read_definitions
from relata.core.definitions.examples import references
from relata.core.definitions.scoring import DefinitionTest
from relata.core.definitions.text import is_content
from relata.core.pairs.domains import MAIN_RELATIONS, purities, read_bless
from relata.core.pairs.semeval import RatedRelation, similarity_scores
from relata.core.relations.experiment import Experiment
from relata.core.relations.lexnet import LEXNETS
from relata.core.senses.enrich import completed
from relata.core.senses.graph import SenseGraph
from relata.core.statistics import spearman, weighted_f1
from relata.core.words.ratings import cosines, filled, read_benchmarks
from relata.precompute.clusters import looked_up_domains
from relata.precompute.evaluate import definitions as scoring
from relata.precompute.evaluate.relations import SPLITS
from relata.resources.datasets import (
    RATING_SOURCES,
    SPLIT_SOURCES,
    definition_data,
    labelled_pairs_file,
    rating_benchmarks,
    relation_dataset,
    semeval_relations,
)
from relata.resources.models.generators import GeneratorModel
from relata.resources.models.pairs import PairModel
from relata.resources.models.registry import CONCAT, FUSED_PAIRS, NLRA, choose, entries
from relata.resources.recorded import recorded
from relata.resources.unfit import is_unfit_entry
from relata.resources.vectors import built_in_surface
from relata.resources.wordnets import english_wordnet

from relata.evaluation.relations import RelationSets
from tests.real.conftest import need

SEMEVAL_RUNS = {run["model"]: run for run in recorded("semeval")["runs"] if not run["training"]}
SMALL_SET = "EVALution"


@pytest.mark.parametrize("name", ["fused", "fused-lm", "nlra", "nlra+vecoff", "vecoff", "concat"])
def test_semeval(lexicon, name):
    model = choose(lexicon.workspace, PairModel, name)
    need("semeval2012", *filter(None, [model.download]))
    for relation in semeval_relations()[5 :: 80 if model.download else 8]:
        pairs = relation.paradigms + relation.pairs
        vectors = lexicon.embed(pairs, model=name)
        known = {pair: vectors[row] for row, pair in enumerate(pairs) if row not in vectors.missing}
        expected = np.array(SEMEVAL_RUNS[name]["relations"][relation.id]["scores"], float)
        np.testing.assert_allclose(similarity_scores(relation, known), expected, atol=0.01)


def test_semevals_means_follow_from_the_recorded_answers():
    """Including the runs that need the Wikipedia sample, which has no download route."""
    need("semeval2012")
    tested = [relation for relation in semeval_relations() if not relation.is_dev]
    for run in recorded("semeval")["runs"]:
        answers = (np.nan_to_num(np.array(run["relations"][relation.id]["scores"], float)) for relation in tested)
        assert np.mean(list(map(RatedRelation.spearman, tested, answers, strict=True))) == pytest.approx(
            run["spearman"]["mean"], abs=0.003
        )
    for variant in recorded("ablation")["variants"]:
        assert np.mean([variant["categories"][r.category] for r in tested]) == pytest.approx(variant["test"], abs=1e-4)


def test_cluster_purity(lexicon):
    bless = read_bless(need("bless")).filter(pl.col("domain").is_in(["bird", "tool"]))
    for model in (FUSED_PAIRS, NLRA, CONCAT):
        found = purities(looked_up_domains(bless), partial(model.embed, lexicon.workspace))
        assert found == pytest.approx(
            {name: recorded("clusters")["domains"][name][model.name] for name in found}, abs=0.002
        )


@pytest.mark.parametrize("name", ["SimLex-999", "RG-65"])
def test_word_similarity(lexicon, name):
    need(*RATING_SOURCES)
    found = lexicon.evaluate("similarity", file=rating_benchmarks()[name])
    expected = recorded("similarity")["benchmarks"][name]["spearman"]
    assert len(found.scores) == len(expected) == 5
    for score in found.scores:
        figures = 100 * np.array([expected[score.model]["mean"], *expected[score.model]["interval"]])
        assert (score.value, score.low, score.high) == pytest.approx(figures, abs=0.3)


def check_bleu(lexicon, model, examples, benchmark):
    """The words with the longest definitions are few, and their BLEU is recorded by itself."""
    sizes = {
        item: np.mean([sum(map(is_content, text.split())) for text in texts])
        for item, texts in references(examples).items()
    }
    test = DefinitionTest([example for example in examples if 6 <= sizes[example.word, example.context] < 10])
    written = model.write(lexicon.workspace, model.requests(lexicon.workspace, test.items))
    bleu = test.bleu(candidates[0].text if candidates else "" for candidates in written)
    [run] = (r for r in recorded("definitions")["runs"] if (r["model"], r["benchmark"]) == (model.name, benchmark))
    expected = run["by_content_words"]["6 to 10"]
    assert len(bleu) == expected["items"]
    assert bleu.mean() == pytest.approx(
        expected["bleu"], abs=3 if model.download else 0.01
    )  # flan-t5's was in bfloat16


@pytest.mark.parametrize("model", entries(GeneratorModel), ids=lambda model: model.name)
def test_definitions(lexicon, model):
    examples = read_definitions(need("noraset", *filter(None, [model.download])) / "test.txt")
    check_bleu(lexicon, model, examples, scoring.PLAIN)


@pytest.fixture(scope="module")
def in_context(lexicon):
    need("noraset", "semcor")
    return scoring.tests_of(definition_data(with_gcide=False).test)[scoring.IN_CONTEXT].examples


@pytest.mark.parametrize("model", [m for m in entries(GeneratorModel) if not m.download], ids=lambda model: model.name)
def test_definitions_in_context(lexicon, in_context, model):
    check_bleu(lexicon, model, in_context, scoring.IN_CONTEXT)


@pytest.mark.parametrize("split", SPLITS)
def test_relation_scores_follow_from_the_recorded_predictions(lexicon, split):
    need(SPLIT_SOURCES[split])
    benchmark = lexicon.benchmark(RelationSets)
    summary = benchmark.summaries(split)["recorded"]
    for name, results in summary["datasets"].items():
        for model, scores in results["models"].items():
            pairs = benchmark.predicted_pairs(split, summary, name, model)
            assert weighted_f1(pairs["label"], pairs["predicted"]) == pytest.approx(scores["f1"][0], abs=1e-5)


@pytest.mark.parametrize("split", SPLITS)
def test_the_mlp_trains_to_its_recorded_score(lexicon, split):
    """The other classifiers read paths from the Wikipedia sample."""
    need(SPLIT_SOURCES[split])
    data, find_word = relation_dataset(split, SMALL_SET), NLRA.finder(lexicon.workspace)
    terms = {word: term for word in {*data["a"], *data["b"]} if (term := find_word(word))}
    experiment = Experiment(data, terms, {}, NLRA.load(lexicon.workspace).predictor)
    expected = lexicon.benchmark(RelationSets).summaries(split)["recorded"]["datasets"][SMALL_SET]["models"]["MLP"]
    assert experiment.scores(experiment.logits(LEXNETS["MLP"], 0))["f1"] == pytest.approx(expected["f1"][0], abs=0.02)


def test_the_general_classifier_beats_a_constant_on_bless(lexicon):
    bless = read_bless(need("bless")).filter(pl.col("relation").is_in([*MAIN_RELATIONS, "unrelated"]))
    ours, constant = lexicon.classify(bless.select("a", "b", label="relation")[::20]).scores
    assert ours.low > max(0.6, constant.high)


def test_scws_by_word_vectors(lexicon):
    rated, graph = read_benchmarks([need("similarity")])["SCWS"], SenseGraph.of(english_wordnet())
    surface, words = built_in_surface("en"), sorted({*rated["a"], *rated["b"]})
    vectors = dict(zip(words, surface.words(words), strict=True)) | dict(
        zip(graph.words, completed(graph, surface), strict=True)
    )
    [run] = (run for run in recorded("sense-scores-en")["runs"] if run["method"] == "word vectors")
    assert spearman(rated["human"].to_numpy(), filled(cosines(rated, vectors))) == pytest.approx(run["mean"], abs=0.01)


@pytest.mark.parametrize(
    ("word", "pattern"), [("wet", "X is the opposite of Y"), ("hot", "X is the opposite of Y"), ("teen", "X and Y")]
)
def test_nothing_unfit_is_offered(lexicon, word, pattern):
    offered_words = lexicon.analogy(word, pattern=pattern, top=100).items["label"]
    assert len(offered_words) == 100
    assert not {"pussy", "horny", "porn", "slut", "milf", "busty", "cum"} & set(offered_words)


def test_an_unfit_word_still_gets_an_answer_and_unfit_entries_are_known(lexicon):
    assert lexicon.pair("porn", "film").relation
    assert [is_unfit_entry(word) for word in ("fuck", "wop", "duck", "breast")] == [True, True, False, False]


@pytest.mark.parametrize("pair", [("carrot", "vegetable"), ("sparrow", "bird"), ("sushi", "food")])
def test_wordnet_records_a_kind_and_no_part(lexicon, pair):
    lexicon.build("wordnet")
    assert lexicon.pair(*pair).wordnet == ["hypernym"]


@pytest.mark.parametrize(
    ("a", "b", "sentence"),
    [
        ("big", "large", "big and large mean much the same"),
        ("begin", "start", "begin and start mean much the same"),
        ("spade", "dig", "a spade is used to dig"),
        ("doctor", "hospital", "a doctor is found in a hospital"),
        ("polar bear", "bear", "a polar bear is a kind of bear"),
        ("AIDS", "disease", "AIDS is a kind of disease"),
        ("United States", "country", "United States is a country"),
        ("Lisbon", "Portugal", "Lisbon is the capital of Portugal"),
    ],
)
def test_the_sentence_that_a_user_reads(lexicon, a, b, sentence):
    assert lexicon.pair(a, b).relation.sentence == sentence


def test_a_phrase_is_not_always_a_kind_of_its_head(lexicon):
    assert lexicon.pair("sea lion", "lion").relation.name != "kind"


@pytest.mark.xfail(reason="The namer takes the two for siblings, so they come out as partly similar.")
def test_opposites_are_not_similar(lexicon):
    assert lexicon.similarity("summer", "winter").verdict == "related, but not similar"


def test_the_namers_recorded_score(lexicon):
    pairs = pl.read_csv(labelled_pairs_file("test"), separator="\t", quote_char=None)
    found = lexicon.classify(pairs["a", "b"]).items
    right = ((found["relation"] == pairs["relation"]) & ~found["reversed"]).sum() / len(pairs)
    assert right == pytest.approx(lexicon.benchmark(RelationSets).general()["labelled"]["relation"], abs=0.005)
