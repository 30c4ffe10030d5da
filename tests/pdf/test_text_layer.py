import re

import pytest
from pdfs import BOLD, ITALIC, Pdf, blocks_of, body_of, handmade, pages_of, photographed, prose
from PIL import Image
from reportlab.pdfbase.pdfmetrics import stringWidth
from support import read

from rulebinder.model.page import Page, ScanJob
from rulebinder.read.pdf.text import font_tables


def words_of(pdf):
    return [word for block in blocks_of(pdf) for word in block.text.words]


def shown(operators):
    return f"BT /F 12 Tf 72 700 Td {operators} ET"


def test_a_ligature_is_expanded_and_logged():
    words = words_of(Pdf().text(72, 300, "Units ﬁre at the ﬂank", "Vera"))
    assert [word.text for word in words] == ["Units", "fire", "at", "the", "flank"]
    assert [word.read for word in words if word.repair] == ["ﬁre", "ﬂank"]


def test_pdfminer_names_a_ligature_that_pdfium_cannot(monkeypatch):
    pdf = handmade(
        shown(r"(The o\001cer leads the attack) Tj"), "/Encoding<</Differences[1/f_f_i]>>"
    )
    assert body_of(pdf) == ["The officer leads the attack"]
    monkeypatch.setattr(font_tables, "_characters", lambda data, page: {})
    assert isinstance(pages_of(pdf)[0], ScanJob)


def test_a_sign_with_no_character_is_read_by_ocr_and_logged():
    pdf = Pdf((400, 200))
    pdf.lines(30, 80, ["Each leader gives +2 to the roll", "of the unit in his hex."], "Vera", 12)
    data = pdf.data().replace(b"<2B> <002B>", b"<2B> <FFFD>")
    [word] = [
        word for block in read(data, "a.pdf").blocks for word in block.text.words if word.repair
    ]
    assert (word.read, word.text, word.repair.kind) == ("\ufffd2", "+2", "misreading")


def test_a_font_that_spells_gibberish_is_not_believed():
    pdf = Pdf()
    pdf.paragraphs(72, 200, 400, prose("cavalry", 4), font="Vera")
    shifted = re.sub(
        rb"(<[67][0-9A-F]> <00)([67][0-9A-F])>",
        lambda match: b"%b%02X>" % (match[1], int(match[2], 16) - 29),
        pdf.data(),
    )
    [job] = pages_of(shifted)
    assert all(set(word.text) == {"\ufffd"} for word in job.known.words)


@pytest.mark.parametrize("by_letter", [True, False])
def test_overprinting_is_bold_and_true_doubles_survive(by_letter):
    pdf, x = Pdf(), 72
    for piece in "Combat roll 11" if by_letter else ["Combat roll 11"]:
        pdf.text(x, 300, piece).text(x + 0.3, 300, piece)
        x += stringWidth(piece, "Times-Roman", 10)
    pdf.text(72, 400, "A roll of 11 kills")
    assert body_of(pdf) == ["Combat roll 11", "A roll of 11 kills"]


@pytest.mark.parametrize(
    "operators",
    [
        "[(Roll)-170(two)-170(dice)] TJ",
        "[(R)-60(oll)-900(t)40(wo)-900(di)-80(ce)] TJ",
        "3 Tc (Roll two dice) Tj",
        "-0.6 Tc (Roll two dice) Tj",
        "(R o l l   t w o   d i c e) Tj",
    ],
)
def test_gaps_are_judged_by_the_size_of_the_type(operators):
    assert body_of(handmade(shown(operators))) == ["Roll two dice"]


def test_single_letters_that_spell_nothing_stay_apart():
    assert body_of(handmade(shown("(A B C D E F) Tj"))) == ["A B C D E F"]


def test_bold_and_italic_come_from_the_font():
    pdf = Pdf().text(72, 300, "Fire:", BOLD).text(97, 300, "never", ITALIC).text(123, 300, "twice")
    styles = [(word.bold, word.italic) for word in words_of(pdf)]
    assert styles == [(True, False), (False, True), (False, False)]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("matrix", ["1 0 0 1", "0 1 -1 0"])
def test_a_turned_page_is_read_in_the_direction_of_its_text(rotation, matrix):
    content = f"BT /F 12 Tf {matrix} 300 400 Tm (Supply is traced) Tj 0 -14 Td (along roads.) Tj ET"
    assert body_of(handmade(content, page=f"/Rotate {rotation}")) == [
        "Supply is traced along roads."
    ]


def test_a_sideways_header_keeps_its_letters_in_order():
    pdf = Pdf()
    pdf.chart(
        [80, 150, 200], 312, [["Hill", "2", "+1"], ["Road", "1", "0"], ["Town", "1", "+2"]], 20
    )
    for x, header in [(90, "Terrain"), (158, "Move cost"), (208, "Defence")]:
        pdf.canvas.saveState()
        pdf.canvas.translate(x, 792 - 294)
        pdf.canvas.rotate(90)
        pdf.text(0, 792, header)
        pdf.canvas.restoreState()
    for y in (240, 298, 318, 338, 358):
        pdf.rule(72, y, 240, y)
    for x in (72, 140, 190, 240):
        pdf.rule(x, 240, x, 358)
    [chart] = blocks_of(pdf)
    assert [cell.text for cell in chart.rows[0]] == ["Terrain", "Move cost", "Defence"]


def test_boxes_are_fractions_of_the_visible_page():
    content = "BT /F 10 Tf 200 400 Td (Inside) Tj -180 0 Td (Outside) Tj ET"
    [page] = pages_of(handmade(content, page="/CropBox[100 200 500 600]"))
    [word] = page.words
    assert (word.text, page.info.width) == ("Inside", 400)
    assert (word.box[0], word.box[3]) == pytest.approx((0.25, 0.505))


@pytest.mark.parametrize(
    "hiding",
    [
        "q 1 g {} Q",
        "q 3 Tr {} Q",
        "q 0 0 10 10 re W n {} Q",
        "{} q 1 g 60 480 300 40 re f Q",
        "q 0.05 0 0 0.05 0 0 cm {} Q",
    ],
    ids=["white", "invisible", "clipped", "covered", "minute"],
)
def test_hidden_text_is_left_out_and_reported(hiding):
    secret = hiding.format("BT /F 12 Tf 72 500 Td (Old draft) Tj ET")
    [page] = pages_of(handmade(f"{shown('(Units move first.) Tj')} {secret}"))
    assert [word.text for word in page.words] == ["Units", "move", "first."]
    [finding] = page.findings
    assert finding.code == "hidden-text" and "Old draft" in finding.message


def test_white_type_on_a_dark_band_is_not_hidden():
    assert body_of(handmade(f"60 690 300 30 re f 1 g {shown('(MOVEMENT) Tj')}")) == ["MOVEMENT"]


def test_struck_words_are_kept_and_marked_but_underlined_ones_are_live():
    pdf = Pdf().text(72, 300, "Roll").text(93, 300, "two").text(112, 300, "three")
    pdf.rule(93, 297, 108, 297)
    pdf.rule(112, 301.5, 133, 301.5)
    assert [(w.text, w.struck) for w in words_of(pdf)] == [
        ("Roll", False),
        ("two", True),
        ("three", False),
    ]


def test_a_comment_is_reported():
    note = "/Annots[<</Subtype/FreeText/Rect[72 600 200 620]/Contents(Should be 3 hexes)>>]"
    [page] = pages_of(handmade(shown("(Range is 2 hexes.) Tj"), page=note))
    [finding] = page.findings
    assert finding.code == "pdf-comment" and finding.message.endswith("Should be 3 hexes")


def printed_page(**options):
    pdf = Pdf()
    lines = [prose(name, 1) for name in ["cavalry", "infantry", "militia", "battery", "wagon"] * 2]
    for index, line in enumerate(lines):
        pdf.text(72, 200 + 14 * index, line, **options)
    return pdf, lines


def test_each_page_is_judged_by_its_own_text_layer():
    original, lines = printed_page()
    scan, pdf = photographed(original), Pdf()
    pdf.paragraphs(72, 200, 400, prose("scout"))
    layers = {
        "none": [],
        "good": lines,
        "half": lines[:5],
        "bad": [line.replace("e", "c").replace("a", "~") for line in lines],
    }
    for layer in layers.values():
        pdf.turn()
        pdf.image(scan, 0, 0, 612, 792)
        pdf.canvas.saveState()
        for index, line in enumerate(layer):
            pdf.text(72, 200 + 14 * index, line, mode=3)
        pdf.canvas.restoreState()
    pdf.turn()
    pdf.image(scan, 0, 0, 612, 792)
    pdf.text(500, 30, "Library copy")
    typed, bare, good, half, bad, stamped = pages_of(pdf)
    assert (typed.info.read_by, good.info.read_by, good.findings) == ("text", "ocr", [])
    assert " ".join(word.text for word in good.words) == " ".join(lines)
    assert [job.known for job in (bare, half, bad)] == [None] * 3
    assert [word.text for word in stamped.known.words] == ["Library", "copy"]


def test_a_pasted_picture_of_text_goes_to_ocr_but_a_plain_picture_does_not():
    kinds = []
    for picture in (photographed(printed_page()[0]), Image.linear_gradient("L")):
        pdf = Pdf()
        pdf.image(picture, 60, 200, 520, 780)
        pdf.paragraphs(72, 100, 400, prose("scout"))
        kinds.append(type(pages_of(pdf)[0]))
    assert kinds == [ScanJob, Page]


def test_a_drawn_dot_before_a_line_is_its_bullet():
    pdf = Pdf().text(72, 300, "A card may be used to:")
    for y, item in [(314, "move a general;"), (326, "raise a unit.")]:
        pdf.text(96, y, item)
        pdf.canvas.circle(87, pdf.height - y + 3, 1.7, stroke=0, fill=1)
    pdf.canvas.circle(30, pdf.height - 297, 1.7, stroke=0, fill=1)  # too far off to be one
    assert body_of(pdf) == ["A card may be used to:", "• move a general;", "• raise a unit."]


def test_a_space_that_two_capitals_are_kerned_into_still_parts_them():
    pdf = handmade(shown("[(ERRATA) -135 (AND) -280 (A) 70 (WAY)] TJ"))
    assert body_of(pdf) == ["ERRATA AND AWAY"]
