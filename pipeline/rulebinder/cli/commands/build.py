from typing import Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import Fast, Jobs, conclude, showing_progress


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
    summary = [f"Built {count} {'work' if count == 1 else 'works'} into {root / 'corpus'}."]
    if not no_site:
        summary.append(f"Open {(root / 'site' / 'index.html').as_uri()}")
    conclude(report, *summary)
