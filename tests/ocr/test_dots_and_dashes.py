"""Leaders, dotted rules, tints and lone signs: none may cost a word, or become one."""

import pytest
from PIL import Image, ImageDraw
from scanning import RULE, codes, font, job, scan, sheet, split, words, write
from support import read

from rulebinder.ocr.recognise import all_lines

ENTRIES = [("Movement", "4"), ("Combat results", "12"), ("Supply", "7"), ("Index", "1")]
FINE = "Only one ferry in a turn may cross the river"


@pytest.mark.parametrize(("dot", "width"), [(".", 720), (". ", 720), (".", 1500)])
def test_a_leader_stays_between_its_title_and_its_page(dot, width):
    image, type_ = sheet([], width, 300), font(36)
    for i, (title, number) in enumerate(ENTRIES):
        count = int((width - 140 - type_.getlength(title + number)) / type_.getlength(dot)) - 1
        write(image, [f"{title} {dot * count}"], 60, 50 + 50 * i, size=36)
        write(image, [number], width - 60 - type_.getlength(number), 50 + 50 * i, size=36)
    reading = read(job(image).data, "scan.png")
    found = [word.text for block in reading.blocks for word in block.text.words]
    assert ["…" if set(text) == {"."} else text for text in found] == [
        text for title, number in ENTRIES for text in (*title.split(), "…", number)
    ]
    assert reading.findings == []


def test_a_leader_takes_no_point_from_the_words_at_its_ends():
    text = [*RULE, "Roads etc. .................... .5"]
    assert sorted(words(scan(sheet(text)))) == sorted(split(text))


def test_a_broken_leader_is_one_word():
    text = [*RULE, "Roads ............      ............ 25"]
    assert sorted(words(scan(sheet(text)))) == sorted([*split(), "Roads", "." * 24, "25"])


def test_the_stops_of_a_number_or_an_ellipsis_are_no_leader():
    text = [*RULE, "See 1.2.3.4.5.6.7.8 and wait... or go."]
    assert words(scan(sheet(text))) == split(text)


@pytest.mark.parametrize(("width", "height", "step"), [(4, 4, 7), (2, 6, 6)])
def test_a_dotted_rule_is_not_fine_print(width, height, step):
    image = sheet(height=300)
    for x in range(60, 640, step):
        ImageDraw.Draw(image).rectangle((x, 220, x + width, 220 + height), fill=0)
    assert words(scan(image)) == split()


@pytest.mark.parametrize("grey", [243, 247])
def test_a_light_dithered_tint_is_not_fine_print(grey):
    image = sheet([], 1200, 520)
    write(image, RULE, size=40)
    image.paste(Image.new("L", (1100, 200), grey).convert("1"), (50, 260))
    assert words(scan(image)) == split()


def chart(rows, ruled=False):
    image = sheet(height=420)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            left, top = 60 + 120 * c, 200 + 42 * r
            write(image, [cell], left + 12, top + 7)
            if ruled:
                ImageDraw.Draw(image).rectangle((left, top, left + 120, top + 42), outline=0)
    return image


def test_the_dashes_and_bullets_of_an_open_chart_are_kept():
    rows = [
        ["Die", "10", "12", "14", "16"],
        ["Loss", "-", "3", "-", "4"],
        ["Gain", "2", "-", "—", "-"],
        ["Rout", "-", "•", "5", "-"],
    ]
    table = read(job(chart(rows)).data, "scan.png").blocks[-1]
    assert [[cell.text for cell in row] for row in table.rows] == rows


def test_a_dash_that_is_in_no_chart_is_a_speck():
    image = sheet(height=300)
    ImageDraw.Draw(image).rectangle((300, 240, 306, 241), fill=0)
    assert words(scan(image)) == split()


@pytest.mark.parametrize("sign", ["~", "≈"])
def test_a_low_sign_passes_for_neither_a_dash_nor_a_digit(sign):
    page = scan(chart([["Die", "11", "12"], ["Loss", sign, "30"]], ruled=True))
    [cell] = (w for w in page.words if 180 / 720 < w.box[0] < 300 / 720 and w.box[3] > 250 / 420)
    assert cell.text == sign or cell.doubtful


def test_keeps_the_low_quotation_marks_of_german():
    text = [
        "Die Fähre trägt eine Einheit über den Fluss,",
        "und der „Angriff“ folgt im nächsten Zug.",
    ]
    assert words(scan(sheet(text), language="deu")) == split(text)


def unsure_of(monkeypatch, word, confidence):
    """Makes the embedded engine unsure of the whole line that holds a word."""
    read_strip = all_lines.read_strip

    def unsure(*arguments):
        tokens = read_strip(*arguments)
        for token in tokens if any(token.text == word for token in tokens) else []:
            token.confidence = confidence
        return tokens

    monkeypatch.setattr(all_lines, "read_strip", unsure)


def test_a_sentence_of_fine_print_is_kept_though_its_reading_is_unsure(monkeypatch):
    unsure_of(monkeypatch, "Only", 0.75)
    image = sheet(height=200).resize((1440, 400))
    assert words(scan(write(image, [FINE], 120, 350, size=13))) == split([*RULE, FINE])


def test_an_illegible_line_that_starts_near_the_edge_is_reported(monkeypatch):
    unsure_of(monkeypatch, "Only", 0.0)
    page = scan(write(sheet(height=300), [FINE], 20, 200))
    assert (words(page), codes(page)) == (split(), ["unread-ink"])
