import pytest
from reading import findings, outline, repairs, words
from support import document
from word_files import docx, listed, paragraph, run, scheme, table, zipped

from rulebinder.model import limits
from rulebinder.model.errors import SourceError

RULE_NUMBERS = scheme(1, ("decimal", "%1.0"), ("decimal", "%1.%2"), ("lowerLetter", "(%3)"))
GONE = "<w:rPr><w:del/></w:rPr>"


def deleted(text):
    return f"<w:del>{run(text).replace('w:t', 'w:delText')}</w:del>"


def inserted(text):
    return f"<w:ins>{run(text)}</w:ins>"


def boxed(*paragraphs):
    box = f"<w:txbxContent>{''.join(paragraphs)}</w:txbxContent>"
    return (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing>{box}</w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict>{box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )


def test_automatic_numbers_count_and_restart():
    items = [("Boats", 0), ("Row.", 1), ("by day", 2), ("Sail.", 1), ("by night", 2), ("Mud", 0)]
    assert outline(docx(*(listed(*item) for item in items), numbering=RULE_NUMBERS)) == [
        "1.0 Boats",
        "1.1 Row.",
        "item3: (a) by day",
        "1.2 Sail.",
        "item3: (a) by night",
        "2.0 Mud",
    ]


def test_a_list_restarts_where_it_says_and_the_first_goes_on_in_its_own_format():
    restarted = (
        '<w:num w:numId="2"><w:abstractNumId w:val="1"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
    )
    body = [listed("Row."), listed("Sail.", number=2), listed("Rest.", number=2)]
    numbering = scheme(1, ("upperRoman", "%1.")) + restarted
    assert outline(docx(*body, numbering=numbering)) == [
        "item1: I. Row.",
        "item1: IX. Sail.",
        "item1: X. Rest.",
    ]


def test_a_style_gives_a_heading_its_rank_and_number():
    styles = (
        '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/>'
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    )
    body = [paragraph(t, form='<w:pStyle w:val="Titre1"/>') for t in ("Boats", "Mud")]
    assert outline(docx(*body, styles=styles, numbering=RULE_NUMBERS)) == [
        "heading1: 1.0 Boats",
        "heading1: 2.0 Mud",
    ]


@pytest.mark.parametrize(
    ("parts", "text", "logged"),
    [
        (["Row ", deleted("two"), inserted("six"), " hexes."], "Row six hexes.", [("two", "six")]),
        (["Row 1", deleted("2"), inserted("3"), "."], "Row 13.", [("12.", "13.")]),
        (["Row", deleted(", or sail"), "."], "Row.", [("Row, or sail.", "Row.")]),
        ([deleted("Never "), "row."], "row.", [("Never row.", "row.")]),
        (["Row. ", deleted("Then sail.")], "Row.", [("Row. Then sail.", "Row.")]),
        (["Row ", inserted("fast "), "home."], "Row fast home.", []),
    ],
)
def test_tracked_changes_are_accepted_and_logged(parts, text, logged):
    file = docx(paragraph(*parts))
    assert (outline(file), repairs(file)) == ([text], logged)


def test_a_tracked_change_reaches_the_log_of_fixes():
    book = document(docx(paragraph("1.1 Row ", deleted("two"), inserted("six"), " hexes.")))
    assert book.records[-1].text == "Row six hexes."
    assert [(fix.before, fix.after, fix.reason) for fix in book.fixes] == [
        ("two", "six", "tracked change")
    ]


def test_a_deleted_rule_leaves_the_body_and_the_count():
    form = f'<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>{GONE}'
    body = [listed("Row.", 1), paragraph(deleted("Swim."), form=form), listed("Sail.", 1)]
    assert outline(docx(*body, numbering=RULE_NUMBERS)) == [
        "1.1 Row.",
        "furniture: 1.2 Swim.",
        "1.2 Sail.",
    ]


def test_a_deleted_row_leaves_its_table():
    gone = [paragraph(deleted("Raft")), paragraph(deleted("9"))]
    assert outline(docx(table(["Boat", "Crew"], gone, ["Punt", "1"]))) == [
        [["Boat", "Crew"], ["Punt", "1"]],
        "furniture: Raft 9",
    ]


def test_struck_wording_is_kept_and_marked_or_else_reported():
    struck = run("two", "<w:strike/>")
    file = docx(paragraph("Row ", struck, " six hexes."))
    assert [word.text for word in words(file) if word.struck] == ["two"]
    chart = docx(table(["Boat", "Crew"], ["Punt", paragraph(struck, " six")]))
    assert findings(chart)["struck-text"].startswith("“two” is struck through")


def test_a_footnote_follows_its_paragraph_and_lengthens_no_number():
    call = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    notes = f'<w:footnote w:id="2">{paragraph("Not at night.")}</w:footnote>'
    assert outline(docx(paragraph("A punt moves 3", call), paragraph("Mud."), footnotes=notes)) == [
        "A punt moves 3¹",
        "footnote: ¹ Not at night.",
        "Mud.",
    ]


def test_a_text_box_is_read_once_beside_the_text_unless_it_is_the_text():
    box = boxed(paragraph("Mind the tide."))
    assert outline(docx(paragraph("Punts move ", box, "two hexes a turn."))) == [
        "Punts move two hexes a turn.",
        "aside: Mind the tide.",
    ]
    assert outline(docx(paragraph(box))) == ["Mind the tide."]


def test_fields_symbols_and_running_heads():
    field = "<w:r><w:instrText>REF _Ref1</w:instrText></w:r>"
    sign = '<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>'
    file = docx(paragraph("Roll ", sign, " 4, see ", field, "2.1."), header=paragraph("Salt Marsh"))
    assert outline(file) == ["furniture: Salt Marsh", "Roll ≥ 4, see 2.1."]


def test_hidden_text_and_comments_are_reported():
    hidden = docx(paragraph("Row. ", run("ask the printer", "<w:vanish/>")))
    assert outline(hidden) == ["Row."]
    assert findings(hidden)["text-left-out"].endswith("ask the printer")
    commented = docx(paragraph("Row."), comments=paragraph("Too fast?"))
    assert findings(commented)["text-left-out"].endswith("Too fast?")


def math(tag, *inner):
    parts = (each if each[0] == "<" else f"<m:r><m:t>{each}</m:t></m:r>" for each in inner)
    return f"<m:{tag}>{''.join(parts)}</m:{tag}>"


def over(above, below):
    return math("f", math("num", above), math("den", below))


@pytest.mark.parametrize(
    ("parts", "shown"),
    [
        ([math("oMath", "1", over("1", "2"))], "1 1/2"),
        (["1", math("oMath", over("1", "2")), "."], "1 1/2."),
        ([math("oMath", over("1", "2")), "3"], "1/2 3"),
        ([math("oMath", over("a+2", "2b"))], "(a+2)/(2b)"),
        ([math("oMath", over(over("1", "2"), "3"))], "(1/2)/3"),
        ([math("oMath", math("sSup", math("e", "2"), math("sup", "3")))], "2³"),
        ([math("oMath", math("sSup", math("e", "2"), math("sup", "n-1")))], "2^(n-1)"),
        ([math("oMath", "2", math("d", math("e", "a+1")))], "2(a+1)"),
        ([math("oMath", math("rad", math("deg"), math("e", "a+1")))], "√(a+1)"),
        ([math("oMath", math("eqArr", math("e", "4"), math("e", "2")))], "4; 2"),
        ([math("oMath", f"<w:del>{math('r', math('t'))}{over('1', '3')}</w:del>", "4")], "4"),
    ],
)
def test_an_equation_keeps_its_value(parts, shown):
    assert outline(docx(paragraph("Cost ", *parts))) == [f"Cost {shown}"]


def field(code, *saved):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    code = code if code[0] == "<" else f"<w:r><w:instrText>{code}</w:instrText></w:r>"
    return f"{begin}{code}{separate + run(*saved) if saved else ''}{end}"


@pytest.mark.parametrize(
    ("parts", "shown"),
    [
        ([field('SYMBOL 179 \\f "Symbol"'), " 4"], "≥ 4"),
        (['<w:fldSimple w:instr="SYMBOL 0xBD"/>'], "½"),
        (["1", field(r"EQ \f(1,2)")], "1 1/2"),
        ([field(r"EQ \f((a+1);\r(2))")], "(a+1)/(√2)"),
        ([field(r"EQ 2\s\up4(3)")], "2³"),
        ([field("SEQ Chart", "4"), ", ", field(r"SEQ Chart \* ROMAN")], "4, V"),
        ([field("LISTNUM LegalDefault"), " ", field(r"LISTNUM LegalDefault \l 2")], "1. 1.1."),
        ([field("REF a", "2.1"), field('XE "Punts"')], "2.1"),
        ([field(field("REF a", "4"), "2")], "2"),
    ],
)
def test_a_field_shows_what_word_would_show(parts, shown):
    assert outline(docx(paragraph("See ", *parts))) == [f"See {shown}"]


@pytest.mark.parametrize("code", ["REF lost", r"EQ \o(4,/)"])
def test_a_field_that_cannot_be_worked_out_is_marked_and_reported(code):
    file = docx(paragraph("See ", field(code), " now."))
    assert [word.text for word in words(file) if word.doubtful] == ["\ufffd"]
    assert findings(file)["text-left-out"].endswith(code)


def test_the_fallback_is_read_when_the_choice_is_not_understood():
    sign = (
        '<w:r><mc:AlternateContent><mc:Choice Requires="w16se"><w:symEx/></mc:Choice>'
        "<mc:Fallback><w:t>⚄</w:t></mc:Fallback></mc:AlternateContent></w:r>"
    )
    assert outline(docx(paragraph("Roll ", sign))) == ["Roll ⚄"]


@pytest.mark.parametrize(
    "chunk",
    ["<html><p>Sail ½.", "Sail ½.", docx(paragraph("Sail ½."))],
    ids=["page", "text", "docx"],
)
def test_an_embedded_document_is_read_in_its_place(chunk):
    file = docx(paragraph("Row."), '<w:altChunk r:id="chunk"/>', paragraph("Rest."), chunk=chunk)
    assert outline(file) == ["Row.", "Sail ½.", "Rest."]
    assert {word.place.start for word in words(file)} == {None}


def test_an_embedded_document_that_cannot_be_read_is_reported():
    file = docx(paragraph("Row."), '<w:altChunk r:id="chunk"/>', chunk=b"PK\x03\x04 cut")
    assert "damaged" in findings(file)["text-left-out"]


@pytest.mark.parametrize("mark", [GONE, "<w:rPr><w:vanish/></w:rPr>"])
def test_paragraphs_whose_mark_is_deleted_or_hidden_are_one(mark):
    form = f'<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr>{mark}'
    body = [listed("Row.", 1), paragraph("Never enter ", form=form), listed("mud.", 1)]
    assert outline(docx(*body, numbering=RULE_NUMBERS)) == ["1.1 Row.", "1.2 Never enter mud."]


def test_a_deletion_over_several_paragraphs_leaves_one():
    middle = paragraph(deleted("Sail."), form=GONE)
    body = [paragraph("Never enter ", deleted("reeds. "), form=GONE), middle, paragraph("mud.")]
    assert outline(docx(*body)) == ["Never enter mud."]


def test_a_hidden_paragraph_shows_no_number():
    form = '<w:numPr><w:ilvl w:val="1"/><w:numId w:val="1"/></w:numPr><w:rPr><w:vanish/></w:rPr>'
    body = [listed("Row.", 1), paragraph(run("Swim.", "<w:vanish/>"), form=form)]
    assert outline(docx(*body, numbering=RULE_NUMBERS)) == ["1.1 Row."]


def test_footnotes_and_endnotes_count_apart():
    def call(kind, key):
        return f'<w:r><w:{kind}Reference w:id="{key}"/></w:r>'

    body = paragraph("3", call("footnote", 1), " 4", call("endnote", 1), " 5", call("footnote", 2))
    assert outline(docx(body)) == ["3¹ 4ⁱ 5²"]
    settings = '<w:endnotePr><w:numFmt w:val="decimal"/><w:numStart w:val="7"/></w:endnotePr>'
    assert outline(docx(body, settings=settings)) == ["3¹ 4⁷ 5²"]


def test_pasted_lines_and_typed_tables_are_closed_up():
    pasted = [
        "1.1 A punt may be rowed by any unit that",
        "is not disrupted, and that began the turn",
        "in the same hex as the punt, or in a hex",
        "next to it.",
        "1.2 Barges drift.",
    ]
    assert outline(docx(*map(paragraph, pasted))) == [" ".join(pasted[:4]), pasted[4]]
    typed = [paragraph(a, "<w:r><w:tab/></w:r>", b) for a, b in [("Boat", "Crew"), ("Punt", "1")]]
    assert outline(docx(*typed)) == [[["Boat", "Crew"], ["Punt", "1"]]]


def test_an_entity_that_names_a_file_is_refused(tmp_path):
    (tmp_path / "other.txt").write_text("other words")
    prologue = f'<!DOCTYPE d [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(SourceError, match="defines entities"):
        outline(docx("<w:p><w:r><w:t>&x;</w:t></w:r></w:p>", prologue=prologue))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (docx(paragraph("Row."))[:-40], "damaged or truncated"),
        (zipped({"rules.txt": "Row."}), "not a Word document"),
        (docx("<w:p>"), "word/document.xml is damaged"),
        (docx(), "holds no text"),
        (docx("<w:sdt>" * 210 + "</w:sdt>" * 210), "nested more than 200 deep"),
        (docx("<w:sdt>" * 5000 + "</w:sdt>" * 5000), "nested more than 200 deep"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_bad_files_are_refused_with_the_cause(file, cause):
    with pytest.raises(SourceError, match=cause):
        outline(file)


@pytest.mark.parametrize("limit", ["UNPACKED_BYTES", "MARKUP_BYTES"])
def test_a_file_that_unpacks_too_far_is_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1024**2)
    with pytest.raises(SourceError, match="unpacks to more than the limit of 1 MB"):
        outline(docx(" " * 2 * 1024**2))


@pytest.mark.parametrize(
    ("first", "second", "shown"), [(0, 6, "4²"), (0, -6, "4₂"), (0, 1, "42"), (6, 6, "42")]
)
def test_a_digit_moved_off_its_line_lengthens_no_number(first, second, shown):
    moved = [run(d, f'<w:position w:val="{by}"/>') for d, by in (("4", first), ("2", second))]
    assert outline(docx(paragraph(run("Row "), *moved))) == [f"Row {shown}"]


def test_a_sign_of_an_unknown_font_is_doubtful():
    sign = '<w:r><w:sym w:font="Dice" w:char="F033"/></w:r>'
    assert [word.doubtful for word in words(docx(paragraph(run("Roll "), sign)))] == [False, True]
