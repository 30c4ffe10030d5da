"""Marks that the recogniser cannot tell by itself."""

from types import SimpleNamespace

import numpy as np
import pytest
from PIL import ImageDraw
from scanning import font, scan, sheet, words

from rulebinder.ocr.choose import weigh
from rulebinder.ocr.choose.lexicon import Lexicon
from rulebinder.ocr.lines.strips import Strip
from rulebinder.ocr.marks.skipped_words import restore_skipped
from rulebinder.ocr.networks.sessions import alphabet
from rulebinder.ocr.recognise import all_lines
from rulebinder.ocr.recognise.decode import DecodedLine, DecodedWord
from rulebinder.ocr.recognise.glyphs import PageGlyphs

SIZE = 36


def fraction(draw, x, y, over, under, width=3, short=0):
    """The test font has few fractions of its own."""
    small = font(round(0.6 * SIZE))
    draw.text((x, y + 0.18 * SIZE), over, 0, small)
    draw.text((x + 0.6 * SIZE, y + 0.4 * SIZE), under, 0, small)
    foot, head = (0.2 + short / 2, 0.97 - short), (0.7 - short / 2, 0.17 + short)
    draw.line([(x + across * SIZE, y + down * SIZE) for across, down in (foot, head)], 0, width)


@pytest.fixture(scope="module")
def page():
    prose = ["Name: ______ Turn ___ of the game", "A raid — or a storm — costs 10% more"]
    image = sheet(prose, 900, 560, size=SIZE)
    draw = ImageDraw.Draw(image)
    draw.text((60, 180), "A road costs      point and a trail      of one", 0, font(SIZE))
    fraction(draw, 297, 180, "1", "3")
    fraction(draw, 657, 180, "2", "3")
    rows = [
        ["Terrain", "Foot", "Horse", "Guns"],
        ["Clear", "x", "o", "~"],
        ["Woods", "X", "0", "-"],
    ]
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            draw.text((60 + 200 * across, 300 + 70 * down), cell, 0, font(SIZE))
    return scan(image)


def between(page, top, bottom):
    level = [word for word in page.words if top < word.box[3] * 560 < bottom]
    return sorted(level, key=lambda word: word.box[0])


def test_thirds_are_read_and_a_per_cent_sign_is_no_fraction(page):
    line = " ".join(word.text for word in between(page, 190, 250))
    assert line == "A road costs ⅓ point and a trail ⅔ of one"
    assert "10%" in words(page)


def test_a_fraction_is_read_alone_in_a_cell_and_with_a_short_thin_stroke():
    image = sheet(["A road costs      point in all", "Trail", "Track"], 700, 260, size=SIZE)
    draw = ImageDraw.Draw(image)
    fraction(draw, 297, 60, "1", "3", width=2, short=0.1)
    fraction(draw, 480, 109, "2", "3", width=4)
    fraction(draw, 480, 158, "1", "3", width=4)
    found = [(word.text, word.doubtful) for word in scan(image).words if not word.text.isalpha()]
    assert sorted(found) == [("⅓", True), ("⅓", True), ("⅔", True)]


def test_the_space_before_a_per_cent_sign_is_as_printed():
    line = "Add 12 % in snow and 25% in mud to it"
    page = scan(sheet([line], 900, 160, size=SIZE))
    assert words(page) == line.split()
    assert not page.words[5].doubtful


def test_a_blank_is_kept_and_a_dash_is_no_blank(page):
    first, second = ([word.text for word in between(page, y, y + 45)] for y in (75, 125))
    assert [text[:2] for text in first] == ["Na", "__", "Tu", "__", "of", "th", "ga"]
    assert "_" not in "".join(second)


def test_a_lone_mark_is_told_by_its_size_and_shape(page):
    marks = [word for y in (380, 450) for word in between(page, y, y + 45)[1:]]
    assert [word.text for word in marks] == ["x", "o", "~", "X", "0", "-"]
    assert (marks[1].doubtful, marks[1].rival) == (True, "0")


def test_words_that_are_cut_from_one_keep_their_order():
    ink = np.ones((30, 120), bool)
    ink[:, 30:44] = False
    line = SimpleNamespace(strip=SimpleNamespace(ink=ink, cap_height=20))
    lefts = [left for left, _ in weigh._word_columns(line, 0, 120, ["XX", "=", "Division;"])]
    assert lefts == sorted(set(lefts))


def test_a_word_that_fades_at_a_pages_edge_is_not_dropped():
    ink = np.zeros((39, 200), bool)
    ink[6:29, :30] = ink[6:29, 40:70] = ink[6:29, 80:140] = ink[11:15, 175:184] = True
    image = np.where(ink, 0, 255).astype(np.uint8)
    image[7:29, 170:186] = 170
    spans = {"the": (0, 30), "tail": (40, 70), "guns.": (80, 184)}
    tokens = [DecodedWord(text, *span, np.zeros(0), 0.9) for text, span in spans.items()]
    line = DecodedLine(Strip(None, image, ink, 23, 0, 1), tokens)
    restore_skipped(line, PageGlyphs([]))
    assert [token.doubtful for token in line.tokens] == [False, False, False, True]


def test_a_skipped_word_is_restored_and_doubtful(monkeypatch):
    def skipping(strip, mode):
        first, second, *rest = read_strip(strip, mode)
        second.left = first.left
        return [second, *rest]

    read_strip = all_lines.read_strip
    monkeypatch.setattr(all_lines, "read_strip", skipping)
    page = scan(sheet(["If cavalry halts here then it may fire"], height=140), fast=True)
    assert [(word.text, word.doubtful) for word in page.words[:2]] == [
        ("If", True),
        ("cavalry", False),
    ]


@pytest.mark.parametrize(("detected", "doubtful"), [(True, False), (False, True)])
def test_an_unsure_lone_1_that_the_detector_skipped_is_doubtful(detected, doubtful):
    ink = np.zeros((39, 12), bool)
    ink[6:29, 5:7] = True
    image = np.where(ink, 0, 255).astype(np.uint8)
    strip = Strip(SimpleNamespace(sure=detected), image, ink, 23, 0, 1)
    odds = np.eye(len(alphabet()), dtype=np.float32)[[alphabet().index("1")]]
    line = DecodedLine(strip, [DecodedWord("1", 5, 7, odds, 0.95)])
    [word] = weigh.choose_words(line, [], Lexicon("eng", []), PageGlyphs([]))
    assert (word.text, word.doubtful) == ("1", doubtful)
