from pathlib import Path
from typing import Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import Language, conclude, showing_progress


def command(
    context: typer.Context,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Files or folders.")],
    work: Annotated[
        str | None, typer.Option(metavar="ID", help="Gather the files as this one work.")
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="ID", help="The game it belongs to.")] = None,
    amends: Annotated[
        list[str] | None, typer.Option(metavar="WORK", help="A work that these errata change.")
    ] = None,
    companion: Annotated[
        list[str] | None, typer.Option(metavar="WORK", help="A booklet from the same box.")
    ] = None,
    language: Language = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Use these files instead of the work's own.")
    ] = False,
) -> None:
    """Copy rulebooks, scans or errata into the archive."""
    with showing_progress() as progress:
        report = rulebinder.Archive(context.obj).add(
            files,
            work=work,
            game=game,
            amends=amends or [],
            companions=companion or [],
            language=language,
            replace=replace,
            progress=progress,
        )
    conclude(report, *(f"Added {name}." for name in report.works))
