"""Writing a file whole or not at all, and checksums."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from rulebinder.model import limits
from rulebinder.model.errors import SourceError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path`, with its permissions, when the block ends well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid4().hex}.partial")
    try:
        if path.is_file():
            partial.touch(0o600)  # the file may be private
        yield partial
        if path.is_file():
            copy_permissions(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def copy_permissions(old: Path, new: Path) -> None:
    """The owner, group, mode and access list, as far as this account and this disk allow."""
    was, times = old.stat(), new.stat()
    if hasattr(os, "chown"):
        for owner, group in ((-1, was.st_gid), (was.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
    with suppress(OSError):
        shutil.copystat(old, new)
        os.utime(new, ns=(times.st_atime_ns, times.st_mtime_ns))


def write_durably(path: Path, content: str | bytes) -> None:
    """Replaces a file in one step, and syncs it to disk. A link stays a link."""
    with replacing(path.resolve()) as partial, partial.open("wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


def checksum_within_limit(path: Path) -> str:
    """A new source's checksum. One that is too big is refused before any of it is read."""
    with suppress(OSError):  # `checksum` explains it
        if path.stat().st_size > limits.FILE_BYTES:
            cause = f"it is larger than {limits.FILE_BYTES >> 20} MB"
            raise SourceError(str(path), cause, "Split it, and add the parts as one work.")
    return checksum(path)


def checksum(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():  # reading a pipe or a device may never end
            raise SourceError(str(path), "it is not an ordinary file", "Give the document itself.")
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise SourceError(
            str(path), f"it cannot be opened ({error.strerror})", "Check its path and permissions."
        ) from error
