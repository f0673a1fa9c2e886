import gzip
import json

import numpy as np
import pytest

from tests import tiny


def texts(report):
    return [pattern["text"] for pattern in report["patterns"]]


def test_a_small_corpus_adapts_the_shipped_model(fresh, relata, tmp_path):
    feeds = "{a}/NOUN/2/nsubj snaffles/snaffle/VERB/0/root {b}/NOUN/2/dobj"
    sentences = [feeds.format(a=a, b=b) for a in ("zorblet", "owl", "crow", "eagle") for b in ("worm", "seed", "mouse")]
    (tmp_path / "notes.conllu.gz").write_bytes(gzip.compress(tiny.conllu(*sentences * 3).encode()))
    (tmp_path / "more.jsonl").write_text(json.dumps({"text": "The kettle is made of copper."}))
    arguments = ["--corpus", tmp_path / "notes.conllu.gz", tmp_path / "more.jsonl"]
    relata("build", *arguments)

    own = relata.json("pair", "zorblet", "worm")
    assert (own["model"], own["seen"], own["corpus"]) == ("own", True, "notes.conllu.gz, more.jsonl")
    assert texts(own)[0] == "zorblet snaffles worm"
    assert "from its contexts" in own["notes"][0]
    assert "hawk snaffles mouse" in texts(relata.json("pair", "hawk", "mouse"))
    # It still knows what the corpus never spoke of, and does not say "snaffles" of everything.
    before, after = (texts(relata.json("pair", "tulip", "flower", "--model", name)) for name in ("fused", "own"))
    assert len(set(before) & set(after)) >= 6
    assert not any("snaffles" in text for text in after)
    [observed] = relata.json("pair", "copper", "kettle")["observed"]["patterns"]
    assert observed == {"text": "kettle is made of copper", "count": 1, "sentences": ["The kettle is made of copper."]}
    assert "zorblet" in relata.error("pair", "zorblet", "worm", "--model", "fused")

    (tmp_path / "pairs.csv").write_text("zorblet,seed\nowl,seed\n")
    relata("embed", tmp_path / "pairs.csv", "--out", tmp_path / "out.npy")
    assert not np.isnan(np.load(tmp_path / "out.npy")).any()
    jobs = relata.json("status")["jobs"]
    relata("build", *arguments)
    assert relata.json("status")["jobs"] == jobs

    relata("build", "corpus", "--default-corpus")
    assert relata.json("pair", "owl", "worm")["model"] == "fused"
    assert relata.json("pair", "zorblet", "worm", "--model", "own")["seen"]


def test_a_japanese_corpus_adapts_the_japanese_model(fresh, relata, tmp_path):
    lines = [f"{bird}などの鳥が空を飛ぶ。" for bird in ("フクロウ", "カラス", "ワシ", "クイナ", "ヤンバルクイナ")] * 3
    (tmp_path / "鳥.txt").write_bytes("\r\n".join(lines).encode("cp932"))
    relata("build", "--corpus", tmp_path / "鳥.txt")
    report = relata.json("pair", "クイナ", "鳥")
    assert (report["model"], "クイナなどの鳥" in texts(report)[:2]) == ("own", True)
    assert "ヤンバルクイナなどの鳥" in texts(relata.json("pair", "ヤンバルクイナ", "鳥"))
    assert report["observed"]["patterns"][0]["count"] == 6
    assert relata.json("pair", "owl", "bird")["model"] == "fused"


@pytest.mark.xfail(reason="The parser splits the term, and the first phrase repeats its head: ヤンバルクイナクイナ.")
def test_a_japanese_corpuss_own_pattern_comes_first_for_its_own_term(fresh, relata, tmp_path):
    lines = [f"{bird}などの鳥が空を飛ぶ。" for bird in ("フクロウ", "カラス", "ワシ", "ヤンバルクイナ")] * 3
    (tmp_path / "鳥.txt").write_bytes("\r\n".join(lines).encode("cp932"))
    relata("build", "--corpus", tmp_path / "鳥.txt")
    report = relata.json("pair", "ヤンバルクイナ", "鳥")
    assert (report["model"], texts(report)[0]) == ("own", "ヤンバルクイナなどの鳥")
    assert report["observed"]["patterns"][0]["count"] == 3


def test_nlra_can_be_trained_from_nothing(fresh, relata, tmp_path):
    relata("build", "nlra", "--minutes", "0.05", "--corpus", tiny.write_corpus(tmp_path / "tiny.conllu"))
    inferred = relata.json("pair", "goose", "beak", "--model", "nlra")
    assert (inferred["seen"], inferred["corpus"], texts(inferred)[0]) == (False, "tiny.conllu", "goose has a beak")
    assert "Wikipedia" in relata.json("pair", "owl", "beak", "--model", "nlra-shipped")["corpus"]


def test_a_broken_corpus_leaves_the_old_one(fresh, relata, tmp_path):
    relata("build", "evidence", "--corpus", tiny.write_corpus(tmp_path / "tiny.conllu"))
    (tmp_path / "broken.conllu").write_text("Just some words\n")
    assert "broken.conllu, line 1" in relata.error("build", "--corpus", tmp_path / "broken.conllu")
    (tmp_path / "tiny.conllu").write_text("Broken since\n")
    assert "tiny.conllu, line 1" in relata.error("build", "semeval")
    assert {job["name"]: job["state"] for job in relata.json("status")["jobs"]}["semeval"] == "done"
    assert relata.json("pair", "owl", "beak")["observed"]["patterns"][0]["text"] == "owl has a beak"
