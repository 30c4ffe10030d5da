"""Decisions through the API."""

import pytest
from reviewing import ERRATA, RULES, Bench, toml

from rulebinder import Archive, RulebinderError


def stored(editing):
    return [decision.toml for decision in editing.snapshot().decisions()]


def test_a_dry_run_gives_the_outcome_and_writes_nothing(bench):
    trial, editing = bench.archive.edit("rules", dry_run=True), bench.archive.edit("rules")
    spot = editing.locate("rules/7.3", "tern")
    expected = trial.fix(spot, "turn")
    assert "takes a turn." in expected.changed[0]
    assert not editing.path.exists()
    assert editing.fix(spot, "turn") == expected


def test_an_outcome_undoes_its_own_decision_among_later_ones(bench):
    editing = bench.archive.edit("rules")
    first = editing.add_ruling("rules/7.1", "It may wait.")
    second = editing.proofread_records("rules/7.2")
    assert first.undo().removed == first.written
    assert stored(editing) == second.written
    with pytest.raises(RulebinderError, match="undone or edited meanwhile"):
        first.undo()
    editing.undo().undo()
    assert stored(editing) == second.written


def test_following_is_undone_too(bench):
    editing = bench.archive.edit("rules")
    fix = toml("fix", record="rules/old", quote="gate takes a tern.", before="tern", after="turn")
    editing.path.write_text(fix)
    followed = editing.follow()
    assert 'record = "rules/7.3"' in editing.path.read_text()
    followed.undo()
    assert editing.path.read_text() == fix


def test_a_line_means_the_decision_that_the_snapshot_showed(bench):
    editing = bench.archive.edit("rules")
    written = [editing.add_ruling("rules/7.1", text) for text in ("One.", "Two.", "Three.")]
    seen = editing.snapshot()
    written[0].undo()
    bench.archive.edit("rules", seen=seen).undo(seen.decisions()[1].line)
    assert stored(editing) == written[2].written


def test_a_decision_is_undone_while_its_work_cannot_be_read(bench):
    written = bench.archive.edit("rules").add_ruling("rules/7.1", "It may wait.").written
    (bench.root / "raw/rules/rules.txt").unlink()
    assert bench.archive.edit("rules").undo().removed == written
    assert "wait" not in bench.path("rules").read_text()


def test_a_snapshot_of_another_work_is_refused(tmp_path):
    archive = Bench(tmp_path, rules=RULES, errata=ERRATA).archive
    with pytest.raises(RulebinderError, match="snapshot is of rules"):
        archive.edit("errata", seen=archive.edit("rules").snapshot())


def test_a_published_only_archive_opens_nothing_in_raw(bench):
    archive = Archive(bench.root, published_only=True)
    calls = [archive.works, archive.loose_files, archive.verify]
    calls += [lambda m=m: m("rules") for m in (archive.edit, archive.details, archive.queue_item)]
    for call in calls:
        with pytest.raises(RulebinderError, match="withheld works too"):
            call()
