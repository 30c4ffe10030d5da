"""What holds for any rule and any instruction."""

from hypothesis import example, given, settings
from hypothesis import strategies as st

from rulebinder.errata import amend
from rulebinder.model.document import Document, Work
from rulebinder.model.record import Record

WORDS = ["cart", "boat", "rider", "salt", "ford", "reed", "3", "12", "3-1", "+2", "moves", "stops"]
ORDINALS = ["first", "second", "third", "fourth"]
phrases = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
sentences = st.builds("The {} {} here.".format, phrases, phrases)
rules = st.lists(sentences, min_size=4, max_size=4)
instructions = st.one_of(
    st.builds('Change "{}" to "{}".'.format, phrases, phrases),
    st.builds('Delete "{}".'.format, phrases),
    st.builds("Delete the {} sentence.".format, st.sampled_from(ORDINALS)),
    st.builds('The {} sentence should read: "{}"'.format, st.sampled_from(ORDINALS), sentences),
    st.builds('Add: "{}"'.format, sentences),
)
scraps = st.sampled_from(
    [
        *[
            "Change",
            "Delete",
            "Add",
            "Insert",
            "should read",
            "to",
            "after",
            "between",
            "and",
            "not",
        ],
        *["the last sentence", "second paragraph", "item b)", "first bullet", "the title", "1.1"],
        *['"', "“", "”", "'", '"cart"', '""', '"..."', '"."', "...", ":", ".", "\n\n", "(", ")"],
        *["Old:", "New:", "(new)", "(addition)", "Q.", "A.", "?", "page 4", "cart", "The", "3"],
    ]
)


def after(text, entries):
    """Rule 1.1, its neighbour and the errata, with a sheet a year for each entry."""
    records = [Record(id=f"r/{n}", kind="rule", number=n, text=text) for n in ("1.1", "1.2")]
    sheets = [
        Document(
            work=Work(id=f"s{nth}", amends=["r"], date=str(1990 + nth)),
            records=[Record(id=f"s{nth}/e", kind="erratum", number="1.1", text=entry)],
        )
        for nth, entry in enumerate(entries)
    ]
    book = Document(work=Work(id="r"), records=records)
    amend([book, *reversed(sheets)], {})
    return book.records[0], book.records[-1], [row for sheet in sheets for row in sheet.errata]


@given(rules, st.integers(0, 3), sentences)
def test_replacing_a_sentence_leaves_the_others(rule, nth, new):
    entry = f'The {ORDINALS[nth]} sentence should read: "{new}"'
    record, _, [row] = after(" ".join(rule), [entry])
    expected = [*rule[:nth], new, *rule[nth + 1 :]] if row.status == "applied" else rule
    assert record.in_force == " ".join(expected)


@given(rules, st.integers(0, 3))
def test_deleting_a_sentence_leaves_the_others(rule, nth):
    record, _, _ = after(" ".join(rule), [f"Delete the {ORDINALS[nth]} sentence."])
    assert record.amended == " ".join(rule[:nth] + rule[nth + 1 :])


@given(rules, st.sampled_from(WORDS))
def test_a_word_is_replaced_only_where_it_stands_alone_and_once(rule, old):
    text = " ".join(rule)
    record, _, _ = after(text, [f'Change "{old}" to "marsh".'])
    swapped = " ".join("marsh" if word == old else word for word in text.split())
    assert record.amended == (swapped if text.split().count(old) == 1 else None)


@given(rules, st.lists(instructions, min_size=1, max_size=4))
@settings(max_examples=60)
def test_history_replays(rule, entries):
    text = " ".join(rule)
    record, neighbour, rows = after(text, entries)
    applied = [nth for nth, row in enumerate(rows) if row.status == "applied"]
    assert [step.text for step in record.history] == [
        after(text, entries[: nth + 1])[0].in_force for nth in applied
    ]
    assert (record.text, neighbour.amended) == (text, None)
    assert record.in_force == (record.history[-1].text if applied else text)


@given(rules, st.lists(scraps, max_size=12).map(" ".join))
@settings(max_examples=500)
def test_any_entry_is_settled_and_brings_in_no_words_but_its_own(rule, entry):
    text = " ".join(rule)
    record, neighbour, rows = after(text, [entry])
    known = set("".join(c if c.isalnum() else " " for c in f"{text} {entry}").lower().split())
    found = set("".join(c if c.isalnum() else " " for c in record.in_force).lower().split())
    assert found <= known
    assert neighbour.amended is None
    assert bool(record.history) == any(row.status == "applied" for row in rows)


remarks = st.lists(
    st.sampled_from(
        [
            *[
                "Actually,",
                "make that",
                "only",
                "not",
                "for carts",
                "Thanks",
                "This",
                "was",
                "Sorry",
            ],
            *[
                "is unchanged",
                "should be",
                "instead",
                "we",
                "ignore that",
                "The",
                "rule",
                "boat",
                "7",
            ],
            *[
                '"salt"',
                "change",
                "to",
                "delete",
                "a typo",
                "if",
                "see 1.2",
                ",",
                ";",
                "(",
                ")",
                "?",
            ],
        ]
    ),
    min_size=1,
    max_size=6,
).map(lambda words: " ".join(words)[0].upper() + " ".join(words)[1:] + ".")
FOLLOWED = "The cart moves 3 hexes. The boat stops in reeds."


@given(
    st.sampled_from(
        [
            ('Change "3" to "4".', FOLLOWED.replace("3", "4")),
            ("The cart moves 4 hexes, not 3.", FOLLOWED.replace("3", "4")),
            ("Delete the last sentence.", "The cart moves 3 hexes."),
            ('Add: "A rider waits."', f"{FOLLOWED} A rider waits."),
        ]
    ),
    remarks | st.text(max_size=40),
)
@example(('Change "3" to "4".', FOLLOWED.replace("3", "4")), ".STEP0")
@example(('Add: "A rider waits."', f"{FOLLOWED} A rider waits."), ".STEP")
@settings(max_examples=600)
def test_whatever_follows_an_instruction_gives_the_right_edit_or_none(instruction, remark):
    entry, right = instruction
    record, _, rows = after(FOLLOWED, [f"{entry} {remark}"])
    assert record.in_force in (FOLLOWED, right)
    assert record.in_force == right or "held" in [row.status for row in rows]
