import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from archives import RULES, run, write
from PIL import Image, ImageDraw

import rulebinder
from rulebinder.ocr import tesseract


def test_add_and_build_make_an_archive_from_nothing(tmp_path):
    archive = tmp_path / "new"
    assert run("-C", archive, "add", write(tmp_path, "rules.txt", RULES)).returncode == 0
    result = run("-C", archive, "build")
    assert (result.returncode, result.stdout) == (0, "")
    assert f"Open {(archive / 'site/index.html').as_uri()}" in result.stderr
    assert "Canal Fight" in (archive / "site/index.html").read_text()


def test_convert_prints_utf8_json_whatever_the_locale(tmp_path):
    result = run("convert", write(tmp_path, "rules.txt", RULES), env={"PYTHONIOENCODING": "ascii"})
    locks = next(r for r in json.loads(result.stdout)["records"] if r["id"] == "rules/7.10")
    assert "• 1-3: The gate sticks." in locks["text"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["build"], 2, "not an archive"),
        (["build", "--jobs", "0"], 2, "--jobs"),
        (["add", "gone.txt"], 1, "gone.txt: it cannot be opened"),
        (["add", "gone.txt", "--work", "../up"], 2, "cannot be an id"),
        (["convert", "gone.txt"], 1, "gone.txt: it cannot be opened"),
        (["convert", "gone.txt", "--lang", "English"], 2, "not a language code"),
    ],
)
def test_exit_status_tells_bad_usage_from_a_bad_source(tmp_path, arguments, status, message):
    result = run(*arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("command", ["add", "convert"])
def test_a_pipe_or_a_vast_file_is_refused_unread(tmp_path, command):
    os.mkfifo(tmp_path / "pipe")
    os.truncate(write(tmp_path, "vast.pdf", "%PDF-1.4"), 2**40)
    for name, cause in (("pipe", "not an ordinary file"), ("vast.pdf", "larger than 1024 MB")):
        result = run(command, name, cwd=tmp_path, timeout=120)
        assert result.returncode == 1
        assert f"{name}: it is {cause}" in result.stderr


def test_an_archive_that_is_a_file_is_not_taken_for_a_full_disk(tmp_path):
    source = write(tmp_path, "rules.txt", RULES)
    assert "name another archive" in run("-C", source, "add", source).stderr


def test_a_missing_engine_is_said_aloud_when_a_scan_is_read(tmp_path):
    scan = Image.new("L", (1000, 300), "white")
    ImageDraw.Draw(scan).text((50, 100), "A barge moves three hexes.", font_size=48)
    scan.save(tmp_path / "page.png")
    run("add", "page.png", cwd=tmp_path)
    env = {"PATH": "", "RULEBINDER_CACHE": str(tmp_path / "cache")}
    for arguments in (["build", "--no-site"], ["convert", "page.png", "--to", "text"]):
        result = run(*arguments, "--jobs", 1, cwd=tmp_path, env=env)
        assert result.returncode == 0
        assert result.stderr.count("notice: page.png: Tesseract is missing") == 1


def test_help_loads_no_heavy_library():
    arguments = [sys.executable, "-X", "importtime", "-m", "rulebinder", "--help"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in loaded
    heavy = {"spacy", "pandas", "numpy", "cv2", "onnxruntime", "mkdocs", "pydantic", "pypdfium2"}
    assert loaded & heavy == set()


@pytest.mark.parametrize("command", [["show", "rules/1.1"], ["search", "column"]])
def test_an_answer_loads_no_stage_of_the_pipeline(tmp_path, command):
    (tmp_path / "rules.txt").write_text("1.1 Roads\n\nA column halts.\n\n1.2 Fords\n\nIt wades.\n")
    archive = rulebinder.Archive(tmp_path / "a")
    archive.add(tmp_path / "rules.txt", work="rules")
    archive.build(site=False)
    arguments = [sys.executable, "-X", "importtime", "-m", "rulebinder", "-C", tmp_path / "a"]
    result = subprocess.run([*arguments, *command], capture_output=True, text=True, check=True)
    assert "halts" in result.stdout
    stages = "read|ocr|layout|structure|correct|references|errata|check"
    assert re.findall(rf"\| +(?:rulebinder\.(?:{stages})|spacy|pandas)\b", result.stderr) == []


def test_doctor_says_what_is_missing_and_how_to_get_it():
    result = run("doctor", env={"PATH": ""})
    assert result.returncode == 0
    assert "Tesseract: missing" in result.stdout
    assert tesseract.how_to_install("eng") in result.stdout
    assert "read a trial line" in result.stdout


def test_doctor_fails_when_the_engine_is_installed_but_cannot_load(tmp_path):
    write(tmp_path, "rapidocr-3.99.dist-info/METADATA", "Name: rapidocr\nVersion: 3.99\n")
    result = run("doctor", env={"PYTHONPATH": str(tmp_path)})
    assert result.returncode == 1
    assert "error: Embedded OCR" in result.stderr
    assert "FileNotFoundError" in result.stderr


@pytest.mark.parametrize(("system", "words"), [("win32", "installer"), ("darwin", "brew install")])
def test_advice_suits_the_system(monkeypatch, system, words):
    monkeypatch.setattr(tesseract, "sys", SimpleNamespace(platform=system))
    assert words in tesseract.how_to_install("deu")


def test_tesseract_is_found_where_its_windows_installer_puts_it(tmp_path, monkeypatch):
    write(tmp_path, "Tesseract-OCR/tesseract", "#!/bin/sh\necho tesseract 5.9").chmod(0o755)
    monkeypatch.setattr(tesseract, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PROGRAMFILES", str(tmp_path))
    assert tesseract.version() == "5.9"


def test_output_to_a_full_disk_gets_a_message(tmp_path):
    command = [sys.executable, "-m", "rulebinder", "convert", write(tmp_path, "rules.txt", RULES)]
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode
    assert "error: Standard output: No space left on device" in result.stderr
    assert "Traceback" not in result.stderr
