"""A work printed to PDF, with pictures and notes in the middle of a rule."""

import io
import re

import pdfplumber
import pytest
import sites
from records import record, work

from rulebinder.model.page import PageInfo

RUNS = 7


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    text = "\n\n".join(f"Run{nth} " + "of the river " * 20 for nth in range(RUNS))
    records = [record("1.1", text, "Locks")]
    for nth in range(RUNS - 1):
        inset = {"under": "1.1", "follows_line": nth + 1}
        box = (0, 0, 0.5 + nth % 2 / 2, 1)
        figure = {"image": f"figures/rules/{nth}.webp", "places": [sites.on_page(box)]}
        records += [
            record(f"sketch-{'x' * nth}", kind="figure", **inset, **figure),
            record(f"aside-{'x' * nth}", f"Note{nth} " + "on eels " * 60, kind="note", **inset),
        ]
    page = PageInfo(file="weir.pdf", page=1, read_by="ocr", width=612, height=792)
    return sites.published(
        tmp_path_factory.mktemp("print"), [work(*records, id="rules", pages=[page])]
    )


def overlap(one, other):
    across = min(one["x1"], other["x1"]) - max(one["x0"], other["x0"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1


def test_nothing_covers_the_text_no_picture_is_cut_and_the_order_is_the_books(phone, site):
    phone.goto((site / "works/rules/index.html").as_uri())
    before = phone.content()
    with pdfplumber.open(io.BytesIO(phone.pdf(format="A5"))) as printed:
        pages = [(page.images, page.extract_words()) for page in printed.pages]
    assert sum(len(pictures) for pictures, _ in pages) == RUNS - 1  # a cut one is on two pages
    for pictures, words in pages:
        assert not [w["text"] for w in words if any(overlap(w, each) for each in pictures)]
    text = " ".join(word["text"] for _, words in pages for word in words)
    order = [f"{kind}{nth}" for nth in range(RUNS) for kind in ("Run", "Note")]
    assert re.findall(r"(?:Run|Note)\d", text) == order[:-1]
    assert phone.content() == before
