"""evaluate, with one subcommand for each benchmark."""

from pathlib import Path
from typing import Annotated

import typer

from app.commands.common import AsJson, Header, print_json, print_notes, print_table

commands = typer.Typer()
evaluate = typer.Typer(help="Score the models on a benchmark, beside the published figures.", no_args_is_help=True)
commands.add_typer(evaluate, name="evaluate")

Model = Annotated[str | None, typer.Option(help="Only this model.")]
BenchmarkFile = Annotated[
    Path | None,
    typer.Option(
        exists=True,
        dir_okay=False,
        help="The benchmark's published file, or a zip of its files, if it cannot be downloaded.",
    ),
]


def _take(source: str, file: Path | None) -> None:
    from precompute import sources

    if file:
        sources.accept_upload(source, [file.read_bytes()])
    sources.fetch_if_possible(source)


@evaluate.command()
def semeval(model: Model = None, file: BenchmarkFile = None, as_json: AsJson = False) -> None:
    """Relational similarity: SemEval-2012 Task 2."""
    from precompute import sources
    from precompute.jobs import ensure
    from precompute.pairs import semeval as task
    from precompute.pairs.models import check_model
    from precompute.workspace import Workspace

    workspace = Workspace()
    if model and model not in {run["model"] for run in task.recorded_runs()}:
        check_model(workspace, model)
    _take(task.SOURCE, file)
    if sources.is_fetched(task.SOURCE):
        ensure(workspace, task.SLOW_MODELS.get(model or "", task.SEMEVAL))
    else:
        print_notes(
            [
                "SemEval-2012 could not be downloaded, so these are the recorded scores only. Give a zip of it with "
                "--file."
            ]
        )
    groups = {"measured": task.workspace_runs(workspace), "recorded": task.recorded_runs()}
    groups = {name: [run for run in runs if model in (None, run["model"])] for name, runs in groups.items()}
    if as_json:
        return print_json(
            {name: task.overview(runs).to_dicts() if runs else [] for name, runs in groups.items()}
            | {"published": task.published_overview().to_dicts()}
        )
    for title, runs in zip(("Measured in this workspace", "Recorded from our runs"), groups.values(), strict=True):
        if runs:
            print_table(f"{title}: means over the 69 test relations, with 95% intervals", task.readable_overview(runs))
    print_table("Published", task.published_overview())


@evaluate.command()
def ablation(as_json: AsJson = False) -> None:
    """What each ingredient and setting adds to a pair model, from our recorded runs."""
    from precompute.pairs.ablation import ablation_table

    if as_json:
        return print_json({"variants": ablation_table().to_dicts()})
    print_table("SemEval correlations and cluster purity of short trainings", ablation_table())


@evaluate.command()
def clusters(file: BenchmarkFile = None, as_json: AsJson = False) -> None:
    """Cluster purity in each BLESS domain, or in domains built from WordNet."""
    import polars as pl

    from precompute.jobs import ensure, summary_of
    from precompute.pairs.clusters import DOMAINS
    from precompute.workspace import Workspace

    workspace = Workspace()
    _take("bless", file)
    ensure(workspace, DOMAINS)
    summary = summary_of(workspace, DOMAINS)
    if as_json:
        return print_json(summary)
    rows = [
        {"domain": domain, **scores} for domain, scores in (summary["domains"] | {"mean": summary["purity"]}).items()
    ]
    print_table(f"Cluster purity in domains from {summary['source']}", pl.DataFrame(rows))


@evaluate.command()
def similarity(
    model: Model = None,
    file: Annotated[
        Path | None,
        typer.Option(help="Your own rated pairs, as CSV, TSV or .xlsx: two words and a rating in each row."),
    ] = None,
    header: Header = None,
    as_json: AsJson = False,
) -> None:
    """Word similarity: the benchmarks of the thesis's table 4.3, or your own rated pairs."""
    import polars as pl

    from core.definitions.benchmarks import rated_pairs
    from core.tables import read_table_file
    from precompute.definitions import evaluation
    from precompute.definitions.models import WORD_MODELS, check_word_model
    from precompute.jobs import build, ensure, summary_of
    from precompute.recorded import recorded
    from precompute.workspace import Workspace

    if model:
        check_word_model(model)
    workspace, origin, unknown = Workspace(), "Measured", pl.DataFrame()
    if file:
        table = read_table_file(file, 2, header)
        rated = rated_pairs(table)
        print_notes(table.notes)
        ensure(workspace, *evaluation.SIMILARITY.needed(workspace))
        scored = evaluation.with_cosines(workspace, rated)
        scores = {"your file": evaluation.scores_of(scored)}
        unknown = evaluation.unknown_pairs(scored)
    else:
        build(workspace, [evaluation.SIMILARITY])
        scores = summary_of(workspace, evaluation.SIMILARITY)["benchmarks"]
        if not scores:
            print_notes(["The benchmarks could not be downloaded, so these are our recorded scores."])
            scores, origin = recorded("similarity")["benchmarks"], "Recorded"
    if as_json:
        rows = evaluation.overview(scores).filter(pl.col("model") == model if model else True)
        return print_json({"origin": origin.lower(), "scores": rows.to_dicts(), "unknown_pairs": unknown.to_dicts()})
    others = [f"{prefix}{name}" for name in WORD_MODELS if model not in (None, name) for prefix in ("", "published ")]
    print_table(
        f"{origin} Spearman × 100, with 95% intervals", evaluation.readable_overview(scores).drop(others, strict=False)
    )
    if len(unknown):
        print_table(f"Pairs with an unknown word, which get the median score: {len(unknown):,}", unknown.head(20))


@evaluate.command()
def senses(
    lang: Annotated[str | None, typer.Option(help="Only this language.")] = None, as_json: AsJson = False
) -> None:
    """AutoExtend on JWSAN-1400 and SCWS, and the placing of words taken out of the wordnet."""
    import polars as pl

    from precompute.jobs import build, summary_of
    from precompute.senses.explore import sense_scores
    from precompute.senses.jobs import SENSE_SCORES, placing_job
    from precompute.senses.resources import check_language, languages
    from precompute.workspace import Workspace

    workspace = Workspace()
    check_language(workspace, lang or "ja")
    chosen = [lang] if lang else languages(workspace)
    build(workspace, [*(SENSE_SCORES[code] for code in chosen if code in SENSE_SCORES), *map(placing_job, chosen)])
    scores = sense_scores(workspace)
    placing = pl.DataFrame([{"lang": code} | summary_of(workspace, placing_job(code)) for code in chosen])
    if as_json:
        return print_json({"scores": scores.to_dicts(), "placing": placing.to_dicts()})
    print_table("Spearman correlation with people, with 95% intervals", scores)
    print_table("Placing words that were taken out of the wordnet", placing)


@evaluate.command()
def relations(
    model: Model = None,
    split: Annotated[str | None, typer.Option(help="Only nouns, full or lexical.")] = None,
    measure: Annotated[
        bool,
        typer.Option(
            "--measure", help="Train the models on this workspace's corpus too, which takes some minutes a split."
        ),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Relation classification: the LexNET family and the fused models on four data sets, and the general classifier."""
    import polars as pl

    from core.errors import check_choice
    from core.relations.lexnet import MODELS
    from precompute.jobs import build
    from precompute.relations import evaluation
    from precompute.relations.naming import general_scores
    from precompute.workspace import Workspace

    workspace = Workspace()
    splits = [check_choice("split", split, evaluation.SPLITS)] if split else list(evaluation.SPLITS)
    shown = (
        pl.col("model").str.strip_suffix(" (published)")
        == check_choice("model", model, [*MODELS, *evaluation.FUSED_MODELS])
        if model
        else pl.lit(True)
    )
    if measure:
        build(workspace, [evaluation.LEXNET[name] for name in splits])
    found = [(name, *item) for name in splits for item in evaluation.summaries(workspace, name).items()]
    general = general_scores(workspace)
    if as_json:
        runs = [
            {
                "split": name,
                "origin": origin,
                "corpus": summary["corpus"],
                "scores": evaluation.overview(name, summary).filter(shown).to_dicts(),
                "coverage": evaluation.coverage(name, summary).to_dicts(),
            }
            for name, origin, summary in found
        ]
        return print_json({"runs": runs, "general": general})
    for name, origin, summary in found:
        title = f"{evaluation.SPLITS[name]}, {origin} with paths from {summary['corpus']}"
        print_table(f"{title}: weighted F1 over three seeds", evaluation.by_model(name, summary, "f1").filter(shown))
        print_table("Path coverage", evaluation.coverage(name, summary))
    print(
        f"The general classifier, on words kept out of training: macro F1 {general['macro_f1']:.3f}, calibration "
        f"error {general['calibration_error']:.3f}."
    )
