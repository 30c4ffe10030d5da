"""The steps that read one page."""

import io

from rulebinder.model.page import Page, PageInfo, ScanJob
from rulebinder.model.place import Place
from rulebinder.model.word import Word
from rulebinder.ocr import tesseract
from rulebinder.ocr.sheet import load_sheet


def read_page(job: ScanJob) -> Page:
    sheet = load_sheet(job)
    width, height = (side * 72 / sheet.dpi for side in sheet.image.size)
    across, down = round(width * 300 / 72), round(height * 300 / 72)
    buffer = io.BytesIO()
    sheet.image.convert("L").resize((across, down)).save(buffer, "PPM")
    words, line, previous = [], -1, None
    for found in tesseract.read_words(buffer.getvalue(), job.language or "eng", "3"):
        left, top, right, bottom = found.box
        starts = previous is None or left < previous[0] or abs(top - previous[1]) > 40
        line, previous = line + starts, found.box
        place = Place(
            job.file, job.page, (left / across, top / down, right / across, bottom / down)
        )
        words.append(
            Word(found.text, place, 9.0, starts_line=starts, line=line, confidence=found.confidence)
        )
    info = PageInfo(file=job.file, page=job.page, width=width, height=height, read_by="ocr")
    return Page(info, words)
