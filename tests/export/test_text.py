from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import rulebinder
from rulebinder.export.text import consolidated_markdown, printed_text
from rulebinder.model.document import Document, Work
from rulebinder.model.record import Record, Style, Table


def book(*records):
    return Document(work=Work(id="b", title="Book"), records=list(records))


def shown(document):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return BeautifulSoup(html.render(consolidated_markdown(document)), "lxml")


def test_printed_text_puts_a_table_where_it_stood_and_leaves_furniture_out():
    document = book(
        Record(id="b/1", kind="rule", number="1.1", label="[1.1]", printed="Rol:\n\nThen stop."),
        Record(
            id="b/t",
            kind="table",
            parent="b/1",
            follows_line=1,
            table=Table(header=["a", "b"], rows=[]),
        ),
        Record(id="b/f", kind="furniture", printed="Page 3"),
    )
    assert printed_text(document) == "[1.1]\n\nRol:\n\na\tb\n\nThen stop.\n"
    assert printed_text(document, furniture=True).endswith("Then stop.\n\nPage 3\n")


words = st.sampled_from(
    [
        "2*3",
        "4*5",
        "<d6>",
        "{x}",
        "3.",
        "7)",
        "+",
        "#",
        "[a](b)",
        "_a_",
        "&amp;",
        "|",
        "===",
        "`",
        "-1",
    ]
)


@given(st.lists(st.lists(words, min_size=1, max_size=4).map(" ".join), min_size=1, max_size=4))
def test_markdown_shows_a_sources_markup_as_text(lines):
    table = Table(header=lines, rows=[])
    document = book(Record(id="b/1", kind="rule", text="\n".join(lines), table=table))
    assert shown(document).get_text().split() == ["Book", *" ".join(lines * 2).split()]


def test_markdown_keeps_a_cells_lines_apart():
    table = Table(header=["Die", "Loss"], rows=[["1\n2", "1\n<br>"]])
    cells = shown(book(Record(id="b/1", kind="table", table=table))).find_all("td")
    assert [list(cell.strings) for cell in cells] == [["1", "2"], ["1", "<br>"]]


def test_markdown_of_an_old_edition_says_that_it_is_superseded():
    document = book(Record(id="b/1", kind="rule", text="Row."))
    document.work.superseded_by = ["c"]
    assert "superseded edition" in shown(document).blockquote.get_text()


def test_markdown_keeps_struck_wording_struck():
    struck = Style(start=5, end=10, style="struck")
    document = book(Record(id="b/1", kind="rule", text="Move three two.", styles=[struck]))
    assert shown(document).s.get_text() == "three"


def test_printed_text_keeps_the_mark_that_ends_a_heading(tmp_path):
    source = "4.1 Fords: Wade.\n\n4.2 BRIDGES. Cross.\n\n4.3: Swim.\n\n4.4 Boats—Row.\n"
    (tmp_path / "rules.txt").write_text(source, "utf-8")
    printed = printed_text(rulebinder.convert(tmp_path / "rules.txt"))
    assert "".join(printed.split()) == "".join(source.split())
