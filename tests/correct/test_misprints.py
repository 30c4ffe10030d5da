from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.model.fix import apply_fixes
from rulebinder.model.traced import Traced

USAGE = (
    "A convoy may withdraw through a friendly port. The escort must withdraw with the convoy. "
    "Place a smoke marker on the convoy. Each smoke marker drifts. One smoke marker is enough. "
    "Remove a smoke marker at dusk. This smoke marker stays. The Dutch sail first; the Dutch "
    "anchor in hex K-12, hex M-14 or hex P-11. A deep-water port holds the admiral's flagship. "
    "The admiral may not withdraw. Orders are revealed simultaneously."
)


@pytest.fixture(scope="module")
def fixes(record, corrected):
    def find(text, kind="rule", note="", **options):
        records = record(USAGE, number="1"), record(text, kind, "2"), record(note, "note")
        found = corrected(*records, **options).fixes
        return [(fix.before, fix.after, fix.status) for fix in found if fix.kind == "misprint"]

    return find


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("Both fleets fire simultaneuosly.", "simultaneuosly", "simultaneously"),
        ("No ship can withdrw at night.", "withdrw", "withdraw"),
        ("It ends. SMoke drifts.", "SMoke", "Smoke"),
    ],
)
def test_a_certain_misprint_is_fixed(fixes, text, before, after):
    assert fixes(text) == [(before, after, "applied")]


@pytest.mark.parametrize(
    ("text", "before", "after"),
    [
        ("Sail to a friendly potr now.", "potr", "port"),
        ("The guns are seperate.", "seperate", "separate"),
        ("Ships Withdrw at night.", "Withdrw", "Withdraw"),
        ("Put a smoke market on the wreck.", "market", "marker"),
        ("It is a enemy ship.", "a", "an"),
        ("It is an hex of land.", "an", "a"),
        ("Roll more then two dice.", "then", "than"),
        ("It moves on it's turn.", "it's", "its"),
        ("Fog does not effect ships.", "effect", "affect"),
        ("Sink the the ship.", "the the", "the"),
        ("A ship may sinks.", "sinks", "sink"),
        ("It doesnt sink.", "doesnt", "doesn't"),
        ("Fire at the admirals flagship.", "admirals", "admiral's"),
        ("Only dutch ships sail.", "dutch", "Dutch"),
        ("Sink the conv0y.", "conv0y", "convoy"),
        ("They may with- draw.", "with- draw", "withdraw"),
        ("Use a deep- water berth.", "deep- water", "deep-water"),
        ("Lift the smokemarker.", "smokemarker", "smoke marker"),
        ("Land in hex 0-13.", "0-13", "O-13"),
        ("Land in hex b-13.", "b-13", "B-13"),
    ],
)
def test_a_likely_misprint_is_only_proposed(fixes, text, before, after):
    assert fixes(text) == [(before, after, "proposed")]


@pytest.mark.parametrize(
    "text",
    [
        "ZOCs cross hexsides; rerolls and playtesters are unentrenched.",
        "The colour of the harbour is recognised at the centre of the defence.",
        "Tromp and Ruyter hold Texel.",
        "It is a unit, a one-hex move, an hour, an 8, an HQ or a HQ; type A armor.",
        "Use one- or two-hex moves, on a roll of 0-3.",
        "With three or more then the escorts move.",
        "See www.example.org/withdrw for more.",
        "The effects of fog affect the admirals.",
    ],
)
def test_correct_words_are_left_alone(fixes, text):
    assert fixes(text) == []


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("No ship can withdrw [sic] at night.", {}),
        ("No ship can withdrw at night. (as printed)", {}),
        ('The sign says "do not withdrw now".', {}),
        ("Change withdrw to withdraw.", {"kind": "erratum"}),
        ("No ship can withdrw.", {"note": "Transcription note: spellings are kept as printed."}),
        ("No ship can withdrw.", {"note": 'Transcription note: "withdrw" is retained.'}),
        ("No ship can withdrw.", {"usage": {"withdrw": 4}}),
        ("No ship can withdrw. None withdrw, or ever withdrw.", {}),
    ],
)
def test_a_spelling_that_may_be_meant_is_never_changed(fixes, text, options):
    assert "applied" not in [status for _, _, status in fixes(text, **options)]


def test_a_form_that_an_erratum_quotes_is_not_even_proposed(fixes):
    assert fixes('The word "withdrw" is wrong.', kind="erratum") == []


@pytest.mark.parametrize("doubt", [{"italic": True}, {"doubtful": True}])
def test_an_italic_or_badly_read_word_is_not_changed(fixes, doubt):
    text = Traced.of_source("No ship can withdrw now.", "book.txt")
    marked = text.map_words(lambda word: replace(word, **doubt))
    assert fixes(marked) == [("withdrw", "withdraw", "proposed")]


def test_a_text_cut_down_to_ascii_gets_its_letters_proposed(record, corrected):
    filler = "The enemy captain may sail the ship at dawn. " * 400
    text = "Sail from the Chteau to the Brcke during the captains ship phase."
    found = corrected(record(filler, number="1"), record(text, number="2")).fixes
    assert [fix.after for fix in found] == ["Château", "Brücke", "captain's"]
    assert {fix.status for fix in found} == {"proposed"}


@pytest.mark.parametrize(
    ("language", "text", "after"),
    [
        ("deu", "Die Einheit darf ziehen. Jede Einhiet hat Bewegungspunktekosten.", "Einheit"),
        ("fra", "Le joueur déplace une unité. L'ennemi se deplace dans la forêt.", "déplace"),
    ],
)
@pytest.mark.parametrize("named", [True, False])
def test_german_and_french_have_their_own_lists(record, corrected, language, text, after, named):
    found = corrected(record(text), language=language if named else None).fixes
    assert [fix.after for fix in found] == [after]


def test_a_language_without_a_list_is_not_respelt(record, corrected):
    assert not corrected(record("Ogni unita puo muovere simultaneamente."), language="ita").fixes


@pytest.mark.parametrize(
    ("numbers", "proposed"),
    [
        (["7.12", "4.13", "7.14"], ["7.13"]),
        (["041", "092", "043"], ["042"]),
        (["7.12", "7.13", "7.2"], []),
        (["7.9", "7.10", "7.11"], []),
        (["7.8", "7.9", "7.10", "8.0"], []),
        (["7.1", "1.1", "1.2"], []),
    ],
)
def test_a_number_out_of_sequence_is_proposed(record, corrected, numbers, proposed):
    document = corrected(*(record("Sail.", number=number) for number in numbers))
    assert [fix.after for fix in document.fixes] == proposed
    assert [record.number for record in document.records] == numbers


_WORDS = [
    *USAGE.split(),
    "withdrw",
    "an",
    "-",
    "'",
    '"',
    "\n",
    '2"wide',
    "İß",
    "_",
    "0-13",
    "[sic]",
]


@given(st.lists(st.sampled_from(_WORDS) | st.text(max_size=5), max_size=30), st.booleans())
def test_every_fix_matches_its_text_and_no_digit_changes(record, corrected, words, spaced):
    text = (" " if spaced else "").join(words)
    document = corrected(record(USAGE, number="1"), record(text, number="2"))
    own = [fix for fix in document.fixes if fix.record == "book/2" and fix.kind == "misprint"]
    apply_fixes(text, own)
    shown = document.records[1].text
    assert shown == apply_fixes(text, [fix for fix in own if fix.status == "applied"])
    assert [*filter(str.isdigit, shown)] == [*filter(str.isdigit, text)]
