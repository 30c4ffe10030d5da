"""Lone digits, dashes and fine print, which the detector and the recogniser both tend to miss."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter
from scanning import RULE, codes, job, scan, sheet, split, words, write
from support import read

HEAD = ["Ferry type", "Day crossing", "Night crossing", "Loss on a roll", "Points"]
ROW = ["Flat barge", "2-3", "4", "0", "9"]


def fine_chart(size, blur=0, pitch=24):
    chart = sheet([], 1440, 130)
    for top, row in ((20, HEAD), (20 + pitch, ROW)):
        for column, cell in enumerate(row):
            write(chart, [cell], 120 + 180 * column, top, size=size)
    image = sheet(height=300).resize((1440, 600))
    image.paste(chart.filter(ImageFilter.GaussianBlur(blur)), (0, 400))
    return image


def test_reads_a_chart_in_type_a_quarter_of_the_usual_size():
    reading = read(job(fine_chart(12)).data, "scan.png")
    assert [[cell.text for cell in row] for row in reading.blocks[-1].rows] == [HEAD, ROW]
    assert reading.findings == []


@pytest.mark.parametrize("blur", [1.8, 1.9, 2.0])
def test_fine_print_that_is_a_blur_is_marked_and_reported(blur):
    page = scan(fine_chart(12, blur))
    marks = page.words[len(split()) :]
    assert {(word.text, word.doubtful) for word in marks} == {("\ufffd", True)}
    assert len(marks) >= len(HEAD)
    assert set(codes(page)) == {"unread-ink"}


@pytest.mark.parametrize("pitch", [24, 70])
def test_a_chart_that_cannot_be_read_is_kept_as_a_figure(pitch):
    figure = read(job(fine_chart(12, 1.9, pitch)).data, "scan.png").blocks[-1]
    left, top, right, bottom = figure.place.box
    assert figure.kind == "figure"
    assert (
        left < 120 / 1440
        and right > 860 / 1440
        and top < 420 / 600
        and bottom > (431 + pitch) / 600
    )


def test_words_without_tall_letters_are_not_fine_print():
    text = ["7.10 HOLD: 100 men cross a narrow causeway, 200 TAKE IT", "ALL OF IT 300 400 500 600"]
    assert words(scan(sheet(text, width=900))) == split(text)


@pytest.mark.parametrize("dashes", ["-", "--", "—"])
def test_reads_a_cell_of_dashes(dashes):
    rows = [["Die", "11", "12"], ["Loss", dashes, "0"]]
    image = sheet(height=360)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            left, top = 60 + 120 * c, 200 + 42 * r
            ImageDraw.Draw(image).rectangle((left, top, left + 120, top + 42), outline=0)
            write(image, [cell], left + 12, top + 7)
    assert sorted(words(scan(image))) == sorted(split(RULE) + rows[0] + rows[1])


def test_a_blotted_cell_of_an_open_chart_does_not_pass_as_blank():
    image = sheet(height=360)
    for r, row in enumerate([["Die", "10", "12", "14"], ["Loss", "30", "", "50"]]):
        for c, cell in enumerate(row):
            write(image, [cell], 60 + 120 * c, 200 + 42 * r)
    for shift, text in ((0, "48"), (4, "73"), (-3, "&W")):
        write(image, [text], 300 + shift, 242)
    left, right = 290 / 720, 350 / 720
    [cell] = (w for w in scan(image).words if left < w.box[0] < right and w.box[1] > 235 / 360)
    assert cell.doubtful


def test_the_dots_of_a_tint_are_not_fine_print():
    image = sheet(height=420).resize((1440, 840))
    dots = np.random.default_rng(3).normal(0, 1, (300, 1200)).astype(np.float32)
    tint = 190 + 45 * cv2.GaussianBlur(dots, (0, 0), 1)
    image.paste(Image.fromarray(tint.clip(0, 255).astype(np.uint8)), (120, 450))
    inside = ["The ferry sinks in a storm."]
    assert words(scan(write(image, inside, 160, 470, size=48))) == split(RULE + inside)


def test_a_tinted_chart_with_few_words_is_no_picture():
    rows = [["Die", "Horse", "Foot"], ["1", "R", "E"], ["2", "E", "D"], ["3", "D", "R"]]
    image = sheet(width=1000, height=760)
    ImageDraw.Draw(image).rectangle((60, 220, 940, 700), 205)
    for nth, row in enumerate(rows):
        for column, cell in enumerate(row):
            write(image, [cell], 140 + 290 * column, 260 + 115 * nth)
    page = scan(image)
    assert page.pictures == []
    assert sorted(words(page)[len(split()) :]) == sorted(cell for row in rows for cell in row)
