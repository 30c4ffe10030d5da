import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebinder.text.align import align, occurrences
from rulebinder.text.dates import readings
from rulebinder.text.numbers import split_numbers
from rulebinder.text.quotes import quotations
from rulebinder.text.sentences import ends_sentence
from rulebinder.text.words import forms, stem


def test_signs_odds_and_codes_stay_whole():
    text = "Add +1 (not −1) at 3-1 or 1:2 in K-7, on 4+ and 50%; see 2.10. Six-sided."
    assert " ".join(forms(text)) == (
        "add +1 not -1 at 3-1 or 1:2 in k-7 on 4+ and 50% see 2.10 six sided"
    )


@pytest.mark.parametrize(
    "family", ["move moves moved moving", "hex hexes", "supply supplies", "three 3 3rd third"]
)
def test_the_forms_of_a_word_share_a_stem(family):
    assert len(set(map(stem, family.split()))) == 1


def test_a_number_is_not_found_inside_another():
    text = "Roll 1, -1, 11, 1.1 or 1-1."
    assert occurrences("1", text) == [(5, 6)]


@given(*[st.lists(st.sampled_from("abc"), max_size=8)] * 2)
def test_an_alignment_covers_both_sequences(ours, theirs):
    stretches = align(ours, theirs)
    assert [item for each in stretches for item in ours[each.ours]] == ours
    assert [item for each in stretches for item in theirs[each.theirs]] == theirs
    assert all(ours[each.ours] == theirs[each.theirs] for each in stretches if each.same)


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('Change "a" to “b”.', ["a", "b"]),
        ('Change "6" of range" to "8" of range".', ['6" of range', '8" of range']),
        ('Change "6" to "8".', ["6", "8"]),
        ("The players' turn isn't over.", []),
        ('Add "the "Fog" marker".', ['the "Fog" marker']),
    ],
)
def test_quotations(text, quoted):
    assert [text[start + 1 : end - 1] for start, end in quotations(text)] == quoted


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("15Feb2023", ["2023-02-15"]),
        ("(20 May 08)", ["2008-05-20"]),
        ("Sept. 3rd, 1999", ["1999-09-03"]),
        ("the 3rd of June '81", ["1981-06-03"]),
        ("9/5/97", ["1997-05-09", "1997-09-05"]),
        ("13/5/1997", ["1997-05-13"]),
        ("2015/12/03", ["2015-12-03"]),
        ("rule 1.2.10", []),
        ("a unit may 10 times", []),
    ],
)
def test_each_reading_of_a_date(text, dates):
    assert readings(text) == dates


def test_a_list_of_numbers_is_spelt_out():
    assert split_numbers("2.1-2.3, 3.C.2 and 4.5(c)") == ["2.1", "2.2", "2.3", "3.C.2", "4.5(c)"]


def test_a_word_that_is_an_abbreviation_in_another_language_may_end_a_sentence():
    assert ends_sentence("Keep the supply rules in mind.")
    assert not ends_sentence("Er zieht ggf.")
