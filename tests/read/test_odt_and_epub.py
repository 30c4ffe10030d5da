from pathlib import Path

import pytest
from reading import findings, outline, repairs
from word_files import zipped

from rulebinder.model.errors import SourceError

SAVED = Path(__file__).parent / "saved/marsh.odt"


def test_an_odt_as_libreoffice_saves_it():
    assert outline(SAVED) == [
        "heading1: Salt Marsh",
        "1.0 Boats",
        "1.1 A punt rows ½ a hex to Liège.",
        "1.2 A barge carries 3¹ crates and moves six hexes.",
        "item3: (a) by day",
        "2.0 Mud",
        "2.1 A roll of ≥ 4 frees 2¹ stuck boats.",
        "footnote: ¹ Not at night.",
        [["Die", "Tide"], ["1-3", "Low"], ["4-6", "High"]],
        "The allowance is 4",
        "2 units may stack.",
    ]
    assert repairs(SAVED) == [("two", "six")]
    assert findings(SAVED)["text-left-out"].endswith("Ask the printer.")


def odt(text, styles="", **parts):
    content = f"<document-content>{styles}<body><text>{text}</text></body></document-content>"
    return zipped({"content.xml": content, **parts})


def test_headings_and_lists_count_and_go_on():
    level = '<{0} level="{1}" num-format="{2}" display-levels="{1}" num-suffix="."/>'.format
    styles = (
        f"<outline-style>{level('h', 1, 1)}{level('h', 2, 1)}</outline-style>"
        f'<list-style name="L">{level("number", 1, "a")}</list-style>'
    )
    item = "<list-item><p>Row.</p></list-item></list>"
    text = (
        '<h outline-level="1">Boats</h><h outline-level="2">Punts</h>'
        f'<list style-name="L">{item}<list style-name="L" continue-numbering="true">{item}'
        f'<list style-name="L">{item}'
    )
    assert outline(odt(text, styles)) == [
        *("heading1: 1. Boats", "heading2: 1.1. Punts"),
        *("item1: a. Row.", "item1: b. Row.", "item1: a. Row."),
    ]


def test_formulas_boxes_and_comments():
    text = (
        '<p>A dune costs 1<frame><object href="./Half"/></frame> points to enter.'
        "<frame><text-box><p>Mind it.</p></text-box></frame>"
        "<annotation><p>Too dear?</p></annotation></p>"
    )
    file = odt(text, **{"Half/content.xml": "<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"})
    assert outline(file) == ["A dune costs 1 1/2 points to enter.", "aside: Mind it."]
    assert findings(file)["text-left-out"].endswith("Too dear?")


def epub(**changes):
    head = '<head><title/><link rel="stylesheet" href="../look.css"/></head>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="a/book.opf"/></container>',
            "a/book.opf": '<package><item id="1" href="text/b%201.xhtml"/>'
            '<item id="2" href="a.xhtml"/>'
            '<itemref idref="1"/><itemref idref="2"/></package>',
            "a/a.xhtml": "<p>Rest<sup/> 4<br/>2 turns.</p>",
            "a/text/b 1.xhtml": f"<html>{head}<body><ol><li>Row ½.</li></ol></body></html>",
            "a/look.css": "ol{list-style-type:upper-roman}",
            **changes,
        }
    )


def test_an_epub_is_read_in_the_order_of_its_spine_and_with_its_styles():
    assert outline(epub()) == ["item1: I. Row ½.", "Rest 4", "2 turns."]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (epub(**{"META-INF/encryption.xml": '<e><CipherReference URI="a/a.xhtml"/></e>'}), "DRM"),
        (epub(**{"a/book.opf": '<package><itemref idref="lost"/></package>'}), "lost is missing"),
        (odt("<p>Row.</p>", **{"META-INF/manifest.xml": "<encryption-data/>"}), "a password"),
        (zipped({"content.xml": "<d><body><presentation/></body></d>"}), "other than a text"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_read_is_named_with_its_cause(file, cause):
    with pytest.raises(SourceError, match=cause):
        outline(file)


def test_an_epub_keeps_the_words_of_a_cdata_section():
    sheet = "<style>/*<![CDATA[*/ p>i{display:none} /*]]>*/</style>"
    page = f"{sheet}<p>Rest if <![CDATA[a<b or c>4]]><i>5</i>.</p>"
    assert outline(epub(**{"a/a.xhtml": page}))[-1] == "Rest if a<b or c>4."
