"""What was released keeps working. `format-1/` and the lines of `surface.txt` never change."""

import inspect
import json
import re
import shutil
from pathlib import Path

import pytest
import typer

import rulebinder
from rulebinder.cli import app

HERE = Path(__file__).parent
WORKS = ["errata", "rules"]


@pytest.fixture
def stored(tmp_path):
    return rulebinder.Archive(shutil.copytree(HERE / "format-1", tmp_path / "archive"))


def released(work):
    return json.loads((HERE / f"format-1/corpus/works/{work}.json").read_text("utf-8"))


def holds(new, old):
    """Whether all of `old` is in `new`, which may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_a_stored_corpus_opens_whole(stored):
    for work in WORKS:
        assert holds(stored.document(work).model_dump(mode="json"), released(work))
    assert stored.search("7.8")[0].record == "rules/7.8"
    assert "7.10" in set(stored.dataframe("records")["number"])


def test_a_stored_archive_builds_with_its_ids_decisions_columns_and_addresses(stored):
    datasets = [path.stem for path in (HERE / "format-1/corpus").glob("*.csv")]
    columns = {name: set(stored.dataframe(name).columns) for name in datasets}
    assert stored.build().failures == []
    for work in WORKS:
        keys = ("id", "printed", "text", "amended", "proofread")
        old = [{key: record[key] for key in keys} for record in released(work)["records"]]
        assert holds(stored.document(work).model_dump()["records"], old)
    assert [finding.dismissed for finding in stored.document("rules").findings] == ["A fixture."]
    assert [name for name in datasets if columns[name] - set(stored.dataframe(name).columns)] == []
    for address in ("index.html", "search.html", "games/canal/index.html"):
        assert (stored.path / "site" / address).is_file()
    assert 'id="7.10"' in (stored.path / "site/works/rules/index.html").read_text("utf-8")


def flags(command, path="rulebinder"):
    yield path
    yield from (f"{path} {flag}" for p in command.params for flag in p.opts if flag[0] == "-")
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def arguments():
    yield from rulebinder.__all__
    public = {name: getattr(rulebinder, name) for name in rulebinder.__all__}
    functions = [(name, each) for name, each in public.items() if inspect.isfunction(each)]
    for name in ("Archive", "Editing", "Snapshot"):
        functions += inspect.getmembers(public[name], inspect.isfunction)
    for name, function in functions:
        if function is rulebinder.Archive.__init__ or name[0] != "_":
            for nth, each in enumerate(inspect.signature(function).parameters.values()):
                place = "keyword" if each.kind == each.KEYWORD_ONLY else nth
                yield f"{function.__qualname__}({each.name}) {place}"


def test_the_public_surface_is_the_listed_one():
    offered = {*flags(typer.main.get_command(app)), *arguments()}
    assert offered == set((HERE / "surface.txt").read_text().splitlines())


def test_every_public_name_and_method_is_documented():
    page = (HERE.parents[1] / "docs/api.md").read_text("utf-8")
    names = {line.partition("(")[0].rpartition(".")[2] for line in arguments()} - {"__init__"}
    assert [name for name in names if not re.search(rf"[`.]{name}[`(.]", page)] == []
