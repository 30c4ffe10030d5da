import re
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from structure_support import PROSE, block, draft, record, table

from rulebinder.model.draft import DraftRecord
from rulebinder.structure.ids import assign_ids

LABELS = (
    "1.0 1.1 [1.2] 1.21 2.1. (2.2) 2.2a A1.1 001 002 e003 1. 2. 3) a) b) I. II. A. • * (1) 12.3J §4"
    " A-1 A-2 I.A (1)(a) [1].2 1-2 3-4 .1 10 20 /2/ Law"
)
OTHERS = "MOVING Contents Index Roads Fords: — ..... 7 see of OF Rule Example: (cut-out) (1.3): ½ :"
TOKENS = [*LABELS.split(), *OTHERS.split(), PROSE, "Design note: wet.", "Guns stop.", "\n"]
texts = st.lists(st.sampled_from(TOKENS), min_size=1, max_size=4).map(" ".join).filter(str.strip)
blocks = st.one_of(
    texts.map(block),
    st.builds(
        block,
        texts,
        st.sampled_from(["text", "heading", "item", "footnote", "figure", "furniture"]),
        bold=st.integers(0, 3),
        ocr=st.sampled_from([None, {"doubtful": True}, {"rival": "1.2"}]),
        scale=st.sampled_from([1.0, 1.5]),
        aside=st.sampled_from([False, False, True]),
    ),
    st.builds(table, st.lists(texts, min_size=1, max_size=2)),
)


def words(texts):
    return Counter(word for text in texts for word in re.findall(r"[^\W_]+", text.read()))


@settings(max_examples=400)
@given(st.lists(blocks, max_size=14))
def test_every_word_is_kept_once_and_ids_are_unique_and_safe(book):
    found = draft(*book)
    given_texts = [text for b in book for text in (b.text, *(c for row in b.rows for c in row))]
    assert words(text for r in found.walk() for _, text in r.texts()) == words(given_texts)
    ids = [r.id for r in found.walk()]
    assert len(set(ids)) == len(ids)
    assert all(re.fullmatch(r"w/[A-Za-z0-9][A-Za-z0-9.-]*", name) for name in ids)


numbers = st.tuples(st.integers(1, 3), st.integers(2, 5))


@given(st.sets(numbers), st.sets(numbers), numbers, st.booleans())
def test_adding_a_rule_changes_no_other_id(basic, full, new, in_basic):
    def ids(basic, full):
        parts = ["Marsh War"]
        for name, rules in (("BASIC GAME", basic), ("FULL GAME", full)):
            parts.append(name)
            for section in (1, 2, 3):
                parts += [f"{section}.0 Topic {'X' * section}", f"{section}.1 ~"]
                for case in sorted(case for top, case in rules if top == section):
                    parts += [f"{section}.{case} {name} sets {case} out.", table(["Die", "Loss"])]
        return {(r.id, r.body.text) for r in draft(*parts).walk()}

    grown = (basic | {new}, full) if in_basic else (basic, full | {new})
    assert ids(basic, full) <= ids(*grown)


def test_a_change_of_wording_leaves_ids_alone():
    def ids(word):
        found = draft("Marsh War", "MOVING", f"{word} move first.", "1.1 ~", f"1.2 {word} stop.")
        return [r.id for r in found.walk()]

    assert ids("Gnus") == ids("Guns")


def test_only_records_without_an_id_are_named():
    found = draft("1.0 MOVING", "1.1 ~", "1.2 ~")
    twin = DraftRecord("rule", number=block("1.2").text, title=block("Fords").text)
    record(found, "1.0").children.insert(0, twin)
    assign_ids(found, "w")
    assert [r.id for r in found.walk()] == ["w/1.0", "w/1.2-fords", "w/1.1", "w/1.2"]
