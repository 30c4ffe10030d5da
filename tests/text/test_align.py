from hypothesis import given
from hypothesis import strategies as st

from rulebinder.text.align import differences

WORDS = st.lists(st.sampled_from("abcd"), max_size=12)


@given(WORDS, WORDS, st.integers(0, 3))
def test_the_differences_turn_one_sequence_into_the_other(ours, theirs, chance):
    changed = list(ours)
    for stretch in reversed(differences(ours, theirs, chance)):
        changed[stretch.ours] = theirs[stretch.theirs]
    assert changed == theirs


def test_a_word_shared_by_chance_does_not_split_a_difference():
    ours, theirs = "abc-def", "uvw-xyz"
    assert [ours[each.ours] for each in differences(ours, theirs)] == ["abc", "def"]
    assert [ours[each.ours] for each in differences(ours, theirs, chance=1)] == [ours]


def test_differences_that_only_a_space_parts_are_one():
    [only] = differences(["two", " ", "hexes", "."], ["one", " ", "hex", "."])
    assert (only.ours, only.theirs) == (slice(0, 3), slice(0, 3))
    assert len(differences(["two", "-", "hexes"], ["one", "-", "hex"])) == 2
