import pytest
from hypothesis import given
from hypothesis import strategies as st
from records import record, work

from rulebinder.model.erratum import Erratum
from rulebinder.model.page import PageInfo
from rulebinder.model.place import Place
from rulebinder.references import link

DECIMAL = [
    record("1.5", title="Scale"),
    record("4.0", title="Movement", kind="section"),
    record("4.2", "Either:\n1. stop, or\n2. turn.", "Zones of Control", "4.0"),
    record("4.3", title="Forced March", under="4.0"),
    record("4.3.1", under="4.3"),
    record("7.1", title="Stacking"),
    record("7.10"),
    record("weather", title="Weather Table", rows=[["Die", "Sky"]]),
    record("losses", title="Table 3: Losses", rows=[["Die", "Loss"]]),
]
PADDED = [record(number) for number in ("003", "014", "100", "250", "801")]
GAMEBOOK = [record(str(number)) for number in (1, 2, 4, 12, 30, 45, 77, 123, 150)]
PREFIXED = [record(number) for number in ("e012", "e059", "r204", "r204a")]
OUTLINE = [
    record("3", kind="section", title="Flight"),
    record("3.C", number="C", under="3", title="Flak"),
    record("3.C.2", "a. Roll.\nb. Fall.", number="2", under="3.C"),
    record("3.C.4", number="4", under="3.C"),
    record("4", kind="section", title="Landing"),
    record("4.C", number="C", under="4", title="Ditching"),
    record("4.C.2", number="2", under="4.C"),
]


def outcomes(document, holder="here"):
    found = (each for each in document.links if each.record.endswith(f"/{holder}"))
    return [each.target.removeprefix("book/") if each.target else each.status for each in found]


def targets(text, records, under=None, **fields):
    document = work(*records, record("here", text, under=under, **fields))
    link([document])
    return outcomes(document)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("see 7.10 and 7.1", ["7.10", "7.1"]),
        ("Units halt (4.2).", ["4.2"]),
        ("Units halt [4.2 & 4.3.1].", ["4.2", "4.3.1"]),
        ("Cases 4.2-4.3, 7.1", ["4.2", "4.3", "7.1"]),
        ("subject to the limits of 7.1.", ["7.1"]),
        ("as in Section 4", ["4.0"]),
        ("see 4.2b, 4.2(C) or 4.2.A", ["4.2", "4.2", "4.2"]),
        ("see 4.2.2 and 4.2.7", ["4.2", "dangling"]),
        ("see 1.5", ["1.5"]),
        ("see 9.9", ["dangling"]),
        ("siehe Abschnitt 4.2 und 4.3", ["4.2", "4.3"]),
        ("voir la règle 7.1", ["7.1"]),
        ("see Forced March, below", ["4.3"]),
        ('See the section on "Zone of Control".', ["4.2"]),
        ("as told in the Stacking rules", ["7.1"]),
        ("see Stacking (7.1)", ["7.1"]),
        ("in the Stacking section of the Basic Game (4.0)", ["4.0"]),
        ("Roll on the Weather Table.", ["weather"]),
        ("Roll on Table 3.", ["losses"]),
        ("see 4.2 of the Naval Rulebook", ["outside"]),
        ("see page 12", ["outside"]),
    ],
)
def test_follows_references_in_a_decimal_book(text, expected):
    assert targets(text, DECIMAL) == expected


@pytest.mark.parametrize(
    "text",
    [
        "each hex is 1.5 miles",
        "a range of 4.2 km",
        'a 4.2" mortar',
        "multiply by 1.5.",
        "strength x1.5",
        "odds of 1.5:1 or 3-1",
        "version 4.2",
        "printed on 4.3.1990",
        "it costs $7.10",
        "Woods cost more (1.5).",
        "in this case 4 units retreat",
        "mark crew section 4.",
        "two (4) dice",
        "you can see 4 hexes",
        "the U.S. player in hex B4",
        "see Stacking Order Markers",
        "Movement ends. Stacking is checked.",
        "Roll on the Winter Weather Table.",
        "Roll on Table 9.",
    ],
)
def test_quantities_and_names_are_not_references(text):
    assert targets(text, DECIMAL) == []


@pytest.mark.parametrize(
    ("records", "text", "expected"),
    [
        (PADDED, "If hit, do 801. Else see 014 or 003.", ["801", "014", "003"]),
        (PADDED, "Take 801 out of effect.", ["801"]),
        (PADDED, "see 015", ["dangling"]),
        (PADDED, "Gain 100 victory points, as in mission 14; 250 riflemen; hex 014.", []),
        (PADDED, "Go to condition 3. He can see 3.", []),
        (GAMEBOOK, "On 1-3 turn to 12, 4-6 turn to 123.", ["12", "123"]),
        (GAMEBOOK, "Turn to 30 or 45 if you dare.", ["30", "45"]),
        (GAMEBOOK, "Weiter bei 77. Sinon rendez-vous au 45.", ["77", "45"]),
        (GAMEBOOK, "You see 12 goblins and take 150. Take two (2).", []),
        (GAMEBOOK, "Left (30), right (45), up (77) or down (123)?", ["30", "45", "77", "123"]),
        (PREFIXED, "1,2-e059; 3e012; 4-nothing (0101)", ["e059", "e012"]),
        (PREFIXED, "Travel (r204a), ride (r204b) or r205.", ["r204a", "r204", "dangling"]),
        (OUTLINE, "see section 3.C.2", ["3.C.2"]),
        (OUTLINE, "see 3.C.2.b and 4.C", ["3.C.2", "4.C"]),
        (OUTLINE, "see section 4", ["4"]),
        (OUTLINE, "see section C. DITCHING", ["4.C"]),
        (OUTLINE, "see section C", ["ambiguous"]),
        (OUTLINE[:3], "Roll again (see C).", ["3.C"]),
        (OUTLINE[:3], "They see C Company.", []),
        ([*DECIMAL, record("B", number="B")], "The roof (see B) is high.", []),
        (OUTLINE, "on board section C", []),
    ],
)
def test_follows_the_scheme_of_the_book(records, text, expected):
    assert targets(text, records) == expected


def test_square_brackets_are_references_where_the_book_makes_them_so():
    records = [*DECIMAL, record("A12", kind="section")]
    assert targets("[4.2] [4.3] [7.1] [7.10] [A12] [1.5]", records)[-2:] == ["A12", "1.5"]
    assert targets("Fire at [A12].", records) == []


def test_a_table_column_holds_references_or_quantities():
    rows = [["Terrain", "Cost", "Rule"], ["Woods", "1.5", "1.5"], ["Road", "4.2", "see 4.2"]]
    document = work(*DECIMAL, record("here", rows=rows))
    link([document])
    cells = [(each.field, each.row, each.column, each.number) for each in document.links]
    assert cells == [("table", 1, 2, "1.5"), ("table", 2, 2, "4.2")]


def test_a_replaced_paragraph_passes_its_references_on():
    twice = [record("021", replaced_by="021-again"), record("021-again", number="021")]
    assert targets("see 021", twice) == ["021-again"]


def test_a_number_printed_twice_is_reported_not_guessed():
    twice = [record("a", title="A"), record("a--4.2", under="a"), record("again--4.2")]
    document = work(*twice, record("here", "see 4.2", under="a"))
    link([document])
    assert [(each.status, each.candidates) for each in document.links] == [
        ("ambiguous", ["book/a--4.2", "book/again--4.2"])
    ]


@pytest.mark.parametrize(
    ("text", "under", "expected"),
    [
        ("see 1.1", "basic", "basic--1.1"),
        ("see 1.1", "naval", "naval--1.1"),
        ("see 1.1", None, "ambiguous"),
        ("see Standard Rule 1.1", "naval", "basic--1.1"),
        ("see 1.2 of the Naval Rules", "basic", "naval--1.2"),
        ("see Naval Rule 1.3", "basic", "dangling"),
    ],
)
def test_numbers_that_restart_stay_in_their_part(text, under, expected):
    records = [
        record("basic", title="Basic Rules"),
        *(record(f"basic--{n}", under="basic") for n in ("1.1", "1.2", "1.3")),
        record("naval", title="Naval Rules"),
        *(record(f"naval--{n}", under="naval") for n in ("1.1", "1.2")),
    ]
    assert targets(text, records, under) == [expected]


def test_a_page_reference_uses_the_printed_page_number():
    records = [record(f"1.{n}", places=[Place("a.pdf", n)]) for n in (1, 2, 3)]
    pages = [PageInfo(file="a.pdf", page=n, folio=str(n - 1)) for n in (2, 3)]
    text = "See pages 1 and 2, p. 40, and page 2 of the Campaign Booklet."
    document = work(*records, record("here", text), pages=pages)
    link([document])
    assert outcomes(document) == ["1.2", "1.3", "outside", "outside"]


def test_looks_in_the_work_then_its_companions_and_nowhere_else():
    rules = work(record("1.1"), record("here", "see 1.1, 2.1 and 3.1"), companions=["charts"])
    charts = work(record("1.1"), record("2.1"), id="charts")
    module = work(record("3.1"), id="module", game="book")
    link([rules, charts, module])
    assert outcomes(rules) == ["1.1", "charts/2.1", "dangling"]
    assert charts.records[1].cited_by == ["book/here"]


def test_a_named_companion_comes_before_the_work_itself():
    rules = work(record("here", "see 1.1 of the Campaign Booklet"), record("1.1"))
    other = work(record("1.1"), id="c", title="Campaign Booklet", companions=["book"])
    link([rules, other])
    assert outcomes(rules) == ["c/1.1"]


def test_an_erratum_means_the_rulebook():
    entries = [record("4.2", kind="section"), record("here", "Contrary to 4.2.", kind="erratum")]
    sheet = work(*entries, id="sheet", kind="errata", amends=["book"])
    link([work(*DECIMAL), sheet])
    assert outcomes(sheet) == ["4.2"]


def test_entries_on_an_absent_rulebook_lead_to_each_other():
    entries = {
        "a": ("Basic Rules", "2.1"),
        "b": ("Naval Rules", "2.1"),
        "here": ("Naval Rules", "5.0"),
    }
    text = "As in 2.1, but see Basic Rule 2.1 and rule 8.8."
    sheet = work(
        *(record(name, text if name == "here" else "", kind="erratum") for name in entries),
        errata=[Erratum(record=f"book/{k}", part=p, number=n) for k, (p, n) in entries.items()],
    )
    link([sheet])
    assert [(each.status, each.candidates) for each in sheet.links] == [
        ("outside", ["book/b"]),
        ("outside", ["book/a"]),
        ("outside", []),
    ]


def test_backlinks_follow_the_wording_in_force():
    document = work(record("1.1"), record("1.2"), record("1.3", "see 1.1", amended="see 1.2, 1.3"))
    link([document])
    assert [each.field for each in document.links] == ["text", "amended", "amended"]
    assert [each.cited_by for each in document.records] == [[], ["book/1.3"], []]


PIECES = ["see", "4.2", "e012", "3.C.2", "Stacking", "hex", "K-7", "page", "section", "C", "7"]


@given(st.lists(st.sampled_from([*PIECES, *" " * 6, *'()[],.-"\n²']), max_size=25).map("".join))
def test_links_quote_their_text_and_never_overlap(text):
    document = work(*DECIMAL, *PREFIXED, *OUTLINE, record("here", text))
    link([document])
    end = 0
    for each in (each for each in document.links if each.record == "book/here"):
        assert each.start >= end
        assert text[each.start : each.end] == each.number
        assert (each.status == "resolved") == (each.target is not None)
        end = each.end


def test_a_bare_section_is_no_rule_in_a_book_that_cites_with_a_zero():
    book = [
        record(f"{n}.0", title=title) for n, title in enumerate(["Wind", "Sail", "Fog", "Ice"], 1)
    ]
    habit = "See 1.0, 2.0, 3.0 and 4.0. "
    text = (
        "Section 2 is for the crew. Mark it in section 3. Then see section 4, or Section 1, Wind."
    )
    assert targets(habit + text, book)[4:] == ["4.0", "1.0"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See the Playbook, section 4.2, for an example.", ["outside"]),
        ("See Playbook 4.2 too.", ["outside"]),
        ("This replaces rule 4.2 of Convoy Raid.", ["outside"]),
        ("As in SSR 4.2, mines sink them.", ["outside"]),
        ("Mind the ZOC 4.2.", ["4.2"]),
        ("See rule 4.2 of Movement.", ["4.2"]),
    ],
)
def test_a_number_in_another_book_is_not_this_books(text, expected):
    assert targets(text, DECIMAL) == expected


@pytest.mark.parametrize(
    "style",
    ["{n}-{m}", "{n}:{m}", "{n}/{m}", "{n}{A}", "{n}.{A}.{m}", "4.{n}({a})", "{A}.{n}.{m}",
     "IV.{A}.{m}", "IV-{A}-{m}", "SR-{n}.{m}", "{A}{n}", "{n}({a})({m})", "{n}.{m}-{a}", "{n}_{m}"],
)  # fmt: skip
def test_a_reference_is_written_as_the_book_writes_its_numbers(style):
    first, second = (style.format(n=n, m=n - 1, A="ABCD"[n], a="abcd"[n]) for n in (2, 3))
    book = [record(n, number=n, kind="rule") for n in (first, second)]
    text = f"The limits of {second} still hold (see {first} and {second})."
    assert targets(text, book) == [second, first, second]


def test_odds_and_counter_values_are_no_rules_in_a_book_with_dashes():
    book = [record(f"{n}-{m}", kind="rule") for n in (1, 3, 4) for m in (1, 2, 3)]
    text = "See 1-1, 1-2, 1-3 and 4-2. A 4-3-6 attacks at 3-1 (4-1), and a roll of 1-2 fails."
    assert targets(text, book) == ["1-1", "1-2", "1-3", "4-2"]


def test_a_slash_parts_two_numbers():
    assert targets("Halt (4.2/4.3.1).", DECIMAL) == ["4.2", "4.3.1"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Set up within 3 of 36.27.", []),
        ("Hold the mill (26.15).", []),
        ("Enter at hexes 10.11, 12.14 or 12.13.", []),
        ("The mill is in hex 12.14. Hold the mill (12.14), or the ford (11.31).", []),
        ("The mill is in hex 12.14, but see 12.14 and (12.13).", ["12.14", "12.13"]),
        ("Units halt (12.15), as in rule 36.27.", ["dangling", "dangling"]),
    ],
)
def test_hexes_are_not_references(text, expected):
    assert targets(text, [record(n) for n in ("10.11", "12.13", "12.14")]) == expected


def test_a_manifest_adds_words_that_lead_to_a_paragraph():
    for words, expected in (([], []), (["Resolve"], ["77"])):
        document = work(*GAMEBOOK, record("here", "Now resolve 77."), turn_words=words)
        link([document])
        assert outcomes(document) == expected


@pytest.mark.parametrize("style", ["{}{}", "S{}-0{}", "{1}{0}"])
def test_codes_need_no_cue_where_they_are_rules_and_little_else(style):
    codes = [style.format(letter, n) for letter in "AB" for n in (1, 2)]
    book = [record(code, kind="rule") for code in codes]
    text = "It sinks ({}), unless {} spares it for {}.".format(*codes)
    assert targets(text, book) == codes[:3]


def test_codes_need_a_cue_where_they_are_hexes_too():
    book = [record(code, kind="rule") for code in ("A1", "A2", "B1")]
    text = "Go from A1 by F7 and G9 to A2, as explained in B1."
    assert targets(text, book) == ["B1"]


def test_a_number_may_be_the_subject_of_its_sentence():
    assert targets("Then paragraph 123 decides it.", GAMEBOOK) == ["123"]
    assert targets("If rule 4 forbids it, stop.", DECIMAL) == ["4.0"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("as laid down in para. 4.", ["4"]),
        ("the distances in paras. 2 and 3", ["2", "3"]),
        ("see rule 4, paragraph 2", ["4"]),
        ("paragraph 2 of the treaty", []),
    ],
)
def test_rules_that_count_straight_through_may_be_called_paragraphs(text, expected):
    rules = [record(str(number), kind="rule") for number in range(1, 6)]
    assert targets(text, rules) == expected


def test_a_dashed_number_in_square_brackets_is_a_rule_and_bare_odds_are_not():
    rules = [record(number, kind="rule") for number in ("2-1", "3-1", "3-2")]
    assert targets("Attack at 2-1, then camp [3-1].", rules) == ["3-1"]
