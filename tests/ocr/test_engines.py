"""An engine that is missing or fails is named, and costs no more than it must."""

import os

import pytest
from scanning import codes, job, scan, sheet, split, words

from rulebinder.archive.workers import read_scan
from rulebinder.ocr import reader, tesseract
from rulebinder.ocr.networks import sessions


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script in Tesseract's place, or with no script leaves none."""

    def install(action=None, packs="eng"):
        monkeypatch.setenv("PATH", str(tmp_path))
        reader._language_packs.cache_clear()
        if action:
            script = tmp_path / "tesseract"
            script.write_text(
                '#!/bin/sh\nPATH=/usr/bin:/bin\ncase "$1" in\n'
                '--version) echo "tesseract 5.3.0";;\n'
                f'--list-langs) printf "Languages:\\n{packs}\\n";;\n'
                f"*) {action};;\nesac\n"
            )
            script.chmod(0o755)

    yield install
    reader._language_packs.cache_clear()


def test_reads_alone_without_tesseract_and_says_so(stand_in):
    stand_in()
    page = scan(sheet())
    assert (words(page), page.info.engines) == (split(), ["pp-ocr"])
    assert codes(page) == ["missing-tesseract"]


def test_names_a_missing_language_pack(stand_in):
    stand_in("exit 1", packs="deu")
    page = scan(sheet())
    assert (words(page), codes(page)) == (split(), ["missing-language-pack"])
    assert "no language pack 'eng'" in page.findings[0].message


@pytest.mark.parametrize(
    ("action", "cause"),
    [("kill -SEGV $$", "stopped"), ("exec sleep 60", "took more than"), ("true", "no result")],
)
def test_survives_a_tesseract_that_crashes_hangs_or_is_silent(stand_in, monkeypatch, action, cause):
    stand_in(action)
    monkeypatch.setattr(tesseract, "SECONDS", 0.5 if "sleep" in action else 60)
    page = scan(sheet())
    assert (words(page), page.info.engines) == (split(), ["pp-ocr"])
    assert codes(page) == ["tesseract-failed"]
    assert cause in page.findings[0].message


def test_fast_does_not_call_tesseract(stand_in):
    stand_in("exit 1")
    page = scan(sheet(), fast=True)
    assert (words(page), codes(page)) == (split(), [])


def test_a_page_whose_engine_fails_is_unread_and_not_blank(monkeypatch):
    def fail(_):
        raise MemoryError

    monkeypatch.setattr(sessions, "text_map", fail)
    page = scan(sheet())
    assert (page.info.read_by, codes(page)) == ("unread", ["unread-page"])
    assert "Page 1 of scan.png" in page.findings[0].message


def test_tesseract_runs_on_one_thread(stand_in, tmp_path, monkeypatch):
    stand_in(f"echo $OMP_THREAD_LIMIT > {tmp_path}/threads")
    for name in ("OMP_THREAD_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        monkeypatch.setitem(os.environ, name, "8")
    read_scan(job(sheet()))
    assert (tmp_path / "threads").read_text() == "1\n"
