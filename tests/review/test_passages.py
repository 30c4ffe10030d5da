"""Selected words become `old` and `new` that fit one place, and give what the preview showed."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from records import record, work

from rulebinder.archive.editing.passages import BODY, Rewording, reworded, rewordings, stored_edits
from rulebinder.decisions.schema import Decisions, ErratumDecision
from rulebinder.errata import amend
from rulebinder.export.display.alignment import TOKEN
from rulebinder.model.errors import UsageError

WORDS = st.sampled_from(["two", "crates", "and", "-1", "+1", "fog.", "(3)", "3", "sails,\n"])
TEXTS = st.lists(WORDS, min_size=1, max_size=12).map(lambda words: " ".join(words).strip())


@st.composite
def edited(draw):
    text = draw(TEXTS)
    spans = [match.span() for match in TOKEN.finditer(text) if match[0].strip()]
    chosen = draw(st.lists(st.sampled_from(spans), min_size=1, max_size=4, unique=True))
    words = st.sampled_from(["", "six", "two more"])
    return text, [
        Rewording(record="rules/1.1", start=a, end=b, words=draw(words)) for a, b in chosen
    ]


@given(edited())
def test_the_stored_words_put_in_force_what_the_preview_shows(case):
    text, edits = case
    rules = work(record("1.1", text, "Fog"), id="rules")
    sheet = work(record("e", "Mend it.", kind="erratum"), id="sheet", amends=["rules"])
    [rule] = rules.records
    preview = reworded(rule, edits)[BODY]
    common = {"record": "sheet/e", "quote": "", "by": "", "when": "", "why": "", "target": rule.id}
    decisions = [
        ErratumDecision(verdict="apply", **common, **words._asdict())
        for words in stored_edits(rule, edits, [])
    ]
    amend([rules, sheet], {"rules": Decisions(), "sheet": Decisions(erratum=decisions)})
    assert (rule.in_force.split(), sheet.findings) == (preview.split(), [])


@given(TEXTS, TEXTS)
@example("two two -1", "two -1")
@example("and and (3)", "and (3)")
def test_the_edits_shown_for_an_amended_rule_give_it_again(old, new):
    edits = rewordings("1.1", BODY, old, new)
    assert reworded(record("1.1", old), edits)[BODY].split() == new.split()


@pytest.mark.parametrize("spans", [[(0, 0)], [(3, 4)], [(4, 99)], [(0, 7), (4, 9)]])
def test_an_edit_must_have_words_of_its_own(spans):
    edits = [Rewording(record="1.1", start=start, end=end, words="x") for start, end in spans]
    with pytest.raises(UsageError):
        list(stored_edits(record("1.1", "Row the boat."), edits, []))
