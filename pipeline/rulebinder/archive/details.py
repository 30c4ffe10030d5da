"""Changing what a work's manifest says of it. Its comments and other keys stay."""

from collections.abc import Mapping

import tomlkit
from pydantic import ValidationError

from rulebinder.archive import git, stored
from rulebinder.archive.add import Details
from rulebinder.archive.files import write_durably
from rulebinder.archive.folders import Folders
from rulebinder.archive.manifest import MANIFEST, Manifest, has_manifest, load_work
from rulebinder.model.errors import UsageError
from rulebinder.model.stored import FORMAT

Value = str | bool | list[str]


def set_details(folders: Folders, name: str, values: Mapping[str, Value]) -> list[str]:
    """An empty value gives the key back to detection. Returns notices for the user."""
    folder = folders.work(name)
    work, path = load_work(folder), folder / MANIFEST
    if has_manifest(folder):
        manifest = tomlkit.parse(stored.read_text(path))
    else:
        manifest = tomlkit.parse(f"format = {FORMAT}\n")
        manifest["sources"] = [source.model_dump() for source in work.sources]
    for key, value in values.items():
        if key == "date" and value:
            value = Details(date=str(value)).plain_date or ""
        if value in ("", []) or value is True:
            manifest.pop(key, None)
        else:
            manifest[key] = value
    text = tomlkit.dumps(manifest)
    try:
        Manifest.model_validate(tomlkit.parse(text).unwrap())
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{first['loc'][0]}: {first['msg'].removeprefix('Value error, ')}"
        raise UsageError(str(path), cause, "Nothing was written.") from error
    write_durably(path.resolve(), text)
    return git.keep_rules_true(folders)
