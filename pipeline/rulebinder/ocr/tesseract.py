"""The one wrapper around the Tesseract program."""

import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

SECONDS = 180.0  # for one page; it usually needs under ten
_QUERY_SECONDS = 30  # for --version or --list-langs, on a loaded machine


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


def how_to_install(language: str) -> str:
    """The way to get Tesseract with a language pack on this system."""
    if sys.platform == "win32":
        return f"run the Windows installer that Tesseract's manual names, choosing '{language}'"
    if sys.platform == "darwin":
        return "brew install tesseract tesseract-lang"
    if shutil.which("apt-get", path=os.defpath):
        return f"sudo apt-get install tesseract-ocr-{language}"
    return f"install your system's tesseract package, with its '{language}' data"


def _program() -> str:
    """Tesseract's path. Its Windows installer and Homebrew may leave it off the PATH."""
    folders = [os.environ.get("PATH", os.defpath)]
    if sys.platform == "win32":
        places = {"PROGRAMFILES": "", "PROGRAMFILES(X86)": "", "LOCALAPPDATA": "/Programs"}
        known = (name for name in places if name in os.environ)
        folders += [f"{os.environ[name]}{places[name]}/Tesseract-OCR" for name in known]
    elif sys.platform == "darwin":
        folders += ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin"]
    return shutil.which("tesseract", path=os.pathsep.join(folders)) or "tesseract"


def read_words(grey: "Image", language: str) -> list[TesseractWord]:
    """The words of one block of dark lines on white."""
    from pytesseract import pytesseract

    pytesseract.tesseract_cmd = _program()
    # Its threads cost more than they save.
    pytesseract.environ = {**os.environ, "OMP_THREAD_LIMIT": "1"}
    grey.format = "PPM"  # or it would be compressed on its way
    options = "--psm 6 --dpi 300 -c tessedit_do_invert=0 -c tessedit_create_tsv=1"
    try:
        # As text, because its other forms turn 001 and 7.10 into numbers.
        table = pytesseract.run_and_get_output(grey, "tsv", language, options, timeout=SECONDS)
    except pytesseract.TesseractError as error:
        raise TesseractError(f"it stopped with status {error.status}") from error
    except RuntimeError as error:
        raise TesseractError(f"it took more than {SECONDS:g} seconds") from error
    except (OSError, UnicodeError) as error:
        raise TesseractError("it gave no result") from error
    return _parse(table)


def _parse(table: str) -> list[TesseractWord]:
    if not table.startswith("level\t"):
        raise TesseractError("it gave no result")
    words = []
    try:
        for row in table.rstrip("\r\n").split("\n")[1:]:
            *_, left, top, width, height, confidence, text = row.split("\t")
            if text.strip():
                box = int(left), int(top), int(left) + int(width), int(top) + int(height)
                words.append(TesseractWord(text.strip(), box, float(confidence) / 100))
    except ValueError as error:
        raise TesseractError("its result was cut short") from error
    return words


def _ask(option: str) -> str:
    try:
        done = subprocess.run(
            [_program(), option], capture_output=True, timeout=_QUERY_SECONDS, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return done.stdout.decode("utf-8", "replace")
