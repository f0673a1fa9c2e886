"""Every command's --json output on the tiny workspace, as release 0.1.0 printed it.

A command may gain keys, but loses none and changes none. After a change that is meant to alter an answer, run these
tests with RELATA_UPDATE_GOLDEN=1 and read the difference.
"""

import json
import os
import shlex
from pathlib import Path

import pytest

GOLDEN = Path(__file__).parents[1] / "golden"
FILES = {
    "pairs.csv": "word1,word2\ntulip,flower\nOwls,beak\nzzzxqy,bird\nhot,cold\n",
    "training.csv": "owl,bird,is-a\ncrow,bird,is-a\nknife,tool,is-a\nowl,beak,has\ncrow,wing,has\nknife,blade,has\n",
    "words.txt": "owl\ngeese\nice cream\nzzzxqy\n",
    "ratings.csv": "owl;crow;9,5\nowl;hammer;1\nowl;zzzxqy;3\nknife;chisel;7\n",
    "new.csv": "word,gloss\nowlet,a young owl\n",
}
COMMANDS = {
    "explore": "explore owl --top 2",
    "pair": "pair owl bird --top 3",
    "pair-inflected": "pair Mugs 'stainless steel' --top 3",
    "pair-nlra": "pair knife cut --model nlra --top 3",
    "pair-vecoff": "pair hot cold --model vecoff --top 3",
    "pair-lra": "pair owl hammer --model lra --top 2",
    "pair-ja": "pair ﾌｸﾛｳ 鳥 --top 3",
    "analogy": "analogy dog puppy cat --top 3",
    "analogy-pattern": "analogy fence --pattern 'X is made of Y' --top 3",
    "classify": "classify pairs.csv",
    "classify-train": "classify pairs.csv --train training.csv",
    "similarity": "similarity Owls crow",
    "similarity-undefined": "similarity hot teapot",
    "reverse": "reverse equipment for raising heavy loads --top 2",
    "define": "define cranes --context 'Two cranes flew over the marsh.'",
    "neighbours": "neighbours owl --top 3",
    "neighbours-senses": "neighbours crane --model autoextend --kind word --top 2",
    "neighbours-context": "neighbours crane --context 'The crane lifted a beam.'",
    "neighbours-ja": "neighbours おいしかった --kind word --top 2",
    "place": "place --file new.csv --top 1",
    "embed-pairs": "embed pairs.csv --out out.npy",
    "embed-words": "embed words.txt --out out.npy",
    "evaluate-semeval": "evaluate semeval",
    "evaluate-ablation": "evaluate ablation",
    "evaluate-clusters": "evaluate clusters",
    "evaluate-relations": "evaluate relations --split full",
    "evaluate-similarity": "evaluate similarity --model vectors",
    "evaluate-similarity-file": "evaluate similarity --file ratings.csv",
    "evaluate-definitions": "evaluate definitions",
    "evaluate-senses": "evaluate senses",
    "build": "build tsne evidence",
    "status": "status",
}
OF_THE_MACHINE = {"detail", "path", "megabytes", "free_megabytes", "device", "fetched"}  # in `status`
TOLERANCE = 5e-3  # processors add in different orders, which can also move a percentile past a tied pair


def without(value, keys):
    if isinstance(value, dict):
        return {key: without(inner, keys) for key, inner in value.items() if key not in keys}
    return [without(inner, keys) for inner in value] if isinstance(value, list) else value


def differences(golden, found, where=""):
    if isinstance(golden, dict) and isinstance(found, dict):
        for key, inner in golden.items():
            yield from differences(inner, found.get(key, "no such key"), f"{where}.{key}")
    elif isinstance(golden, list) and isinstance(found, list) and len(golden) == len(found):
        for position, (before, now) in enumerate(zip(golden, found, strict=True)):
            yield from differences(before, now, f"{where}[{position}]")
    elif found != (pytest.approx(golden, rel=2e-3, abs=TOLERANCE) if isinstance(golden, float) else golden):
        yield f"{where}: {golden!r} became {found!r}"


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_prints_what_it_did(built, relata, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    for file, text in FILES.items():
        Path(file).write_text(text, encoding="utf-8")
    found = relata.json(*shlex.split(COMMANDS[name]))
    if name == "status":
        found = without(found, OF_THE_MACHINE)
    if os.environ.get("RELATA_UPDATE_GOLDEN"):
        rounded = json.loads(json.dumps(found), parse_float=lambda number: round(float(number), 5))
        (GOLDEN / f"{name}.json").write_text(json.dumps(rounded, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
    assert list(differences(json.loads((GOLDEN / f"{name}.json").read_bytes()), found)) == []
