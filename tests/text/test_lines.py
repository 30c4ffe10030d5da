import pytest

from rulebinder.model.place import Place
from rulebinder.model.word import Word
from rulebinder.text.hyphens import Hyphens, is_broken
from rulebinder.text.line_breaks import has_leader, leads_on, runs_on
from rulebinder.text.lists import is_marker, list_mark
from rulebinder.text.numbers import is_rule_number
from rulebinder.text.page_numbers import is_page_marker, page_number, running_head_key


@pytest.mark.parametrize(
    ("line", "following", "expected"),
    [
        ("A gun may", "not move.", True),
        ("A gun may", "(if limbered) move.", True),
        ("some units, e.g.", "guns", True),
        ("A gun may:", "move", False),
        ("A gun may", "a) move", False),
        ("A gun stops.", "(see below)", False),
        ("Guns", "They stop.", False),
    ],
)
def test_a_sentence_runs_on_into_lower_case(line, following, expected):
    assert runs_on(line, following) is expected


def test_the_end_of_a_line_shows_that_more_must_follow():
    assert all(map(leads_on, ["cross the", "stop (see", "woods,"]))
    assert not any(map(leads_on, ["cross it", "Plan A", "stop."]))
    assert is_broken("move-") and not any(map(is_broken, ["move -", "-", ""]))
    assert has_leader("Fords . . . . . 12-14") and not has_leader("Wait... 3")


@pytest.mark.parametrize(
    ("line", "mark"),
    [("• Go", "• "), ("➢Go", "➢"), ("- Go", "- "), ("(iv) Go", "(iv) "), ("-1 to hit", "")],
)
def test_list_marks(line, mark):
    assert list_mark(line) == mark
    assert is_marker(line.split()[0]) is bool(mark)


def test_a_plain_number_is_a_rule_number_only_on_request():
    assert all(map(is_rule_number, ["4.2", "[4.21]", "A-6.1", "e048", "§12", "021"]))
    assert not any(map(is_rule_number, ["101", "12", "4-2", "1.5x2"]))
    assert is_rule_number("101", plain=True) and not is_rule_number("12", plain=True)


@pytest.mark.parametrize(
    ("line", "number", "anywhere"),
    [
        ("Page 7 of 20", "7", True),
        ("- 7 -", "7", True),
        ("vii", "vii", False),
        ("[7]", "7", False),
        ("-7", "7", False),
        ("1944", None, False),
        ("Page turner", None, False),
    ],
)
def test_page_numbers(line, number, anywhere):
    assert (page_number(line), is_page_marker(line)) == (number, anywhere)


def test_heads_of_left_and_right_pages_share_a_key():
    assert running_head_key("12 Rules | Marsh") == running_head_key("Marsh | Rules 13")
    assert running_head_key("12 Rules") != running_head_key("12 Charts")


@pytest.mark.parametrize(
    ("first", "second", "mended"),
    [
        ("Simon-", "sen", "Simonsen"),
        ("French-", "led", "French-led"),
        ("Port-", "oar", "Port-oar"),
    ],
)
def test_a_name_is_joined_to_a_syllable_but_not_to_a_word(first, second, mended):
    halves = (Word(text, Place("book.txt")) for text in (first, second))
    assert Hyphens([first, second]).mend(*halves).text == mended
