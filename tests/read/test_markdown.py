import pytest
from reading import outline, words

from rulebinder.model.errors import LimitError


@pytest.mark.parametrize(
    ("source", "blocks"),
    [
        ("Row 4\\\n2 units", ["Row 4", "2 units"]),
        ("Row 4<br>2 units", ["Row 4", "2 units"]),
        ("Row 3<sup>1</sup> hexes", ["Row 3¹ hexes"]),
        ("Roll 2*3 or 4*5, on 1~3 or 4~6", ["Roll 2*3 or 4*5, on 1~3 or 4~6"]),
        ("With <a leader> roll <d6> or <two dice>", ["With <a leader> roll <d6> or <two dice>"]),
        ("See [6.3](correction) and [7.1](#a)", ["See [6.3](correction) and 7.1"]),
        ("``` text\nA *B*\n```\n\n**Row**", ["furniture: text", "A *B*", "Row"]),
        ("Row.\0", ["Row."]),
        ("3. Row.\n7. Sail.", ["3. Row.", "7. Sail."]),
        ("1) Row.\n1) Sail.", ["1) Row.", "2) Sail."]),
        ("021. Row.\n\n    1.1 Sail *home*.", ["021. Row.", "1.1 Sail *home*."]),
        ("- Row\n  - fast\n- Sail", ["item1: - Row", "item2: - fast", "item1: - Sail"]),
        (
            "1 | = a punt or a raft\n-|-\n2 | = a barge of any size",
            [[["1", "= a punt or a raft"], ["2", "= a barge of any size"]]],
        ),
        ("A | B\n-|-\n1 | 2 | *3*", [[["A", "B"], ["1", "2", "3"]]]),
        ("<div hidden>\n\nSwim.\n\n</div>\n\n_Row._", ["Row.", "furniture: Swim."]),
        ("Row.[^1]\n\n[^1]: Optional.", ["Row.[^1]", "[^1]: Optional."]),
    ],
)
def test_markdown_reads_as_it_shows_and_keeps_its_numbers(source, blocks):
    assert outline(source, "rules.md") == blocks


def test_strokes_are_kept_and_marked():
    source = "## Boats\n\nRow ~~two~~ <s>four</s> ~five~ six."
    assert [word.text for word in words(source) if word.struck] == ["two", "four", "five"]


def test_a_text_with_a_few_stars_is_not_markdown():
    text = "1.1 A punt with <a leader> **must** row 2_3 hexes_."
    assert outline(text, "rules.txt") == [text]


def test_words_keep_their_places():
    source = "## Boats\r\n\r\n1. [Row](http://a.org/row) row \\* &amp; **sail**\r\n\r\n> 2 | on\r\n"
    assert [source[word.place.start : word.place.end] for word in words(source)] == [
        *("Boats", "1.", "Row", "row", "*", "&amp;", "sail", "2", "|", "on"),
    ]


def test_nesting_that_the_parser_would_drop_is_refused():
    with pytest.raises(LimitError, match="nested more than"):
        outline("> " * 150 + "Row.", "rules.md")
