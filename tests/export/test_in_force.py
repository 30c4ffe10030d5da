"""Struck and deleted wording is in force in no export."""

import json

import pytest
from archives import write

from rulebinder import Archive
from rulebinder.editions.compare import compare
from rulebinder.editions.formats import as_text
from rulebinder.export.in_force import in_force
from rulebinder.export.text import consolidated_markdown
from rulebinder.model.document import Document, Work
from rulebinder.model.record import Record, Revision

RULES = """# Weir Fight

## 1.1 Barges

A barge moves three hexes. ~~It may fly over locks.~~ It stops at night.

## 1.2 Tolls

Pay by the table.

| Die | Toll |
|---|---|
| 1-3 | one |
| 4-6 | two |

## 1.3 Rafts

~~Roll one die: 1-3: it sinks. 4-6: it floats.~~ A raft is slow.

## 1.4 Ferries

A ferry carries ~~six~~ two carts.

## 1.5 Punts

A punt ~~never~~ sinks.

## 1.6 Weirs

Roll one die: 1-3: lose ~~two~~ one turn. 4-6: go on, see 1.1.
"""
ERRATA = """Weir Errata

1.1 Change "three hexes" to "two hexes".

1.2 Delete this rule.

1.4 Change "six" to "four".

1.5 Delete this rule.
"""


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("struck")
    archive = Archive(folder)
    archive.add(write(folder, "rules.md", RULES))
    archive.add(write(folder, "errata.txt", ERRATA), amends=["rules"])
    archive.build(site=False)
    return archive


def test_an_erratum_does_not_revive_struck_wording_beside_it(archive):
    corpus = archive.path / "corpus"
    lines = map(json.loads, (corpus / "rules.jsonl").read_text().splitlines())
    texts = {line["id"]: line["text"] for line in lines}
    assert texts["rules/1.1"] == "A barge moves two hexes. It stops at night."
    marked = "two hexes. ~~It may fly over locks.~~ It stops"
    assert marked in (corpus / "markdown/rules.md").read_text()
    assert marked in archive.show("rules/1.1", view="in-force")
    assert "fly" not in archive.search("barge night")[0].excerpt
    assert "fly" not in as_text(compare(archive.document("rules"), archive.document("errata")))


def test_an_edit_of_struck_words_is_held_unless_they_go_with_their_passage(archive):
    statuses = {row.number: row.status for row in archive.document("errata").errata}
    assert statuses == {"1.1": "applied", "1.2": "applied", "1.4": "held", "1.5": "applied"}


def test_struck_wording_gives_no_die_roll(archive):
    rolls = archive.dataframe("die_rolls")[["record", "outcome", "targets"]].to_numpy().tolist()
    assert rolls == [
        ["rules/1.6", "lose one turn", "[]"],
        ["rules/1.6", "go on, see 1.1", '["rules/1.1"]'],
    ]


def test_a_deleted_table_leaves_no_empty_grid(archive):
    corpus = archive.path / "corpus"
    assert not list(corpus.glob("tables/*/*"))
    assert "|" not in (corpus / "markdown/rules.md").read_text()
    assert "\t" not in archive.show("rules/1.2", view="in-force")
    assert "1-3\tone" in archive.show("rules/1.2", view="printed")


def test_a_heading_that_errata_add_is_not_taken_for_deleted():
    history = [Revision(erratum="e/1")]
    heading = Record(id="b/2.0", kind="rule", title="Weather", amended="", history=history)
    book = Document(work=Work(id="b", title="Book"), records=[heading])
    assert list(in_force(book)) == [heading]
    assert "Deleted" not in consolidated_markdown(book)
