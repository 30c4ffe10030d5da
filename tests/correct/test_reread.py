from dataclasses import replace

import pytest

from rulebinder.model.draft import DraftRecord
from rulebinder.model.traced import Traced


def scanned(text):
    """Words as OCR gives them. "a|b" is a doubtful a, with b as its rival."""

    def read(word):
        own, _, rival = word.text.partition("|")
        doubt = bool(rival)
        return replace(word, text=own, rival=rival or None, doubtful=doubt, confidence=0.9)

    return Traced.of_source(text, "scan.png").map_words(read)


@pytest.fixture(scope="module")
def reread(record, corrected):
    """The printed text of one more rule in a small book, and its doubtful words."""

    def run(text, references="see 101, see 102, see 103, see 104 or see 4.2"):
        book = [
            record(
                scanned(f"Anchor in hex K-12, hex M-14 or hex P-11; {references}."), number="101"
            ),
            record(scanned("The convoy returns. A convoy returns. Then see 101."), number="102"),
            *(record(number=number) for number in ("103", "104", "4.2")),
        ]
        document = corrected(*book, record(scanned(text), number="105"))
        doubts = [doubt.word for doubt in document.doubts]
        return document.records[-1].printed, doubts, document

    return run


@pytest.mark.parametrize(
    ("read", "printed", "doubts"),
    [
        ("Now see 1O3.", "Now see 103.", []),
        ("The convoy1,|convoy, sails.", "The convoy1, sails.", ["convoy1,"]),
        ("Now see 4,2.", "Now see 4.2.", []),
        ("Now see 108.|103.", "Now see 103.", ["103."]),
        ("Now see 103.|1O3.", "Now see 103.", []),
        ("Now see 103.|104.", "Now see 103.", ["103."]),
        ("Now see 108.", "Now see 108.", ["108."]),
        ("Pay 108|103 coins.", "Pay 108 coins.", ["108"]),
        ("0-2: a. 8-5:|3-5: b. 6-9: c.", "0-2: a. 3-5: b. 6-9: c.", []),
        ("0-2: a. 3-5:|3-6: b. 6-9: c.", "0-2: a. 3-5: b. 6-9: c.", []),
        ("O-4: a. 5-9: b.", "0-4: a. 5-9: b.", []),
        ("0-4: a. 6-9:|5-9: b.", "0-4: a. 5-9: b.", ["5-9:"]),
        ("0-4:|0-5: a. 6-9:|5-9: b.", "0-4: a. 6-9: b.", ["0-4:", "6-9:"]),
        ("0-4: a. 6-9: b.", "0-4: a. 6-9: b.", ["0-4:", "6-9:"]),
        ("0-4: a. 5-9: b. 0-6: c. 7-9: d.", "0-4: a. 5-9: b. 0-6: c. 7-9: d.", []),
        ("Sail to hex 0-13.", "Sail to hex O-13.", []),
        ("Sail to hex K-l3.", "Sail to hex K-13.", []),
        ("Sail to hex K-13.|K-18.", "Sail to hex K-13.", ["K-13."]),
        ("Sail to hex a-6.", "Sail to hex a-6.", []),
        ("See S1, then see S1.", "See S1, then see S1.", []),
        ("After S1 or S2 comes SO.", "After S1 or S2 comes SO.", ["SO."]),
        ("Sail on 0-3.", "Sail on 0-3.", []),
        ("The comvoy|convoy sails.", "The convoy sails.", []),
        ("The convoy|comvoy sails.", "The convoy sails.", []),
        ("It retums.", "It returns.", []),
        ("The envoy|convoy sails.", "The envoy sails.", ["envoy"]),
        ("Then Tromp|Tronp sails.", "Then Tromp sails.", ["Tromp"]),
    ],
)
def test_the_book_chooses_between_readings_only_on_evidence(reread, read, printed, doubts):
    assert reread(read)[:2] == (printed, doubts)


def test_the_book_does_not_overrule_the_shape_of_a_letter(record, corrected):
    def measured(word):
        return replace(word, ruled_out=("O-13.",)) if word.text == "0-13." else word

    text = "Anchor in hex K-12, hex M-14, hex P-11 or hex 0-13."
    assert corrected(record(scanned(text).map_words(measured))).records[-1].printed == text


def test_letters_are_a_code_only_where_the_book_has_that_code(reread):
    dice = "roll 1D, roll 1D or roll 2D"
    assert reread("Then roll ID now.", dice)[:2] == ("Then roll 1D now.", ["1D"])
    assert reread("Show the ID now.", dice)[:2] == ("Show the ID now.", [])
    assert reread("Then roll ID now.")[:2] == ("Then roll ID now.", [])


def test_a_number_yields_to_a_rival_code_that_the_book_has_there(reread):
    sightings = "if S2 is on, if S3 is on or if S4 is on"
    assert reread("Stop if 51|S1 is on.", sightings)[:2] == ("Stop if S1 is on.", ["S1"])
    assert reread("Stop if 51 is on.", sightings)[:2] == ("Stop if 51 is on.", [])


def test_the_books_phrases_tell_two_real_words_apart(reread):
    phrases = "Go. If the tide is in, wait. If the wind drops, row. If the fog lifts, sail"
    assert reread("It the oar breaks, stop.", phrases)[:2] == ("If the oar breaks, stop.", ["If"])
    assert reread("Give it the oar.", phrases)[:2] == ("Give it the oar.", [])


@pytest.mark.parametrize("read", ["II|I", "III|II", "IV|V", "Il|II", "iii|ii"])
def test_a_roman_numeral_is_not_changed_for_a_commoner_one(reread, read):
    usage = "Part I, Part I, Part II, Part II, Part V, Part V, step ii or step ii"
    numeral = read.partition("|")[0]
    assert reread(f"Use Part {read} now.", usage)[:2] == (f"Use Part {numeral} now.", [numeral])


def test_a_choice_is_logged_as_a_misreading_with_its_evidence(reread):
    [fix] = reread("Now see 108.|103.")[2].fixes
    assert (fix.kind, fix.start, fix.before, fix.after) == ("misreading", 8, "108.", "103.")
    assert "has 103 but no 108" in fix.reason


def test_references_are_no_evidence_in_part_of_a_book(reread):
    outside = "see 101, see 102, see 103, see 211, see 212"
    assert reread("Now see 108.|103.", outside)[:2] == ("Now see 108.", ["108."])


def test_a_misprint_that_was_well_read_stays_in_the_printed_layer(reread):
    printed, _, document = reread("It retunrs.")
    assert (printed, document.records[-1].text) == ("It retunrs.", "It returns.")


def test_a_column_of_die_ranges_checks_itself(corrected):
    rows = [("Die", "Loss"), ("1-2", "3"), ("8-4|3-4", "1|7"), ("5-6", "0")]
    table = DraftRecord("table", rows=tuple(tuple(map(scanned, row)) for row in rows), id="book/t")
    document = corrected(table)
    assert document.records[0].table.rows[1] == ["3-4", "1"]
    assert [doubt.word for doubt in document.doubts] == ["1"]


def test_words_that_ocr_did_not_read_are_left_alone(record, corrected):
    assert corrected(record("O-4: stay. 5-9: go.")).records[0].printed == "O-4: stay. 5-9: go."
