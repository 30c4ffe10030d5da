import os
import signal

import pytest
from archives import contents
from distributed import LocalCluster
from PIL import Image, ImageDraw, ImageFont

from rulebinder import Archive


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


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_cluster_that_loses_a_worker_gives_the_same_corpus(tmp_path):
    here, there = scanned_archive(tmp_path / "here"), scanned_archive(tmp_path / "there")
    here.build(site=False, jobs=1)
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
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
