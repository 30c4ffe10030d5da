from typing import Annotated, Literal

import typer

import rulebinder
from rulebinder.cli.terminal import emit


def command(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="ID", help="A rule, erratum or fix, such as river-raid/4.2.")
    ],
    view: Annotated[
        Literal["in-force", "changes", "printed"], typer.Option(help="Which wording to print.")
    ] = "in-force",
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
) -> None:
    """Print a rule with its errata, fixes and references."""
    archive = rulebinder.Archive(context.obj)
    emit(archive.find(name).model_dump_json(indent=2) if as_json else archive.show(name, view=view))
