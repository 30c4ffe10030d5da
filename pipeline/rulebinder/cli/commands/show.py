from typing import Annotated, Literal

import typer

from rulebinder.cli.terminal import emit


def command(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="ID", help="A rule, erratum or fix, such as river-raid/4.2.")
    ],
    view: Annotated[
        Literal["in-force", "changes", "printed"], typer.Option(help="Which wording to print.")
    ] = "in-force",
    as_json: Annotated[bool, typer.Option("--json", help="Print it as JSON.")] = False,
) -> None:
    """Print a rule with its errata, fixes and references."""
    from rulebinder.archive.folders import Folders
    from rulebinder.export.corpus import read_document
    from rulebinder.model.ids import work_of
    from rulebinder.publish.plain import described, find

    corpus = Folders(context.obj).corpus
    if as_json:
        emit(find(read_document(corpus, work_of(name)), name).model_dump_json(indent=2))
    else:
        emit(described(corpus, name, view))
