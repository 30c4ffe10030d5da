"""Small archives, and the command line, for tests."""

import os
import subprocess
import sys
from pathlib import Path

from rulebinder import Archive

CHECKOUT = Path(__file__).parents[1]
RULES = """Canal Fight

7.0 MOVEMENT

7.8 Barges. A barge moves three hexes. It may not pass a lock (see 7.10).

7.9 Towpaths. Infantry on a towpath moves four hexes.

7.10 Locks. Opening a lock takes a turn. Roll one die:

• 1-3: The gate sticks.
• 4-6: The gate opens, see 7.8.

Lock Table

Die\tShift\tCode
1-3\t+2\t001
4-6\t=1+1\tNA
"""
ERRATA = """Canal Fight Errata

7.8 Barges (correction): Change "three hexes" to "two hexes".

7.9 Towpaths (clarification): Cavalry counts as infantry here.
"""


def write(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def canal_archive(folder):
    """An archive, not yet built, of a rulebook and its errata."""
    archive = Archive(folder / "archive")
    archive.add(write(folder, "rules.txt", RULES), game="canal")
    archive.add(write(folder, "errata.txt", ERRATA), amends=["rules"])
    return archive


def contents(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def withhold(archive, work, key="publish"):
    manifest = archive.path / "raw" / work / "work.toml"
    manifest.write_text(f"{key} = false\n{manifest.read_text()}")


def command(*arguments):
    return [sys.executable, "-m", "rulebinder", *map(str, arguments)]


def run(*arguments, env=None, **options):
    env = {**os.environ, **(env or {})}
    return subprocess.run(command(*arguments), capture_output=True, text=True, env=env, **options)
