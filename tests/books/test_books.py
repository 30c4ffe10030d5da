"""Invented rulebooks with errata, in styles that the real material lacks."""

import tomllib
from pathlib import Path

import pytest

import rulebinder

HERE = Path(__file__).parent
KEYS = tomllib.loads((HERE / "keys.toml").read_text("utf-8"))


def cases(kind):
    return [(book, case) for book, key in KEYS.items() for case in key[kind]]


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    archive = rulebinder.Archive(tmp_path_factory.mktemp("books"))
    for book, key in KEYS.items():
        archive.add(HERE / book, work=Path(book).stem, suggest=False)
        archive.add(HERE / key["sheet"], amends=[Path(book).stem])
    assert archive.build(site=False).failures == []
    return archive


def names(document):
    """Each record's name by its id. An outline's markers are joined, as in 2B1."""
    found = {}
    for record in document.records:
        number = record.number or ""
        is_marker = number.isalnum() and found.get(record.parent, "")[:1].isdigit()
        found[record.id] = (
            found[record.parent] + number if is_marker else number or record.title or ""
        )
    return found


@pytest.mark.parametrize(("book", "rule"), cases("rules"))
def test_each_rule_is_one_record(archive, book, rule):
    assert list(names(archive.document(Path(book).stem)).values()).count(rule) == 1


@pytest.mark.parametrize(("book", "link"), cases("links"), ids=str)
def test_each_reference_leads_to_its_rule(archive, book, link):
    document = archive.document(Path(book).stem)
    name = names(document)
    assert link in [[name[each.record], name.get(each.target)] for each in document.links]


@pytest.mark.parametrize("book", KEYS)
def test_no_link_is_false(archive, book):
    document = archive.document(Path(book).stem)
    name = names(document)
    found = [[name[e.record], name.get(e.target)] for e in document.links if e.field == "text"]
    assert [link for link in found if link not in KEYS[book]["links"] and link[0] != link[1]] == []


@pytest.mark.parametrize(("book", "erratum"), cases("errata"), ids=lambda case: str(case)[:24])
def test_each_erratum_has_its_effect(archive, book, erratum):
    rule, status, wording = erratum
    name = names(archive.document(Path(book).stem))
    entries = archive.document(Path(KEYS[book]["sheet"]).stem).errata
    [entry] = [entry for entry in entries if name.get(entry.target) == rule]
    record = archive.record(entry.target)
    table = record.amended_table or record.table
    text = " ".join(cell for row in table.rows for cell in row) if table else record.in_force
    assert entry.status == status
    assert wording in f"^{' '.join(text.split())}$"
