"""What a parsed sentence states, and what it only seems to."""

import polars as pl
import pytest
from relata.core.relations.statements import STATEMENTS, find_statements

from tests import tiny

POS = {"NN": "NOUN", "VB": "VERB", "JJ": "ADJ"}
OWLS_EAT_MICE = "Owls/owl/NNS/2/nsubj eat/VBP/0/root mice/mouse/NNS/2/dobj"
AN_OWL_IS = "An/an/DT/2/det owl/NN/3/nsubj is/be/VBZ/0/root a/DT/5/det"


def parsed(*sentences):
    """As `tiny.tokens`, but with Penn tags in place of parts of speech."""
    tags = tiny.tokens(*sentences).with_columns(tag="pos")
    return tags.with_columns(pos=pl.col("tag").str.head(2).replace_strict(POS, default="X"))


def found(sentence):
    return {f"{a} {relation.upper()} {b}" for a, b, relation, _ in find_statements(parsed(sentence)).rows()}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (OWLS_EAT_MICE, {"owl FOOD mouse"}),
        (f"{AN_OWL_IS} kind/NN/3/attr of/IN/5/prep bird/NN/6/pobj", {"owl KIND bird"}),
        (
            f"{AN_OWL_IS} bird/NN/3/attr that/WDT/7/nsubj lives/live/VBZ/5/relcl in/IN/7/prep barns/barn/NNS/8/pobj",
            {"owl KIND bird", "owl PLACE barn"},
        ),
        (
            "Sea/sea/NN/2/compound lions/lion/NNS/3/nsubj are/be/VBP/0/root big/JJ/5/amod seals/seal/NNS/3/attr",
            {"sea lion KIND big seal", "sea lion KIND seal"},
        ),
        (
            "Birds/bird/NNS/7/nsubj such/JJ/3/amod as/IN/1/prep owls/owl/NNS/3/pobj and/CC/4/cc crows/crow/NNS/4/conj "
            "fly/VBP/0/root",
            {"owl KIND bird", "crow KIND bird", "owl SIBLING crow"},
        ),
        (
            "Spades/spade/NNS/3/nsubjpass are/be/VBP/3/auxpass used/use/VBN/0/root to/TO/5/aux dig/VB/3/xcomp",
            {"spade PURPOSE dig"},
        ),
        (
            "Rust/rust/NN/3/nsubjpass is/be/VBZ/3/auxpass caused/cause/VBN/0/root by/IN/3/agent damp/NN/4/pobj",
            {"damp CAUSE rust"},
        ),
        (
            "Spouts/spout/NNS/2/nsubj are/be/VBP/0/root part/NN/2/attr of/IN/3/prep kettles/kettle/NNS/4/pobj",
            {"kettle PART spout"},
        ),
        (
            "Pumas/puma/NNS/6/nsubj also/RB/3/advmod known/know/VBN/1/acl as/IN/3/prep cougars/cougar/NNS/4/pobj "
            "climb/VBP/0/root",
            {"puma SYNONYM cougar"},
        ),
        (
            "Cygnets/cygnet/NNS/2/nsubj are/be/VBP/0/root young/JJ/4/amod swans/swan/NNS/2/attr",
            {"swan YOUNG cygnet"},
        ),
        ("An/an/DT/2/det owl/NN/3/nsubj has/have/VBZ/0/root a/DT/5/det glimp/NN/3/dobj", {"owl PART glimp"}),
    ],
)
def test_a_statement_reads_from_a_to_b(sentence, expected):
    assert found(sentence) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        f"{OWLS_EAT_MICE} ?/./2/punct",
        f"{OWLS_EAT_MICE} rather/RB/5/advmod than/IN/3/cc hay/NN/3/conj",
        f"{OWLS_EAT_MICE} if/IN/5/mark hungry/JJ/2/advcl",
        "Owls/owl/NNS/3/nsubj never/RB/3/neg eat/VBP/0/root hay/NN/3/dobj",
        "Owls/owl/NNS/3/nsubj might/MD/3/aux eat/VB/0/root hay/NN/3/dobj",
        "No/no/DT/2/det owls/owl/NNS/3/nsubj eat/VBP/0/root hay/NN/3/dobj",
        "Owls/owl/NNS/2/nsubj eat/VBP/0/root no/DT/4/det hay/NN/2/dobj",
        "Owls/owl/NNS/2/nsubj ate/eat/VBD/0/root hay/NN/2/dobj",
        "This/this/DT/2/det owl/NN/3/nsubj eats/eat/VBZ/0/root hay/NN/3/dobj",
        "Some/some/DT/2/nsubj think/VBP/0/root owls/owl/NNS/4/nsubj eat/VBP/2/ccomp hay/NN/4/dobj",
        "The/the/DT/2/det owl/NN/3/nsubj has/have/VBZ/0/root a/DT/5/det history/NN/3/dobj",
        "Owls/owl/NNS/2/nsubj eat/VBP/3/conj mice/mouse/NNS/2/dobj",  # a cycle
    ],
)
def test_what_is_denied_asked_supposed_or_particular_is_not_stated(sentence):
    assert found(sentence) == set()


def test_each_statement_has_its_own_sentence():
    shard = parsed(OWLS_EAT_MICE, "Owls/owl/NNS/2/nsubj hoot/VBP/0/root", f"{AN_OWL_IS} bird/NN/3/attr")
    assert find_statements(shard)["sentence"].to_list() == ["Owls eat mice", "An owl is a bird"]
    assert find_statements(shard.clear()).schema == STATEMENTS
