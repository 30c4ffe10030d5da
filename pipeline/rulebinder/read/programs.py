"""The outside programs that convert old Word files and RTF."""

import os
import shutil
from pathlib import Path

_MAC_OFFICE = "Applications/LibreOffice.app/Contents/MacOS"


def converters() -> dict[str, str | None]:
    """The path of each program that converts old Word files, or None if it is not installed."""
    return {"antiword": shutil.which("antiword"), "LibreOffice": _office()}


def versions() -> dict[str, str]:
    """Each converter's size and date, since starting it to ask its version takes seconds."""
    found = {}
    for program, path in converters().items():
        status = Path(path).stat() if path else None
        found[program] = f"{status.st_size} {status.st_mtime_ns}" if status else "absent"
    return found


def _office() -> str | None:
    """LibreOffice's path. Its installers for Windows and macOS leave it off the PATH."""
    roots = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
    folders = [Path(root, "LibreOffice", "program") for root in roots]
    folders += [Path(root, _MAC_OFFICE) for root in ("/", os.environ.get("HOME", "/"))]
    return (
        shutil.which("soffice")
        or shutil.which("libreoffice")
        or shutil.which("soffice", path=os.pathsep.join(map(str, folders)))
    )
