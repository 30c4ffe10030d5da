"""The ink on the page is evidence too: how many marks there are, their shapes, and their gaps."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import ImageDraw
from scanning import RULE, font, job, scan, sheet, split, words

from rulebinder.ocr import lines, reader
from rulebinder.ocr.pixels import blobs
from rulebinder.ocr.second import Opinion
from rulebinder.ocr.sheet import load_sheet
from rulebinder.ocr.spaces import word_edges
from rulebinder.ocr.survey import survey

PLAIN = [
    "Once a ferry sinks, Only barges cross. Order 100 men",
    "to the ford at 200 and 300. Some stay, Six Sail On,",
    "and 150 or 250 or 550 of them hold the bank till dusk.",
]


def misreading(monkeypatch, printed, read):
    """Makes the embedded engine sure of a wrong word, and leaves it with no second engine."""
    settle = reader.settle

    def wrong(*arguments):
        return [replace(t, text=read) if t.text == printed else t for t in settle(*arguments)]

    monkeypatch.setattr(reader, "settle", wrong)


@pytest.mark.parametrize(("printed", "read"), [("S0", "SO"), ("S1", "51"), ("O-9", "0-9")])
def test_a_code_is_read_by_the_shapes_of_the_pages_own_letters(monkeypatch, printed, read):
    misreading(monkeypatch, printed, read)
    text = [*PLAIN, f"If {printed} has come up, the ferry waits for a turn."]
    page = scan(sheet(text, width=820))
    assert words(page) == split(text)
    [code] = (word for word in page.words if word.text == printed)
    assert (code.rival, code.doubtful, read in code.ruled_out) == (read, True, True)


def test_a_letter_that_the_network_skips_is_found_by_its_ink(monkeypatch):
    read_strip = lines.read_strip

    def skipping(*arguments):
        tokens = read_strip(*arguments)
        for token in (token for token in tokens if token.text == "cart"):
            token.text, token.odds = "art", token.odds.copy()
            step = token.odds.argmax(axis=1).nonzero()[0][0]
            skipped = token.odds[:, token.odds[step].argmax()]
            token.odds[:, 0] += skipped
            skipped[:] = 0
            token.confidence = 1.0
        return tokens

    monkeypatch.setattr(lines, "read_strip", skipping)
    text = [*RULE, *PLAIN, "One cart may follow the guns across the river."]
    assert words(scan(sheet(text, width=820, height=340))) == split(text)


def test_one_mark_is_not_read_as_three(monkeypatch):
    def tripled(phrase):
        at = [token.text for token in phrase.line.tokens].index("1")
        return [Opinion(at, at + 1, "111", 0.99)]

    monkeypatch.setattr(reader, "opinions", tripled)
    line = "The ferry carries 1 unit across the river."
    assert words(scan(sheet([line]))) == line.split()


def test_a_word_of_one_letter_has_its_own_box():
    line = "falls into a ford, on a 0 or a 1 it is a loss"
    page = scan(sheet([line]))
    assert words(page) == line.split()
    for nth, word in enumerate(page.words):
        left = 60 + font(24).getlength(" ".join([*line.split()[:nth], ""]))
        assert word.box[0] * 720 == pytest.approx(left, abs=5)


def test_the_gap_after_a_short_word_does_not_serve_for_the_one_before():
    gaps = np.array([[394, 408], [423, 438], [449, 452]])
    assert word_edges(gaps, [(390, 421), (421, 450)], 26) == [401, 430]


@given(
    st.lists(st.integers(1, 900), unique=True, max_size=30),
    st.lists(st.integers(1, 900), unique=True, min_size=1, max_size=12),
)
def test_every_space_gets_an_edge_and_they_run_in_order(edges, places):
    gaps = np.sort(edges[: len(edges) // 2 * 2]).reshape(-1, 2)
    found = word_edges(gaps, [(x, x + 9) for x in sorted(places)], 20)
    assert len(found) == len(places)
    assert found == sorted(found)


def test_marks_italic_words():
    image, left = sheet(height=300), 60
    for text, italic in (("The ferry is ", False), ("never held in the", True), (" ford.", False)):
        ImageDraw.Draw(image).text((left, 190), text, 0, font(24, italic=italic))
        left += font(24, italic=italic).getlength(text)
    assert " ".join(word.text for word in scan(image).words if word.italic) == "never held in the"


def test_a_lone_digit_among_small_letters_keeps_its_top():
    line = "cannon crews manoeuvre across an oasis or 7 acres near a narrow morass"
    [strip] = survey(load_sheet(job(sheet([line], width=1100))), 0).strips
    assert not strip.ink[0].any()


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12)))
def test_blobs_on_a_large_page_are_measured_as_opencv_measures_them(pattern):
    mask = np.tile(pattern, (150 // len(pattern) + 1, 150 // pattern.shape[1] + 1))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=8)
    found_labels, found_stats = blobs(mask)
    assert np.array_equal(found_labels, labels)
    assert np.array_equal(found_stats, stats[1:])


@pytest.mark.parametrize(
    ("read", "first"),
    [("7.10.Any", ["7.10.", "Any"]), ("839.*If", ["839.", "*If"]), ("7.A2", ["7.A2"])],
)
def test_a_number_is_parted_from_the_word_that_a_speck_joins_it_to(monkeypatch, read, first):
    misreading(monkeypatch, "7.10", read)
    found = scan(sheet(), fast=True).words
    assert [word.text for word in found] == [*first, *split()[1:]]
    assert found[0].doubtful == (len(first) == 2)
