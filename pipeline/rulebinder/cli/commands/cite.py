from typing import Annotated, Literal

import typer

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
    from rulebinder.archive.folders import Folders
    from rulebinder.archive.plan import load_settings
    from rulebinder.publish.plain import citation

    folders = Folders(context.obj)
    settings = load_settings(folders)
    cited = citation(folders.corpus, name, settings, folders.site)
    emit({"text": cited.text, "bibtex": cited.bibtex, "csl-json": cited.csl}[style]())
    if not cited.work.publish:
        say(f"notice: {cited.work.id} is kept off the site, so the permalink leads nowhere.")
    elif not settings.url:
        say("notice: The permalink is a local file. Set `url` in rulebinder.toml to publish it.")
