"""Changing what a work's manifest says of it. Its comments and other keys stay."""

from collections.abc import Mapping
from pathlib import Path

import tomlkit

from rulebinder.archive.files import write_durably
from rulebinder.archive.folders import Folders
from rulebinder.archive.report import Report
from rulebinder.archive.works import git
from rulebinder.archive.works.manifest import MANIFEST, Manifest, has_manifest, load_work
from rulebinder.model.document import Source, Work
from rulebinder.model.errors import SourceError, UsageError
from rulebinder.model.stored import FORMAT
from rulebinder.read import toml_files


def set_details(folders: Folders, name: str, values: Mapping[str, object]) -> Report:
    work = load_work(folder := folders.existing_work(name))
    edit_manifest(folder, work, values, work.sources)
    return Report(works=[name], notices=git.write_rules(folders))


def edit_manifest(
    folder: Path, work: Work, values: Mapping[str, object], sources: list[Source]
) -> None:
    """`work` is what the manifest says now. An empty or default value removes its key."""
    path, exists = folder / MANIFEST, has_manifest(folder)
    old = toml_files.read_text(path) if exists else f"format = {FORMAT}\n"
    manifest = tomlkit.parse(old)
    for key, value in values.items():
        if value in ("", Manifest.model_fields[key].default):
            manifest.pop(key, None)
        else:
            manifest[key] = toml_files.stored_date(str(value)) if key == "date" else value
    if not exists or sources != work.sources:
        manifest["sources"] = [source.model_dump() for source in sources]
    new = tomlkit.dumps(manifest)
    try:
        toml_files.parse(new, path, Manifest)
    except SourceError as error:
        raise UsageError(str(path), error.cause, "Nothing was written.") from error
    if not exists or new != old:
        write_durably(path, new)
