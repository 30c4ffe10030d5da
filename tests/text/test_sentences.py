import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.text.sentences import sentence_spans


@pytest.mark.parametrize(
    "sentences",
    [
        ["Roll a die.", "Add 2."],
        ["Trace a path.¹", "Cross no river.*", "Stop.[2]", "Rest."],
        ["See 4.2.", "Then move to hex K-7.", "Stop there."],
        ["The 3rd Cav. Reg. may not move, e.g. Turn 1.", "Others may."],
        ["Lt. Vance leads the U.S. Army."],
        ["Count woods, swamp, etc.", "Roads are free."],
        ["1. Draw a card.", "Play it."],
        ["Units stop (Exception: scouts. See 4.2).", "They may fire."],
        ["Units stop.", "(Scouts do not.)", "They may fire."],
        ['He shouts "Halt!"', "You stop."],
        ["A lost bracket (stays open.", "This is another."],
        ["Das gilt z.B. Reitern.", "Sonst nicht."],
    ],
)
def test_splits_at_stops_but_not_at_abbreviations(sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text)] == sentences


def test_a_line_break_ends_a_sentence():
    text = "Choose one:\na. move\nb. fire\n\nThen pass."
    found = [text[start:end] for start, end in sentence_spans(text)]
    assert found == ["Choose one:", "a. move", "b. fire", "Then pass."]


@given(st.text('aB1.() \n\t!"', max_size=60))
def test_sentences_hold_every_character_once(text):
    joined = "".join(text[start:end] for start, end in sentence_spans(text))
    assert "".join(joined.split()) == "".join(text.split())


@pytest.mark.parametrize("label", ["4.2.", "3.C.2.", "4.2(a).", "A.2.1.", "1A.", "IV."])
def test_any_rule_number_is_a_label_and_no_sentence(label):
    text = f"{label} Guns stop here."
    assert sentence_spans(text) == [(0, len(text))]
