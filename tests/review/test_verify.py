import json
import shutil

import pytest
from archives import run
from frictionless import validate
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reviewing import ERRATA, RULES, Bench

from rulebinder import Archive
from rulebinder.archive.files import checksum

DOCUMENT = "corpus/works/rules.json"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    bench = Bench(tmp_path_factory.mktemp("verify"), rules=RULES, errata=ERRATA)
    rules, sheet = bench.archive.edit("rules"), bench.archive.edit("errata")
    rules.fix(rules.locate("rules/7.3", "tern"), "turn")
    [held] = (item for item in sheet.queue() if item.kind == "erratum")
    sheet.accept(held.id)
    assert bench.archive.build().failures == []
    return bench.root


@pytest.fixture
def root(published, tmp_path):
    return shutil.copytree(published, tmp_path / "copy", ignore=shutil.ignore_patterns("site"))


def failures(root):
    return " ".join(Archive(root).verify().failures)


def swap(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_command_passes_an_honest_archive_and_fails_a_changed_page(published, tmp_path):
    root = shutil.copytree(published, tmp_path / "elsewhere")
    passed = run("-C", root, "verify")
    assert (passed.returncode, "Verified 2 works" in passed.stderr) == (0, True), passed.stderr
    page = next(p for p in (root / "site").rglob("*.html") if "drains" in p.read_text())
    swap(page, "drains", "fills")
    failed = run("-C", root, "verify")
    assert (failed.returncode, f"{page}: it is changed" in failed.stderr) == (1, True)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("raw/rules/rules.txt", "four", "five", "checksum"),
        ("raw/rules/fixes.toml", 'after = "turn"', 'after = "term"', "fixes differ at rules/7.3"),
        (DOCUMENT, '"text": "Infantry', '"text": "Artillery', "published text of rules/7.2"),
        (DOCUMENT, "four hexes", "five hexes", "published text of rules/7.2"),
        (DOCUMENT, '"title": "Locks"', '"title": "Docks"', "published title of rules/7.3"),
        (DOCUMENT, '"after": "turn"', '"after": "term"', "published text of rules/7.3"),
        (DOCUMENT, '"before": "tern"', '"before": "tarn"', "does not match"),
        (DOCUMENT, '"by": "An editor"', '"by": "Another"', "fixes differ"),
        (DOCUMENT, "two hexes", "six hexes", "records differ at rules/7.1"),
        (DOCUMENT, '"records"', '"records', "damaged"),
        ("corpus/records.csv", "four hexes", "five hexes", "records.csv: it is changed"),
    ],
)
def test_tampering_is_found(root, file, old, new, cause):
    swap(root / file, old, new)
    assert cause in failures(root)


def test_a_source_changed_with_its_checksum_is_found(root):
    source = root / "raw/rules/rules.txt"
    old = checksum(source)
    swap(source, "four", "five")
    for file in ("raw/rules/work.toml", DOCUMENT):
        swap(root / file, old, checksum(source))
    assert "published text of rules/7.2" in failures(root)


def test_a_dropped_record_or_source_is_found(root):
    assert failures(root) == ""
    document = json.loads((root / DOCUMENT).read_text())
    document["records"].pop()
    (root / DOCUMENT).write_text(json.dumps(document))
    assert "rules/7.4 (text) is not in both" in failures(root)
    (root / "raw/rules/rules.txt").unlink()
    assert "sources cannot be checked" in failures(root)


def test_a_book_with_a_figure_passes_until_the_picture_is_changed(tmp_path):
    canvas = Canvas(str(pdf := tmp_path / "leaf.pdf"))
    for nth, line in enumerate(RULES.split("\n")):
        canvas.drawString(60, 760 - 16 * nth, line)
    canvas.drawImage(ImageReader(Image.radial_gradient("L")), 60, 300, 200, 200)
    canvas.save()
    bench = Bench(tmp_path, rules=RULES)
    bench.archive.add(pdf, suggest=False)
    [image] = (record.image for record in bench.built("leaf").records if record.image)
    package = bench.root / "corpus/datapackage.json"
    assert (failures(bench.root), validate(package).valid) == ("", True)
    (bench.root / "corpus" / image).write_bytes(b"another picture")
    assert not validate(package).valid
    assert f"{image}: it is changed" in failures(bench.root)
