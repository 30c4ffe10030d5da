"""Which engines, languages and converters this machine has."""

import shutil
from collections.abc import Iterator
from importlib.util import find_spec

from rulebinder import ocr

_LANGUAGES = {"eng": "English", "deu": "German", "fra": "French"}


def diagnose() -> Iterator[tuple[str, str]]:
    """Each part's name, and its state with a remedy if it is missing."""
    versions = ocr.engine_versions()
    yield "Embedded OCR", f"RapidOCR {versions['rapidocr']}, for English, German and French"
    if "tesseract" in versions:
        yield "Tesseract", versions["tesseract"].split()[0]
        for code, name in _LANGUAGES.items():
            missing = f"missing. Install it: sudo apt-get install tesseract-ocr-{code}"
            yield f"  {name}", "present" if code in ocr.tesseract_languages() else missing
    else:
        yield "Tesseract", "missing. For a second reading: sudo apt-get install tesseract-ocr"
    converter = next(filter(shutil.which, ("antiword", "soffice", "libreoffice")), None)
    yield "Old Word files", converter or "no converter. Install one: sudo apt-get install antiword"
    dask = "present" if find_spec("distributed") else "missing. The `cluster` extra adds it"
    yield "Dask (optional)", dask
