"""The `relata` command. The library is loaded only when a command runs, so that --help is quick."""

import gc
import io
import sys

import typer
from relata.app.commands import benchmarks, export, pairs, senses, words, workspace
from relata.core.errors import UserError, explained, is_disk_full

cli = typer.Typer(
    name="relata",
    help="Explore how words relate. Start with: relata serve",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for subject in (workspace, pairs, words, senses, export, benchmarks):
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
