import json
import subprocess
import sys

import pytest
from archives import RULES, run, write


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


def test_help_loads_no_heavy_library():
    arguments = [sys.executable, "-X", "importtime", "-m", "rulebinder", "--help"]
    result = subprocess.run(arguments, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "typer" in loaded
    heavy = {"spacy", "pandas", "numpy", "cv2", "onnxruntime", "mkdocs", "pydantic", "pypdfium2"}
    assert loaded & heavy == set()


def test_doctor_says_what_is_missing_and_how_to_get_it():
    result = run("doctor", env={"PATH": ""})
    assert result.returncode == 0
    assert "Tesseract: missing" in result.stdout
    assert "apt-get install tesseract-ocr" in result.stdout
