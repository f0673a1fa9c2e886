import pytest
from relata.core.definitions.examples import Example
from relata.resources.datasets import definition_data

from tests.tiny_definitions import GCIDE, SEMCOR, definition_sources  # noqa: F401


@pytest.mark.usefixtures("definition_sources")
def test_no_held_out_word_or_answer_is_trained_on():
    data = definition_data()
    trained = data.train.plain + data.train.in_context + data.further
    assert not {"sparrow", "crane", "bird"} & {example.word for example in trained}
    # Owl shares sparrow's gloss, hoist one of crane's and fowl bird's. GCIDE's hammer differs only by a comma.
    assert not [e for e in trained if "lives in trees" in e.definition or e.word in ("hoist", "fowl")]
    assert Example("owl", "a night bird with a flat face", "gcide") in data.train.plain
    assert Example("cutting", "to separate with a knife", "wordnet") in data.train.plain
    assert Example("hot", "of high temperature", "wordnet", "a hot stove") in data.train.in_context
    assert {(example.definition, example.context) for example in data.test.in_context} == {
        ("a tall bird that wades", "the crane flew over the marsh"),
        ("a machine that lifts", "the crane lifted steel beams"),
    }
    assert data.listed_hypernyms == {"owl": (("bird", 9), ("animal", 3))}
