"""CPU time of each work's export, and how many of its words in force the files lack.

    .venv/bin/python bench/handout.py ARCHIVE

The archive must be built. A word counts as lacking when the file has it fewer times than the
records do, or has it only in a margin. A word that a line's end or a mark parts is joined again.
"""

import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import docx
import pypdfium2

from rulebinder import Archive, Document
from rulebinder.export.in_force import in_force, plain_wording

SIDE, HEAD, FOOT = 40, 56, 50  # points; a little less than the margins
WORD = re.compile(r"[^\W_]+")


def main() -> None:
    archive = Archive(sys.argv[1])
    print(f"{'':32}{'words':>7}{'pages':>6}{'PDF s':>7}{'lacks':>6}{'Word s':>7}{'lacks':>6}")
    for document in archive.documents():
        wanted, cells = words_in_force(document), ""
        with tempfile.TemporaryDirectory() as folder:
            for name, read in (("a.pdf", pdf_text), ("a.docx", word_text)):
                start = time.process_time()
                archive.export(document.work.id, file := Path(folder, name))
                seconds = time.process_time() - start
                found = "".join(WORD.findall(read(file)))
                lacking = [word for word, count in wanted.items() if found.count(word) < count]
                cells += f"{seconds:7.2f}{len(lacking):6}" + " ".join(["", *lacking[:5]])
            pages = len(pypdfium2.PdfDocument(Path(folder, "a.pdf").read_bytes()))
        print(f"{document.work.id[:31]:32}{wanted.total():7}{pages:6}{cells}", flush=True)


def words_in_force(document: Document) -> Counter[str]:
    texts = (
        f"{each.number or ''} {each.amended_title or each.title or ''} {plain_wording(each)}"
        for each in in_force(document)
    )
    return Counter(word for text in texts for word in WORD.findall(text))


def pdf_text(file: Path) -> str:
    pages = pypdfium2.PdfDocument(file.read_bytes())
    return " ".join(
        page.get_textpage().get_text_bounded(
            SIDE, FOOT, page.get_width() - SIDE, page.get_height() - HEAD
        )
        for page in pages
    )


def word_text(file: Path) -> str:
    return " ".join(docx.Document(str(file)).element.xpath("//w:t/text()"))


if __name__ == "__main__":
    main()
