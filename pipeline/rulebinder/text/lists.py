"""The marks that open the items of a list."""

import re

BULLET = re.compile(r"[•·▪■●○◦‣►*+–—-]\s{1,8}|[•▪■●]")
_LABEL = re.compile(r"\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4})[.)]\)?\s{1,8}")


def list_mark(line: str) -> str:
    """The bullet or label that the line opens with, with the space after it."""
    found = BULLET.match(line) or _LABEL.match(line)
    return found[0] if found else ""
