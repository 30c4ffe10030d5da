from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import rulebinder
from rulebinder.cli.terminal import emit, showing_progress

if TYPE_CHECKING:
    from rulebinder.model.document import Document


def command(
    context: typer.Context,
    old: Annotated[str, typer.Argument(help="The earlier edition: a work's id, or a file.")],
    new: Annotated[str, typer.Argument(help="The later edition.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Compare two editions rule by rule."""
    from rulebinder.export.editions import as_text, compare

    comparison = compare(_edition(context.obj, old), _edition(context.obj, new))
    emit(comparison.model_dump_json(indent=2) if as_json else as_text(comparison))


def _edition(archive: Path, name: str) -> "Document":
    """A work of the archive, unless the name is a path."""
    is_work = Path(name).name == name and (archive / "raw" / name).is_dir()
    if is_work or not (Path(name).exists() or Path(name).suffix.lstrip(".").isalpha()):
        return rulebinder.Archive(archive).document(name)
    with showing_progress() as progress:
        return rulebinder.convert(name, progress=progress)
