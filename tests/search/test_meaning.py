"""The only tests that use the model. The first run downloads it."""

import socket
import threading
from functools import partial

import huggingface_hub
import pytest
from playwright.sync_api import expect
from records import record, work
from searching import FIRST, firsts, games, results, search, write_site

import rulebinder
from rulebinder.archive.cache import Cache
from rulebinder.search import model_files, vectors
from rulebinder.search import results as searching
from rulebinder.search.encoder import Encoder

FARM = work(
    record("1.1", "A doctor cures one sick worker in each hospital.", "Medicine"),
    record("1.2", "Each farm grows trees and flowers.", "Crops"),
    record("1.3", "A priest blesses the church.", "Religion"),
    record("1.4", "Pupils attend school for a year.", "Teachers", held_errata=["sheet/1"]),
    id="farm",
)
# No word of these is in the rules, nor in the list of synonyms.
QUESTIONS = [
    ("nurse treating a patient", "farm/1.1"),
    ("agriculture and plants", "farm/1.2"),
    ("bishop prayer", "farm/1.3"),
    ("students education", "farm/1.4"),
]


@pytest.fixture(scope="module")
def model():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(model_files.VARIABLE)
        try:
            return model_files.find_model()
        except model_files.NoModelError as error:
            pytest.skip(str(error))


@pytest.fixture
def with_model(model, monkeypatch):
    monkeypatch.setenv(model_files.VARIABLE, str(model.tokenizer.parent))


@pytest.fixture(scope="module")
def few_words(tmp_path_factory):
    """The commonest words are enough, and take a quarter of the time."""
    folder = tmp_path_factory.mktemp("cache")

    def apply(patch):
        patch.setattr(vectors, "MOST_WORDS", 4500)
        patch.setattr(model_files, "cache_folder", lambda: folder)

    return apply


@pytest.fixture(scope="module")
def site(model, few_words, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        few_words(patch)
        made = vectors.WordVectors.of(model)
    return write_site(tmp_path_factory.mktemp("site"), [FARM, *games()], made)


@pytest.fixture
def archive(tmp_path):
    (tmp_path / "farm.md").write_text("## 1.0 Medicine\n\nA doctor cures.\n\n## 2.0 Crops\n\nReap.")
    archive = rulebinder.Archive(tmp_path / "archive")
    archive.add(tmp_path / "farm.md", suggest=False)
    return archive


def test_the_terminal_finds_a_rule_that_shares_no_word(model, monkeypatch):
    assert [search([FARM], question) for question, _ in QUESTIONS] == [[]] * 4
    monkeypatch.setenv(model_files.VARIABLE, str(model.tokenizer.parent))
    best = [search([FARM, *games()], question)[0] for question, _ in QUESTIONS]
    assert [first.record for first in best] == [name for _, name in QUESTIONS]
    assert "not applied" in best[3].caution
    assert search([FARM], "7.11") == search([FARM], "carburettor gasket") == []


def test_meaning_loses_nothing_that_words_find(with_model, tmp_path):
    find = partial(search, games(), store=Cache(tmp_path))
    assert [(query, find(query)[0].record) for query, _ in FIRST] == FIRST


def test_a_passage_is_encoded_once_and_a_large_archive_only_in_part(
    with_model, tmp_path, monkeypatch
):
    search([FARM], "load the model")
    find = partial(search, [*games(), FARM], store=Cache(tmp_path))
    encoded, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda *it: encoded.append(it[1]) or encode(*it))
    monkeypatch.setattr(searching, "_ENTRIES_READ", 5)
    first = find("sick worker")
    assert len(encoded) == len(FARM.records) + 1
    assert find("sick worker") == first
    assert encoded[len(FARM.records) :] == ["sick worker"] * 2


def test_the_site_finds_by_meaning_and_loses_nothing(page, site):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    assert results(page, site, q="students education")[0] == "farm/1.4"
    assert 1 <= sum("/vectors/" in url for url in requests) <= 2
    assert [found[:2] for found in firsts(page, QUESTIONS + FIRST)] == QUESTIONS + FIRST


def test_the_site_says_when_it_goes_by_words_alone(page, site):
    page.route("**/vectors/*", lambda route: route.abort())
    assert results(page, site, q="sick patient")[0] == "farm/1.1"
    expect(page.get_by_role("status")).to_contain_text("by words alone")


def test_a_site_is_built_without_the_model_and_again_when_it_comes(
    model, few_words, site, archive, monkeypatch, tmp_path
):
    few_words(monkeypatch)
    monkeypatch.setenv(model_files.VARIABLE, str(tmp_path / "absent"))
    report = archive.build(jobs=1)
    assert (report.failures, ["words alone" in notice for notice in report.notices]) == ([], [True])
    assert not (archive.path / "site/search/vectors").exists()
    monkeypatch.setenv(model_files.VARIABLE, str(model.tokenizer.parent))
    monkeypatch.setattr(Encoder, "encode_words", None)  # the words were read for `site`
    assert archive.build(jobs=1).notices == []
    [part, *_] = (archive.path / "site/search/vectors").iterdir()
    assert f"search/vectors/{part.name}" in (archive.path / "site/offline.json").read_text()


@pytest.mark.parametrize("trouble", ["damaged", "refused", "silent"])
def test_without_the_model_search_says_so_once_and_goes_by_words(
    trouble, tmp_path, monkeypatch, caplog
):
    tries, never = [], threading.Event()

    def download(*_, **__):
        tries.append(trouble)
        if trouble == "silent":
            never.wait()
        raise socket.gaierror

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(model_files, "cache_folder", lambda: tmp_path)
    monkeypatch.setitem(model_files._PATIENCE, "tokenizer.json", 0.2)
    monkeypatch.setattr(searching, "_said", set())
    for name in ("tokenizer.json", "model.onnx"):
        (tmp_path / name).write_text("half a file")
    monkeypatch.setenv(model_files.VARIABLE, str(tmp_path) if trouble == "damaged" else "")
    assert [search([FARM], "doctor")[0].record for _ in range(2)] == ["farm/1.1"] * 2
    never.set()
    assert ["words alone" in message for message in caplog.messages] == [True]
    assert len(tries) == (trouble != "damaged")
