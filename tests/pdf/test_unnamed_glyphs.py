"""Glyphs whose font names no character."""

import re
from pathlib import Path

import pytest
import reportlab
from archives import write
from hypothesis import given
from hypothesis import strategies as st
from pdfs import Pdf, handmade, pages_of
from reportlab.pdfbase.ttfonts import TTFontFile
from support import read

from rulebinder import Archive
from rulebinder.model.errors import UsageError
from rulebinder.model.page import Page, PageInfo
from rulebinder.model.place import Place
from rulebinder.model.word import Word
from rulebinder.read.pdf.text.glyph_names import named_in
from rulebinder.read.unnamed_glyphs import name_glyphs


def voted(*words):
    """Each word is its glyphs, what OCR read, and how sure it was."""
    page = Page(PageInfo(file="a.pdf", page=1))
    page.words = [
        Word(
            "\ufffd" * len(glyphs),
            Place("a.pdf"),
            rival=reading,
            confidence=sureness,
            doubtful=True,
            glyphs=tuple(f"Face {glyph}" for glyph in glyphs),
        )
        for glyphs, reading, sureness in words
    ]
    name_glyphs([page], [])
    return [(word.text, word.doubtful) for word in page.words]


def test_a_glyph_that_is_plain_in_one_place_settles_the_others():
    words = voted(("ab", "12", 1), ("a", "l", 0.5), ("ba", None, None), ("a", "1", 1))
    assert words == [("12", False), ("1", False), ("21", False), ("1", False)]


def test_a_ligature_is_told_by_its_neighbours():
    assert voted(("re", "re", 1), ("Fre", "fire", 1), ("F", None, None))[2] == ("fi", False)


def test_unsure_or_split_votes_settle_nothing():
    assert voted(*[("a", "½", 0.5)] * 9) == [("½", True)] * 9
    assert [doubt for _, doubt in voted(("a", "6", 1), ("a", "8", 1))] == [True, True]


def test_a_sure_reading_that_is_outvoted_is_in_doubt():
    assert voted(*[("a", "6", 1)] * 5, ("a", "8", 1))[4:] == [("6", False), ("6", True)]


@given(st.lists(st.text("0123456789+ab", min_size=1, max_size=5), min_size=1, max_size=8))
def test_right_readings_stay_right(texts):
    assert voted(*[(text, text, 1) for text in texts]) == [(text, False) for text in texts]


def test_a_whole_font_with_no_names_is_read_with_its_spaces():
    lines = ["Each leader gives 12 to the roll", "of the 21 units in his hex", "1 2"]
    pdf = Pdf((400, 200))
    pdf.lines(30, 80, lines, "Vera", 12)
    data = re.sub(rb"(<[2-7][0-9A-F]> <)00[2-7][0-9A-F]>", rb"\1FFFD>", pdf.data())
    words = [word for block in read(data, "a.pdf").blocks for word in block.text.words]
    assert [word.text for word in words] == " ".join(lines).split()
    assert not any(word.doubtful for word in words)


def signs(*lines):
    """Lines of words, each followed by signs whose font maps every code to no character."""
    content = " ".join(
        f"BT /F 12 Tf 72 {700 - 30 * nth} Td ({words}) Tj 100 0 Td /S 12 Tf "
        + "".join(f"({code}) Tj 9.2 0 Td " for code in codes)
        + "ET"
        for nth, (words, codes) in enumerate(lines)
    )
    pairs = " ".join(
        f"<{ord(code):02X}> <FFFD>" for code in sorted({*"".join(c for _, c in lines)})
    )
    table = f"begincmap {pairs.count('FFFD')} beginbfchar {pairs} endbfchar endcmap"
    font = "<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats/ToUnicode 7 0 R>>"
    stream = f"<</Length {len(table)}>>stream\n{table}\nendstream"
    return handmade(content, more=[font, stream]).replace(b"/Font<</F 5", b"/Font<</S 6 0 R/F 5")


def test_standard_signs_are_known_by_their_shapes_without_ocr():
    [page] = pages_of(signs(("Guards", "oo3o"), ("Militia", "sH")))
    assert [word.text for word in page.words] == ["Guards", "❏❏✓❏", "Militia", "▲★"]
    assert (page.words[1].read, page.words[1].doubtful) == ("\ufffd" * 4, False)


def test_one_answer_settles_every_use_of_a_sign(tmp_path):
    one = "\xac"  # a ringed digit, which is never told by its shape
    pdf = signs(("1.1 Guards lose", one * 3), ("1.2 Militia lose", one), ("1.3 Guns", f"3{one}"))
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path, "losses.pdf", pdf), suggest=False)
    editing = archive.edit("losses", by="A keeper")
    [item] = [item for item in editing.queue() if item.kind == "doubt"]
    assert "all 5 uses" in item.reason
    with pytest.raises(UsageError, match="one reading"):
        editing.accept(item.id)
    editing.correct(item.id, "①")
    archive.build(site=False)
    document = archive.document("losses")
    text = " ".join(f"{record.text} {record.table}" for record in document.records)
    assert re.findall("[①✓\ufffd]+", text) == ["①①①", "①", "✓①"]
    assert (document.doubts, {fix.by for fix in document.fixes}) == ([], {"A keeper"})


def test_a_ligature_that_is_settled_at_once_stays_settled():
    page = Page(PageInfo(file="a.pdf", page=1))
    glyphs = ("", "", "Face 1")
    page.words = [Word("or\ufffd", Place("a.pdf"), rival="or...", confidence=1, glyphs=glyphs)]
    name_glyphs([page], [])
    assert [(word.text, word.doubtful) for word in page.words] == [("or...", False)]


def test_a_glyph_that_many_readings_prove_is_no_misreading():
    page = Page(PageInfo(file="a.pdf", page=1))
    page.words = [
        Word("\ufffd", Place("a.pdf"), rival=text, confidence=sureness, glyphs=(f"Face {text}",))
        for text, sureness in [("7", 1), ("8", 0.5)] * 3 + [("9", 1)]
    ]
    name_glyphs([page], [])
    kinds = {word.text: word.repair.kind for word in page.words}
    assert kinds == {"7": "normalisation", "8": "misreading", "9": "misreading"}


VERA = Path(reportlab.__file__).with_name("fonts").joinpath("Vera.ttf").read_bytes()


def test_a_font_that_names_its_own_glyphs_needs_no_ocr():
    text, face = "Roll 12 … ½ é", TTFontFile("Vera.ttf")
    codes = [f"{face.charToGlyph[ord(character)]:04X}" for character in text]
    pairs = " ".join(f"<{code}> <FFFD>" for code in sorted(set(codes)))
    table = f"begincmap {len(set(codes))} beginbfchar {pairs} endbfchar endcmap"
    inner = "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)>>/FontDescriptor 9 0 R"
    more = [
        "<</Type/Font/Subtype/Type0/BaseFont/Vera/Encoding/Identity-H"
        "/DescendantFonts[8 0 R]/ToUnicode 7 0 R>>",
        f"<</Length {len(table)}>>stream\n{table}\nendstream",
        f"<</Type/Font/Subtype/CIDFontType2/BaseFont/Vera/CIDToGIDMap/Identity/DW 620{inner}>>",
        "<</Type/FontDescriptor/FontName/Vera/Flags 32/FontBBox[0 -200 999 900]/FontFile2 10 0 R>>",
        f"<</Length {len(VERA)}>>stream\n{VERA.decode('latin-1')}\nendstream",
    ]
    data = handmade(f"BT /S 12 Tf 72 700 Td <{''.join(codes)}> Tj ET", more=more)
    [page] = pages_of(data.replace(b"/Font<</F 5", b"/Font<</S 6 0 R/F 5"))
    assert [(word.text, word.doubtful) for word in page.words] == [(w, False) for w in text.split()]


@given(st.integers(0, len(VERA)))
def test_a_font_that_is_cut_short_names_no_glyph_wrongly(length):

    assert named_in(VERA[:length]).items() <= named_in(VERA).items()
