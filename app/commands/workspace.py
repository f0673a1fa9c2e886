"""serve, build, corpora and status."""

from pathlib import Path
from typing import Annotated

import typer
from relata.app.commands.common import AsJson, print_notes, show

import relata

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "localhost",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8501,
) -> None:
    """Start the app, and any missing jobs in the background."""
    from relata.app.server import serve as start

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
                "Files or folders of text, HTML, subtitles, CoNLL-U, JSON Lines or WikiExtractor output, compressed "
                "or not. A pair model, own, is adapted to them."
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
    built = relata.load(device=device).build(
        *jobs or (),
        corpus=corpus or (),
        corpus_name=corpus_name,
        default_corpus=default_corpus,
        lang=lang,
        lexicon=lexicon,
        vectors=vectors,
        retrain=retrain,
        minutes=minutes,
        ray=ray,
        tell=lambda step: print_notes([step]),
    )
    show(built, as_json)


@commands.command()
def corpora(
    use: Annotated[
        str | None, typer.Option(metavar="NAME", help="Make this one current. Nothing is parsed again.")
    ] = None,
    delete: Annotated[
        str | None, typer.Option(metavar="NAME", help="Delete its sentences and its model, but not your files.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the corpora that the workspace keeps, switch to one, or delete one."""
    show(relata.load().corpora(use=use, delete=delete), as_json)


@commands.command()
def status(as_json: AsJson = False) -> None:
    """Show jobs, sources, the device and disk use."""
    show(relata.load().status(), as_json)


@commands.command(hidden=True)
def job(name: str) -> None:
    """What the server runs behind the app."""
    relata.load().run_job(name)
