"""What a work is taken for: its title, kind and imprint."""

import pytest
from support import read

from rulebinder.archive import stages
from rulebinder.model.document import Source, Work

BODY = "".join(
    f"{n}.0 PART OF THE {name.upper()}\n\n{n}.1 "
    + f"A {name} may move when the tide is with it. " * 12
    + "\n\n"
    for n, name in enumerate(["barge", "raft", "punt", "ferry"], 1)
)
COVER = "R U L E S O F P L AY\n\nDeluxe\n\n© 1991 Reed Games, LLC • P.O. Box 12, Marshby\n\n"


def drafted(text, file="w0.txt", stated=""):
    reading = read(text)
    reading.title = stated
    return stages.draft_work(reading, Work(id="w0", sources=[Source(file=file, sha256="")]))


@pytest.mark.parametrize(
    "opening",
    [
        "Tide of Salt is a game of river raids for two.",
        "Welcome to Tide of Salt, where boats decide all.",
        "In Tide of Salt, each player leads a band of raiders. A game of Tide of Salt is short.",
    ],
)
def test_the_opening_names_a_book_whose_cover_does_not(opening):
    draft = drafted(f"{COVER}{opening}\n\n{BODY}")
    assert (draft.title, [found.code for found in draft.findings]) == ("Tide of Salt", [])


@pytest.mark.parametrize(
    "evidence",
    [{"file": "tide-of-salt_rules_v2.txt"}, {"stated": "Microsoft Word - Tide of Salt.doc"}],
)
def test_the_file_names_a_book_that_nothing_else_does(evidence):
    assert drafted(COVER + BODY, **evidence).title.casefold() == "tide of salt"


def test_a_book_with_no_name_has_no_false_one_and_says_so():
    draft = drafted(COVER + BODY)
    assert (draft.title, [found.code for found in draft.findings]) == (
        "Untitled rulebook",
        ["title-unsure"],
    )


@pytest.mark.parametrize(
    "line",
    [
        "Long Ago the river raiders came down to Marshby",
        "Charts and Tables",
        "Events Booklet",
        "Dated: 9/5/97",
        "Reed House and its logo are trademarks of Reed House LLC.",
    ],
)
def test_a_line_that_names_no_game_is_no_sure_title(line):
    assert "title-unsure" in [found.code for found in drafted(f"{line}\n\n{BODY}").findings]


@pytest.mark.parametrize(
    ("volumes", "title"),
    [(["Delta"], "Tide Raiders: Delta"), (["Delta", "Fjord"], "Tide Raiders")],
)
def test_a_series_book_is_named_for_the_one_volume_that_it_speaks_of(volumes, title):
    series = "Tide Raiders is a series of river games. A game of Tide Raiders is short.\n\n"
    boxes = "".join(f"Tide Raiders: {name} includes two maps.\n\n" for name in volumes)
    assert drafted(COVER + series + boxes + BODY).title == title


def test_a_date_is_read_whole_after_a_word():
    assert drafted(f"Tide of Salt Rules 10 April 2023\n\n{BODY}").date == "2023-04-10"


@pytest.mark.parametrize("firm", ["Reed Games presents", "Marshby Game Company"])
def test_the_title_may_follow_the_publisher(firm):
    draft = drafted(f"{firm}\n\nTHE LONG REACH\n\nA game of rafts for two\n\n© 1982-2018\n\n{BODY}")
    assert (draft.title, draft.date) == ("THE LONG REACH", "2018")


@pytest.mark.parametrize("stated", ["about:blank", "Default"])
def test_a_programs_placeholder_is_no_title(stated):
    assert drafted(COVER + BODY, stated=stated).title == "Untitled rulebook"


def test_an_editions_year_is_its_date():
    assert drafted(f"Tide of Salt\n\nFirst Edition, 2019\n\n{BODY}").date == "2019"


def test_the_imprint():
    draft = drafted(f"Tide of Salt\n\n2nd Edition\n\nGame design by Marsh Reeve\n\n{COVER}{BODY}")
    assert (draft.edition, draft.publisher, draft.designer, draft.date) == (
        "2nd Edition",
        "Reed Games, LLC",
        "Marsh Reeve",
        "1991",
    )


def test_a_player_aid_is_charts():
    table = "| Die | 1-1 | 2-1 |\n|---|---|---|\n| 1 | AR | NE |\n| 2 | NE | DR |\n\n"
    assert drafted(f"# Tide of Salt\n\n## Raids\n\n{table}## Storms\n\n{table}").kind == "charts"


def test_a_copyright_year_may_be_in_roman_numerals():
    assert drafted(f"Tide of Salt\n\n© MCMLXXXI Reed Games\n\n{BODY}").date == "1981"


def test_a_sheet_with_no_heading_is_named_for_the_game_at_its_head():
    entries = "".join(
        f"{n}.1 (correction): Delete the last sentence, which speaks of the ferry.\n\n"
        for n in range(1, 25)
    )
    head = "These are the changes to the second version of Salt Tide, as it was sold in May.\n\n"
    quoted = "25.1 (addition): Barge Tolls is an optional rule for two players.\n"
    assert drafted(head + entries + quoted).title == "Salt Tide errata"
