"""CPU time of the readers: against a peer, and as awkward input grows tenfold.

Usage: python bench/formats.py [--size BYTES] [--only WORD]
"""

import argparse
import io
import sys
import tempfile
import time
from pathlib import Path

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from rulebinder.model.errors import SourceError
from rulebinder.read import read_file

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from word_files import docx, paragraph, run

RULE = "4.2 Punts. A punt moves three hexes, and may not cross the reeds at night (see 6.1). "
PAGE, MARKDOWN = "<html>", "## Boats\n"
ENDINGS = {"csv": ".csv", "markdown": ".md"}
# What a file opens with, and what it then repeats.
SHAPES = {
    "prose on one line": ("", RULE),
    "wrapped prose": ("", f"{RULE[:42]}\n{RULE[42:]}\n"),
    "one word": ("", "a"),
    "digits": ("", "1"),
    "dotted digits": ("", "1."),
    "spaces": ("a", " "),
    "blank lines": ("a", "\n"),
    "carriage returns": ("a", "\r"),
    "dashes": ("", "-"),
    "dots": ("a", ". "),
    "capitals": ("", "A "),
    "broken words": ("", "row-\n"),
    "wrong decoding": ("", "Ã©"),
    "tabs": ("", "a\t"),
    "tabbed rows": ("", "a\tb\n"),
    "aligned rows": ("", "a    1    b\n"),
    "columns": ("", f"{RULE[11:42]}    {RULE[42:80]}\n"),
    "boxes": ("", "*****\n* a *\n"),
    "pages": ("", "row\n1\n\f"),
    "stars": ("", "* "),
    "bars": ("", "| "),
    "barred rows": ("", "|a|b|\n"),
    "exploded cells": ("", "|\na |\n"),
    "quotations": ("", "> "),
    "headers": ("", "From: a\n"),
    "page numbers": ("", "Page 1\nrow\n"),
    "markdown": (MARKDOWN, f"**{RULE[:10]}**{RULE[10:]}\n\n"),
    "markdown brackets": (MARKDOWN, "[a"),
    "markdown stars": (MARKDOWN, "**a *b\n"),
    "markdown comments": (MARKDOWN, "<!--\n"),
    "markdown code": (MARKDOWN, "`a`` "),
    "html": (PAGE, f"<p><b>{RULE[:10]}</b>{RULE[10:]}</p>"),
    "html open tags": (PAGE, "<a "),
    "html quotes": (PAGE, '<a b="'),
    "html comments": (PAGE, "<!--"),
    "html scripts": (PAGE, "a<script "),
    "html fonts": (PAGE, "<font>a"),
    "html styles": (PAGE, "<style>p{b:c}/*</style><p>a"),
    "html cells": (f"{PAGE}<table>", "<tr><td rowspan=9999 colspan=99>a<td>b"),
    "html entities": (PAGE, "&amp;"),
    "html hidden": (PAGE, "<p hidden>a</p>"),
    "html counters": (
        f"{PAGE}<style>p~p:before{{counter-increment:a;content:counter(a)}}</style>",
        "<p>a",
    ),
    "html fractions": (PAGE, "1<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>"),
    "csv": ("Rule;Text\n", f'4.2;"{RULE}"\n'),
}


def seconds(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def reading(data, name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(data)
        start = time.process_time()
        try:
            read_file(path, name, "")
        except SourceError as error:
            print(error, file=sys.stderr)
        return time.process_time() - start


def shaped(name, size):
    if name == "docx":
        return docx(paragraph(run(RULE[:10], "<w:b/>"), RULE[10:]) * (size // len(RULE)))
    opening, unit = SHAPES[name]
    return (opening + unit * (size // len(unit.encode()))).encode()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--size", type=int, default=500_000)
    parser.add_argument("--only", default="")
    options = parser.parse_args()
    peers = {
        "html": lambda data: BeautifulSoup(io.BytesIO(data), "html.parser").get_text(),
        "markdown": lambda data: MarkdownIt().parse(data.decode()),
    }
    print(f"{'input':22}{'seconds':>9}{'× a tenth':>11}{'× peer':>8}")
    for name in (name for name in [*SHAPES, "docx"] if options.only in name):
        small, large = shaped(name, options.size // 10), shaped(name, options.size)
        file = "book" + ENDINGS.get(name.split()[0], "")
        tenth, whole = min(reading(small, file), reading(small, file)), reading(large, file)
        peer = name in peers and seconds(lambda: peers[name](large))  # noqa: B023
        against = f"{whole / peer:8.1f}" if peer else ""
        print(f"{name:22}{whole:9.2f}{whole / tenth:11.1f}{against}", flush=True)


if __name__ == "__main__":
    main()
