"""A chart's rules and heading bars are not read as words, and hide none."""

from PIL import ImageDraw, ImageFilter
from scanning import scan, sheet, words, write

ROWS = [["Barge", "Flood", "12"], ["Punt", "Ebb", "20"], ["Ferry", "Neap", "6"]]
CELLS = sorted(cell for row in ROWS for cell in row)


def with_rows(image, lefts=(70, 260, 450), top=90):
    for nth, row in enumerate(ROWS):
        for left, cell in zip(lefts, row, strict=True):
            write(image, [cell], left, top + 40 * nth)
    return image


def test_light_headings_on_a_narrow_bar_are_read_and_the_bar_is_not():
    image, head = sheet([]), ["BOAT", "TIDE", "D66"]
    for left, right, cell in zip((60, 240, 420), (237, 417, 520), head, strict=True):
        ImageDraw.Draw(image).rectangle((left, 48, right, 84), 95)
        write(image, [cell], left + 20, 52, fill=255, bold=True)
    page = scan(with_rows(image).filter(ImageFilter.GaussianBlur(0.7)))
    assert sorted(words(page)) == sorted(CELLS + head)


def test_a_grey_rule_that_is_dark_in_places_is_a_rule_and_no_blank():
    image = with_rows(sheet([]))
    draw = ImageDraw.Draw(image)
    for y in (124, 164, 204):
        draw.line((60, y, 520, y), 200, 2)
        draw.line((150, y, 225, y), 90, 2)
    page = scan(image)
    assert sorted(words(page)) == CELLS
    assert [right - left > 0.5 for left, _, right, _ in page.rules] == [True] * 3


def test_a_rule_that_the_words_stand_close_to_is_no_letter():
    image = with_rows(sheet([]), (70, 241, 450))
    draw = ImageDraw.Draw(image)
    for y in (84, 124, 164, 204):
        draw.line((60, y, 520, y), 0, 2)
    for x in (60, 239, 430, 520):
        draw.line((x, 84, x, 204), 0, 2)
    page = scan(image)
    assert sorted(words(page)) == CELLS
    assert len(page.rules) == 8
