import os
import sys

import grimp
import pytest
from archives import CHECKOUT, canal_archive, contents, write

from rulebinder.archive import stages, versions, workers
from rulebinder.archive.cache import Cache
from rulebinder.model.place import Place


def test_model_values_come_back(tmp_path):
    Cache(tmp_path).put("shelf", "key", [Place("a.pdf", 1)])
    assert Cache(tmp_path).get("shelf", "key") == [Place("a.pdf", 1)]
    assert Cache(tmp_path).get("shelf", "other key") is None


def test_an_entry_that_would_call_a_function_is_not_loaded(tmp_path):
    class Calls:
        def __reduce__(self):
            return open, (str(tmp_path / "made"), "w")

    Cache(tmp_path).put("shelf", "key", Calls())
    assert Cache(tmp_path).get("shelf", "key") is None
    assert not (tmp_path / "made").exists()


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    def forget():
        versions.program_version.cache_clear()
        versions.version_of.cache_clear()

    def install(name):
        details = f"Name: {name}\nVersion: 999\n"
        write(
            tmp_path,
            f"new/{name.replace('-', '_').replace('.', '_')}-999.dist-info/METADATA",
            details,
        )
        monkeypatch.syspath_prepend(tmp_path / "new")
        forget()

    yield install
    forget()


@pytest.mark.parametrize("library", ["lxml", "mdurl", "antiword", "soffice"])
def test_a_new_release_of_a_library_or_converter_reads_text_again_but_no_scan(
    tmp_path, monkeypatch, upgrade, library
):
    archive, for_scans = canal_archive(tmp_path), workers.ocr_version()
    archive.build(site=False)
    calls, read_work = [], stages.read_work
    monkeypatch.setattr(stages, "read_work", lambda *given: calls.append(1) or read_work(*given))
    if library in ("antiword", "soffice"):
        write(tmp_path, f"bin/{library}", "#!/bin/sh").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    else:
        upgrade(library)
    archive.build(site=False)
    assert (len(calls), workers.ocr_version()) == (2, for_scans)


@pytest.mark.parametrize(
    "library", ["opencv-python-headless", "pillow", "pyspellchecker", "rapidocr", "pypdfium2"]
)
def test_a_new_release_of_a_library_that_ocr_uses_reads_scans_again(upgrade, library):
    before = workers.ocr_version()
    upgrade(library)
    assert workers.ocr_version() != before


def test_the_key_of_a_scan_has_every_import_that_the_import_linter_finds():
    graph = grimp.build_graph("rulebinder", include_external_packages=True, cache_dir=None)
    needed = {name for root in workers.OCR_MODULES for name in graph.find_upstream_modules(root)}
    files, libraries = versions.dependencies(*workers.OCR_MODULES)
    paths = (file.relative_to(CHECKOUT / "pipeline").with_suffix("") for file in files)
    found = {".".join(path.parts).removesuffix(".__init__") for path in paths} | libraries
    assert {"cv2", "rulebinder.model.word"} <= needed
    assert needed - found - sys.stdlib_module_names == set()


def test_a_change_to_any_file_changes_the_keys_of_what_uses_it(tmp_path, monkeypatch):
    files = {
        "engine/__init__.py": "def run():\n    from rulebinder.text import (\n words,\n)\n",
        "text/__init__.py": "",
        "text/words.py": "from rulebinder.model import LIMIT\n",
        "text/data/words.toml": "",
        "text/dates.py": "",
        "model/__init__.py": "",
        "site/page.html": "",
    }
    paths = {name: write(tmp_path, f"rulebinder/{name}", text) for name, text in files.items()}
    monkeypatch.setattr(versions, "_PACKAGE", tmp_path / "rulebinder")

    def keys():
        return versions.program_version.__wrapped__(), versions.version_of.__wrapped__(
            "rulebinder.engine"
        )

    unused = []
    for name, path in paths.items():
        whole, engine = keys()
        path.write_text(files[name] + "# changed\n")
        assert keys()[0] != whole
        unused += [name] * (keys()[1] == engine)
    assert unused == ["text/__init__.py", "text/dates.py", "site/page.html"]


def test_a_new_program_makes_search_indexes_and_outlines_again(tmp_path, upgrade):
    archive = canal_archive(tmp_path)
    archive.build(site=False)

    def entries(name):
        archive.search("7.8")
        archive.add(write(tmp_path, "other.txt", "1.1 Fuel. It burns."))
        return contents(archive.path / ".rulebinder" / name)

    before = entries("search"), entries("cache/outlines")
    assert (entries("search"), entries("cache/outlines")) == before
    upgrade("rapidfuzz")
    assert entries("search") != before[0]
    assert entries("cache/outlines").keys() > before[1].keys()


@pytest.mark.parametrize(
    ("line", "fast", "reads"),
    [("", False, 0), ("", True, 2), ('language = "deu"', False, 1), ('rights = "Ours"', False, 0)],
)
def test_a_source_is_read_again_only_for_a_setting_that_reading_uses(
    tmp_path, monkeypatch, line, fast, reads
):
    archive = canal_archive(tmp_path)
    calls, read_work = [], stages.read_work
    monkeypatch.setattr(stages, "read_work", lambda *given: calls.append(1) or read_work(*given))
    manifest = archive.path / "raw/rules/work.toml"
    manifest.write_text(f"{line}\n{manifest.read_text()}")
    archive.build(site=False, fast=fast)
    assert len(calls) == reads
