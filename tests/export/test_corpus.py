import csv
import json
import shutil
import sqlite3
from contextlib import closing

import frictionless
import jsonschema
import pytest
from archives import canal_archive, write

from rulebinder import Archive, RulebinderError
from rulebinder.export.data.writer import CorpusWriter
from rulebinder.model.document import Document, Source, Work
from rulebinder.model.settings import Settings


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    archive = canal_archive(folder)
    ragged = "Weirs\n\nWeir Table\n\n\tCost\tCost\nLow\t1\t2\nHigh\t3\n"
    archive.add(write(folder, "weirs.txt", ragged))
    archive.build(site=False)
    return archive


def query(archive, sql):
    with closing(sqlite3.connect(archive.path / "corpus/rules.sqlite")) as database:
        return database.execute(sql).fetchall()


def errors(corpus):
    return frictionless.validate(corpus / "datapackage.json").flatten(["type", "note"])


def test_the_data_package_is_valid_until_a_file_changes(archive, tmp_path):
    assert errors(archive.path / "corpus") == []
    copy = shutil.copytree(archive.path / "corpus", tmp_path / "corpus")
    links = copy / "links.csv"
    links.write_text(links.read_text().replace("resolved", "resolvet"))
    assert {kind for kind, _ in errors(copy)} >= {"constraint-error", "hash-count"}


def test_documents_match_the_published_schema(archive):
    schema = json.loads((archive.path / "corpus/document.schema.json").read_text())
    document = json.loads((archive.path / "corpus/works/rules.json").read_text())
    jsonschema.validate(document, schema)
    document["records"][0]["number"] = 7.1
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document, schema)


def test_numbers_stay_as_printed_in_every_format(archive):
    assert "7.10" in list(archive.dataframe("records")["number"])
    assert query(archive, "SELECT number FROM records WHERE title = 'Locks'") == [("7.10",)]
    assert ("001",) in query(archive, "SELECT text FROM cells")
    assert "7.10 Locks" in (archive.path / "corpus/markdown/rules.md").read_text()
    [chart] = (archive.path / "corpus/tables/rules").iterdir()
    assert chart.read_text().splitlines()[1:] == ['"1-3","+2","001"', '"4-6","\'=1+1","NA"']


def test_full_text_search_sees_the_rule_in_force(archive):
    found = "SELECT id FROM search WHERE work = 'rules' AND search MATCH '\"{}\"'"
    assert query(archive, found.format("two hex")) == [("rules/7.8",)]
    assert query(archive, found.format("three hexes")) == []


def test_each_json_line_is_a_rule_in_force_with_its_citation(archive):
    lines = (archive.path / "corpus/rules.jsonl").read_text().splitlines()
    barges = next(rule for rule in map(json.loads, lines) if rule["id"] == "rules/7.8")
    assert barges["text"].startswith("A barge moves two hexes.")
    assert barges["errata"] == [archive.document("errata").errata[0].record]
    assert archive.document("rules").work.sources[0].sha256 in barges["citation"]


def test_die_rolls_are_ranges_with_outcomes_and_targets(archive):
    rolls = archive.dataframe("die_rolls").query("record == 'rules/7.10'")
    assert rolls[["low", "high", "outcome", "targets"]].to_numpy().tolist() == [
        ["1", "3", "The gate sticks", "[]"],
        ["4", "6", "The gate opens, see 7.8", '["rules/7.8"]'],
    ]


def test_a_newer_corpus_is_refused(archive, tmp_path):
    copy = shutil.copytree(archive.path, tmp_path / "copy")
    path = copy / "corpus/works/rules.json"
    path.write_text(path.read_text().replace('"format": 1', '"format": 2'))
    with pytest.raises(RulebinderError, match="format, 2, is newer"):
        Archive(copy).document("rules")


@pytest.mark.parametrize("name", ["works", "links"])
@pytest.mark.parametrize("content", [b"id;game\nrules;canal\n\xff", b'"id"\n"cut sh', None])
def test_a_spoilt_dataset_gets_a_remedy(archive, tmp_path, name, content):
    path = shutil.copytree(archive.path / "corpus", tmp_path / "corpus") / f"{name}.csv"
    path.write_bytes(content) if content else path.unlink()
    with pytest.raises(RulebinderError, match="rulebinder build"):
        Archive(tmp_path).dataframe(name)


def test_a_work_may_have_thousands_of_page_images(tmp_path):
    sources = [Source(file=f"page-{nth}.png", sha256="0" * 64) for nth in range(2000)]
    with CorpusWriter(tmp_path / "corpus", Settings()) as writer:
        writer.add(Document(work=Work(id="big", game="big", sources=sources)))
    limit = csv.field_size_limit(131_072)  # the default, which frictionless raises
    try:
        assert [document.work.id for document in Archive(tmp_path).documents()] == ["big"]
    finally:
        csv.field_size_limit(limit)
