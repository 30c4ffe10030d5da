from pathlib import Path
from typing import Annotated, Literal

import typer

import rulebinder
from rulebinder.cli.terminal import Fast, Jobs, Language, conclude, emit, showing_progress


def command(
    file: Annotated[Path, typer.Argument(help="A file, or a folder of page images.")],
    to: Annotated[
        Literal["json", "text", "markdown"],
        typer.Option(help="The document, the text as printed, or the rules in force."),
    ] = "json",
    language: Language = None,
    furniture: Annotated[
        bool, typer.Option("--furniture", help="Keep running heads and contents lists in text.")
    ] = False,
    fast: Fast = False,
    jobs: Jobs = None,
) -> None:
    """Read one file, with no archive, and print it."""
    with showing_progress() as progress:
        document = rulebinder.convert(
            file, language=language, fast=fast, jobs=jobs, linked=to != "text", progress=progress
        )
    emit(rulebinder.render(document, to, furniture=furniture))
    conclude(rulebinder.Report.of(document))
