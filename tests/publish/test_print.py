"""A work printed to PDF, with pictures and notes in the middle of a rule."""

import io
import re

import pdfplumber
from large_site import RUNS


def overlap(one, other):
    across = min(one["x1"], other["x1"]) - max(one["x0"], other["x0"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1


def test_nothing_covers_the_text_no_picture_is_cut_and_the_order_is_the_books(tab, large_site):
    tab.goto((large_site / "works/locks/index.html").as_uri())
    before = tab.content()
    with pdfplumber.open(io.BytesIO(tab.pdf(format="A5"))) as printed:
        pages = [(page.images, page.extract_words()) for page in printed.pages]
    assert sum(len(pictures) for pictures, _ in pages) == RUNS - 1  # a cut one is on two pages
    for pictures, words in pages:
        assert not [w["text"] for w in words if any(overlap(w, each) for each in pictures)]
    text = " ".join(word["text"] for _, words in pages for word in words)
    order = [f"{kind}{nth}" for nth in range(RUNS) for kind in ("Run", "Note")]
    assert re.findall(r"(?:Run|Note)\d", text) == order[:-1]
    assert tab.content() == before
