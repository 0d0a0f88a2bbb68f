"""The commands for short scripts."""

import typer

commands = typer.Typer()
