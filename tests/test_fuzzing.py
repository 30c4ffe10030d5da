"""Damaged input gives records, through every stage, unless it is past reading."""

import re
from email.message import EmailMessage
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st
from reading import words
from support import documents

from rulebinder.archive.works.manifest import load_work
from rulebinder.decisions.file import parse_decisions
from rulebinder.export.text import consolidated_markdown, printed_text
from rulebinder.model.document import Document
from rulebinder.model.errors import SourceError
from rulebinder.model.settings import Settings
from rulebinder.read import toml_files
from rulebinder.read.doc.antiword import content_of
from rulebinder.read.omissions import Omitted

TESTS = Path(__file__).parent
RELEASED = TESTS / "released/format-1"
NOISE = (
    *("\n", "\n\n", "\r", "\f", "\t", " ", "\0", "\u2028", "|", "...", '"', "'", "=", "#", "*"),
    *("(", ")", "[", "]", "[[", "{", "<table>", "<tr>", "</td>", "-\n", "1.", "0.0", "İ", "ß"),
    *("²", "٣", "½", "①", "9" * 30, "9" * 5000, "\u0301", "\\", "&#xd800;"),
)


@st.composite
def damaged(draw, text):
    """The text with stretches replaced by noise or by other parts of itself."""
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.choice([1, 3, 20])):
        digits = [at for at, character in enumerate(text) if character.isdigit()]
        at = random.choice([random.randrange(len(text) + 1), random.choice(digits or [0])])
        other = random.randrange(len(text) + 1)
        new = random.choice([random.choice(NOISE), text[other : other + 30], ""])
        text = text[:at] + new + text[at + random.choice([0, 1, 1, 9]) :]
    return text


def damaged_file(*paths):
    return st.one_of([damaged(path.read_text()) for path in paths])


BOOKS = [
    ("salt-road.txt", "salt-road-errata.txt"),
    ("pike-and-lantern.md", "pike-and-lantern-errata.md"),
    ("ether-fleet.html", "ether-fleet-errata.txt"),
]


@settings(max_examples=60)
@given(st.one_of([st.tuples(*(damaged_file(TESTS / "books" / n) for n in b)) for b in BOOKS]))
def test_a_damaged_book_and_its_errata_give_consistent_documents(texts):
    group = documents((texts[0], {"id": "a"}), (texts[1], {"id": "b", "amends": ["a"]}))
    records = {record.id: record for document in group for record in document.records}
    assert len(records) == sum(len(document.records) for document in group)
    for document in group:
        assert Document.model_validate_json(document.model_dump_json()) == document
        assert printed_text(document, True) and consolidated_markdown(document)
        assert all(link.quote(records[link.record]) for link in document.links)
        assert {x.target for x in (*document.links, *document.errata)} <= {None, *records}
    assert all(document.records for document in group)


STORED = (
    TESTS.parent / "raw/lantern-ford-errata/work.toml",
    RELEASED / "raw/rules/fixes.toml",
    RELEASED / "rulebinder.toml",
)
SOUND = [path.read_text() for path in STORED]


@settings(max_examples=200)
@given(*map(damaged_file, STORED))
@example(*SOUND)
def test_damaged_toml_loads_or_is_named(tmp_path_factory, manifest, decisions, settings):
    folder = tmp_path_factory.getbasetemp() / "fuzzed"
    folder.mkdir(exist_ok=True)
    (folder / "work.toml").write_text(manifest)
    for load in (
        lambda: load_work(folder),
        lambda: parse_decisions(decisions, folder / "fixes.toml"),
        lambda: toml_files.parse(settings, folder / "rulebinder.toml", Settings),
    ):
        try:
            load()
        except SourceError as error:
            assert error.subject.startswith(str(folder))
            assert [manifest, decisions, settings] != SOUND


def mail():
    message = EmailMessage()
    message["From"], message["Subject"] = "ann@example.org", "Règles 2"
    message["Date"] = "Mon, 1 Jan 1990 10:00:00 +0000"
    message.set_content("1.1 A punt rows ½ a hex.\n\n> 1.2 Why?\n\n-- \nAnn", cte="base64")
    message.add_alternative("<p>1.1 A punt rows ½ a hex.", subtype="html", cte="quoted-printable")
    message.set_boundary("b1")
    return message.as_string()


BODY_AS_SENT = re.search(r"(?s)--b1.*?--b1", mail())[0]


@settings(max_examples=100)
@given(damaged(mail()))
@example(mail())
def test_damaged_mail_is_read(text):
    try:
        found = words(text)
    except SourceError as error:
        # Only damaged base64 can give bytes that are no text, or none.
        assert re.search("binary data|holds no text", error.cause) and BODY_AS_SENT not in text
    else:
        assert found and all(word.text for word in found)


ANTIWORD = (
    "1 Boats\n\nA punt moves 3[1] hexes. [pic]\n  1. Row.\n|Boat |Notes   |\n|Punt |Crosses |\n"
    "|     |2 reeds |\n-----------------------\n[1]Not at night."
)
DOCBOOK = "<book><chapter><title>1 Boats</title><para>A punt moves 3 hexes.</para></chapter></book>"


@settings(max_examples=200)
@given(damaged(ANTIWORD), damaged(DOCBOOK))
@example(ANTIWORD, "<book><x/>&#xd800;</book>")
def test_whatever_antiword_prints_is_read(text, docbook):
    blocks = content_of(f"Punts\n\n{text}", text, docbook, "a.doc", Omitted()).blocks
    assert blocks[0].text.words[0].text == "Punts"
