import polars as pl
import pytest
from relata.core.relations.labels import inverse
from relata.core.relations.lexicon import RecordedRelations
from relata.core.wordnet import Wordnet

BIRD, VEHICLE, SOLID_FOOD = "01503061-n", "04524313-n", "07555863-n"
WORDS = {BIRD: ["bird"], VEHICLE: ["vehicle"], SOLID_FOOD: ["food"], "poultry": ["bird", "poultry"]}
WORDS |= {"nutrient": ["food"], "carrot-plant": ["carrot"], "vegetable-plant": ["vegetable"]}
WORDS |= {name: ["gun"] for name in ("firearm", "cannon", "gunman")} | {"throttle": ["throttle", "gun"]}
RELATIONS = {
    "hypernym": [
        ("sparrow", BIRD),
        ("crow", BIRD),
        ("poultry", SOLID_FOOD),
        ("carrot", "vegetable"),
        ("vegetable", SOLID_FOOD),
        ("carrot-plant", "herb"),
        ("vegetable-plant", "herb"),
        ("sushi", "nutrient"),
        ("skirt", "garment"),
        ("taxi", VEHICLE),
        ("choir", "organization"),
    ],
    "mero_part": [
        (BIRD, "wing"),
        (BIRD, "beak"),
        (BIRD, "poultry"),
        ("herb", "vegetable"),
        ("nutrient", SOLID_FOOD),
        ("garment", "sleeve"),
        (VEHICLE, "throttle"),
    ],
    "mero_member": [("organization", "membership")],
    "mero_substance": [(VEHICLE, "steel")],
}


@pytest.fixture(scope="module")
def recorded():
    relations = [(source, name, target) for name, pairs in RELATIONS.items() for source, target in pairs]
    words = WORDS | {synset: [synset] for row in relations for synset in row[::2] if synset not in WORDS}
    senses = pl.DataFrame([(word, s) for s in words for word in words[s]], ["word", "synset"], orient="row")
    wordnet = Wordnet(
        pl.DataFrame(),
        senses.with_columns(rank=pl.int_range(pl.len()).over("word")),
        pl.DataFrame(relations, ["source", "relation", "target"], orient="row"),
        pl.DataFrame(schema=["a", "b"]),
    )
    return RecordedRelations(wordnet)


@pytest.mark.parametrize(
    ("a", "b", "labels"),
    [
        ("carrot", "vegetable", ["hypernym"]),
        ("sparrow", "bird", ["hypernym"]),
        ("sushi", "food", ["hypernym"]),
        ("sparrow", "crow", ["co-hyponym"]),
        ("bird", "beak", ["meronym"]),
        ("sparrow", "wing", ["meronym"]),
        ("sparrow", "poultry", []),
        ("garment", "sleeve", ["meronym"]),
        ("skirt", "sleeve", []),
        ("organization", "membership", ["meronym"]),
        ("choir", "membership", []),
        ("vehicle", "steel", ["meronym"]),
        ("taxi", "steel", []),
        ("taxi", "throttle", ["meronym"]),
        ("taxi", "gun", []),
    ],
)
def test_only_what_is_true_is_recorded(recorded, a, b, labels):
    assert recorded.between(a, b) == labels
    assert recorded.between(b, a) == [inverse(label) for label in labels]
