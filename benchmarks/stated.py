"""Scores the verdict where a corpus states the relation, on model-written sentences, most with an invented term.

python -m benchmarks.stated [dev|test]
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import polars as pl
import typer
from relata.core.relations.names import Reading

from relata import load


def main(part: Annotated[str, typer.Argument()] = "test") -> None:
    rows = pl.read_csv(Path(__file__).with_suffix(".tsv"), separator="\t").filter(part=part)
    # A term gets a vector at its second use, and this one says nothing about it.
    mentions = [f"Much has been written about {term}." for term in sorted({*rows["a"], *rows["b"]})]
    with TemporaryDirectory() as folder:
        corpus, lexicon = Path(folder, "stated.txt"), load(Path(folder, "home"))
        corpus.write_text("\n\n".join([*rows["sentence"], *mentions]), encoding="utf-8")
        lexicon.build(corpus=corpus)
        named = lexicon.classify(rows.select("a", "b")).items
    labels = pl.Series([Reading(name).label for name in rows["relation"]])
    is_right = (named["relation"] == rows["relation"]) & ~named["reversed"]
    print(f"Of {len(rows)}: relation and direction {is_right.sum()}, family {(named['label'] == labels).sum()}")


if __name__ == "__main__":
    typer.run(main)
