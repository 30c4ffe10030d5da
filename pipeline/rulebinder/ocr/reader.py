"""The steps that read one page."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

import cv2

from rulebinder.model.finding import Finding
from rulebinder.model.page import Page, PageInfo, ScanJob
from rulebinder.ocr import page_findings, tesseract
from rulebinder.ocr.assemble.regions import find_gutter, find_regions
from rulebinder.ocr.assemble.text_layer import COVERED, TextLayerCoverage, complete_text_layer
from rulebinder.ocr.assemble.words import (
    as_box,
    place_words,
    with_blanks,
    with_leaders,
    without_picture_parts,
)
from rulebinder.ocr.choose.commas import weigh_stops
from rulebinder.ocr.choose.lexicon import Lexicon
from rulebinder.ocr.choose.look_alikes import settle_look_alikes
from rulebinder.ocr.choose.typography import fix_typography
from rulebinder.ocr.choose.weigh import choose_words, phrases_to_check, take_second_look
from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.marks.chart_dashes import find_chart_dashes
from rulebinder.ocr.marks.drop_caps import restore_drop_caps
from rulebinder.ocr.marks.lone_marks import tell_lone_marks
from rulebinder.ocr.marks.skipped_words import restore_skipped
from rulebinder.ocr.prepare.load import load_image
from rulebinder.ocr.recognise.all_lines import read_lines, read_sideways
from rulebinder.ocr.recognise.decode import QUICK, USUAL, DecodedLine
from rulebinder.ocr.recognise.fractions import read_fractions
from rulebinder.ocr.recognise.glyphs import PageGlyphs
from rulebinder.ocr.recognise.tesseract_phrases import TesseractReading, opinions, read_phrases
from rulebinder.ocr.survey import Survey, survey, survey_upright
from rulebinder.text.language import likeliest_language

_EMBEDDED = "pp-ocr"
_KNOWN_WORD = 0.95  # probability; a word read this surely joins the page's own word list
_MIN_EDGE_GAP = 0.2  # letter heights; a word nearer the image's edge may be cut off


def read_page(job: ScanJob) -> Page:
    cv2.setNumThreads(1)
    try:
        scanned = _read(job)
    except Exception as error:  # the engines' errors share no base class
        return _unread(job, error)
    return complete_text_layer(job.known, scanned) if job.known else scanned


def _unread(job: ScanJob, error: Exception) -> Page:
    page = job.known or Page(PageInfo(file=job.file, page=job.page))
    cause = f"the OCR engine failed ({type(error).__name__})"
    info = page.info.model_copy(update={"read_by": "unread"})
    return replace(
        page, info=info, findings=[*page.findings, page_findings.unread_page(job, cause)]
    )


def _read(job: ScanJob) -> Page:
    known = job.known if job.known and job.known.words else None
    source = load_image(job)
    # Known words have their boxes already, so their page must stay as it lies.
    found = survey(source, known.info.turn, known.info.skew) if known else survey_upright(source)
    scan, mode = found.scan, QUICK if job.fast else USUAL
    height, width = scan.grey.shape
    strips, skipped = _unknown_strips(found, known)
    lines, illegible = read_lines(found, strips, mode)
    sideways = [line for rect in found.sideways if (line := read_sideways(scan, rect, mode))]

    texts = [token.text for line in lines for token in line.tokens]
    language = job.language or likeliest_language(
        texts + [w.text for w in known.words] if known else texts
    )
    every = [line for line in lines if line.tokens[0].odds.size] + [one.line for one in sideways]
    lexicon = Lexicon(
        language, (t.text for line in every for t in line.tokens if t.confidence > _KNOWN_WORD)
    )
    checked, findings = _settle_lines(job, every, language, lexicon)
    tell_lone_marks(lines)
    restore_drop_caps(found.drop_caps, lines, lexicon)
    placed = with_leaders(place_words(job, scan, lines, sideways), found.leaders, scan)
    placed = with_blanks(placed, found.blanks, scan)

    rects = [rect for _, rect in placed]
    explained = rects + [strip.rect for strip in skipped]
    regions = find_regions(scan, found.ink, found.tints.map, explained, [s.rect for s in illegible])
    placed = without_picture_parts(placed, regions.pictures)
    taken = regions.pictures + [strip.rect for strip in skipped]
    placed += list(find_chart_dashes(scan, found.ink, placed, taken))
    rects = [rect for _, rect in placed]
    findings += page_findings.unread_ink(job, [as_box(rect, scan) for rect in regions.unread])
    words = [word for word, _ in placed]
    if cut := [
        i for i, rect in enumerate(rects) if scan.margin(rect) < _MIN_EDGE_GAP * scan.letter
    ]:
        findings.append(page_findings.cut_off(job, [words[i].box for i in cut]))
        for i in cut:
            words[i] = replace(words[i], doubtful=True)
    info = PageInfo(
        file=job.file,
        page=job.page,
        width=round(width * 72 / scan.dpi, 2),
        height=round(height * 72 / scan.dpi, 2),
        read_by="ocr",
        engines=[_EMBEDDED, "tesseract"] if checked else [_EMBEDDED],
        language=language,
        turn=found.turn,
        skew=scan.skew,
        gutter=find_gutter(rects, width, height, 2 * scan.letter),
    )
    rules, shades, pictures = (
        [as_box(rect, scan) for rect in kind]
        for kind in (found.rules, regions.shades, regions.pictures)
    )
    return Page(info, words, rules, shades, pictures, findings, found.tints.fills())


def _unknown_strips(found: Survey, known: Page | None) -> tuple[list[Strip], list[Strip]]:
    """The strips to read, and those that the text layer holds in full."""
    if known is None:
        return found.strips, []
    coverage = TextLayerCoverage(known)
    wanted: list[Strip] = []
    skipped: list[Strip] = []
    for strip in found.strips:
        boxes = [as_box(rect, found.scan) for rect in strip.clusters()]
        (skipped if all(coverage.share(box) > COVERED for box in boxes) else wanted).append(strip)
    return wanted, skipped


@cache
def _language_packs() -> list[str]:
    return tesseract.languages()


def _settle_lines(
    job: ScanJob, lines: list[DecodedLine], language: str, lexicon: Lexicon
) -> tuple[bool, list[Finding]]:
    """Chooses each word's reading. Says whether Tesseract took part, and if not, why."""
    readings: dict[DecodedLine, list[TesseractReading]] = defaultdict(list)
    checked, findings = False, []
    weigh_stops(lines)
    page_glyphs = PageGlyphs(lines)
    for line in [] if job.fast else lines:
        take_second_look(line, lexicon, page_glyphs)
    if not job.fast and language not in _language_packs():
        findings.append(page_findings.one_engine(job, language, _language_packs()))
    elif not job.fast:
        phrases = [
            phrase for line in lines for phrase in phrases_to_check(line, lexicon, page_glyphs)
        ]
        try:
            read_phrases(phrases, language)
            checked = True
        except tesseract.TesseractError as error:
            findings.append(page_findings.second_engine_failed(job, str(error)))
        for phrase in phrases:
            readings[phrase.line] += opinions(phrase)
    for line in lines:
        line.tokens = choose_words(line, readings[line], lexicon, page_glyphs)
        restore_skipped(line, page_glyphs)
    settle_look_alikes(lines, page_glyphs)
    fix_typography(lines, language)
    for line in lines:
        read_fractions(line)
    return checked, findings
