"""CPU time from a born-digital PDF to records, against pymupdf4llm's time to Markdown.

    uv venv /tmp/peer && uv pip install --python /tmp/peer pymupdf4llm
    .venv/bin/python bench/pdf_speed.py --peer /tmp/peer/bin/python [--only WORD]

The peer is under the AGPL, so it lives in an environment of its own. Each file is one process
of each program, start-up included, with nothing cached. It needs ../shared.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from ocr_programs import SHARED, Result, rulebinder, run

TARGET = 0.2
# Without OCR, which would only slow the peer on these files.
PEER = "import sys, pymupdf4llm; print(pymupdf4llm.to_markdown(sys.argv[1], use_ocr=False))"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", required=True, help="a Python that has pymupdf4llm")
    parser.add_argument("--only", default="", help="only files whose path holds this")
    args = parser.parse_args()
    index = json.loads((SHARED / "material/index.json").read_text("utf-8"))
    entries = [e for e in index if e["format"] == "pdf" and e["kind"] != "scan"]
    entries = [entry for entry in entries if args.only in entry["path"]]
    if not entries:
        parser.error(f"no file's path holds {args.only!r}")
    print(f"{'CPU seconds':44}{'pages':>6}{'Rulebinder':>12}{'pymupdf4llm':>13}{'ratio':>7}")
    warm_up([SHARED / "material" / entry["path"] for entry in entries], args.peer)
    rows = []
    for entry in entries:
        file = SHARED / "material" / entry["path"]
        rows.append((entry["pages"], convert(file).cpu, run(args.peer, "-c", PEER, file).cpu))
        report(entry["path"], *rows[-1])
    pages, ours, theirs = map(sum, zip(*rows, strict=True))
    report("all", pages, ours, theirs)
    met = ours <= TARGET * theirs
    print(f"{ours / pages:.2f} s a page against {theirs / pages:.2f}; at most {TARGET}: ", end="")
    print("met" if met else "MISSED")
    sys.exit(not met)


def convert(file: Path) -> Result:
    with tempfile.TemporaryDirectory() as cache:
        return rulebinder(file, Path(cache), "--to", "json")


def warm_up(files: list[Path], peer: str) -> None:
    """So that no timed run compiles a module. Rulebinder loads some only for certain files."""
    for file in files:
        convert(file)
    run(peer, "-c", PEER, files[-1])


def report(name: str, pages: int, ours: float, theirs: float) -> None:
    print(f"{name:44}{pages:6}{ours:12.1f}{theirs:13.1f}{ours / theirs:7.2f}", flush=True)


if __name__ == "__main__":
    main()
