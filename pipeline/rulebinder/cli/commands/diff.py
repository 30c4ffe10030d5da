from typing import Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import emit, showing_progress


def command(
    context: typer.Context,
    old: Annotated[str, typer.Argument(help="The earlier edition: a work's id, or a file.")],
    new: Annotated[str, typer.Argument(help="The later edition.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Compare two editions rule by rule."""
    from rulebinder.export.editions import as_text

    with showing_progress() as progress:
        comparison = rulebinder.Archive(context.obj).diff(old, new, progress=progress)
    emit(comparison.model_dump_json(indent=2) if as_json else as_text(comparison))
