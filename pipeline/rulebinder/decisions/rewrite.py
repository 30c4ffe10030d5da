"""Changes to the text of a `fixes.toml`. All that a person wrote in it stays as it is."""

import re
from collections.abc import Iterable
from datetime import date

import tomlkit
from tomlkit.items import Comment

from rulebinder.decisions.file import headers
from rulebinder.decisions.schema import Decision
from rulebinder.model.stored import FORMAT

_HEAD = (
    f"# An editor's decisions on this work. They take effect in this order.\nformat = {FORMAT}\n"
)
_SIGNATURE = ("by", "when", "why")


def appended(text: str, decisions: Iterable[Decision]) -> str:
    added = "".join(f"\n{as_toml(decision)}" for decision in decisions)
    if not text.strip():
        return _HEAD + added
    return text + ("\n" * (not text.endswith("\n")) + added).replace("\n", _newline(text))


def as_toml(decision: Decision) -> str:
    values = decision.model_dump(exclude_defaults=True)
    keys = sorted(values, key=lambda key: (key in _SIGNATURE, key not in ("action", "record")))
    lines = [f"{key} = {_value(key, values[key])}" for key in keys]
    return "\n".join([f"[[{decision.table}]]", *lines, ""])


def _value(key: str, value: str | int | list[list[str]]) -> str:
    if isinstance(value, list):
        rows = (", ".join(map(_string, row)) for row in value)
        return "[\n" + "".join(f"    [{row}],\n" for row in rows) + "]"
    if isinstance(value, int) or (key == "when" and _is_date(value)):
        return str(value)
    return _string(value)


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


def _string(text: str) -> str:
    """A TOML 1.0 string. tomlkit writes escapes of TOML 1.1, which Python 3.11 cannot read."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    return '"' + re.sub(r"[\x00-\x1f\x7f]", lambda m: f"\\u{ord(m[0]):04x}", escaped) + '"'


def without(text: str, line: int) -> str:
    """The text without the decision that begins at a line. Comments in and around it stay."""
    above, own, below = _divided(text, line)
    [[table]] = tomlkit.parse("".join(own)).values()
    items = [table, *(item for _, item in table.value.body)]
    comments = [
        item.trivia.comment.rstrip("\r") + _newline(text)
        for item in items
        if (isinstance(item, Comment) or item.as_string().strip()) and item.trivia.comment
    ]
    if not comments and above and not above[-1].strip():
        above.pop()
    return "".join([*above, *comments, *below])


def with_record(text: str, line: int, record: str) -> str:
    """The text with another `record` in the decision that begins at a line."""
    above, own, below = _divided(text, line)
    document = tomlkit.parse("".join(own))
    [[table]] = document.values()
    table["record"] = record
    return "".join([*above, document.as_string(), *below])


def _divided(text: str, line: int) -> tuple[list[str], list[str], list[str]]:
    """The lines before a decision, its own, and those after its last key."""
    lines = re.findall(r"[^\n]*\n|[^\n]+", text)
    end = next((start - 1 for start, _ in headers(text) if start > line), len(lines))
    while end > line and re.fullmatch(r"\s*(#(?!.*(\"{3}|'{3})\s*$).*)?\s*", lines[end - 1]):
        end -= 1
    return lines[: line - 1], lines[line - 1 : end], lines[end:]


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"
