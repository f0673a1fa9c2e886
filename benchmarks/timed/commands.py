"""Each command, from starting Python to its last line."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from benchmarks.timed.clock import Row, median_ms, words


def _run(arguments: list[Any]) -> None:
    subprocess.run([sys.executable, "-m", "relata.app", *arguments], check=True, capture_output=True)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        commands = {
            "--help": [["--help"]] * 4,
            "pair": [["pair", *pair] for pair in words(4, 2)],
            "pair, Japanese": [["pair", *pair] for pair in (("机", "木"), ("鳥", "飛ぶ"))],
            "analogy": [["analogy", *three] for three in words(2, 3)],
            "similarity": [["similarity", *pair] for pair in words(2, 2)],
            "define, one LSTM": [["define", word, "--model", "define-lstm-rel"] for word in words(2)],
            "neighbours, Japanese": [["neighbours", word] for word in ("机", "泳ぐ")],
            "place, Japanese": [["place", word] for word in ("推し活", "サブスク")],
        }
        for size in (100, 100_000):
            file = Path(folder, f"{size}.csv")
            pl.DataFrame(words(size, 2), ["word1", "word2"], orient="row").write_csv(file)
            for command, out in (("classify", "out.csv"), ("embed", "out.npy")):
                commands[f"{command}, {size:,} pairs"] = [[command, file, "--out", Path(folder, out)]] * 2
        for name, runs in commands.items():
            yield Row(f"relata {name}", median_ms(_run, runs) / 1000, "s")
