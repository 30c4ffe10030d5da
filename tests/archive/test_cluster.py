import os
import signal
import threading
import time

import pytest
from archives import contents
from distributed import LocalCluster
from PIL import Image, ImageDraw, ImageFont

from rulebinder import Archive, RulebinderError
from rulebinder.archive import workers
from rulebinder.archive.cache import Cache
from rulebinder.archive.workers import cluster as clusters
from rulebinder.model.page import Page, PageInfo, ScanJob

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}


def scanned_archive(folder):
    folder.mkdir()
    for number in range(1, 9):
        page = Image.new("L", (1100, 300), 255)
        line = f"1.{number} Each barge moves {number} hexes in a turn."
        ImageDraw.Draw(page).text((60, 120), line, font=ImageFont.load_default(42), fill=0)
        page.save(folder / f"page-{number}.png", dpi=(300, 300))
    archive = Archive(folder / "archive")
    archive.add(sorted(folder.glob("*.png")), work="barges", language="eng")
    return archive


def test_a_cluster_that_loses_a_worker_gives_the_same_corpus(tmp_path):
    here, there = scanned_archive(tmp_path / "here"), scanned_archive(tmp_path / "there")
    here.build(site=False, jobs=1)
    with LocalCluster(n_workers=2, **LOCAL) as cluster:
        killed = []

        def kill_a_worker(step, done, _total):
            if step == "Reading pages" and done == 1:
                nanny = cluster.workers[0]
                killed.append(nanny.pid)
                os.kill(nanny.pid, signal.SIGKILL)

        report = there.build(
            site=False, scheduler=cluster.scheduler_address, progress=kill_a_worker
        )
    assert (len(killed), report.failures) == (1, [])
    assert b"moves 8 hexes" in contents(there.path / "corpus")["records.csv"]
    assert contents(there.path / "corpus") == contents(here.path / "corpus")


def read(pool, *pages):
    jobs = [ScanJob(data, f"key-{n}", "scan.pdf", n) for n, data in enumerate(pages, 1)]
    return list(pool.read_pages(jobs, len(jobs)))


def on(cluster):
    def engine(job):
        if job.data == b"crash":
            os._exit(139)
        time.sleep(600 if job.data == b"hang" else 0)
        return Page(PageInfo(file=job.file, page=job.page, read_by="ocr"))

    return workers.Workers(Cache(None), scheduler=cluster.scheduler_address, read=engine)


def test_a_page_that_hangs_or_crashes_on_the_only_worker_costs_only_itself(monkeypatch):
    monkeypatch.setattr(workers, "PAGE_SECONDS", 8)
    with LocalCluster(n_workers=1, **LOCAL) as cluster, on(cluster) as pool:
        pages = read(pool, b"hang", b"a", b"crash", b"b")
    assert [page.info.read_by for page in pages] == ["unread", "ocr", "unread", "ocr"]
    assert "took more than 8 seconds" in pages[0].findings[0].message
    assert "crashed" in pages[2].findings[0].message


@pytest.mark.parametrize(("part", "cause"), [("worker", "last worker"), ("scheduler", "answering")])
def test_a_build_whose_cluster_dies_stops_with_a_message(monkeypatch, part, cause):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 4)
    with LocalCluster(n_workers=1, **LOCAL) as cluster, on(cluster) as pool:
        read(pool, b"a")
        dying = cluster.workers[0] if part == "worker" else cluster.scheduler
        threading.Timer(0.5, cluster.sync, [dying.close]).start()
        with pytest.raises(RulebinderError, match=cause):
            read(pool, b"hang")
