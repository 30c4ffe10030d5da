import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.text.sentences import ends_clause, ends_sentence, first_end, sentence_spans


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
        ["Add 1 to the DR.", "Ask Dr. Vance."],
        ["Stop.", "“Go on,” he says."],
        ["Choose.", "• Move."],
        ["Guns stop.", "* Scouts do not."],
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


@pytest.mark.parametrize(
    ("text", "sentence", "clause"),
    [
        ("Units stop.", True, True),
        ("(He shouts “Halt!”)", True, True),
        ("Trace a path.¹", True, True),
        ("as follows:", False, True),
        ("some units (e.g.", False, False),
        ("see 4.2", False, False),
        ("", False, False),
    ],
)
def test_a_line_ends_a_sentence_only_at_a_stop(text, sentence, clause):
    assert (ends_sentence(text), ends_clause(text)) == (sentence, clause)


def test_testing_for_a_stop_does_not_import_spacy():
    code = (
        "import sys; from rulebinder.text.sentences import ends_sentence\n"
        "print(ends_sentence('Stop.'), 'spacy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False\n"


def test_the_first_end_is_not_in_an_abbreviation_or_a_number():
    text = "Halt. On a 6, e.g. in rain, see 4.2 on p. 3! Then move."
    assert text[: first_end(text, 5)].endswith("on p. 3")
    assert first_end("No stop") is None
