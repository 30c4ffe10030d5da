"""The decisions in this checkout's raw/ still match their works."""

import shutil

import pytest
from archives import CHECKOUT

from rulebinder.archive.folders import Folders
from rulebinder.review.desk import Desk

WORKS = sorted(path.parent.name for path in CHECKOUT.glob("raw/*/fixes.toml"))


@pytest.fixture(scope="module")
def desk(tmp_path_factory, shared):
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(CHECKOUT / "raw", root / "raw")
    shutil.copytree(shared / "sources", root / "shelf")
    (root / "rulebinder.toml").write_text('shelves = ["shelf"]\n')
    return Desk(Folders(root))


@pytest.mark.parametrize("work", WORKS)
def test_no_committed_decision_is_stale_or_has_moved(desk, work):
    proof = desk.proof(work)
    codes = ("stale-decision", "stale-dismissal", "moved-decision")
    assert [f.message for f in proof.document.findings if f.code in codes] == []
    assert {decision.by for decision in proof.decisions.in_order()} == {"model-labelled"}
