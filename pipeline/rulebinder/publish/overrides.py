"""An archive's own `mkdocs.yml`, and the files that it names."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from rulebinder.model.errors import SourceError

# The pages and their addresses depend on these, so an archive cannot override them.
_FIXED = {"INHERIT", "docs_dir", "site_dir", "nav", "use_directory_urls", "plugins", "hooks"}
_FIXED_IN_THEME = {"name", "custom_dir", "font"}


def override(config: dict[str, Any], file: Path) -> None:
    own, theme = _read(file)
    config |= {key: value for key, value in own.items() if key not in _FIXED}
    config["theme"] |= {key: theme[key] for key in theme if key not in _FIXED_IN_THEME}


def own_files(file: Path) -> dict[str, Path]:
    """The styles, scripts and pictures that go on the site, by their addresses."""
    files = {name: file.parent / name for name in _named_files(*_read(file))}
    for name, source in files.items():
        if Path(name).is_absolute() or ".." in Path(name).parts or not source.is_file():
            remedy = "Name a file in the archive's folder, by its path from there."
            raise SourceError(file.name, f"{name} is not in the archive", remedy)
    return files


def _read(file: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The settings, and those of the theme."""
    remedy = "Write it as plain YAML settings, or remove it."
    try:
        own = yaml.safe_load(file.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise SourceError(file.name, " ".join(str(error).split()), remedy) from error
    if not isinstance(own, dict):
        raise SourceError(file.name, "it holds no settings", remedy)
    theme = own.pop("theme", None)
    return own, theme if isinstance(theme, dict) else {}


def _named_files(own: Mapping[str, Any], theme: Mapping[str, Any]) -> Iterator[str]:
    named = [theme.get("logo"), theme.get("favicon")]
    for key in ("extra_css", "extra_javascript"):
        named += own[key] if isinstance(own.get(key), list) else []
    for entry in named:
        name = entry.get("path") if isinstance(entry, dict) else entry
        if isinstance(name, str) and "//" not in name:
            yield name
