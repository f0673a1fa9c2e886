"""Model-written sentences, each stating one relation of an invented term, as a user's corpus."""

from pathlib import Path

import polars as pl

from relata import load

STATED = pl.read_csv(Path(__file__).with_name("stated.tsv"), separator="\t")


def named_from_the_sentences(folder, rows):
    # A term gets a vector at its second use, and this one says nothing about it.
    mentions = [f"Much has been written about {term}." for term in {*rows["a"], *rows["b"]}]
    (folder / "stated.txt").write_text("\n\n".join([*rows["sentence"], *sorted(mentions)]))
    lexicon = load(folder / "home")
    lexicon.build(corpus=folder / "stated.txt")
    named = lexicon.classify(rows.select("a", "b")).items
    return rows.with_columns(named=named["relation"], reversed=named["reversed"], problem=named["problem"])
