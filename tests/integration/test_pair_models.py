import numpy as np
import pytest
from relata.core.pairs.baselines import VECOFF_SHARE, vecoff, with_vecoff
from relata.core.vectors import unit


def test_a_mixed_cosine_is_the_weighted_mean(vectors):
    pairs = [("owl", "bird"), ("knife", "blade")]
    mixed = unit(with_vecoff(lambda _: np.array([[2.0, 0], [3, 4]]), vectors, pairs))
    offsets = unit(vecoff(vectors, pairs))
    assert mixed[0] @ mixed[1] == pytest.approx((1 - VECOFF_SHARE) * 0.6 + VECOFF_SHARE * offsets[0] @ offsets[1])


@pytest.mark.parametrize(
    ("word", "ending", "form"),
    [
        ("cut", "ing", "cutting"),
        ("cut", "ed", "cut"),
        ("write", "ed", "written"),
        ("make", "ed", "made"),
        ("fry", "ed", "fried"),
        ("bake", "ing", "baking"),
        ("sing", "ing", "singing"),
        ("hop", "ed", "hopped"),
        ("sing", "ed", "sung"),
    ],
)
def test_verbs_take_their_slots_endings(vectors, word, ending, form):
    assert vectors.participles[word][ending] == form
