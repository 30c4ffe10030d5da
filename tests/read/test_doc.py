"""The converters are stand-ins, except where antiword reads real documents."""

import shlex
import shutil
from pathlib import Path

import pytest
from reading import findings, outline
from word_files import docx, paragraph

from rulebinder.model.errors import SourceError
from rulebinder.read import doc

WORD_FILE = (Path(__file__).parent / "saved/marsh.doc").read_bytes()
TOOLS = {name: shutil.which(name) for name in ("antiword", "cp", "sleep")}


@pytest.fixture
def install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))

    def script(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body.format(**TOOLS)}\n")
        (tmp_path / name).chmod(0o755)

    return script


def antiword(text, docbook="<book/>"):
    text, docbook = shlex.quote(text), shlex.quote(docbook)
    return f'if [ "$1" = -x ]; then echo {docbook}; else echo {text}; fi'


def office(folder, text):
    (folder / "made").write_bytes(docx(paragraph(text)))
    return f'for last; do :; done; {{cp}} {folder / "made"} "${{{{last%.doc}}}}.docx"'


def test_real_documents_have_the_words_of_their_text_copies(shared):
    def words(path):
        return " ".join(outline(path)).replace("[pic]", "").split()

    assert outline(shared / "material/barbarian-prince/errata.doc")[0].startswith("heading1: ")
    faq = shared / "material/twilight-struggle/faq-4.2.doc"
    assert words(faq) == words(faq.with_suffix(".txt"))


def test_deleted_and_hidden_words_are_never_live(install):
    install("antiword", 'exec {antiword} "$@"')
    assert "A barge carries 3¹ crates and moves six hexes." in outline(WORD_FILE)
    assert findings(WORD_FILE)["text-left-out"].endswith("two Ask the printer.")


def test_a_rule_in_a_footer_that_antiword_drops_is_reported(install):
    install("antiword", 'exec {antiword} "$@"')
    found = findings((Path(__file__).parent / "saved/footer.doc").read_bytes())
    assert found["text-left-out"].endswith("records: Round all fractions down.")


def test_no_struck_or_moved_digit_joins_a_number_and_no_note_joins_a_rule(install):
    install("antiword", 'exec {antiword} "$@"')
    ships = (Path(__file__).parent / "saved/ships.doc").read_bytes()
    blocks = outline(ships)
    assert "1.2 A ship pays 1¹/₂ points, or 2³ or 7 8 coins." in blocks
    assert blocks[-2:] == ["footnote: ¹ Only in port.", "aside: [i] Or barrels."]
    assert "where its notes are called" in findings(ships)["list-numbers-lost"]


def test_a_file_whose_changes_cannot_be_told_is_refused(install):
    install("antiword", antiword("Row twosix hexes."))
    with pytest.raises(SourceError, match="it is damaged"):
        outline(WORD_FILE.replace("1Table".encode("utf-16-le"), "2Table".encode("utf-16-le")))


def test_libreoffice_is_found_where_its_installer_puts_it(install, tmp_path, monkeypatch):
    (tmp_path / "LibreOffice/program").mkdir(parents=True)
    install("LibreOffice/program/soffice", office(tmp_path, "Row."))
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert outline(WORD_FILE) == ["Row."]


def test_tables_and_footnotes_come_from_antiwords_text(install):
    text = (
        "A punt moves 3[1] hexes.\n|Boat |Notes     |\n|Punt |Crosses   |\n|     |reeds     |\n"
        "|-    |-         |\n-----------------------\n[1]Not at night."
    )
    rows = [("Boat", "Notes"), ("Punt", "Crosses reeds"), ("-", "-")]
    cells = "".join(f"<row><entry>{a}</entry><entry>{b}</entry></row>" for a, b in rows)
    install("antiword", antiword(text, f"<book><para>A punt moves 3 hexes.</para>{cells}</book>"))
    assert outline(WORD_FILE) == [
        "A punt moves 3¹ hexes.",
        list(map(list, rows)),
        "footnote: ¹Not at night.",
    ]


def test_what_antiword_loses_is_reported_or_left_to_libreoffice(install, tmp_path):
    numbered = "<book><orderedlist><listitem>Row home.</listitem></orderedlist></book>"
    install("antiword", antiword("Row home.", numbered))
    assert set(findings(WORD_FILE)) == {"list-numbers-lost", "text-left-out"}
    install("soffice", office(tmp_path, "1.1 Row home."))
    assert (outline(WORD_FILE), findings(WORD_FILE)) == (["1.1 Row home."], {})


def test_rtf_needs_libreoffice(install, tmp_path):
    with pytest.raises(SourceError, match="RTF document, and LibreOffice is not installed"):
        outline(r"{\rtf1 Row.}", "rules.doc")
    install("soffice", office(tmp_path, "Row."))
    assert outline(r"{\rtf1 Row.}", "rules.doc") == ["Row."]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (None, "no converter is installed"),
        ("echo Encrypted documents are not supported >&2; exit 1", "needs a password"),
        ("kill -SEGV $$", "it is damaged"),
        ("{sleep} 30", "antiword could not finish"),
    ],
)
def test_a_converter_that_is_absent_or_fails_gives_the_cause(install, monkeypatch, script, cause):
    if script:
        install("antiword", script)
    if "finish" in cause:
        monkeypatch.setattr(doc, "_TIMEOUT", 0.1)
    with pytest.raises(SourceError, match=cause):
        outline(WORD_FILE)
