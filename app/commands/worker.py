"""What the server runs behind the app."""

import typer

commands = typer.Typer()


@commands.command(hidden=True)
def job(name: str) -> None:
    """Unlike build, it does not first read the user's corpus again, which they may have cancelled."""
    from precompute.catalogue import jobs_named
    from precompute.jobs import build
    from precompute.workspace import Workspace

    workspace = Workspace()
    build(workspace, jobs_named(workspace, [name], retrain=False))
