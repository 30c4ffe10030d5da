"""The `rulebinder` command: a thin layer over the public API."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from rulebinder.cli import commands
from rulebinder.cli.terminal import say
from rulebinder.model.errors import RulebinderError, UsageError

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in pkgutil.iter_modules(commands.__path__):
    command = import_module(f"{commands.__name__}.{module.name}").command
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=module.name)
    else:
        app.command(module.name)(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"rulebinder {version('rulebinder')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    archive: Annotated[
        Path, typer.Option("-C", metavar="DIR", help="The archive's folder.")
    ] = Path(),
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Print the version.")
    ] = False,
) -> None:
    """Turn wargame rulebooks, scans and errata into linked records, datasets and a site."""
    context.obj = archive


def main() -> None:
    try:
        app(prog_name="rulebinder")
    except RulebinderError as error:
        say(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
