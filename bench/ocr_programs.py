"""Runs each program of the scan benchmark on one thread, and measures it."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
SHARED = CHECKOUT.parent / "shared"
_BYTECODE = tempfile.TemporaryDirectory()


@dataclass
class Result:
    text: str
    cpu: float  # seconds, user and system, with its child processes
    megabytes: float  # the peak of its largest process


def run(*command: object, **variables: str) -> Result:
    environment = {**os.environ, "OMP_THREAD_LIMIT": "1", **variables}
    # Every program runs from compiled bytecode, as it does once installed.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    environment["PYTHONPYCACHEPREFIX"] = _BYTECODE.name
    words = [str(word) for word in command]
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(words, stdout=output, stderr=messages, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        messages.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(words)} failed:\n{messages.read().decode()}")
        cpu = usage.ru_utime + usage.ru_stime
        return Result(output.read().decode(), cpu, usage.ru_maxrss / 1024)


def rulebinder(file: Path, cache: Path, *options: str) -> Result:
    program = CHECKOUT / ".venv/bin/rulebinder"
    return run(program, "convert", file, "--jobs", 1, *options, RULEBINDER_CACHE=str(cache))


def tesseract(images: list[Path]) -> Result:
    pages = [run("tesseract", image, "stdout") for image in images]
    text = "\f".join(page.text for page in pages)
    return Result(text, sum(page.cpu for page in pages), max(page.megabytes for page in pages))


def ocrmypdf(pdf: Path) -> Result:
    sidecar = pdf.with_suffix(".sidecar.txt")
    options = ["--deskew", "--output-type", "pdf", "--jobs", 1, "--sidecar", sidecar]
    result = run(sys.executable, "-m", "ocrmypdf", *options, pdf, pdf.with_suffix(".ocr.pdf"))
    result.text = sidecar.read_text("utf-8")
    return result
