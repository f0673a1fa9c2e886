"""The `relata` command. Commands import what they need when they run, so that --help is quick."""

import gc
import io
import sys

import typer

from app.commands import benchmarks, definitions, export, generation, pairs, relations, senses, worker, workspace
from core.errors import UserError, explained, is_disk_full

cli = typer.Typer(
    name="relata",
    help="Explore how words relate. Start with: relata serve",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for subject in (workspace, pairs, relations, definitions, generation, senses, export, benchmarks, worker):
    cli.add_typer(subject.commands)


def main() -> None:
    # Loading models makes millions of lasting objects, which the default threshold would scan again and again.
    gc.set_threshold(200_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # whatever the locale, since glosses may be Japanese
    try:
        cli(prog_name="relata")
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        if not isinstance(error, OSError) and not is_disk_full(error):
            raise
        print(explained(error), file=sys.stderr)
        sys.exit(1)


if __name__ == "__main__":
    main()
