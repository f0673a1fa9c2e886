"""pair, analogy and embed."""

from pathlib import Path
from typing import Annotated

import typer

from app.commands.common import AsJson, Header, Lang, Top, print_json, print_notes, print_table
from core.errors import UserError, listed

commands = typer.Typer()

_PAIR_MODELS = "fused, fused-lm, nlra, nlra+vecoff, vecoff, concat, lra, nlra-ja or own"
_DEFAULT = "Default: own once you have built a corpus, else fused, or nlra-ja for Japanese."

PairModel = Annotated[str | None, typer.Option(help=f"{_PAIR_MODELS}. {_DEFAULT}")]
PairLang = Annotated[str | None, typer.Option("--lang", help="en or ja. Default: ja for Japanese script, else en.")]


@commands.command()
def pair(
    a: str, b: str, model: PairModel = None, lang: PairLang = None, top: Top = 10, as_json: AsJson = False
) -> None:
    """Show how two words relate: the relation, its patterns, and similar pairs."""
    import polars as pl

    from precompute.corpus import corpus_language
    from precompute.jobs import ensure, is_current
    from precompute.pairs.describe import describe_pair, pair_model_for
    from precompute.pairs.evidence import EVIDENCE, evidence_for
    from precompute.pairs.similar import jobs_for, library_job, similar_pairs
    from precompute.relations.naming import name_relation, wordnet_record
    from precompute.workspace import Workspace

    workspace = Workspace()
    model = pair_model_for(workspace, a + b, model, lang)
    ensure(workspace, *jobs_for(workspace, model))
    report = describe_pair(workspace, a, b, model, top)
    relations = name_relation(workspace, report.pair, report.vectors)
    recorded, record = wordnet_record(workspace, report.pair, report.vectors.lang)
    ensure(workspace, library_job(workspace, model))
    similar = similar_pairs(workspace, report.pair, model, top)
    is_indexed = corpus_language(workspace) == report.vectors.lang and is_current(workspace, EVIDENCE)
    evidence = evidence_for(workspace, report.pair, report.vectors) if is_indexed else None
    patterns = [
        {
            "text": p.phrase.text,
            "score": p.score,
            "note": p.phrase.note,
            "template": p.phrase.pattern.template,
            "path": p.phrase.pattern.symbols,
        }
        for p in report.phrases
    ]
    observed = [
        {"text": phrase.text, "count": count, "sentences": sentences}
        for phrase, count, sentences in (evidence.patterns[:top] if evidence else [])
    ]
    if as_json:
        return print_json(
            {
                "a": report.pair[0],
                "b": report.pair[1],
                "model": model,
                "notes": report.notes,
                "corpus": report.corpus,
                "seen": report.seen,
                "relations": relations.to_dicts(),
                "wordnet": recorded,
                "patterns": patterns,
                "observed": evidence
                and {"corpus": evidence.corpus, "sentences": evidence.sentences, "patterns": observed},
                "similar": None if similar is None else similar.to_dicts(),
            }
        )
    print_notes(report.notes)
    if len(relations):
        print_table("Relation", relations.select("probability", "label", "sentence").head(3))
    print(record, report.seen_sentence, sep="\n", end="\n\n")
    print_table("Predicted patterns", pl.DataFrame(patterns).select("score", "text", "note"))
    if evidence and observed:
        print_table(
            f"Observed in {evidence.corpus}",
            pl.DataFrame(observed).select("count", "text", example=pl.col("sentences").list.first()),
        )
    if similar is None:
        print(
            f"{model} has no vector for this pair: none of its patterns joins the two words in this workspace's corpus."
        )
    else:
        print_table("Similar pairs", similar.select("score", "a", "b", "origin"))


@commands.command()
def analogy(
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="A B [A B]... C", help="One or more example pairs, then the word to find a partner for."
        ),
    ],
    pattern: Annotated[
        str | None, typer.Option(help='Instead of examples, a pattern such as "X is made of Y". Give one word.')
    ] = None,
    slot: Annotated[str, typer.Option(help="With --pattern: which of X and Y the word is.")] = "X",
    model: PairModel = None,
    lang: PairLang = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """A is to B as C is to what? Or: which words fill a pattern's other slot?"""
    import polars as pl

    from precompute.jobs import ensure
    from precompute.pairs import describe
    from precompute.pairs.similar import jobs_for
    from precompute.workspace import Workspace

    if pattern is not None and (len(words) != 1 or slot.upper() not in ("X", "Y")):
        raise UserError('--pattern takes one word, and --slot X or Y: relata analogy --pattern "X is made of Y" table')
    if pattern is None and (len(words) < 3 or len(words) % 2 == 0):
        raise UserError("Give example pairs and then one more word, as in: relata analogy mug plastic table")
    workspace = Workspace()
    model = describe.pair_model_for(workspace, "".join(words), model, lang)
    ensure(workspace, *jobs_for(workspace, model))
    *examples, word = words
    if pattern is None:
        search = describe.analogy(workspace, list(zip(examples[::2], examples[1::2], strict=True)), word, model, top)
    else:
        search = describe.slot_fillers(workspace, pattern, word, slot.upper() == "X", model, top)
    items = pl.DataFrame(search.items, ["label", "score"], orient="row")
    if as_json:
        return print_json({"notes": search.notes, "items": items.to_dicts()})
    print_notes(search.notes)
    print_table(pattern or f"{examples[0]} is to {examples[1]} as {word} is to", items)


@commands.command()
def embed(
    file: Annotated[
        Path, typer.Argument(help="CSV, TSV or .xlsx with a pair, or for a word model a word, in each row.")
    ],
    out: Annotated[Path, typer.Option(help="Ends in .npy, .parquet or .txt (word2vec).")],
    model: Annotated[
        str | None,
        typer.Option(
            help=(
                f"For pairs, {_PAIR_MODELS}. For words, fused-words, vectors, cpae, cpae-pair or autoextend. {_DEFAULT}"
            )
        ),
    ] = None,
    lang: Lang = None,
    header: Header = None,
    as_json: AsJson = False,
) -> None:
    """Write one vector for each row of a file, in order. A row with an unknown word gets NaN."""
    from precompute.embedding import embed_file
    from precompute.workspace import Workspace

    result = embed_file(Workspace(), file, model, out, lang, header)
    table = result.table
    words = table.words()
    if as_json:
        missing = [{"index": row, "row": table.lines[row], "words": words[row]} for row in result.missing]
        return print_json(
            {
                "model": result.model,
                "rows": len(words),
                "dimensions": result.dimensions,
                "missing": missing,
                "looked_up": result.changed,
                "notes": table.notes,
            }
        )
    print_notes(table.notes)
    if result.changed:
        examples = [f"{term} for {word}" for word, term in list(result.changed.items())[:5]]
        print_notes([f"Words looked up in another form: {len(result.changed):,}, such as {listed(examples, 'and')}."])
    if result.missing:
        examples = [f"row {table.lines[row]} ({' : '.join(words[row])[:60]})" for row in result.missing[:5]]
        print_notes(
            [
                f"Rows with no vector, written as NaN: {len(result.missing):,}, such as {listed(examples, 'and')}. "
                "--json lists them all."
            ]
        )
    kind = "pair" if len(table.word_columns) == 2 else "word"
    print(f"Wrote {len(words):,} {kind} vectors of {result.dimensions} dimensions from {result.model} to {out}.")
