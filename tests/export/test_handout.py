"""The rulebook to hand out, read back from its PDF and its Word file."""

import ctypes
import io
import re
import zipfile

import lxml.etree
import pypdfium2
import pytest
import sites
import typst
from hypothesis import given
from hypothesis import strategies as st
from records import record, work
from typer.testing import CliRunner

from rulebinder import Archive, RulebinderError, convert
from rulebinder.cli import app
from rulebinder.export.data.writer import CorpusWriter
from rulebinder.export.display.layers import Layers
from rulebinder.export.handout import pdf
from rulebinder.export.handout.model import Author, plain
from rulebinder.export.handout.runs import Marking
from rulebinder.model.erratum import Signature
from rulebinder.model.finding import Finding
from rulebinder.model.fix import Fix
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place
from rulebinder.model.record import CellStyle, Revision, Table
from rulebinder.model.settings import Settings

TYPST = '#panic("x") $x$ *a* _b_ <c> @d // e /* f ] \\u{41} -- ~ "q"'
W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def built(folder, *documents):
    with CorpusWriter(folder / "corpus", Settings()) as writer:
        for document in documents:
            writer.add(document)
            for image in (folder / "corpus" / r.image for r in document.records if r.image):
                image.parent.mkdir(parents=True, exist_ok=True)
                image.write_bytes(sites.picture())
    return Archive(folder)


def weir():
    documents = sites.documents()
    barges = next(r for r in documents["rules"].records if r.number == "1.1")
    barges.held_errata = ["sheet/option"]
    records, errata = sites.entries("sheet", ("map", "The mill is in hex 12.", {"about": "map"}))
    documents["sheet"].records += work(*records, id="sheet").records
    documents["sheet"].errata += errata
    return documents


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return built(tmp_path_factory.mktemp("weir"), *weir().values())


def exported(archive, to, name="rules", **options):
    archive.export(name, out := archive.path / f"out.{to}", **options)
    return out.read_bytes()


def squeezed(text):
    """With one space between words, and without the hyphens that end lines."""
    return " ".join(re.sub("[\xad\ufffe\x02](\r\n)?", "", text).split())


def pages(data):
    return [squeezed(page.get_textpage().get_text_range()) for page in pypdfium2.PdfDocument(data)]


def word_xml(data):
    return lxml.etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("word/document.xml"))


def word_text(data, without="del"):
    tree = word_xml(data)
    lxml.etree.strip_elements(tree, f"{W}{without}")
    lines = ("".join(p.itertext(f"{W}t", f"{W}delText")) for p in tree.iter(f"{W}p"))
    return squeezed(" ".join(lines))


def text_of(archive, to, name="rules", **options):
    data = exported(archive, to, name, **options)
    return " ".join(pages(data)) if to == "pdf" else word_text(data)


def blue_bars(data):
    """How many marks in the colour of changes stand in the left margin."""
    page = pypdfium2.PdfDocument(data)[2].render().to_numpy()
    margin = page[:, :46].astype(int)
    is_blue = (abs(margin[..., 0] - margin[..., 2]) > 100).any(axis=1)
    return int((is_blue[1:] & ~is_blue[:-1]).sum())


both = pytest.mark.parametrize("to", ["pdf", "docx"])


@both
def test_it_holds_the_rules_in_force_and_accounts_for_each_erratum(archive, to):
    rules, _, appendix = text_of(archive, to).rpartition("Appendix: errata and corrections")
    assert "Version of May 1991" in rules
    assert "Weir Errata, May 1991: 2 applied, 1 held" in rules
    assert "A barge moves two hexes from hex K-7." in rules
    assert "three" not in rules
    assert "A skiff moves five hexes. Errata added this to the book." in rules
    assert "The Weir, page 1" not in rules
    wanted = [
        "three two hexes",
        "From Weir Errata, May 1991: Barges have lost a hex.",
        "Barges may be made slower. From Weir Errata, May 1991. It is optional.",
        "The mill is in hex 12.",
        "“punt” was also read as “pint”.",
        "“hexs” is now “hexes”",
    ]
    assert re.search(".*".join(map(re.escape, wanted)), appendix)
    assert "If the heron" not in appendix  # that is the booklet's


@both
@pytest.mark.parametrize("marks", [True, False])
def test_doubt_shows_with_or_without_marks(archive, to, marks):
    text = text_of(archive, to, marks=marks)
    assert re.search(r"A punt ?\? is a slow barge", text)
    assert re.search(r"correction to 1.1 is not applied.{30,80}A barge moves two", text)
    assert "Struck words are struck out in the book itself" in text
    assert ("New wording comes from errata" in text) == marks


@pytest.mark.parametrize(
    ("page", "word", "meant", "copies", "is_marked"),
    [
        ({"read_by": "text"}, "laid", "paid", 1, False),
        ({"read_by": "ocr"}, "laid", "paid", 1, True),
        ({"read_by": "ocr", "proofread": True}, "laid", "paid", 1, False),
        ({"read_by": "text"}, "el62", "e162", 1, True),
        ({"read_by": "text"}, "uniu", "unit", 20, True),  # so many are someone's OCR
    ],
)
def test_a_proposal_is_marked_unless_it_only_guesses_at_the_authors_spelling(
    tmp_path, page, word, meant, copies, is_marked
):
    book = work(record("1.1", f"{word} " * copies), pages=[PageInfo(file="a", page=1, **page)])
    own = {"before": word, "after": meant, "status": "proposed", "place": Place("a", 1)}
    starts = range(0, 5 * copies, 5)
    book.fixes = [Fix(id=f"f{n}", record="book/1.1", start=n, reason="", **own) for n in starts]
    text = text_of(built(tmp_path, book), "docx", "book")
    assert (f"{word}?" in text, meant in text) == (is_marked, is_marked)
    assert ("1 suspected misprint left as printed" in text) != is_marked
    assert (f"“{word}”" in (tmp_path / "corpus/markdown/book.md").read_text("utf-8")) == is_marked


def test_what_the_text_lacks_is_said_wherever_it_is_read(tmp_path):
    book = work(record("1.1", "Set up as shown."))
    book.findings = [
        Finding(code="pictures-left-out", message="", place=Place("a.docx")),
        *(Finding(code="text-at-edge", message="", place=Place("b.pdf", n)) for n in (4, 2)),
        Finding(code="unread-ink", message="", place=Place("b.pdf", 3), dismissed="A stain."),
    ]
    site = sites.published(tmp_path, [book])
    texts = [
        pages((site / "games/book/downloads/book.pdf").read_bytes())[0],
        (site / "works/book/index.html").read_text("utf-8"),
        (tmp_path / "corpus/markdown/book.md").read_text("utf-8"),
    ]
    for text in texts:
        assert "The pictures of a.docx are not shown here." in text
        assert "Words may be missing from pages 2, 4 of b.pdf." in text


def test_words_running_head_names_the_rule_or_chapter_with_or_without_styleref(tmp_path):
    book = work(record("1.1", "Row."), record("notes", "We rowed.", 'The "Notes"'))
    data = exported(built(tmp_path, book), "docx", "book")
    tree, parts = word_xml(data), zipfile.ZipFile(io.BytesIO(data))
    quoted = [each.getparent().getparent() for each in tree.iter(f"{W}rStyle")]
    assert ["".join(run.itertext()) for run in quoted] == ["1.1", 'The "Notes"']
    codes = [each.text for each in tree.iter(f"{W}instrText") if each.text.startswith("SET")]
    assert codes == ['SET RuleHere "1.1"', r'SET RuleHere "The \"Notes\""']
    head = lxml.etree.fromstring(parts.read("word/header1.xml"))
    steps = [e.text or e.get(f"{W}fldCharType") for e in head.iter(f"{W}instrText", f"{W}fldChar")]
    assert (
        " ".join(steps)
        == 'begin STYLEREF "Rule Number" separate begin REF RuleHere separate end end'
    )


def test_an_unchecked_chart_says_so_on_each_of_its_pages(tmp_path):
    chart = record("chart", rows=[[f"a{n}", "Rout"] for n in range(150)], unchecked=True)
    archive = built(tmp_path, work(chart))
    holding = [text for text in pages(exported(archive, "pdf", "book")) if "Rout" in text]
    assert len(holding) > 1
    assert all("Unchecked" in text for text in holding)


def test_word_strikes_what_the_book_strikes(archive):
    body = word_xml(exported(archive, "docx", marks=False))
    struck = ["".join(each.getparent().getparent().itertext()) for each in body.iter(f"{W}strike")]
    assert "Rafts sink." in struck
    assert not any("float" in words for words in struck)


def test_a_changed_rule_has_a_bar_in_the_margin(archive):
    assert blue_bars(exported(archive, "pdf", only=["1.1", "1.2"])) == 1
    assert blue_bars(exported(archive, "pdf", only=["1.1", "1.2"], marks=False)) == 0
    barred = word_xml(exported(archive, "docx", only=["1.1", "1.2"])).iter(f"{W}pBdr")
    lines = ["".join(each.getparent().getparent().itertext()) for each in barred if len(each) == 1]
    assert lines == ["A barge moves two hexes from hex K-7."]


def test_the_pdf_has_bookmarks_running_heads_and_live_references(archive):
    document = pypdfium2.PdfDocument(data := exported(archive, "pdf"))
    marks = {each.get_title(): each.get_dest().get_index() for each in document.get_toc()}
    assert (marks["1.1 Barges"], marks["2.0 Combat"]) == (2, 2)
    assert "1.0 – 2.1" in pages(data)[2]
    held_on = marks["Corrections that are not applied"]
    assert f"Weir Errata: page {held_on + 1}." in pages(data)[2]
    raw, page, targets = pypdfium2.raw, document[2], set()
    at, link = ctypes.c_int(), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, at, link):
        targets.add(raw.FPDFDest_GetDestPageIndex(document, raw.FPDFLink_GetDest(document, link)))
    assert targets == {2, held_on}


@pytest.mark.parametrize("options", [{}, {"only": "1.2"}, {"changed": True}])
def test_every_link_in_word_has_its_bookmark(archive, options):
    tree = word_xml(exported(archive, "docx", **options))
    names = [each.get(f"{W}name") for each in tree.iter(f"{W}bookmarkStart")]
    links = {each.get(f"{W}anchor") for each in tree.iter(f"{W}hyperlink")}
    assert links and links <= set(names)
    assert len(names) == len(set(names))


def test_tracked_changes_give_either_wording(archive):
    data = exported(archive, "docx", tracked=True)
    accepted, rejected = (word_text(data, without) for without in ("del", "ins"))
    assert "A barge moves two hexes from hex K-7. 1.2" in accepted
    assert "A barge moves three hexes from hex K-7. 1.2" in rejected
    assert accepted.count("five hexes") == rejected.count("five hexes") + 1  # the appendix has one
    signed = {(e.get(f"{W}author"), e.get(f"{W}date")) for e in word_xml(data).iter(f"{W}ins")}
    assert signed == {("Weir Errata", "1991-05-01T00:00:00Z")}


TEXTS = st.lists(st.sampled_from(["ford", "weir", "1.", " ", "\n", "\n\n"]), max_size=12).map(
    "".join
)


@given(TEXTS, TEXTS)
def test_tracked_paragraphs_join_and_part_as_each_wording_does(old, new):
    marking = Marking(lambda _: None, fixes=False, author=Author("Sheet", None))
    paragraphs = marking.paragraphs(Layers(old, old, new).shown("tracked"))
    for dropped, wanted in (("added", old), ("removed", new)):
        text = "".join(
            plain(run for run in each.runs if dropped not in run.looks)
            + "\n" * (not each.ending or dropped not in each.ending.looks)
            for each in paragraphs
        )
        lines = [[line.split() for line in t.split("\n") if line.strip()] for t in (text, wanted)]
        assert lines[0] == lines[1]


@pytest.mark.parametrize(
    ("options", "present", "absent"),
    [
        ({"only": ["combat"]}, ["Roll one die", "Retreat"], ["barge"]),
        ({"only": ["1.4", "rules/2.1"]}, ["1.0 Movement", "Rafts", "Retreat"], ["barge"]),
        ({"changed": True}, ["1.0 Movement", "A barge moves", "A skiff"], ["Rafts", "Retreat"]),
    ],
)
def test_an_extract_says_that_it_is_one(archive, options, present, absent):
    text = text_of(archive, "pdf", **options)
    assert [words for words in ["This is an extract", *present] if words not in text] == []
    assert [words for words in absent if words in text] == []


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_paper(archive, paper, size):
    page = pypdfium2.PdfDocument(exported(archive, "pdf", paper=paper))[0]
    assert tuple(map(round, page.get_size())) == size
    sheet = next(word_xml(exported(archive, "docx", paper=paper)).iter(f"{W}pgSz"))
    assert tuple(round(int(sheet.get(W + side)) / 20) for side in "wh") == size


@both
def test_the_same_rules_give_the_same_bytes_at_any_time(archive, to, monkeypatch):
    first = exported(archive, to)
    monkeypatch.setattr("time.time", lambda: 2e9)
    assert exported(archive, to) == first
    assert b"CreationDate" not in first


@both
def test_a_books_words_are_never_markup(tmp_path, to):
    rule = record("1.1", TYPST, TYPST), record("chart", rows=[["A", "B"], [TYPST, "<w:br/>"]])
    text = text_of(built(tmp_path, work(*rule, title="#x ]")), to, "book")
    assert text.count(TYPST) == 4  # in the contents too
    assert "<w:br/>" in text
    assert text.startswith("#x ]")


def test_no_character_vanishes(tmp_path, monkeypatch):
    own = typst.Fonts(include_system_fonts=False)
    monkeypatch.setattr(typst, "Fonts", lambda **_: own)
    archive = built(tmp_path, work(record("1.1", "Move ⅓ if ≥ 4 ❏ 한\x07\ue000 hex.", "국")))
    report = archive.export("book", tmp_path / "book.pdf")
    text = " ".join(pages((tmp_path / "book.pdf").read_bytes()))
    assert re.search(
        r"1.1 \[U\+AD6D\] Move ⅓ if ≥ 4 ❏ \[U\+D55C\] ?\[U\+0007\] ?\[U\+E000\] hex.", text
    )
    assert "Some characters cannot be shown" in text
    assert "no font here has U+AD6D, U+D55C" in report.notices[0]
    assert "국 Move ⅓ if ≥ 4 ❏ 한[U+0007][U+E000] hex." in text_of(archive, "docx", "book")


@pytest.mark.parametrize(
    "sizes", [[(3, 3)], [(4, 60)], [(120, 11)], [(120, 2)], [(48, 11), (48, 11), (35, 2), (20, 2)]]
)
def test_charts_of_any_size_are_whole_in_order_and_on_the_paper(tmp_path, sizes):
    grids = [
        [[f"{'abcd'[nth]}{row}c{column}x" for column in range(width)] for row in range(height)]
        for nth, (height, width) in enumerate(sizes)
    ]
    charts = (record("abcd"[nth], under="1.1", rows=rows) for nth, rows in enumerate(grids))
    found = []
    archive = built(tmp_path, work(record("1.1", "Roll."), *charts))
    for page in pypdfium2.PdfDocument(exported(archive, "pdf", "book")):
        within = page.get_textpage().get_text_bounded(40, 50, *(n - 40 for n in page.get_size()))
        found += re.findall(r"[a-d]\d+c\d+x", within)
    assert list(dict.fromkeys(found)) == [cell for rows in grids for row in rows for cell in row]


@pytest.mark.parametrize("joint", [" .", ".", "\N{NO-BREAK SPACE}."])
def test_a_long_leader_stays_in_its_column(tmp_path, joint):
    archive = built(tmp_path, work(record("1.1", f"Barges{joint * 200} 3")))
    page = pypdfium2.PdfDocument(exported(archive, "pdf", "book"))[1]
    middle, height = page.get_width() / 2, page.get_height()
    assert page.get_textpage().get_text_bounded(0, 60, middle, height - 60).count(".") == 201


def test_a_books_own_errata_are_not_credited_to_the_rule_that_they_follow(tmp_path):
    records, errata = sites.entries("book", ("map", "The mill is in hex 12.", {"about": "map"}))
    records[0].parent = "addenda"
    rules = record("9.0", title="Floods"), record("9.1", "Swim.", "Depth", "9.0")
    book = work(*rules, record("addenda", "", "Addenda", "9.1"), *records, errata=errata)
    assert "Errata included Addenda" in text_of(built(tmp_path, book), "docx", "book")


def test_a_label_stays_with_what_it_introduces(tmp_path):
    steps = (f"Step {n}:\n\n{'Row the barge along. ' * (3 + n % 5)}" for n in range(150))
    archive = built(tmp_path, work(record("1.1", "\n\n".join(steps))))
    texts = pages(exported(archive, "pdf", "book"))[1:]
    assert len(texts) > 3
    assert not [text for text in texts if re.search(r"Step \d+: Undated", text)]
    assert len(list(word_xml(exported(archive, "docx", "book")).iter(f"{W}keepNext"))) == 150


def test_entries_that_were_signed_off_together_say_so_once(tmp_path):
    signed = {"about": "map", "settled": Signature(by="Ada", when="2024", why="On my copy.")}
    rows = ((name, f"The {name} is in hex 12.", signed) for name in ("ford", "weir", "lock"))
    documents = sites.documents()
    records, errata = sites.entries("sheet", *rows)
    documents["sheet"].records += work(*records, id="sheet").records
    documents["sheet"].errata += errata
    text = text_of(built(tmp_path, *documents.values()), "docx")
    assert text.count("Checked") == 1
    assert "hex 12. The 3 entries above: Checked. On my copy. (Decision: Ada, 2024)" in text


def test_an_old_edition_names_its_successor(tmp_path):
    later = work(record("1.1", "Sail."), id="new", game="book", date="2001", supersedes=["book"])
    archive = built(tmp_path, work(record("1.1", "Row.")), later)
    assert "A later edition supersedes this one: new, 2001." in text_of(archive, "pdf", "book")
    assert "supersedes" not in text_of(archive, "pdf", "new")


def test_an_unchecked_chart_follows_its_picture_and_a_caution(tmp_path):
    rows = [["Odds", "", "Loss"], ["1-1", "2-1", "None"], ["Retreat"]]
    chart = record("chart", rows=rows, unchecked=True, image="figures/book/chart.webp")
    chart.cell_styles = [CellStyle(row=0, column=0, columns=2, ground="#ff0000")]
    archive = built(tmp_path, work(chart))
    assert "Go by the picture. Unchecked Odds Loss 1-1 2-1 None Retreat" in text_of(
        archive, "pdf", "book"
    )
    page = pypdfium2.PdfDocument(exported(archive, "pdf", "book"))[1]
    [picture] = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    assert "Go by the picture" in squeezed(
        page.get_textpage().get_text_bounded(top=picture.get_bounds()[1])
    )
    tree = word_xml(exported(archive, "docx", "book"))
    assert [each.tag for each in tree.iter(f"{W}drawing", f"{W}tbl")] == [f"{W}drawing", f"{W}tbl"]
    assert [each.get(f"{W}val") for each in tree.iter(f"{W}gridSpan")] == ["3", "2", "3"]


@both
def test_deleted_wording_rows_and_printings_are_not_given_as_rules(tmp_path, to):
    shorter = Table(header=["Die", "Result"], rows=[["1", "Hold"]])
    chart = record("chart", rows=[*shorter.grid, ["2", "Rout"]], amended_table=shorter)
    chart.history = [Revision(erratum="sheet/row", table=shorter)]
    book = work(
        record("1.1", "Mules swim.", **sites.amended("sheet/mules", "")),
        record("1.2", "Oxen wade, and then dive.", **sites.amended("sheet/oxen", "Oxen wade.")),
        record("old--1.3", "Geese walk.", replaced_by="1.3"),
        record("1.3", "Geese fly."),
        chart,
    )
    rules, _, appendix = text_of(built(tmp_path, book), to, "book").rpartition("Changes to the")
    assert [word for word in ("swim", "dive", "walk", "Rout") if word in rules] == []
    assert [word for word in ("swim", "dive", "Rout") if word not in appendix] == []
    assert re.search(r"1.1 Errata deleted this wording. 1.2 Oxen wade ?\[–\] ?\.", rules)


@pytest.mark.parametrize(
    ("name", "out", "options", "message"),
    [
        ("absent", "a.pdf", {}, "no such work"),
        ("rules", "a.txt", {}, "--to pdf or --to docx"),
        ("rules", "a.pdf", {"to": "docx"}, "End it with .docx"),
        ("rules", "a.pdf", {"tracked": True}, "only Word"),
        ("rules", "a.docx", {"tracked": True, "marks": False}, "Leave out --no-marks"),
        ("rules", "a.pdf", {"paper": "a5"}, "no such paper"),
        ("rules", "a.pdf", {"only": ["9.9"]}, "9.9: the work has no such section"),
        ("tales", "a.pdf", {"changed": True}, "changed none"),
        ("rules", "raw/rules/weir.pdf", {}, "holds the sources"),
    ],
)
def test_a_wrong_request_is_explained(archive, name, out, options, message):
    with pytest.raises(RulebinderError, match=message):
        archive.export(name, archive.path / out, **options)
    assert not (archive.path / out).exists()


def test_the_command_passes_on_its_options(archive, tmp_path):
    options = ["--to", "docx", "--tracked", "--changed", "--only", "1.0", "--paper", "Letter"]
    arguments = ["-C", str(archive.path), "export", "rules", "--out", str(tmp_path / "a"), *options]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    same = exported(archive, "docx", tracked=True, changed=True, only="1.0", paper="letter")
    assert (tmp_path / "a").read_bytes() == same


def test_a_withheld_sheet_is_in_the_keepers_copy_and_not_the_sites(tmp_path):
    documents = weir()
    documents["sheet"].work.publish = False
    site = sites.published(tmp_path, documents.values())
    assert 'download="rules.pdf"' in (site / "works/rules/index.html").read_text("utf-8")
    assert sorted(file.name for file in site.rglob("*.pdf")) == [
        "orphan.pdf",
        "rules.pdf",
        "tales.pdf",
    ]
    offered = (site / "games/weir/downloads/rules.pdf").read_bytes()
    text = " ".join(pages(offered))
    assert "A barge moves three hexes" in text
    assert "Its sheet is not published here." in text
    secrets = ["Weir Errata", "1991", "two hexes", "kiff", "slower", "mill is"]
    assert [words for words in secrets if words in text] == []
    assert exported(Archive(tmp_path, published_only=True), "pdf") == offered
    assert (
        "holds sheet, which the site"
        in Archive(tmp_path).export("rules", tmp_path / "a.pdf").notices[0]
    )
    assert "two hexes" in text_of(Archive(tmp_path), "pdf")


def test_the_site_sets_a_pdf_once_and_survives_a_failure(tmp_path, monkeypatch):
    def broken(*_):
        raise ValueError("no ink")

    def build(text):
        built(tmp_path / text, work(record("1.1", text)))
        corpus, site = tmp_path / text / "corpus", tmp_path / text / "site"
        notices = sites.publish(corpus, site, workshop, Settings(), sites.Originals(tmp_path))
        return notices, [file.read_bytes() for file in site.rglob("*.pdf")]

    (workshop := tmp_path / "workshop").mkdir()
    first = build("Row")
    monkeypatch.setattr(pdf, "write_pdf", broken)
    (tmp_path / "Row").rename(tmp_path / "first")
    assert build("Row") == first
    assert len(first[1]) == 1
    [notice], offered = build("Sail")
    assert ("book: the site has no PDF" in notice, "no ink" in notice, offered) == (True, True, [])
    assert (tmp_path / "Sail/site/works/book/index.html").is_file()
    assert list(workshop.rglob("*.pdf")) == []


def test_an_extract_gives_only_the_changed_paragraphs_of_a_glossary(tmp_path):
    entries = "\n\n".join(f"Term{nth}: means {nth}." for nth in range(30))
    amended = sites.amended("sheet/term", entries.replace("means 17", "means nothing"))
    archive = built(tmp_path, work(record("glossary", entries, "Glossary", **amended)))
    extract = text_of(archive, "docx", "book", changed=True).rpartition("Changes to the")[0]
    assert re.findall(r"Term\d+|left out", extract) == ["left out", "Term17", "left out"]
    assert "Term29" in text_of(archive, "docx", "book")


def test_a_pictures_lettering_is_not_set_as_a_rule(tmp_path):
    short, long = "A barge at a lock", "lock gate barge " * 10
    figures = (record(name, text, kind="figure") for name, text in (("a", short), ("b", long)))
    text = text_of(built(tmp_path, work(*figures)), "docx", "book")
    assert re.findall(r"perhaps out of order: (\w+)", text) == ["lock"]


def test_a_bold_result_in_a_chart_stays_bold(tmp_path):
    chart = "| Die | Result |\n|---|---|\n| 1 | Hold |\n| 2 | **Rout** at once |\n"
    (source := tmp_path / "book.md").write_text(
        f"# Weir\n\n1.1 Bold results lose a step.\n\n{chart}"
    )
    archive = built(tmp_path, convert(source))
    [table] = word_xml(exported(archive, "docx", "book")).iter(f"{W}tbl")
    bold = [run for run in table.iter(f"{W}r") if run.find(f"{W}rPr/{W}b") is not None]
    assert ["".join(run.itertext()) for run in bold] == ["Die", "Result", "Rout"]
