"""Ids come from what is printed, never from position, so that they survive edits."""

import hashlib
import re
import unicodedata

_SAFE_ID = re.compile(r"[^\W_][\w.-]{0,99}")
_DEVICE = re.compile(r"con|prn|aux|nul|con(?:in|out)\$|(?:com|lpt)[0-9¹²³]", re.IGNORECASE)


def slug(text: str, longest: int = 60) -> str:
    """Lower-case ASCII words joined by hyphens. Dots between digits stay, as in 7.10."""
    folded = unicodedata.normalize("NFKD", text.casefold())
    bare = re.sub(r"['’\u0300-\u036f]", "", folded)
    joined = "-".join(re.findall(r"[a-z0-9]+(?:\.[0-9][a-z0-9]*)*", bare))
    if len(joined) <= longest:
        return joined
    return joined[: longest + 1].rpartition("-")[0] or joined[:longest]


def digest(*parts: object, length: int = 8) -> str:
    """A short, stable name for things that have no printed one."""
    text = "\x1f".join(map(str, parts))
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:length]


def is_safe_id(name: str) -> bool:
    """Whether a work or game id can be a file name that stays inside its folder."""
    return bool(_SAFE_ID.fullmatch(name)) and ".." not in name and not name.endswith(".")


def is_device_name(name: str) -> bool:
    """Whether Windows takes a file of this name for a device, as it does `con` and `aux.txt`."""
    return bool(_DEVICE.fullmatch(name.partition(".")[0].rstrip()))


def folded(name: str) -> str:
    """Names that fold alike are one file on Windows or macOS."""
    return unicodedata.normalize("NFC", name).casefold()


def work_of(record_id: str) -> str:
    return record_id.partition("/")[0]
