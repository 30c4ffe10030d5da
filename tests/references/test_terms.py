import pytest
from records import record, work

from rulebinder.references import link


def terms(*texts, title=None):
    document = work(*(record(f"1.{nth}", text, title) for nth, text in enumerate(texts)))
    link([document])
    bodies = {each.id: each.text for each in document.records}
    return [(t.kind, t.term, bodies[t.record][t.start : t.end]) for t in document.terms]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Enter hexes 0412, 0413 or 0514.", ["0412", "0413", "0514"]),
        ("Start in hex K-7, move to K-7, then look at K7.", ["K-7", "K-7", "K-7"]),
        ("Hex 0412 fell in 1944.", ["0412"]),
        ("Look at K7.", []),
        ("Go to condition 3 or 4.", ["Condition 3", "Condition 4"]),
        ("Ignore Sighting #2.", ["Sighting 2"]),
        ("Activate GE 2 and 4, then GE7.", ["GE 2", "GE 4", "GE 7"]),
        (
            "The 9th Guards Rifle Division joins 31/214/6.",
            ["9th Guards Rifle Division", "31/214/6"],
        ),
        ("Pay 1/2 on 12/25/44 for a 3-2-8 in the 2nd turn.", []),
    ],
)
def test_finds_hexes_units_and_conditions(text, expected):
    assert [term for _, term, _ in terms(text)] == expected


def test_a_bare_sighting_counts_in_a_book_whose_paragraphs_open_with_one():
    assert terms("If S4 has occurred") == []
    assert terms("(S1) Duck.", "(S2) Run.", "If S4 has occurred")[-1][:2] == (
        "sighting",
        "Sighting 4",
    )


@pytest.mark.parametrize(
    "definition",
    ["Each has a Line of Retreat (LOR).", "LOR = Line of Retreat", "a Line of Retreat (or “LOR”)"],
)
def test_learns_the_abbreviations_of_the_book(definition):
    found = terms(definition, "Two LORs cross. Lor is a town. One LOR ends.")
    assert found[-1] == ("abbreviation", "Line of Retreat", "LORs")


def test_capitals_in_brackets_need_not_be_an_abbreviation():
    assert terms("Only heavy guns (US) fire.") == []


def test_learns_terms_from_a_glossary_and_from_their_introduction():
    glossary = record("words", "Picket: a lone guard.\nNote: rarely used.", "Glossary")
    rule = record("1.1", 'Such pickets are called "weary". Note that weary men sleep.')
    document = work(glossary, rule)
    link([document])
    assert [(t.record, t.term, t.defines) for t in document.terms] == [
        ("book/words", "Picket", True),
        ("book/1.1", "Picket", False),
        ("book/1.1", "weary", True),
    ]
