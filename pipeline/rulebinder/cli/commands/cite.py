from typing import Annotated, Literal

import typer

import rulebinder
from rulebinder.cli.terminal import emit, say


def command(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="ID", help="A rule, erratum or fix, such as river-raid/4.2.")
    ],
    style: Annotated[
        Literal["text", "bibtex", "csl-json"], typer.Option("--format", help="How to word it.")
    ] = "text",
) -> None:
    """Cite a rule, with its permalink, its source's checksum and the errata applied."""
    cited = rulebinder.Archive(context.obj).cite(name)
    emit({"text": cited.text, "bibtex": cited.bibtex, "csl-json": cited.csl}[style]())
    if not cited.work.publish:
        say(f"notice: {cited.work.id} is kept off the site, so the permalink leads nowhere.")
    elif cited.url.startswith("file:"):
        say("notice: The permalink is a local file. Set `url` in rulebinder.toml to publish it.")
