"""The locks that a command holds while it writes to an archive."""

from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from rulebinder.archive.folders import Folders
from rulebinder.archive.report import Progress
from rulebinder.model.errors import SourceError


def decisions_lock(folders: Folders) -> FileLock:
    """Separate from the build's lock, so that a decision need not wait for a build."""
    folders.make_private()
    return FileLock(folders.private / "decisions.lock")


@contextmanager
def locked(folders: Folders, progress: Progress) -> Iterator[None]:
    """One writer at a time. A failure to write becomes a message."""
    try:
        folders.make_private()
        lock = FileLock(folders.private / "lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            progress("Waiting for another build", 0, 1)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        in_the_way = isinstance(error, NotADirectoryError | FileExistsError)
        remedy = (
            "Move the file that stands where a folder is needed, or name another archive with -C."
            if in_the_way
            else "Free some disk space or mend the permissions, and run again. Nothing was lost."
        )
        remedy = " ".join([remedy, *getattr(error, "__notes__", ())])
        subject = str(error.filename or folders.root)
        raise SourceError(subject, error.strerror or str(error), remedy) from error
