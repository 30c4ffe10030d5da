import pytest

import rulebinder
from rulebinder.archive import stages
from rulebinder.archive.building import documents

RULES = "1.0 MARCHES\n\n1.1 Roads\n\nA column of {} halts (see 1.2).\n\n1.2 Fords\n\nIt wades.\n"


@pytest.fixture(autouse=True)
def _share_small_works(monkeypatch):
    monkeypatch.setattr(documents, "_LEAST_BYTES_TO_SHARE", 0)


def archive_in(folder):
    archive = rulebinder.Archive(folder / "archive")
    folder.mkdir()
    for name, game in (("guns", "marsh"), ("carts", "marsh"), ("boats", "river")):
        (path := folder / f"{name}.txt").write_text(RULES.format(name))
        archive.add(path, work=name, game=game)
    return archive


def works(folder):
    return {path.name: path.read_bytes() for path in folder.glob("archive/corpus/works/*")}


def test_workers_make_the_same_documents_as_one_process(tmp_path, monkeypatch):
    alone, shared = archive_in(tmp_path / "alone"), archive_in(tmp_path / "shared")
    alone.build(site=False, jobs=1)
    monkeypatch.setattr(stages, "tie_together", None)  # so that only a worker can finish a work
    assert shared.build(site=False, jobs=2).failures == []
    assert len(works(tmp_path / "shared")) == 3
    assert works(tmp_path / "shared") == works(tmp_path / "alone")


def test_a_file_that_fails_in_a_worker_is_reported_once(tmp_path):
    archive = archive_in(tmp_path / "a")
    (folder := tmp_path / "a/archive/raw/broken").mkdir()
    (folder / "broken.txt").write_bytes(b"\x01\x02\x03\x04rules" * 99)
    report = archive.build(site=False, jobs=2)
    assert ["broken.txt" in failure for failure in report.failures] == [True]
    assert sorted(report.works) == ["boats", "carts", "guns"]
