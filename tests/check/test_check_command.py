import json

import pytest
from archives import run, write

from rulebinder import Archive

RULES = "1.1 Punts move two hexes.\n\n1.2 Barges move one hex (see 1.7).\n"
DISMISSAL = """format = 1
[[dismiss]]
code = "dangling-reference"
record = "rules/1.2"
by = "editor"
when = "2026-01-01"
why = "It means the expansion."
"""


@pytest.fixture
def archive(tmp_path):
    archive = Archive(tmp_path / "archive")
    archive.add(write(tmp_path, "rules.txt", RULES))
    return archive


def test_lists_findings_and_fails_only_when_strict(archive):
    unbuilt = run("-C", archive.path, "check", "--strict")
    assert unbuilt.returncode != 0
    assert "rulebinder build" in unbuilt.stderr
    archive.build(site=False, jobs=1)
    listed = run("-C", archive.path, "check")
    assert listed.returncode == 0
    assert listed.stdout.startswith("dangling-reference  rules/1.2  (rules.txt, offset 27)")
    strict = run("-C", archive.path, "check", "--strict", "--json")
    (finding,) = json.loads(strict.stdout)
    assert (strict.returncode, finding["work"], finding["place"]["start"]) == (1, "rules", 27)


def test_a_dismissed_finding_passes_and_shows_its_reason_on_request(archive):
    write(archive.path, "raw/rules/fixes.toml", DISMISSAL)
    archive.build(site=False, jobs=1)
    strict = run("-C", archive.path, "check", "--strict")
    assert (strict.returncode, strict.stdout) == (0, "")
    assert "0 open, 1 dismissed" in strict.stderr
    assert "Dismissed: It means the expansion." in run("-C", archive.path, "check", "--all").stdout
