"""Builds real books with the decisions that the first release stored."""

import json
import shutil

import rulebinder


def test_real_books_keep_the_wording_that_stored_decisions_gave_them(tmp_path, shared):
    folder = tmp_path / "archive"
    shutil.copytree(shared / "format-1/raw", folder / "raw", copy_function=shutil.copyfile)
    for path in (folder / "raw", *folder.glob("raw/*")):
        path.chmod(0o755)
    shelves = [
        str(shared / name) for name in ("errata/rome", "errata/nevsky", "material/barbarian-prince")
    ]
    (folder / "rulebinder.toml").write_text(f"format = 1\nshelves = {json.dumps(shelves)}\n")
    archive = rulebinder.Archive(folder)
    assert archive.build(site=False).failures == []
    for wanted in json.loads((shared / "format-1/expected.json").read_text("utf-8")):
        records = archive.document(wanted["work"]).records
        texts = [record.in_force for record in records if record.number == wanted["number"]]
        assert any(wanted["holds"] in text for text in texts), wanted
    findings = [
        found for work in folder.glob("raw/*") for found in archive.document(work.name).findings
    ]
    assert [found.message for found in findings if found.code == "stale-decision"] == []
