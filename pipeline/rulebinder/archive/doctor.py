"""Which engines, languages and converters this machine has."""

import io
from collections.abc import Iterator
from importlib.util import find_spec

from rulebinder import ocr, read
from rulebinder.archive.cache import Cache
from rulebinder.archive.workers import Workers
from rulebinder.model.errors import SourceError
from rulebinder.model.page import ScanJob
from rulebinder.ocr.tesseract import how_to_install

_LANGUAGES = {"eng": "English", "deu": "German", "fra": "French"}
_TRIAL_LINE = "Each unit moves 12 hexes in a turn."


def diagnose() -> Iterator[tuple[str, str]]:
    """Each part's name, and its state with a remedy if it is missing. The engine comes last, and
    is an error if it cannot read."""
    versions = ocr.engine_versions()
    if "tesseract" in versions:
        yield "Tesseract", versions["tesseract"].split()[0]
        for code, name in _LANGUAGES.items():
            missing = f"missing. To get it: {how_to_install(code)}"
            yield f"  {name}", "present" if code in ocr.tesseract_languages() else missing
    else:
        yield "Tesseract", f"missing. For a second reading of scans: {how_to_install('eng')}"
    converters = ", ".join(name for name, path in read.converters().items() if path)
    missing = "no converter. Install LibreOffice, or save them as DOCX"
    yield "Old Word files", converters or missing
    yield "RTF files", "LibreOffice" if "LibreOffice" in converters else missing
    dask = "present" if find_spec("distributed") else "missing. The `cluster` extra adds it"
    yield "Dask (optional)", dask
    _try_engine()
    yield "Embedded OCR", f"RapidOCR {versions['rapidocr']} read a trial line"


def _try_engine() -> None:
    """Reads a line as a build would, in a worker process."""
    from PIL import Image, ImageDraw

    picture, data = Image.new("L", (1000, 300), "white"), io.BytesIO()
    ImageDraw.Draw(picture).text((60, 120), _TRIAL_LINE, font_size=48)
    picture.save(data, "PNG", dpi=(300, 300))
    job = ScanJob(data.getvalue(), "trial", "a trial picture", 1, language="eng", fast=True)
    with Workers(Cache(None), jobs=1) as workers:
        [page] = workers.read_pages([job], 1)
    if (words := " ".join(word.text for word in page.words)) != _TRIAL_LINE:
        faults = [found.message for found in page.findings if found.code == "unread-page"]
        cause = faults[0] if faults else f"it read {_TRIAL_LINE!r} as {words!r}"
        raise SourceError("Embedded OCR", cause, "Install Rulebinder again, in a new environment.")
