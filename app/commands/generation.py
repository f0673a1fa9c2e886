"""define, and evaluate definitions."""

import typer

commands = typer.Typer()
