from typing import Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import emit, showing_progress
from rulebinder.model.errors import UsageError


def command(
    context: typer.Context,
    old: Annotated[str, typer.Argument(help="The earlier edition: a work's id, or a file.")],
    new: Annotated[str, typer.Argument(help="The later edition.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    change_list: Annotated[
        str | None, typer.Option(metavar="LIST", help="The publisher's list: a work, or a file.")
    ] = None,
) -> None:
    """Compare two editions rule by rule."""
    if as_json and markdown:
        raise UsageError("--markdown", "it cannot go with --json", "Give one of the two.")
    with showing_progress() as progress:
        archive = rulebinder.Archive(context.obj)
        comparison = archive.diff(old, new, change_list=change_list, progress=progress)
    emit(rulebinder.render(comparison, "json" if as_json else "markdown" if markdown else "text"))
