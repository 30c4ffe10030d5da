"""Comparing editions."""

import json
from html import escape

import pytest
from archives import run, write
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown import markdown
from support import document, documents

from rulebinder import convert
from rulebinder.editions.compare import compare
from rulebinder.editions.compared_records import passages_of, plain_words, wording
from rulebinder.editions.formats import as_markdown, as_text
from rulebinder.model.document import Document, Work
from rulebinder.model.record import Record, Table

FIRST = """Ferry Rules

1.1 Ferries. A ferry carries two carts across the river each turn.

1.2 Tolls. Each cart pays one coin to the owner of the ferry.

1.3 Ice. Nothing crosses while the river is frozen over.

1.4 Winning. The richest player wins after the ninth turn.
"""
SECOND = """Ferry Rules

1.1 Ferries. A ferry carries three carts across the river each turn.

1.2 Floods. High water closes every landing for a day.

1.3 Tolls. Each cart pays one coin to the owner of the ferry.

1.4 Winning. The richest player wins after the ninth turn.
"""


def test_rules_are_paired_by_their_words_before_their_numbers():
    changes = compare(document(FIRST), document(SECOND)).changes
    assert [(c.status, c.old_number, c.new_number) for c in changes] == [
        ("changed", "1.1", "1.1"),
        ("added", None, "1.2"),
        ("renumbered", "1.2", "1.3"),
        ("removed", "1.3", None),
    ]


def test_wrapping_and_typography_are_no_change():
    plain = FIRST.replace("owner of the ferry", "ferry's owner")
    reset = plain.replace("'", "’").replace(" the river", "\nthe river")
    assert compare(document(plain), document(reset)).changes == []


def test_the_rules_in_force_are_compared():
    errata = 'Errata\n\n1.1 Change "two" to "three".\n'
    book, _ = documents((FIRST, {"id": "rules"}), (errata, {"id": "sheet", "amends": ["rules"]}))
    assert "[-two-] {+three+}" in as_text(compare(document(FIRST), book))


def test_the_command_compares_two_files(tmp_path):
    files = write(tmp_path, "a.txt", FIRST), write(tmp_path, "b.txt", SECOND)
    result = run("diff", *files, "--json")
    assert (result.returncode, len(json.loads(result.stdout)["changes"])) == (0, 4)


def test_the_command_names_a_file_that_is_missing(tmp_path):
    result = run("diff", tmp_path / "lost.txt", write(tmp_path, "b.txt", SECOND))
    assert result.returncode != 0
    assert "lost.txt" in result.stderr
    assert "Traceback" not in result.stderr


def rebuilt(old, comparison):
    """The later edition's numbers and words, from the earlier one and the differences alone."""
    before = {passage.record.id: passage for passage in passages_of(old)}
    touched = {change.old for change in comparison.changes}
    book = [(p.record.number, p.words) for name, p in before.items() if name not in touched]
    for change in comparison.changes:
        sides = (
            plain_words(" ".join(run.text for run in change.words if run.kind != kind))
            for kind in ("added", "removed")
        )
        kept = before[change.old].words if change.old else ()
        was, now = sides if change.words else (kept, kept)
        assert was == kept
        if change.new:
            book.insert(change.position, (change.new_number, now))
    return book


def whole(edition):
    """Worked out from the records, so that a kind of record which `diff` skips is missed."""
    records = (record for record in edition.records if record.kind != "furniture")
    found = [(r.number, plain_words(wording(r.title, r.text, r.grid_in_force))) for r in records]
    return [each for each in found if any(each)]


sentences = st.lists(
    st.sampled_from(["a", "cart", "may", "not", "cross", "2", "3", "rivers."]), max_size=9
)
records = st.tuples(
    st.sampled_from(["rule", "section", "note", "footnote", "figure", "erratum", "paragraph"]),
    st.sampled_from([None, "1.1", "1.2", "2.0"]),
    st.sampled_from([None, "Tolls", "Ice"]),
    sentences.map(" ".join),
    st.none() | st.builds(Table, header=sentences, rows=st.lists(sentences, max_size=2)),
)


def edition_of(name, parts):
    made = [
        Record(id=f"{name}/{at}", kind=kind, number=number, title=title, text=text, table=table)
        for at, (kind, number, title, text, table) in enumerate(parts)
    ]
    return Document(work=Work(id=name), records=made)


@settings(max_examples=60)
@given(st.lists(records, max_size=6), st.lists(records, max_size=3), st.data())
def test_the_differences_turn_any_edition_into_the_other(parts, fresh, data):
    later = data.draw(st.permutations(parts + fresh))[data.draw(st.integers(0, 2)) :]
    old, new = edition_of("old", parts), edition_of("new", later)
    assert rebuilt(old, compare(old, new)) == whole(new)


def test_a_changed_note_is_named_after_its_rule():
    noted = FIRST.replace("1.3 Ice.", "DESIGN NOTE: Tolls were paid in salt.\n\n1.3 Ice.")
    [change] = compare(document(noted), document(noted.replace("salt", "fish"))).changes
    assert (change.status, change.label, change.rule_number) == (
        "changed",
        "1.2 Tolls: note",
        "1.2",
    )


def test_a_rule_with_a_held_correction_is_compared_with_a_caution():
    errata = "Errata\n\n1.1 Ferries (correction): Ferries are somewhat bigger.\n"
    book, _ = documents((FIRST, {"id": "rules"}), (errata, {"id": "sheet", "amends": ["rules"]}))
    assert "! Earlier edition: A correction is not applied" in as_text(
        compare(book, document(SECOND))
    )


def described(entry):
    changes = document(f"Changes\n\n{entry}\n", id="list", kind="change-list")
    comparison = compare(document(FIRST), document(SECOND), [changes])
    return [change.label for change in comparison.changes if change.entries]


@pytest.mark.parametrize(
    ("entry", "labels"),
    [
        ("1.1 Made them bigger.", ["1.1 Ferries"]),
        ('p. 2 1.1 changed "two" to "three", as in 1.2.', ["1.1 Ferries"]),
        ("Ferries: They now carry three carts.", ["1.1 Ferries"]),
        ('Added "High water closes every landing".', ["1.2 Floods"]),
        ('1.3 removed "Nothing crosses while the river is frozen".', ["1.3 Ice"]),
        ("Ferries: The counters are now blue.", []),
        ("1.4 Reworded.", []),
        ("Thanks to all who found a day for the river.", []),
    ],
)
def test_an_entry_stands_only_beside_what_it_describes(entry, labels):
    assert described(entry) == labels


def test_markdown_keeps_a_rules_words_as_text():
    signs = "<b>*all*</b> [x](y) ~~z~~ `q` &amp; \\"
    old, new = ([("rule", "1.1", None, f"Pay {words} now", None)] for words in ("one", signs))
    html = markdown(as_markdown(compare(edition_of("old", old), edition_of("new", new))))
    assert f"<p>Pay <del>one</del> <ins>{escape(signs)}</ins> now</p>" in html.replace(
        "&#126;", "~"
    )


@pytest.fixture(scope="module")
def real(shared):
    names = ("rules-1.html", "rules-2.html", "changes.txt")
    return [convert(shared / "errata/nevsky" / name, jobs=1, linked=False) for name in names]


def test_a_real_pair_is_compared_whole_and_its_list_is_placed(real):
    old, new, changes = real
    comparison = compare(old, new, [changes])
    assert rebuilt(old, comparison) == whole(new)
    beside = {
        entry.text.partition(":")[0]: change
        for change in comparison.changes
        for entry in comparison.entries_on(change)
    }
    assert beside["Vassal Service Advanced Rule"].rule_number == "3.4.2"
    assert beside["Pleskau"].title == "Pleskau - 1240"
    assert [entry.text for entry in comparison.unplaced if entry.part == "RULES OF PLAY"] == []
    assert not {"Forces", "Gameboard", "Countersheets"} & beside.keys()


@pytest.mark.parametrize(
    ("entry", "is_placed"),
    [("1.3 Tolls are now paid in wool.", False), ("1.3 Tolls was 1.2 before.", True)],
)
def test_a_rule_that_only_moved_bears_out_no_entry_on_its_words(entry, is_placed):
    listed = document(f"Change list\n\n{entry}\n")
    changes = compare(document(FIRST), document(SECOND), [listed]).changes
    [moved] = (change for change in changes if change.status == "renumbered")
    assert bool(moved.entries) == is_placed


def test_a_lists_own_title_is_no_entry_but_its_preface_is():
    preface = (
        "The list of changes is short, because we only made the ferries bigger than they were."
    )
    text = "Summary of changes in the second edition\n\n1.1 Made them bigger.\n"
    for front, count in ((text, 1), (f"{preface}\n\n{text}", 2)):
        listed = document(front, id="list", kind="change-list")
        assert len(compare(document(FIRST), document(SECOND), [listed]).entries) == count
