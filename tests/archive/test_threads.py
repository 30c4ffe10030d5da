"""The public API in a thread pool, from a new process, so that first uses race too."""

import subprocess
import sys

from archives import ERRATA, RULES, write
from reportlab.pdfgen.canvas import Canvas

IN_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import rulebinder

def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}

def convert(name):
    return rulebinder.convert(name).model_dump_json()

def publish(name):
    archive = rulebinder.Archive(name)
    assert archive.add("rules.pdf").failures == []
    assert archive.add("errata.txt", amends=["rules"]).failures == []
    assert archive.build().failures == []
    found = archive.search("barge")[0].record, archive.dataframe("records").to_csv()
    return found, files(archive.path / "corpus"), files(archive.path / "site")

def use(nth):
    if nth % 4 == 0:
        return publish(f"archive-{nth}")
    return convert(["rules.pdf", "rules.html", "errata.txt"][nth % 4 - 1])

sys.setswitchinterval(1e-4)
with ThreadPoolExecutor(8) as pool:
    together = list(pool.map(use, range(12)))
assert together == [use(nth) for nth in range(12, 16)] * 3

def join(nth):
    Path(f"part-{nth}.txt").write_text(f"{nth}.1 A weir is {nth} hexes wide.")
    archive = rulebinder.Archive("one")
    archive.add(f"part-{nth}.txt", suggest=False)
    archive.build(site=False)
    return archive.record(f"part-{nth}/{nth}.1").text

with ThreadPoolExecutor(4) as pool:
    texts = list(pool.map(join, range(1, 5)))
assert texts == [f"A weir is {nth} hexes wide." for nth in range(1, 5)]
"""


def test_calls_in_threads_give_what_they_give_in_turn(tmp_path):
    canvas = Canvas(str(tmp_path / "rules.pdf"))
    for nth, line in enumerate(RULES.split("\n")[:8]):
        canvas.drawString(60, 760 - 16 * nth, line)
    canvas.save()
    write(tmp_path, "errata.txt", ERRATA)
    write(tmp_path, "rules.html", "<p>" + RULES.replace("\n\n", "<p>"))
    done = subprocess.run(
        [sys.executable, "-c", IN_THREADS],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
