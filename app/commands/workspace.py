"""serve, build and status."""

from pathlib import Path
from typing import Annotated

import typer

from app.commands.common import AsJson, print_json, print_notes, print_table
from core.errors import UserError

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "localhost",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501,
) -> None:
    """Start the app, and any missing jobs in the background."""
    from app.server import serve as start

    start(host, port)


@commands.command()
def build(
    jobs: Annotated[
        list[str] | None,
        typer.Argument(metavar="[JOB]...", help="As `relata status` lists them. Default: all that the pages need."),
    ] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH...",
            help=(
                "Files or folders of plain text, CoNLL-U, JSON Lines or WikiExtractor output, compressed or not. A "
                "pair model, own, is adapted to them."
            ),
        ),
    ] = None,
    corpus_name: Annotated[str | None, typer.Option(help="What pages call that corpus.")] = None,
    default_corpus: Annotated[
        bool, typer.Option("--default-corpus", help="Go back to WordNet's glosses and examples.")
    ] = False,
    lang: Annotated[
        str | None,
        typer.Option(help="With --corpus, its language, if the guess is wrong. Alone, build this language's senses."),
    ] = None,
    lexicon: Annotated[
        str | None, typer.Option(help="With --lang: a WN-LMF file or a wn lexicon such as omw-fr:1.4, or default.")
    ] = None,
    vectors: Annotated[
        str | None, typer.Option(help="With --lang: a word2vec text file or a spaCy model, or default.")
    ] = None,
    retrain: Annotated[
        bool, typer.Option("--retrain", help="Also train nlra from nothing on the workspace's corpus.")
    ] = False,
    minutes: Annotated[
        float | None,
        typer.Option(min=0.001, help="Train each model for this long instead of its usual number of steps."),
    ] = None,
    device: Annotated[str, typer.Option(help="auto, cpu or cuda.")] = "auto",
    ray: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Parse and count on this Ray cluster.")] = None,
    as_json: AsJson = False,
) -> None:
    """Run jobs and what they need, skipping those that are up to date."""
    from core.training import choose_device
    from precompute import jobs as runner
    from precompute.catalogue import all_jobs, corpus_jobs, jobs_named, sense_jobs
    from precompute.cluster import connect
    from precompute.corpus import refresh_corpus, use_corpus
    from precompute.pairs.own import OWN_MODEL
    from precompute.senses.resources import bring, check_language
    from precompute.workspace import Workspace

    workspace, names, paths = Workspace(device=device, minutes=minutes, ray=ray), jobs or [], corpus or []
    known = {*all_jobs(workspace), OWN_MODEL.name, *(job.name for job in OWN_MODEL.needed(workspace))}
    if paths:  # `--corpus a b c`, as a shell expands `*.txt`, leaves b and c among the job names
        paths += [Path(name) for name in names if name not in known and Path(name).exists()]
        names = [name for name in names if name in known or not Path(name).exists()]
    if paths and default_corpus:
        raise UserError("--corpus and --default-corpus contradict each other. Give one of them.")
    choose_device(device)
    if (lexicon or vectors) and not lang:
        raise UserError("--lexicon and --vectors need --lang, as in: relata build --lang ja --vectors chive.txt")
    if ray:
        connect(ray)
    if lang and not paths:
        if lexicon or vectors:
            bring(workspace, lang, lexicon, vectors)
        check_language(workspace, lang)
        names = names or [job.name for job in sense_jobs(lang)]
    if paths or default_corpus:
        jobs_named(workspace, [name for name in names if name not in known], retrain)  # a slip costs no parsing
        use_corpus(workspace, paths, corpus_name, lang)
        names = names or [job.name for job in corpus_jobs(workspace)]
    wanted = jobs_named(workspace, names, retrain)
    try:
        refresh_corpus(workspace)
    finally:  # a file that has since been broken must not hold up the other jobs
        runner.build(workspace, wanted, lambda step: print_notes([step]))
    if as_json:
        print_json({"jobs": [job.name for job in runner.in_order(workspace, wanted)]})
    else:
        print("Everything asked for is up to date.")


@commands.command()
def status(as_json: AsJson = False) -> None:
    """Show jobs, sources, the device and disk use."""
    import polars as pl

    from precompute.overview import overview
    from precompute.workspace import Workspace

    report = overview(Workspace())
    if as_json:
        return print_json(report)
    for part in ("jobs", "sources", "folders"):
        print_table(part.capitalize(), pl.DataFrame(report[part]))
    print(f"Corpus: {report['corpus']}\nDevice: {report['device']}")
