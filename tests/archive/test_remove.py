import pytest
from archives import canal_archive, contents

from rulebinder import RulebinderError


def test_a_removed_work_is_kept_whole_and_can_be_moved_back(tmp_path):
    archive = canal_archive(tmp_path)
    archive.edit("rules").add_ruling("rules/7.8", "A barge may wait.")
    before = contents(archive.path / "raw/rules")
    moved, tied = archive.remove("rules").notices
    place = archive.path / "set-aside/works/1/rules"
    assert (contents(place), str(place) in moved) == (before, True)
    assert tied.startswith("errata is still tied to rules")
    assert archive.build(site=False).works == ["errata"]

    archive.add(tmp_path / "rules.txt", suggest=False)
    archive.remove("rules")
    assert contents(place) == before
    place.rename(archive.path / "raw/rules")
    assert len(archive.edit("rules").snapshot().decisions()) == 1


@pytest.mark.parametrize("name", ["absent", "", "..", "rules/rules.txt"])
def test_only_a_work_can_be_removed(tmp_path, name):
    archive = canal_archive(tmp_path)
    before = contents(archive.path / "raw")
    with pytest.raises(RulebinderError, match="no such work"):
        archive.remove(name)
    assert contents(archive.path / "raw") == before
