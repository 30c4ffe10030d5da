from pathlib import Path
from typing import Annotated, Literal

import typer

import rulebinder
from rulebinder.cli.terminal import conclude


def command(
    context: typer.Context,
    work: Annotated[str, typer.Argument(help="The work's id.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")],
    to: Annotated[
        Literal["pdf", "docx"] | None, typer.Option(help="Default: by the end of the file's name.")
    ] = None,
    marks: Annotated[bool, typer.Option(help="Mark what errata changed.")] = True,
    tracked: Annotated[
        bool, typer.Option("--tracked", help="In Word, give the errata as tracked changes.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="SECTION", help="A number, title or id. May be repeated."),
    ] = None,
    changed: Annotated[
        bool, typer.Option("--changed", help="Only the rules that errata changed.")
    ] = False,
    paper: Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False)] = "a4",
    rulings: Annotated[bool, typer.Option(help="Include your club's own rulings.")] = True,
) -> None:
    """Write the rules in force as a PDF or Word file to hand out."""
    report = rulebinder.Archive(context.obj).export(
        work,
        out,
        to=to,
        marks=marks,
        tracked=tracked,
        only=only or (),
        changed=changed,
        paper=paper,
        rulings=rulings,
    )
    conclude(report, f"Wrote {out}.")
