"""The decisions in this checkout's raw/ still match their works."""

import os
import shutil
import subprocess
import sys

import pytest
from archives import CHECKOUT

from rulebinder import Archive
from rulebinder.archive.editing.workspace import Workspace
from rulebinder.archive.folders import Folders

SAMPLE = "lantern-ford"
DECIDED = sorted(path.parent.name for path in CHECKOUT.glob("raw/*/fixes.toml"))
WORKS = [name for name in DECIDED if not name.startswith(SAMPLE)]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory, shared):
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(CHECKOUT / "raw", root / "raw")
    shutil.copytree(shared / "sources", root / "shelf")
    (root / "rulebinder.toml").write_text('shelves = ["shelf"]\n')
    return Workspace(Folders(root))


@pytest.mark.parametrize("work", WORKS)
def test_no_committed_decision_is_stale_or_has_moved(workspace, work):
    proof = workspace.proof(work)
    codes = ("stale-decision", "stale-dismissal", "moved-decision")
    assert [f.message for f in proof.document.findings if f.code in codes] == []
    assert {decision.by for decision in proof.decisions.in_order()} == {"model-labelled"}


@pytest.mark.parametrize("programs", [os.environ["PATH"], ""], ids=["as installed", "no Tesseract"])
def test_the_samples_decisions_hold_whichever_engines_read_its_scan(tmp_path, programs):
    for folder in CHECKOUT.glob(f"raw/{SAMPLE}-*"):
        shutil.copytree(folder, tmp_path / "raw" / folder.name)
    command = [sys.executable, "-m", "rulebinder", "-C", tmp_path, "build", "--no-site"]
    subprocess.run(command, env=os.environ | {"PATH": programs}, check=True)
    rules, sheet = (Archive(tmp_path).document(f"{SAMPLE}-{name}") for name in ("rules", "errata"))
    assert {finding.code for finding in rules.findings} <= {"missing-tesseract"}
    assert [page.proofread for page in rules.pages] == [True, False]
    assert [(fix.after, fix.by) for fix in rules.fixes if fix.origin == "editor"] == [
        ("1-1", "model-labelled")
    ]
    assert [each.settled.by for each in sheet.errata if each.number == "6.1"] == ["model-labelled"]
