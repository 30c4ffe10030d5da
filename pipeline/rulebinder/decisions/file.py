"""`raw/<work>/fixes.toml`, read with the line of each decision."""

import re
import tomllib
from collections import defaultdict
from pathlib import Path

from rulebinder.decisions.schema import Decisions
from rulebinder.read import toml_files

_HEADER = re.compile(r"""[ \t]*\[\[[ \t]*["']?(\w+)["']?[ \t]*\]\][ \t]*(?:#.*)?\r?""")


def file_text(path: Path) -> str:
    return toml_files.read_text(path) if path.exists() else ""


def load_decisions(path: Path) -> Decisions:
    return parse_decisions(file_text(path), path)


def parse_decisions(text: str, path: Path) -> Decisions:
    decisions = toml_files.parse(text, path, Decisions)
    lines: dict[str, list[int]] = defaultdict(list)
    for line, table in headers(text):
        lines[table].append(line)
    for table, numbers in lines.items():
        for decision, line in zip(getattr(decisions, table), numbers, strict=True):
            decision.line = line
    return decisions


def headers(text: str) -> list[tuple[int, str]]:
    """The line and name of each [[table]] in valid TOML. Parsers keep no positions."""
    lines = text.split("\n")
    found: list[tuple[int, str]] = []
    start = 0
    for index, line in enumerate(lines):
        # What comes before a look-alike inside a string or an array is not whole TOML.
        if (header := _HEADER.fullmatch(line)) and _is_whole(lines[start:index]):
            found.append((index + 1, header[1]))
            start = index
    return found


def _is_whole(lines: list[str]) -> bool:
    try:
        tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError:
        return False
    return True
