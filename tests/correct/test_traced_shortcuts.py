"""The quick ways to make, store and place words give what the plain ways do."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.archive.cache import Cache
from rulebinder.model.place import Place, merge_places
from rulebinder.model.traced import Traced
from rulebinder.read.lines.line import split_lines
from rulebinder.read.lines.styled_text import PLAIN, StyledText, trace

LINES = st.text(" \tab1.’—½×…é\xa0\u200b\u00adﬁÃ", max_size=20)


@given(LINES)
def test_a_plain_line_is_traced_as_a_marked_up_one(line):
    [found] = split_lines(line, "a.txt")
    assert found.source == trace([StyledText(line, PLAIN, 0, len(line))], "a.txt")
    assert found.source.places() == merge_places(found.source.word_places())


@pytest.mark.parametrize(
    "change", [{}, {"size": 9.0}, {"cut": ":"}, {"rest": Place("b.pdf", 2, (0, 0, 1, 1))}]
)
def test_words_come_out_of_the_cache_as_they_went_in(tmp_path, change):
    first, second = Traced.of_source("Halt here", "a.txt").words
    text = Traced.of_words([first, replace(second, **change)])
    Cache(tmp_path).put("drafts", 1, [text, Traced()])
    loaded, empty = Cache(tmp_path).get("drafts", 1)
    assert (loaded, empty) == (text, Traced())
