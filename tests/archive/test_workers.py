import os
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from rulebinder.archive import workers
from rulebinder.archive.cache import Cache
from rulebinder.archive.workers import Workers
from rulebinder.model.page import Page, PageInfo, ScanJob
from rulebinder.model.place import Place
from rulebinder.model.word import Word


def engine():
    """A closure, so that it is sent to the workers by value."""

    def read(job):
        if job.data == b"crash":
            os._exit(139)
        if job.data == b"hang":
            time.sleep(600)
        if job.data == b"raise":
            raise RuntimeError("out of ink")
        word = Word(f"{job.data.decode()}:{os.environ['OMP_THREAD_LIMIT']}", Place(job.file))
        return Page(PageInfo(file=job.file, page=job.page, read_by="ocr"), [word])

    return read


def read(cache, *pages, read=None):
    jobs = [ScanJob(data, f"key-{n}", "scan.pdf", n) for n, data in enumerate(pages, 1)]
    with Workers(cache, jobs=2, read=read or engine()) as pool:
        return list(pool.read_pages(jobs, len(jobs)))


@pytest.mark.parametrize(
    ("fault", "cause"), [(b"crash", "crashed"), (b"hang", "took more"), (b"raise", "out of ink")]
)
def test_a_fault_costs_only_its_own_page(monkeypatch, fault, cause):
    if fault == b"hang":
        monkeypatch.setattr(workers, "PAGE_SECONDS", 8)
    pages = read(Cache(None), b"a", fault, *[b"b"] * 8)
    assert [[w.text for w in page.words] for page in pages] == [["a:1"], [], *[["b:1"]] * 8]
    [finding] = pages[1].findings
    assert (finding.code, finding.place) == ("unread-page", Place("scan.pdf", 2))
    assert cause in finding.message


def test_read_pages_are_cached_and_unread_ones_are_retried(tmp_path):
    read(Cache(tmp_path), b"first", b"raise")
    pages = read(Cache(tmp_path), b"second", b"second")
    assert [page.words[0].text for page in pages] == ["first:1", "second:1"]


BUSY_BUILD = """
import os, time
from rulebinder.archive.workers.processes import start_pool
pool = start_pool(1)
print(pool.submit(os.getpid).result(), flush=True)
pool.submit(time.sleep, 600).result()
"""


def test_a_worker_ends_when_its_build_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY_BUILD], stdout=subprocess.PIPE) as build:
        worker = psutil.Process(int(build.stdout.readline()))
        build.kill()
        with suppress(psutil.NoSuchProcess):
            for _ in range(600):
                if worker.status() == psutil.STATUS_ZOMBIE:
                    return
                time.sleep(0.1)
            worker.kill()
            pytest.fail("the worker outlived its build")
