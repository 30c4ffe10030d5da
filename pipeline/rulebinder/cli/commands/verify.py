from typing import Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import Fast, conclude, showing_progress


def command(
    context: typer.Context,
    reread: Annotated[
        bool, typer.Option("--reread", help="Run OCR again too, and trust no cached page.")
    ] = False,
    fast: Fast = False,
) -> None:
    """Prove that the sources and the log give exactly what is published."""
    with showing_progress() as progress:
        report = rulebinder.Archive(context.obj).verify(reread=reread, fast=fast, progress=progress)
    count = len(report.works)
    proved = (
        f"Verified {count} {'work' if count == 1 else 'works'}: the sources match their "
        "checksums, and the log gives exactly the published text."
    )
    conclude(report, *([] if report.failures else [proved]))
