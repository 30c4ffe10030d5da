import socket

import pytest
from reading import findings, outline, repairs, words
from word_files import docx, paragraph

from rulebinder.model.errors import SourceError


def page(body):
    return f"<html><body>{body}</body></html>"


@pytest.mark.parametrize(
    ("body", "blocks"),
    [
        ("<p>Row<b>ing</b> is\n slow<p>Sail", ["Rowing is slow", "Sail"]),
        (
            "Roll <d6> if 2 < 3 & write <a@example.org>",
            ["Roll <d6> if 2 < 3 & write <a@example.org>"],
        ),
        ("<ol type=I start=4><li>Row<li>Sail</ol>", ["item1: IV. Row", "item1: V. Sail"]),
        ("<h2>Boats<p>They float.", ["heading2: Boats", "They float."]),
        ("<table><td>A<td>B<tr><td>1<td>2</table>", [[["A", "B"], ["1", "2"]]]),
        ("<font size=2>" * 500 + "Row", ["Row"]),
        ("Row <img src=a.gif alt='a.gif (120 bytes)'>home", ["Row home"]),
        ("<p>Q. Row?<div style='display:none'>A. Yes.</div>", ["Q. Row?", "A. Yes."]),
    ],
)
def test_tag_soup_reads_as_a_browser_shows_it(body, blocks):
    assert outline(page(body)) == blocks


@pytest.mark.parametrize(
    ("style", "label", "rest", "shown"),
    [
        ("display:inline-block;width:3em", "1.1", "A unit moves.", "1.1 A unit moves."),
        ("margin-right:.5em", "(a)", "Units move.", "(a) Units move."),
        ("display:inline-block", "1.1", "A applies.", "1.1A applies."),
        ("padding-right:1px", "1.1", "A applies.", "1.1A applies."),
        ("float:left;padding-right:4px", "U", "nits move.", "Units move."),
    ],
)
def test_a_gap_that_the_style_draws_divides_words(style, label, rest, shown):
    page = f"<html><style>b {{{style}}}</style><p><b>{label}</b>{rest}</p></html>"
    assert [word.text for word in words(page)] == shown.split()


def test_a_gamebooks_choices_are_no_menu():
    links = "".join(f'<p><a href="{n}.htm">Turn to {n}</a></p>' for n in (4, 9, 12))
    assert outline(page(links)) == ["Turn to 4", "Turn to 9", "Turn to 12"]


def test_links_in_a_table_of_data_stay_in_it():
    cells = "".join(f'<td><a href="{name}.htm">{name}</a>' for name in ("Punt", "Barge", "Raft"))
    assert outline(page(f"<table><tr>{cells}<tr><td>1<td>2<td>3</table>")) == [
        [["Punt", "Barge", "Raft"], ["1", "2", "3"]]
    ]


def test_style_sheets_give_words_their_look():
    sheet = "<style>.a{font-weight:700} @media print{.b{font-weight:700}}"
    sheet += "i.c,.b{text-decoration:line-through}</style>"
    shown = words(page(f"{sheet}<span class=a>Row</span> <span class=b>two</span> hexes"))
    assert [(word.bold, word.struck) for word in shown] == [
        (True, False),
        (False, True),
        (False, False),
    ]


def test_marked_changes_are_accepted_and_logged():
    assert repairs(page("Row <del>two</del><ins>six</ins> hexes")) == [("two", "six")]


def test_tags_in_a_long_paragraph_are_no_lost_breaks():
    sentence = "A unit in a <b><i>Punt</i></b> may cross the reeds at any time. "
    assert len(outline(page(sentence * 6))) == 1


def test_what_an_unclosed_script_swallows_is_reported():
    assert "Barges drift" in findings(page("Row.<script>x<p>Barges drift"))["text-left-out"]


def test_a_declared_character_set_counts_unless_the_bytes_refute_it():
    text = "<html><meta charset=iso-8859-2><p>Łódź</p>"
    assert outline(text.encode("iso-8859-2")) == outline(text.encode()) == ["Łódź"]


def test_deep_nesting_is_refused():
    with pytest.raises(SourceError, match="nested more than 200 deep"):
        outline(page("<div>" * 100_000 + "Row"))


def test_nothing_is_fetched(tmp_path):
    (tmp_path / "other.htm").write_text("other words")
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        for url in (f"http://127.0.0.1:{server.getsockname()[1]}/", tmp_path / "other.htm"):
            tags = (
                f'<link rel=stylesheet href="{url}"><img src="{url}"><iframe src="{url}"></iframe>'
            )
            assert outline(page(f"{tags}Row")) == ["Row"]
            picture = f'<w:r><w:pict><w:imagedata r:href="{url}"/></w:pict></w:r>'
            assert outline(docx(paragraph("Row", picture))) == ["Row"]
        with pytest.raises(BlockingIOError):
            server.accept()
