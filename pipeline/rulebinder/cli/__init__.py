"""The `rulebinder` command: a thin layer over the public API."""

import atexit
import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from rulebinder.cli.commands import (
    add,
    build,
    check,
    cite,
    convert,
    decide,
    diff,
    doctor,
    export,
    mcp,
    review,
    search,
    serve,
    show,
    verify,
)
from rulebinder.cli.terminal import say
from rulebinder.model.errors import RulebinderError, UsageError

# Python's 700 would have it search the libraries' objects again and again while they load.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (add, build, convert, serve, search, show, cite, diff, check, review, verify, doctor):
    app.command(module.__name__.rpartition(".")[2])(module.command)
app.command("export")(export.command)
app.add_typer(decide.command, name="decide")
app.command("mcp")(mcp.command)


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
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # the last collection would only free what the system takes back
    try:
        app(prog_name="rulebinder")
    except RulebinderError as error:
        say(f"error: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        remedy = "Check the path, its permissions and the free disk space."
        say(f"error: {error.filename or 'Rulebinder'}: {error.strerror or error}. {remedy}")
        sys.exit(1)
