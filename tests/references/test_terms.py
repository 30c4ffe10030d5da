import pytest
from records import record, work

from rulebinder.archive.works.manifest import load_work
from rulebinder.model.errors import SourceError
from rulebinder.references import link

NUMBERED = [
    {"name": "Alarm", "kind": "alarm", "short": "A"},
    {"name": "Tide", "kind": "tide"},
    {"name": "MG", "kind": "unit"},
]


def terms(*texts, title=None, numbered=NUMBERED):
    records = (record(f"1.{nth}", text, title) for nth, text in enumerate(texts))
    document = work(*records, numbered_terms=numbered)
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
        ("Go to tide 3 or 4.", ["Tide 3", "Tide 4"]),
        ("Ignore Alarm #2.", ["Alarm 2"]),
        ("Activate MG 2 and 4, then MG7.", ["MG 2", "MG 4", "MG 7"]),
        (
            "The 9th Guards Rifle Division joins 31/214/6.",
            ["9th Guards Rifle Division", "31/214/6"],
        ),
        ("Pay 1/2 on 12/25/44 for a 3-2-8 in the 2nd turn.", []),
    ],
)
def test_finds_hexes_units_and_numbered_terms(text, expected):
    assert [term for _, term, _ in terms(text)] == expected


def test_a_short_form_counts_in_a_book_whose_paragraphs_open_with_one():
    assert terms("If A4 has sounded") == []
    found = terms("(A1) Duck.", "(A2) Run to hex B3.", "Hide (A4).")
    assert found[-1] == ("alarm", "Alarm 4", "A4")


def test_codes_that_open_paragraphs_are_no_hexes():
    found = terms("(A1) Duck.", "(A2) Run to hex B3.", "Hide (A4) in C5.", numbered=[])
    assert [term for _, term, _ in found] == ["B3", "C5"]


def test_a_book_has_only_the_numbered_terms_of_its_manifest():
    assert terms("Under victory condition 3, Alarm 2 sounds.", numbered=[]) == []


def test_a_manifest_gives_the_words_of_its_book(tmp_path):
    (manifest := tmp_path / "work.toml").write_text(
        'turn_words = "resolve"\nnumbered_terms = [{name = "Tide", kind = "Tide"}]'
    )
    loaded = load_work(tmp_path, may_lack_sources=True)
    assert (loaded.turn_words, loaded.numbered_terms[0].kind) == (["resolve"], "tide")
    manifest.write_text('numbered_terms = [{name = "(", kind = "tide"}]')
    with pytest.raises(SourceError, match="give one word"):
        load_work(tmp_path, may_lack_sources=True)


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
