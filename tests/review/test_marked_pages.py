import pytest
from archives import write
from pdfs import BOLD, Pdf, prose
from typer.testing import CliRunner

from rulebinder import Archive
from rulebinder.cli import app
from rulebinder.decisions.apply.pages import set_pages_aside
from rulebinder.decisions.schema import PagesDecision
from rulebinder.model.errors import UsageError
from rulebinder.model.finding import Finding
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place

ADVERT = "Coming soon from the same house is a game of canals and of their barges."


@pytest.fixture
def archive(tmp_path):
    pdf = Pdf()
    pdf.paragraphs(56, 100, 400, f"1.1 {prose('levy')}", f"1.2 {prose('guard')}")
    pdf.turn()
    pdf.text(56, 100, "OUR OTHER GAMES", BOLD, 16)
    pdf.paragraphs(56, 130, 400, ADVERT, "1.3 Barges sink.")
    pdf.turn()
    pdf.paragraphs(56, 100, 400, prose("scout"), f"1.3 {prose('wagon')}")
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path, "book.pdf", pdf.data()))
    return archive


def decide(archive, *arguments):
    arguments = ["-C", str(archive.path), "decide", *arguments]
    CliRunner().invoke(app, arguments, catch_exceptions=False)


def built(archive):
    assert archive.build(site=False).failures == []
    return archive.document("book")


@pytest.mark.parametrize(("are", "kind"), [("not-rules", "furniture"), ("picture", "figure")])
def test_a_marked_page_gives_no_rule_and_loses_no_word(archive, are, kind):
    decide(archive, "pages", "book", are, "2", "--by", "An editor")
    document = built(archive)
    rules = {r.id: r.text for r in document.records if r.kind in ("rule", "section")}
    assert list(rules) == ["book/1.1", "book/1.2", "book/1.3"]
    assert rules["book/1.2"].endswith(prose("scout"))
    assert rules["book/1.3"] == prose("wagon")
    [page] = (record for record in document.records if record.kind == kind)
    assert page.text == f"OUR OTHER GAMES {ADVERT} 1.3 Barges sink."
    assert bool(page.image) == (are == "picture")
    assert [(r.record, r.action, r.by) for r in document.restructurings] == [
        (page.id, are, "An editor")
    ]


def test_undoing_it_brings_the_page_back(archive):
    before = built(archive).records
    decide(archive, "pages", "book", "not-rules", "2", "3")
    assert [r.id for r in built(archive).records if r.number] == ["book/1.1", "book/1.2"]
    decide(archive, "undo", "book")
    assert built(archive).records == before


def test_it_is_stale_if_the_pages_have_other_words(archive):
    before = built(archive).records
    decide(archive, "pages", "book", "not-rules", "2")
    path = archive.path / "raw/book/fixes.toml"
    path.write_text(path.read_text("utf-8").replace("first = 2", "first = 1"), "utf-8")
    document = built(archive)
    assert document.records == before
    assert "stale-decision" in [finding.code for finding in document.findings]
    assert document.restructurings == []


def test_a_page_that_the_book_lacks_is_refused(archive):
    with pytest.raises(UsageError, match="no page 9"):
        decide(archive, "pages", "book", "picture", "2", "9")
    assert not (archive.path / "raw/book/fixes.toml").exists()


def test_a_marked_contents_list_still_shows_the_headings(tmp_path):
    pdf = Pdf()
    pdf.text(56, 100, "Contents", BOLD, 14)
    titles = ["1.0 Marching", "2.0 Firing", "3.0 Resting", "Card Histories"]
    pdf.lines(56, 130, [f"{title} {'.' * 30} 2" for title in titles])
    pdf.turn()
    for nth, title in enumerate(titles):
        pdf.text(56, 100 + 130 * nth, title, BOLD, 14 if nth < 3 else 12)
        pdf.paragraphs(56, 130 + 130 * nth, 400, prose(title[4:].lower()))
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path, "book.pdf", pdf.data()))
    decide(archive, "pages", "book", "not-rules", "1")
    ids = [r.id for r in built(archive).records if r.kind != "furniture"]
    assert ids == ["book/1.0", "book/2.0", "book/3.0", "book/card-histories"]


def test_unread_ink_on_a_marked_page_is_no_finding():
    pages = [PageInfo(file="book.pdf", page=n, width=1, height=1, read_by="ocr") for n in (1, 2)]
    ink = [Finding(code="unread-ink", message="", place=Place("book.pdf", n)) for n in (1, 2)]
    decision = PagesDecision(are="picture", first=1, by="", when="2024-01-01", why="A map.")
    assert set_pages_aside([], pages, ink, [decision])[1] == ink[1:]
