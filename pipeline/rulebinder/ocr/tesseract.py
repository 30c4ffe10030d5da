"""The one wrapper around the Tesseract program."""

import os
import shutil
import subprocess
from dataclasses import dataclass

SECONDS = 180.0  # for one page


class TesseractError(Exception):
    """Tesseract crashed, hung or wrote nonsense."""


@dataclass(frozen=True, slots=True)
class TesseractWord:
    text: str
    box: tuple[int, int, int, int]
    confidence: float


def version() -> str | None:
    """The installed version, or None when there is no Tesseract that runs."""
    words = _ask("--version").split()
    return words[1] if len(words) > 1 else None


def languages() -> list[str]:
    """The installed language packs."""
    names = (line.strip() for line in _ask("--list-langs").splitlines()[1:])
    return sorted(name for name in names if name and name != "osd")


def read_words(image: bytes, language: str, mode: str = "6") -> list[TesseractWord]:
    """The words of an image file that holds one block of dark lines on white."""
    options = ["--psm", mode, "--dpi", "300", "-c", "tessedit_do_invert=0"]
    table = _run(
        "stdin", "stdout", "-l", language, *options, "-c", "tessedit_create_tsv=1", feed=image
    )
    if not table.startswith("level\t"):
        raise TesseractError("it gave no result")
    words = []
    try:
        for row in table.splitlines()[1:]:
            *_, left, top, width, height, confidence, text = row.split("\t")
            if text.strip():
                box = int(left), int(top), int(left) + int(width), int(top) + int(height)
                words.append(TesseractWord(text.strip(), box, float(confidence) / 100))
    except ValueError as error:
        raise TesseractError("its result was cut short") from error
    return words


def _ask(option: str) -> str:
    try:
        return _run(option)
    except TesseractError:
        return ""


def _run(*arguments: str, feed: bytes = b"") -> str:
    program = shutil.which("tesseract")
    if program is None:
        raise TesseractError("it is not installed")
    try:
        done = subprocess.run(
            [program, *arguments],
            input=feed,
            capture_output=True,
            timeout=SECONDS,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            check=True,
        )
    except subprocess.TimeoutExpired as error:
        raise TesseractError(f"it took more than {SECONDS:g} seconds") from error
    except subprocess.CalledProcessError as error:
        raise TesseractError(f"it stopped with status {error.returncode}") from error
    except OSError as error:
        raise TesseractError(f"it would not start ({error.strerror})") from error
    return done.stdout.decode("utf-8", "replace")
