from relata.core.corpus.terms import with_terms
from relata.core.vectors import unit

from tests import tiny


def test_a_new_term_gets_a_vector_from_its_contexts(vectors):
    frames = ["{}/NOUN/2/nsubj peck/VERB/0/root seed/NOUN/2/dobj", "{}/NOUN/2/nsubj flap/VERB/0/root wing/NOUN/2/dobj"]
    sentences = [frame.format("zorblet") for frame in frames] + [frames[0].format("onceonlyword")]
    extended = with_terms(vectors, lambda: [tiny.tokens(*sentences)])
    assert extended.words[len(vectors.words) :] == ["zorblet"]
    term, bird, hammer = unit(extended.features(["zorblet", "bird", "hammer"]))
    assert term @ bird > term @ hammer + 0.1
    assert (extended.raw(["bird"]) == vectors.raw(["bird"])).all()
