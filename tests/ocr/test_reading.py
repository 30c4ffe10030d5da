"""What is read from a page, and what is said about the rest."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from scanning import RULE, codes, font, scan, sheet, split, words, write


def test_numbers_stay_as_printed():
    lines = ["001 and 7.10 give +2 or NA, and 0-4 gives -1."]
    page = scan(sheet(lines))
    assert words(page) == split(lines)
    assert page.info.engines == ["pp-ocr", "tesseract"]
    assert all(word.confidence > 0.8 for word in page.words)


def test_keeps_hanging_numbers_and_marks_them_bold():
    image = sheet(
        ["A ferry carries one unit across", "the river in each turn of the game."], left=170
    )
    page = scan(write(image, ["4.21"], bold=True))
    assert [word.text for word in page.words if word.bold] == ["4.21"]


@pytest.mark.parametrize(("ground", "ink"), [(150, 0), (0, 255)])
def test_reads_a_shaded_box_and_white_on_black(ground, ink):
    image = sheet(height=360)
    ImageDraw.Draw(image).rectangle((40, 200, 680, 310), ground)
    inside = ["Example: the ferry sinks on a roll", "of 5 or 6 during a storm."]
    page = scan(write(image, inside, top=222, fill=ink))
    assert (words(page), codes(page), len(page.shades)) == (split(RULE + inside), [], 1)


def test_reads_every_cell_of_a_ruled_chart():
    rows = [["Die", "1", "2", "3"], ["Loss", "0", "1", "W"], ["Shift", "-1", "0", "+1"]]
    image = sheet(height=400)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            left, top = 60 + 120 * c, 200 + 42 * r
            ImageDraw.Draw(image).rectangle((left, top, left + 120, top + 42), outline=0)
            write(image, [cell], left + 12, top + 7)
    page = scan(image)
    cells = sorted(
        page.words[len(split()) :], key=lambda w: ((w.box[1] * 400 - 200) // 42, w.box[0])
    )
    assert [word.text for word in cells] == [cell for row in rows for cell in row]
    assert len(page.rules) == 4 + 5


def test_reads_type_half_the_usual_size():
    note = ["Ferries cost 12 points in the long game"]
    assert words(scan(write(sheet(), note, top=185, size=11))) == split(RULE + note)


@pytest.mark.parametrize("sign", ["½", "±1", "1½"])
def test_flags_signs_that_one_engine_lacks(sign):
    page = scan(sheet([f"A road costs {sign} point for each hex."]))
    assert [word.text for word in page.words if word.doubtful] == [sign]


@pytest.mark.parametrize("lines_deep", [2, 3])
def test_rejoins_a_drop_cap(lines_deep):
    lines = [
        "erries cross the river once in",
        "each turn, unless the water is",
        "high or the rope has been cut",
        "by the other side in the night.",
    ]
    size = {2: 70, 3: 114}[lines_deep]
    image = Image.new("L", (720, 260), 255)
    ImageDraw.Draw(image).text((55, 50 + 32.4 * lines_deep), "F", 0, font(size), anchor="ls")
    write(image, lines[:lines_deep], left=62 + 0.58 * size)
    write(image, lines[lines_deep:], top=60 + 32.4 * lines_deep)
    assert words(scan(image)) == split(["F" + lines[0], *lines[1:]])


def test_a_thin_space_before_a_mark_divides_no_words():
    assert words(scan(sheet(["The ferry waits ; the ford is open ( see below )."]))) == split(
        ["The ferry waits; the ford is open (see below)."]
    )


def test_reports_a_line_that_cannot_be_read():
    image = sheet(height=300)
    smudge = sheet(["Ferries cost twelve points"], 400, 40, left=5, top=5)
    smudge = smudge.filter(ImageFilter.GaussianBlur(5)).point(lambda v: 255 * (v > 215))
    image.paste(smudge, (60, 200))
    page = scan(image)
    assert (words(page), codes(page)) == (split(), ["unread-ink"])
    assert 0.6 < page.findings[0].place.box[1] < 0.75


def test_keeps_a_picture_as_a_picture():
    image = sheet(height=520)
    grain = np.random.default_rng(1).integers(0, 200, (12, 20), np.uint8)
    image.paste(Image.fromarray(grain).resize((400, 240), Image.Resampling.BICUBIC), (100, 220))
    page = scan(image)
    assert (words(page), codes(page)) == (split(), [])
    assert page.pictures == [pytest.approx((100 / 720, 220 / 520, 500 / 720, 460 / 520), abs=0.03)]


def test_reports_text_cut_off_at_the_edge():
    page = scan(sheet().crop((0, 0, 560, 240)))
    assert codes(page) == ["text-at-edge"]
    assert all(word.box[2] > 0.9 for word in page.words if word.doubtful)
    assert any(word.doubtful for word in page.words)


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("eng", RULE),
        (
            "deu",
            ["Die Fähre trägt eine Einheit über den Fluß,", "und für die Brücke wird gewürfelt."],
        ),
        (
            "fra",
            ["Le bac traverse la rivière avec une unité,", "et le dé est lancé pour le gué : 4."],
        ),
    ],
)
def test_detects_the_language(language, lines):
    page = scan(sheet(lines))
    assert (page.info.language, words(page)) == (language, split(lines))


def test_reads_a_line_of_fine_print():
    image = sheet(height=300).resize((1440, 600))
    note = ["Ferries cost twelve points and barges cost nine"]
    page = scan(write(image, note, 120, 480, size=8))
    assert (words(page), codes(page)) == (split(RULE + note), [])


def test_a_letter_beside_a_digit_has_its_own_case():
    line = "Use column c2 or column C3 with chart s4."
    assert words(scan(sheet([line]))) == line.split()
