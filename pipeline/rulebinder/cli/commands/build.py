from typing import TYPE_CHECKING, Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import Fast, Jobs, conclude, showing_progress

if TYPE_CHECKING:
    from rulebinder.model.tally import Tally


def command(
    context: typer.Context,
    no_site: Annotated[bool, typer.Option("--no-site", help="Write only corpus/.")] = False,
    jobs: Jobs = None,
    fast: Fast = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Read scans on this Dask cluster.")
    ] = None,
) -> None:
    """Write the datasets to corpus/ and the site to site/."""
    archive = rulebinder.Archive(context.obj)
    with showing_progress() as progress:
        report = archive.build(
            site=not no_site, jobs=jobs, fast=fast, scheduler=scheduler, progress=progress
        )
    root, count = archive.path.resolve(), len(report.works)
    summary = [_counted(work, tally) for work, tally in report.tallies.items()]
    if any(tally.waiting for tally in report.tallies.values()):
        summary.append("Run `rulebinder check` to see what waits, and `review` to settle it.")
    summary.append(f"Built {count} {'work' if count == 1 else 'works'} into {root / 'corpus'}.")
    if not no_site:
        summary.append(f"Open {(root / 'site' / 'index.html').as_uri()}")
    conclude(report, *summary)


def _counted(work: str, tally: "Tally") -> str:
    return (
        f"{work}: {tally.entries} {'entry' if tally.entries == 1 else 'entries'}: "
        f"{tally.applied} applied, {tally.held} held, {tally.attached} attached, "
        f"{tally.components} components, {tally.unplaced} unplaced; {tally.signed_off} signed off."
    )
