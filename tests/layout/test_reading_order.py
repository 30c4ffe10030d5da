from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import BOLD, ITALIC, Pdf, blocks_of, body_of, pages_of, prose, wrapped
from PIL import Image

from rulebinder.layout import lay_out
from rulebinder.model.page import Page, PageInfo
from rulebinder.model.place import Place
from rulebinder.model.word import Word

NAMES = ["cavalry", "infantry", "militia", "battery", "wagon", "scout", "guard", "raider", "levy"]
PICTURE = Image.linear_gradient("L")


def columns(pdf, y, texts, count=2):
    """Sets the texts in equal columns, last column first, and returns where they end."""
    width, share = 500 / count, len(texts) // count
    return max(
        pdf.paragraphs(56 + width * i, y, width - 14, *texts[i * share : (i + 1) * share])
        for i in reversed(range(count))
    )


@pytest.mark.parametrize("count", [1, 2, 3])
def test_columns_are_read_in_turn(count):
    pdf, texts = Pdf(), [prose(name) for name in NAMES[:6]]
    columns(pdf, 150, texts, count)
    assert body_of(pdf) == texts


@pytest.mark.parametrize(("count", "x"), [(2, 275), (2, 56), (3, 268)])
def test_a_heading_spans_the_columns_however_short(count, x):
    pdf, texts = Pdf(), [prose(name) for name in NAMES]
    y = columns(pdf, 150, texts[:count], count)
    pdf.text(x, y + 20, "COMBAT", BOLD, 15)
    columns(pdf, y + 44, texts[count : 2 * count], count)
    assert body_of(pdf) == [*texts[:count], "COMBAT", *texts[count : 2 * count]]


def test_jittered_ocr_words_are_laid_out_as_typed_ones_are():
    pdf, texts = Pdf(), [prose(name) for name in NAMES[:6]]
    columns(pdf, 150, texts, 3)
    [page] = pages_of(pdf)
    page.info.read_by = "ocr"
    for index, word in enumerate(page.words):
        box = tuple(
            edge + 0.0006 * ((index * 7 + side) % 3 - 1) for side, edge in enumerate(word.box)
        )
        page.words[index] = replace(word, place=replace(word.place, box=box), size=9.6 + index % 2)
    assert [block.text.text for block in lay_out([page])] == texts


@pytest.mark.parametrize("order", [("1.1", "1.2", "1.3", "1.4"), ("1.1", "1.3", "1.2", "1.4")])
def test_the_numbers_decide_whether_columns_run_on_under_a_wide_picture(order):
    pdf = Pdf()
    texts = [f"{number} {prose(name, 4)}" for number, name in zip(order, NAMES, strict=False)]
    y = columns(pdf, 150, texts[:2])
    pdf.image(PICTURE, 56, y, 545, y + 100)
    columns(pdf, y + 125, texts[2:])
    assert list(filter(None, body_of(pdf))) == sorted(texts)


def test_a_paragraph_runs_on_over_columns_and_pages():
    text = " ".join(prose(name, 4) for name in NAMES[:4])
    pdf, lines = Pdf(), wrapped(text, 230)
    pdf.lines(56, 600, lines[:7])
    pdf.lines(306, 600, lines[7:14])
    pdf.text(300, 760, "1").turn()
    pdf.lines(56, 150, lines[14:])
    pdf.text(300, 760, "2")
    assert body_of(pdf) == [text]


def test_hanging_numbers_stay_with_their_text():
    pdf, y, wanted = Pdf(), 150, []
    for index, name in enumerate(NAMES[:4], 1):
        pdf.text(72, y, f"7.{index}", BOLD)
        y = pdf.paragraphs(115, y, 380, prose(name))
        wanted.append(f"7.{index} {prose(name)}")
    assert body_of(pdf) == wanted


def test_side_headings_come_before_their_text():
    pdf, y, wanted = Pdf(), 150, []
    for name in NAMES[:3]:
        pdf.text(72, y, name.title(), BOLD)
        y = pdf.paragraphs(170, y, 330, prose(name, 4))
        wanted += [name.title(), prose(name, 4)]
    assert body_of(pdf) == wanted


def test_a_heading_that_fills_its_line_is_not_joined_to_the_text():
    pdf = Pdf().text(72, 300, "10.0 BOARDING AND CAPTURING SHIPS", BOLD)
    pdf.paragraphs(72, 312, 200, prose("crew"))
    assert body_of(pdf) == ["10.0 BOARDING AND CAPTURING SHIPS", prose("crew")]


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("move-", "ment", "movement"),
        ("half-", "track", "half-track"),
        ("3-", "5", "3-5"),
        ("adds", "-1", "adds -1"),
        ("two-", "and", "two- and"),
    ],
)
def test_a_hyphen_at_a_line_end_goes_only_on_evidence(end, start, joined):
    pdf = Pdf()
    lines = [f"Any half-track that stands beside a road has {end}", f"{start} for this turn only."]
    pdf.lines(72, 300, lines)
    assert body_of(pdf) == [
        f"Any half-track that stands beside a road has {joined} for this turn only."
    ]


def test_a_drop_cap_rejoins_its_word():
    pdf, lines = Pdf().text(72, 312, "T", size=30), wrapped(prose("cavalry")[1:], 200)
    pdf.lines(92, 300, lines[:2])
    pdf.lines(72, 324, lines[2:])
    assert body_of(pdf) == [prose("cavalry")]


@pytest.mark.parametrize("look", [{}, {"grey": 0.85}, {"radius": 12}])
def test_a_sidebar_is_set_aside_and_the_text_runs_on_past_it(look):
    pdf, text = Pdf(), f"{prose('cavalry', 4)} {prose('wagon', 4)}"
    lines = wrapped(text, 230)
    y = pdf.lines(72, 200, lines[:5])
    pdf.box(72, y, 302, y + 60, **look)
    pdf.paragraphs(84, y + 20, 205, prose("scout", 1))
    pdf.lines(72, y + 80, lines[5:])
    found = [(block.text.text, block.aside) for block in blocks_of(pdf)]
    assert found == [(text, False), (prose("scout", 1), True)]


def test_notes_in_the_margin_are_set_aside():
    pdf, texts = Pdf(), [prose(name, 4) for name in NAMES[:4]]
    pdf.paragraphs(56, 150, 340, *texts)
    pdf.paragraphs(420, 190, 120, prose("scout", 2), font=ITALIC, size=8)
    found = [(block.text.text, block.aside) for block in blocks_of(pdf)]
    assert found == [*((text, False) for text in texts), (prose("scout", 2), True)]


def test_a_caption_stays_out_of_the_text_that_flows_round_it():
    pdf, text = Pdf(), f"{prose('cavalry', 4)} {prose('wagon', 4)}"
    pdf.image(PICTURE, 72, 190, 172, 250)
    pdf.lines(72, 260, ["The ford as it is seen from", "the north"], ITALIC, 8)
    pdf.paragraphs(182, 200, 220, text)
    found = [(block.kind, block.text.text) for block in blocks_of(pdf)]
    assert found == [("figure", "The ford as it is seen from the north"), ("text", text)]


def test_the_values_on_a_drawn_counter_stay_out_of_the_text():
    pdf = Pdf()
    pdf.box(72, 192, 106, 226, grey=0.8)
    pdf.text(82, 205, "XX").text(82, 221, "4-6").paragraphs(114, 200, 220, prose("cavalry"))
    found = [(block.kind, block.text.text) for block in blocks_of(pdf)]
    assert found == [("figure", "XX 4-6"), ("text", prose("cavalry"))]


def test_a_contents_list_in_two_columns_keeps_its_page_numbers():
    pdf = Pdf()
    for index, name in enumerate(NAMES[:8]):
        x, y = 72 + 240 * (index // 4), 300 + 13 * (index % 4)
        pdf.text(x, y, f"{index + 1}. {name.title()} {'.' * 50}").text(x + 200, y, str(index + 2))
    assert [(text.split()[0], text.split()[-1]) for text in body_of(pdf)] == [
        (f"{index + 1}.", str(index + 2)) for index in range(8)
    ]


COORDINATE = st.integers(0, 40).map(lambda step: step / 45)
BOXES = st.lists(
    st.tuples(COORDINATE, COORDINATE, COORDINATE, COORDINATE).map(
        lambda c: (min(c[0], c[2]), min(c[1], c[3]), max(c[0], c[2]), max(c[1], c[3]))
    ),
    max_size=4,
)
TEXTS = st.sampled_from(["unit", "The", "4.2", "•", "*", "1", "move-", "end.", "....", "A", "12"])


@settings(max_examples=120)
@given(
    st.lists(
        st.tuples(TEXTS, st.integers(0, 14), st.integers(0, 20), st.sampled_from([8, 10, 24]))
    ),
    BOXES,
    BOXES,
    st.sampled_from(["text", "ocr"]),
)
def test_every_word_comes_out_exactly_once(items, boxes, pictures, read_by):
    words = [
        Word(text, Place("a", 1, (x / 16, y / 22, (x + 0.9) / 16, y / 22 + size / 300)), size)
        for text, x, y, size in items
    ]
    rules = [
        edge
        for left, top, right, bottom in boxes
        for edge in [(left, y, right, y) for y in (top, bottom)]
        + [(x, top, x, bottom) for x in (left, right)]
    ]
    info = PageInfo(file="a", page=1, width=400, height=300, read_by=read_by)
    blocks = lay_out([Page(info, words, rules, boxes[:1], pictures)])
    texts = [text for b in blocks for text in (b.text, *(cell for row in b.rows for cell in row))]
    assert sorted(w for text in texts for w in text.read().split()) == sorted(w.text for w in words)


@pytest.mark.parametrize("boxed", [True, False])
def test_columns_flow_round_a_passage_that_sits_astride_their_gutter(boxed):
    pdf, texts = Pdf(), [" ".join(prose(name, 4) for name in NAMES[i : i + 3]) for i in (0, 3)]
    for side, text in enumerate(texts):
        rest, y = text, 150
        while rest:
            narrow = 200 < y < 280
            line = wrapped(rest, 165 if narrow else 235)[0]
            pdf.text(56 + side * (320 if narrow else 250), y, line)
            rest, y = rest[len(line) :].strip(), y + 12
    pdf.paragraphs(245, 225, 110, prose("levy", 1), font=ITALIC)
    if boxed:
        pdf.box(235, 205, 365, 272)
    assert sorted(body_of(pdf)) == sorted([*texts, prose("levy", 1)])


def test_short_columns_beside_a_taller_sidebar_are_read_in_turn():
    pdf, texts = Pdf(), [prose(name, 2) for name in NAMES[:3]]
    pdf.paragraphs(40, 160, 165, *texts[:2])
    pdf.paragraphs(220, 160, 165, texts[2])
    pdf.box(400, 148, 570, 300, grey=0.9)
    pdf.paragraphs(408, 162, 150, prose("scout", 1), size=8)
    assert body_of(pdf)[:3] == texts


def test_an_indented_bullet_opens_an_inner_list():
    pdf = Pdf()
    y = pdf.paragraphs(72, 150, 400, prose("scout"))
    for x, item in [(72, "Spend 3 points."), (96, "Ports cost 2."), (72, "Place the marker.")]:
        y = pdf.lines(x, y, [f"• {item}"], "Vera")
    assert [block.level or 1 for block in blocks_of(pdf) if block.kind == "item"] == [1, 2, 1]


def test_a_number_that_wraps_after_see_stays_in_its_sentence():
    pdf = Pdf()
    y = pdf.paragraphs(72, 150, 380, prose(NAMES[0]))
    pdf.lines(72, y, ["If the ferry is afloat, see", "040."])
    assert body_of(pdf)[1:] == ["If the ferry is afloat, see 040."]


@pytest.mark.parametrize(
    ("own", "cited", "runs_on"),
    [("141", "200.", True), ("141.", "142.", False), ("141", "142", False)],
)
def test_a_bold_reference_at_the_top_of_a_column_ends_its_sentence(own, cited, runs_on):
    pdf, line = Pdf(), f"{own} If the ferry has sunk and the ford is held, then use"
    y = pdf.paragraphs(56, 150, 236, prose(NAMES[0]), prose(NAMES[1]))
    pdf.text(56, y, line)
    pdf.text(306, 150, cited, BOLD).text(326, 150, "Otherwise, wait.")
    pdf.paragraphs(306, 168, 236, prose(NAMES[2]), prose(NAMES[3]))
    halves = [line, f"{cited} Otherwise, wait."]
    assert body_of(pdf)[2:-2] == ([" ".join(halves)] if runs_on else halves)


def test_captions_of_a_gallery_are_read_by_rows():
    pdf = Pdf()
    pdf.paragraphs(56, 600, 480, prose("levy"), prose("guard"))
    rows = [["1 Game Board with Tracks", "60 Event Cards"], ["3 Summary Sheets", "15 Forts"]]
    rows += [["Markers"], ["25 Legions of the Line", "Fleets and Their Admirals Too"]]
    for nth, (row, y) in enumerate(zip(rows, (100, 240, 380, 420), strict=True)):
        for x, text in zip((56, 300), row, strict=False):
            pdf.text(x, y + 3 * (x > 56), text)
        if nth != 2:
            pdf.image(PICTURE.rotate(90 * nth), 56, y + 30, 310 if nth < 1 else 200, y + 100)
    text = " ".join(block.text.text for block in blocks_of(pdf))
    assert text.index("60 Event Cards") < text.index("Markers")


def test_a_column_of_names_does_not_run_on_into_the_next_page():
    pdf = Pdf()
    pdf.lines(56, 600, ["11 Rifles", "28 Rifles", "36 Rifles", "Lake Dragoons"])
    pdf.turn()
    pdf.paragraphs(56, 130, 400, rest := f"the way of a younger man. {prose('scout')}")
    assert body_of(pdf)[-1] == rest


def test_short_passages_side_by_side_are_read_in_the_order_of_painting():
    pdf = Pdf()
    y = pdf.paragraphs(72, 72, 460, prose("scout", 4))
    notes = [
        [
            "The ford is held by two pickets,",
            "who stand on the far bank and",
            "have no orders yet.",
        ],
        ["The bridge has one gun, which", "faces the old mill and is", "out of powder."],
    ]
    pdf.lines(72, y + 20, notes[0])
    pdf.lines(212, y + 20, notes[1])
    assert " ".join(body_of(pdf)) == " ".join([prose("scout", 4), *notes[0], *notes[1]])


def test_labels_that_lines_lead_to_are_part_of_the_picture():
    pdf = Pdf()
    pdf.paragraphs(72, 72, 460, prose("scout", 4))
    pdf.image(Image.new("L", (40, 40)), 200, 160, 260, 220)
    for y, label in ((175, "Strength"), (205, "Speed")):
        end = 110 + pdf.canvas.stringWidth(label, BOLD, 8)
        pdf.text(110, y + 2, label, BOLD, 8).rule(end + 3, y, 198, y)
    figure = blocks_of(pdf)[-1]
    assert (figure.kind, figure.text.text) == ("figure", "Strength Speed")


def test_each_entry_of_a_glossary_with_hanging_indents_is_one_paragraph():
    entries = [
        ["Anchorage: A hex where any boat may wait out a storm. (4.12)"],
        ["Barge: A slow boat that carries two wagons, or else one gun", "and its team. (3.1)"],
        ["Current: The drift of the river, which moves every loose boat.", "(5.2) (Floods: 5.4)"],
        ["drm: Die roll modifier, which is added before the table is read"],
        ["Ferry: A crossing that needs a boat and a rope to each bank.", "(6.3)"],
        ["Ford: A crossing that needs no boat, unless it has rained (6.1)"],
        ["Weir: A low dam, which no boat may pass in either direction.", "See also Lock."],
    ]
    pdf, y = Pdf(), 100
    for entry in entries:
        for nth, line in enumerate(entry):
            pdf.text(72 + 14 * nth, y, line)
            y += 12
    assert body_of(pdf) == [" ".join(entry) for entry in entries]
