"""Reading the TOML files that people edit, with mistakes reported by line."""

import os
import re
import tomllib
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rulebinder.model.errors import SourceError, UsageError
from rulebinder.model.stored import FORMAT
from rulebinder.read.encoding import text_of
from rulebinder.text.dates import readings

Model = TypeVar("Model", bound=BaseModel)


def read_text(path: Path) -> str:
    """The file's text, as editors on any system save it."""
    try:
        return text_of(path.read_bytes())
    except OSError as error:
        cause = f"it cannot be opened ({error.strerror})"
        raise SourceError(str(path), cause, "Check its permissions.") from error


def load(path: Path, model: type[Model]) -> Model:
    """The file as `model`, or the model's defaults when there is no such file."""
    return parse(read_text(path) if os.path.lexists(path) else "", path, model)


def parse(text: str, path: Path, model: type[Model]) -> Model:
    try:
        values = _dates_as_text(tomllib.loads(text))
    except (ValueError, RecursionError) as error:  # also a number too long to convert
        raise SourceError(str(path), f"it is not valid TOML: {error}", "Mend that line.") from error
    refuse_newer(values.get("format"), path)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        key = next((part for part in reversed(first["loc"]) if isinstance(part, str)), "")
        causes = {
            "extra_forbidden": f"`{key}` is not a known key",
            "missing": f"`{key}` is missing",
        }
        message = first["msg"].removeprefix("Value error, ")
        cause = causes.get(first["type"], f"`{key}` is wrong: {message}")
        subject = f"{path}:{_line_of(text, first['loc'])}"
        if first["type"] == "extra_forbidden" and first["loc"][1:] and key in model.model_fields:
            table = f"[[{first['loc'][0]}]]"
            cause = f"`{key}` stands below {table}, so it counts as part of that table"
            raise SourceError(subject, cause, f"Move it above the first {table} line.") from error
        raise SourceError(subject, cause, "Mend that line or its table.") from error


def refuse_newer(version: object, path: Path) -> None:
    if isinstance(version, int) and version > FORMAT:
        raise SourceError(
            str(path),
            f"its format, {version}, is newer than the {FORMAT} that this Rulebinder reads",
            "Upgrade Rulebinder.",
        )


def stored_date(typed: str) -> str:
    """A date that a person typed, as these files hold it: 1990, 1990-03 or 1990-03-01."""
    dates = [typed] if re.fullmatch(r"\d{4}(?:-(?:0[1-9]|1[0-2]))?", typed) else readings(typed)
    if len(dates) != 1:
        remedy = "Write it as 1990, 1990-03 or 1990-03-01."
        raise UsageError(typed, "it is no date, or can be read in two ways", remedy)
    return dates[0]


def _dates_as_text(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _dates_as_text(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_dates_as_text(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value


def _line_of(text: str, location: tuple[int | str, ...]) -> int:
    """The line of a key, or of the table that lacks it. TOML parsers keep no positions."""
    start, end = 0, len(text)
    for key, index in zip(location, (*location[1:], None), strict=False):
        if not isinstance(key, str):
            continue
        name = re.escape(key)
        tables = list(re.finditer(rf"(?m)^[ \t]*\[\[?[ \t]*{name}[ \t]*\]", text))
        nth = index if isinstance(index, int) else 0
        if start == 0 and nth < len(tables):
            start = tables[nth].start()
            following = re.compile(r"(?m)^[ \t]*\[\[").search(text, tables[nth].end())
            end = following.start() if following else end
        elif found := re.compile(rf"(?m)^[ \t]*\"?{name}\"?[ \t]*=").search(text, start, end):
            start = found.start()
    return text.count("\n", 0, start) + 1
