"""Measures a cold build of the shared shelf against an earlier commit's, in one run.

    python bench/build_speed.py [--against COMMIT] [--every N]

Both are run by this interpreter, on the same manifests, with `--no-site`. CPU time includes the
worker processes, which Windows does not report.
"""

import argparse
import compileall
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
SHELF = CHECKOUT.parent / "shared" / "shelf"


def lay_out(archive: Path, books: list[Path]) -> None:
    for nth, book in enumerate(books):
        (folder := archive / "raw" / f"w{nth}").mkdir(parents=True)
        shutil.copyfile(book, folder / book.name)


def timed_build(source_root: Path, archive: Path, options: list[str]) -> tuple[float, float]:
    """Seconds of CPU time, and of wall time."""
    compileall.compile_dir(source_root, quiet=1)
    command = [sys.executable, "-m", "rulebinder", "-C", str(archive), "build", "--no-site"]
    environment = {**os.environ, "PYTHONPATH": str(source_root), "RULEBINDER_CACHE": ""}
    before, start = os.times(), time.perf_counter()
    subprocess.run([*command, *options], env=environment, check=True, capture_output=True)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system, time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default="4c00602")
    parser.add_argument("--every", type=int, default=1, help="take only every Nth book")
    arguments = parser.parse_args()
    entries = json.loads((SHELF / "index.json").read_text("utf-8"))[:: arguments.every]
    export = ["git", "archive", "--format=zip", arguments.against, "pipeline"]
    packed = subprocess.run(export, cwd=CHECKOUT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        zipfile.ZipFile(io.BytesIO(packed)).extractall(scratch)
        runs = [
            (arguments.against, scratch, []),
            ("now, --jobs 1", CHECKOUT, ["--jobs", "1"]),
            ("now, every core", CHECKOUT, []),
        ]
        print(f"{len(entries)} books        CPU s   ratio   wall s")
        baseline = 0.0
        for nth, (label, root, options) in enumerate(runs):
            lay_out(scratch / str(nth), [SHELF / entry["path"] for entry in entries])
            cpu, wall = timed_build(root / "pipeline", scratch / str(nth), options)
            baseline = baseline or cpu
            print(f"{label:16}{cpu:6.1f}{cpu / baseline:8.2f}{wall:9.1f}", flush=True)


if __name__ == "__main__":
    main()
