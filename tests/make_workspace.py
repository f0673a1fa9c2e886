"""Makes the small workspace that every later version must open. Run it once for each new schema:

./run test tests/make_workspace.py
"""

import shutil
from pathlib import Path

import numpy as np
from relata.db.schema import REVISION
from relata.db.senses import Decision, save_decision
from relata.precompute.catalogue import all_jobs
from relata.precompute.runner import build
from relata.resources.brought import bring

from tests import tiny

WORKSPACES = Path(__file__).with_name("workspaces")
DECISIONS = [
    Decision("en", "owlet", "01503061-n", "under", True, "a young owl"),
    Decision("ja", "丹頂", "00000300-n", "under", True, "頭の赤い鶴"),
    Decision("ja", "丹頂", "01503061-n", "join", False),
]


def test_write_this_schemas_workspace(fresh, tmp_path):
    words = [word for members, _ in tiny.JAPANESE.values() for word in members]
    numbers = np.random.default_rng(0).normal(size=(len(words), 8)).round(2)
    lines = (" ".join([word, *map(str, row)]) for word, row in zip(words, numbers, strict=True))
    (tmp_path / "vectors.txt").write_text("\n".join(lines), encoding="utf-8")
    bring(fresh, "ja", None, str(tmp_path / "vectors.txt"))
    build(fresh, [all_jobs(fresh)[name] for name in ("tsne", "similarity", "evidence", "senses-ja")])
    for decision in DECISIONS:
        save_decision(fresh.engine, decision)
    fresh.engine.dispose()
    archive = Path(shutil.make_archive(str(WORKSPACES / REVISION), "zip", fresh.home))
    assert archive.stat().st_size < 500_000
