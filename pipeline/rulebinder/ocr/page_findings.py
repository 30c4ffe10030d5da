"""The findings that OCR can report about a page."""

from rulebinder.model.finding import Finding
from rulebinder.model.page import ScanJob
from rulebinder.model.place import Box, Place, enclosing

_MAX_UNREAD_PATCHES = 5  # on a page; more are reported as one finding


def unread_page(job: ScanJob, cause: str) -> Finding:
    return Finding(
        code="unread-page",
        message=f"Page {job.page} of {job.file} was not read: {cause}.",
        remedy="Build again. If it fails again, scan or export the page anew.",
        place=Place(job.file, job.page),
    )


def one_engine(job: ScanJob, language: str, installed: list[str]) -> Finding:
    lack = f"Tesseract has no language pack '{language}'" if installed else "Tesseract is missing"
    return Finding(
        code="missing-language-pack" if installed else "missing-tesseract",
        message=f"{lack}, so the embedded engine read {job.file} alone and no number was checked.",
        remedy="Install it as `rulebinder doctor` says, and build again.",
        place=Place(job.file),
    )


def second_engine_failed(job: ScanJob, cause: str) -> Finding:
    return Finding(
        code="tesseract-failed",
        message=f"Tesseract failed on page {job.page} of {job.file}: {cause}. "
        "The embedded engine read the page alone.",
        remedy="Check the page's numbers against the scan, and run `rulebinder doctor`.",
        place=Place(job.file, job.page),
    )


def unread_ink(job: ScanJob, boxes: list[Box]) -> list[Finding]:
    return [
        Finding(
            code="unread-ink",
            message=f"Page {job.page} of {job.file} has marks that are neither text nor picture.",
            remedy="Look at the scan, and add any missing words as a fix.",
            place=Place(job.file, job.page, box),
        )
        for box in (boxes if len(boxes) <= _MAX_UNREAD_PATCHES else [enclosing(boxes)])
    ]


def cut_off(job: ScanJob, boxes: list[Box]) -> Finding:
    return Finding(
        code="text-at-edge",
        message=f"Text runs into the edge of page {job.page} of {job.file}, and may be cut off.",
        remedy="Scan the page again with a margin around the text.",
        place=Place(job.file, job.page, enclosing(boxes)),
    )
