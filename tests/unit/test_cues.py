"""What the words around a corpus's own term state. Any word that starts with z is one."""

import pytest
from relata.core.corpus.terms import with_term_lemmas
from relata.core.relations.cues import find_cued, with_cued
from relata.core.relations.statements import STATEMENTS, find_statements

from tests import tiny

POS = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "DT": "DET", "IN": "ADP", "RB": "ADV", "CC": "CCONJ", "CD": "NUM"}


class Known:
    def __contains__(self, word):
        return not word.startswith("z")


def tagged(sentence):
    """Each word is form/tag or form/lemma/tag, and has no useful parse."""
    tokens = tiny.tokens(" ".join(f"{word}/0/dep" for word in sentence.split()))
    return tokens.with_columns(tag="pos", pos=tokens["pos"].str.head(2).replace_strict(POS, default="X"))


def found(sentence):
    rows = find_cued(tagged(sentence), Known()).rows()
    return {f"{a} {relation.upper()} {b}" for a, b, relation, _ in rows if relation not in ("action", "object")}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Zorb/VB is/be/VBZ a/DT sea/NN bird/NN", {"zorb KIND bird", "zorb KIND sea bird"}),
        ("Zorb/NN ,/, a/DT mineral/NN ,/, was/be/VBD found/find/VBN", {"zorb KIND mineral"}),
        ("A/DT chemical/NN called/call/VBN zorb/NN", {"zorb KIND chemical"}),
        ("Zorb/NN is/be/VBZ often/RB found/find/VBN in/IN caves/cave/NNS", {"zorb PLACE cave"}),
        ("Zorb/NN is/be/VBZ secreted/secrete/VBN by/IN ants/ant/NNS", {"ant PRODUCT zorb"}),
        ("Zorb/NN eats/eat/VBZ ants/ant/NNS and/CC bees/bee/NNS", {"zorb FOOD ant", "zorb FOOD bee"}),
        ("Zorb/NN is/be/VBZ a/DT bat/NN that/WDT eats/eat/VBZ figs/fig/NNS", {"zorb KIND bat", "zorb FOOD fig"}),
        ("Cooks/cook/NNS use/VBP a/DT zorb/NN to/TO stir/VB", {"cook TOOL zorb", "zorb PURPOSE stir"}),
        ("Zorb/NN is/be/VBZ hard/JJ and/CC dry/JJ", {"zorb PROPERTY hard", "zorb PROPERTY dry"}),
        ("A/DT young/JJ zorb/NN is/be/VBZ called/call/VBN a/DT cub/NN", {"zorb YOUNG cub", "young zorb YOUNG cub"}),
        ("Sea/NN lions/lion/NNS eat/VBP zorb/NN", {"sea lion FOOD zorb"}),
        ("Oils/oil/NNS like/IN zorb/NN must/MD never/RB burn/VB", {"zorb KIND oil"}),
        ("The/DT job/NN of/IN a/DT zorb/NN is/be/VBZ to/TO filter/VB", {"zorb PURPOSE filter"}),
        ("Frosts/frost/NNS cause/VBP zorb/NN to/TO swell/VB", {"frost CAUSE zorb"}),
        ("No/DT zorb/NN is/be/VBZ a/DT bird/NN", set()),
        ("Zorb/NN is/be/VBZ never/RB a/DT bird/NN", set()),
        ("Zorb/NN might/MD eat/VB ants/ant/NNS", set()),
        ("Zorb/NN is/be/VBZ not/RB a/DT bird/NN", set()),
        ("Zorb/NN was/be/VBD a/DT bird/NN", set()),
        ("Is/be/VBZ zorb/NN a/DT bird/NN ?/.", set()),
        ("Zorb/NN is/be/VBZ 62/CD metres/metre/NNS", set()),
        ("The/DT rim/NN of/IN zorb/NN is/be/VBZ a/DT tool/NN", set()),
        ("Zorb/NN ,/, a/DT crow/NN and/CC an/DT owl/NN", set()),
        ("Owls/owl/NNS eat/VBP mice/mouse/NNS", set()),
    ],
)
def test_cues(sentence, expected):
    assert found(sentence) == expected


def test_the_parse_overrules_a_cue_for_the_same_pair():
    cued = find_cued(tagged("Zorb/NN eats/eat/VBZ ants/ant/NNS"), Known()).filter(relation="food")
    parsed = cued.select(a="b", b="a", relation="relation", sentence="sentence")
    assert with_cued(parsed, cued).rows() == parsed.rows()
    assert with_cued(find_statements(tagged("Zorb/NN")), cued).rows() == cued.rows()
    assert find_cued(tagged("Zorb/NN").clear(), Known()).schema == STATEMENTS


def test_a_new_term_keeps_its_spelling():
    tokens = tagged("zontics/zontic/NNS zelling/zelle/VBG zerries/zerrie/NNS zorbs/zorb/NNS topics/topic/NNS")
    assert with_term_lemmas(tokens, Known())["lemma"].to_list() == ["zontics", "zelling", "zerry", "zorb", "topic"]
