"""Builds that are killed, run out of disk, or run at once."""

import resource
import shutil
import subprocess
import sys

import pytest
from archives import canal_archive, command, contents, run, write

from rulebinder.archive.building import output

# Ends the process, as kill -9 does, just before its nth change to a watched path.
KILLED_BUILD = """
import os, sys
from rulebinder import Archive
root, watched, left = sys.argv[1], sys.argv[2], int(sys.argv[3])
def hook(event, arguments):
    global left
    writes = event in ("os.rename", "shutil.rmtree") or event == "open" and arguments[2] & 3
    if writes and watched in str(arguments[0]) and (left := left - 1) == 0:
        os._exit(137)
sys.addaudithook(hook)
Archive(root).build()
"""


def outputs(archive):
    return contents(archive.path / "corpus"), contents(archive.path / "site")


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """An archive with a work added since its last build, its outputs, and its next outputs."""
    folder = tmp_path_factory.mktemp("history")
    archive = canal_archive(folder)
    archive.build()
    archive.add(write(folder, "more.txt", "Weir Fight\n\n1.1 Weirs. No barge may pass a weir."))
    old = outputs(archive)
    shutil.copytree(archive.path, folder / "before")
    archive.build()
    return folder / "before", old, outputs(archive)


@pytest.fixture
def archive(history, tmp_path):
    from rulebinder import Archive

    return Archive(shutil.copytree(history[0], tmp_path / "elsewhere"))


@pytest.mark.parametrize(
    ("watched", "nth"), [("cache", 2), (".corpus.new", 15), (".site.new", 9), ("built", 1)]
)
def test_a_killed_build_leaves_whole_outputs_and_the_next_finishes(archive, history, watched, nth):
    _, old, new = history
    raw = contents(archive.path / "raw")
    killed = subprocess.run([sys.executable, "-c", KILLED_BUILD, archive.path, watched, str(nth)])
    assert killed.returncode == 137
    corpus, site = outputs(archive)
    assert corpus in (old[0], new[0])
    assert site in (old[1], new[1])
    assert contents(archive.path / "raw") == raw
    archive.build()
    assert outputs(archive) == new


@pytest.mark.parametrize("room", [300, 30_000])
def test_a_full_disk_gets_a_message_and_loses_nothing(archive, history, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    result = run(
        "-C", archive.path, "build", preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert result.returncode == 1
    assert "Free some disk space" in result.stderr
    assert "Traceback" not in result.stderr
    assert outputs(archive) == history[1]


def test_two_builds_at_once_give_the_bytes_of_one_in_another_folder(archive, history):
    shutil.rmtree(archive.path / ".rulebinder")
    arguments = [command("-C", archive.path, "build", "--jobs", jobs) for jobs in (1, 2)]
    builds = [subprocess.Popen(argument) for argument in arguments]
    assert [build.wait() for build in builds] == [0, 0]
    assert outputs(archive) == history[2]


def test_an_exchange_in_two_steps_is_finished_after_a_stop(tmp_path, monkeypatch):
    monkeypatch.setattr(output, "_RENAME_EXCHANGE", 1 << 20)  # as on a disk that lacks it
    folder = tmp_path / "corpus"
    for text in ("old", "new"):
        with output.rebuilding(folder, tmp_path, []) as fresh:
            write(fresh, "a.txt", text)
    folder.rename(tmp_path / ".corpus.old")
    output.recover(folder)
    assert [path.name for path in tmp_path.iterdir()] == ["corpus"]
    assert (folder / "a.txt").read_text() == "new"
