"""The commands that take tools and results elsewhere."""

import typer

commands = typer.Typer()
