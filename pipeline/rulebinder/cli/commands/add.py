from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import Language, conclude, showing_progress

if TYPE_CHECKING:
    from rulebinder.model.document import Work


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
    supersedes: Annotated[
        list[str] | None, typer.Option(metavar="WORK", help="The edition that this one replaces.")
    ] = None,
    title: Annotated[
        str | None, typer.Option(help="Its title, in place of the detected one.")
    ] = None,
    date: Annotated[str | None, typer.Option(help="Its date, such as 1990-03.")] = None,
    kind: Annotated[str | None, typer.Option(help="Such as rulebook, charts or errata.")] = None,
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
            supersedes=supersedes or [],
            language=language,
            title=title,
            date=date,
            kind=kind,
            replace=replace,
            progress=progress,
        )
    conclude(report, *(_added(name, report.described.get(name)) for name in report.works))


def _added(name: str, work: "Work | None") -> str:
    if work is None:
        return f"Added {name}. Its title is read when it is built."
    known = [
        work.kind,
        work.edition,
        work.date,
        work.publisher,
        work.designer and f"by {work.designer}",
    ]
    return f"Added {name}: “{work.title}” ({'; '.join(filter(None, known))})."
