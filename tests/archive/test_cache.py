import ast
import os
import sys
from importlib import metadata

import pytest
from archives import CHECKOUT, canal_archive, write

from rulebinder.archive import cache, stages, workers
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
        cache.program_version.cache_clear()
        cache.library_versions.cache_clear()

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


@pytest.mark.parametrize("library", ["lxml", "pdfminer.six", "mdurl", "antiword", "soffice"])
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


def test_a_new_release_of_any_library_that_ocr_imports_reads_scans_again(upgrade):
    package = CHECKOUT / "pipeline/rulebinder"
    modules = set()
    for path in (package / "ocr").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            modules |= {each.name for each in node.names} if isinstance(node, ast.Import) else set()
            modules |= {node.module} if isinstance(node, ast.ImportFrom) else set()
    outside = {name.partition(".")[0] for name in modules} - {
        *sys.stdlib_module_names,
        "rulebinder",
    }
    libraries = metadata.packages_distributions()
    assert "cv2" in outside
    for module in sorted(outside):
        before = workers.ocr_version()
        upgrade(libraries[module][0])
        assert workers.ocr_version() != before, module
    named = (*workers._IMAGING_CODE, *workers._OCR_CODE)
    assert [part for part in named if not (package / part).exists()] == []
