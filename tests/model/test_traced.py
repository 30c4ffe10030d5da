from hypothesis import given
from hypothesis import strategies as st

from rulebinder.model.place import Place
from rulebinder.model.traced import Traced

texts = st.text("abﬁ1.( \n", max_size=30)


def expanded(text):
    traced = Traced.of_source(text, "book.txt")
    return traced.map_words(lambda w: w.repaired(w.text.replace("ﬁ", "fi"), "normalisation", "x"))


@given(texts, st.integers(0, 40))
def test_cutting_anywhere_loses_neither_layer(text, cut):
    traced = expanded(text)
    head, tail = traced[:cut], traced[cut:]
    assert head.text + tail.text == text.replace("ﬁ", "fi")
    assert head.read() + tail.read() == text


@given(texts, st.integers(0, 40), st.integers(0, 40))
def test_words_of_a_slice_point_at_their_source(text, start, end):
    piece = expanded(text)[start:end].strip()
    for mark in piece.marks:
        assert piece.text[mark.start : mark.end] == mark.word.text
        assert text[mark.word.place.start : mark.word.place.end] == mark.word.read


def test_fused_words_remember_what_was_read():
    fused = expanded("de-\nﬁned").repaired("defined", "normalisation", "broken at a line end")
    assert (fused.text, fused.read()) == ("defined", "de-\nﬁned")
    assert fused.places() == [Place("book.txt", start=0, end=8)]
