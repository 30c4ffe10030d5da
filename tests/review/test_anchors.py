"""A decision follows its words, or is reported. It never lands on other words."""

import pytest
from reviewing import codes, proof_of, rule, scanned, toml

from rulebinder.decisions import rewrite
from rulebinder.decisions.anchors import Spot
from rulebinder.decisions.make.maker import DecisionMaker
from rulebinder.model.draft import Slot

FIX = toml("fix", record="book/4.2", quote="must stpo in the woods", before="stpo", after="stop")


def texts(proof):
    return [record.text for record in proof.document.records]


@pytest.mark.parametrize(
    ("number", "body", "fixed", "found"),
    [
        ("4.2", "A unit must stpo in the woods.", True, []),
        ("4.2", "New words first. A unit must\nstpo  in the woods.", True, []),
        ("4.2", "A unit rnust stpo in the woods.", True, []),
        ("4.7", "A unit must stpo in the woods.", True, ["moved-decision"]),
        ("4.2", "A unit must stop in the woods.", False, ["stale-decision"]),
        ("4.2", "A boat can never stpo at a jetty.", False, ["stale-decision"]),
        ("4.2", "A unit must stpos in the woods.", False, ["stale-decision"]),
        ("4.2", "It must stpo in the woods, must stpo in the woods.", False, ["stale-decision"]),
    ],
)
def test_a_fix_meets_a_changed_book(number, body, fixed, found):
    proof = proof_of([rule(number, "", body)], FIX)
    assert texts(proof) == [body.replace("stpo", "stop") if fixed else body]
    assert codes(proof.document) == found


def test_a_stale_decision_names_its_line_and_the_others_still_apply():
    gone = toml("fix", record="book/9.9", quote="no such words", before="such", after="more")
    document = proof_of([rule("4.2", "", "It must stpo in the woods.")], f"{FIX}\n{gone}").document
    [finding] = document.findings
    assert (finding.line, document.records[0].text) == (10, "It must stop in the woods.")
    assert "line 10 of fixes.toml" in finding.message


def test_a_number_is_not_found_inside_another_or_beside_other_numbers():
    fix = toml("fix", record="book/4.2", quote="At range 2 roll 3 dice", before="3", after="5")
    for body in ("At range 2 roll 3.5 dice", "At range 4 roll 3 dice", "At range 2 roll 13 dice"):
        proof = proof_of([rule("4.2", "", body)], fix)
        assert (texts(proof), codes(proof.document)) == ([body], ["stale-decision"])


def decided(records, record, words, after, nth=0, kind="misprint"):
    proof = proof_of(records)
    start = -1
    for _ in range(nth + 1):
        start = proof.record(record).printed.index(words, start + 1)
    spot = Spot(record, Slot("text"), start, start + len(words))
    return rewrite.appended("", DecisionMaker(proof, "An editor").change(spot, after, kind))


def test_a_fix_does_not_move_to_a_twin_when_its_own_rule_goes():
    body = "Each guard unit may fire 3 times in a turn if it has not moved at all."
    twins = [rule("4.1", "", body), rule("4.2", "", body)]
    text = decided(twins, "book/4.2", "3", "2")
    assert texts(proof_of(twins, text)) == [body, body.replace("3", "2")]
    alone = proof_of(twins[:1], text)
    assert (texts(alone), codes(alone.document)) == ([body], ["stale-decision"])


def test_one_of_many_repeats_is_fixed_only_while_the_count_holds():
    text = decided([rule("4.2", "", "1 " * 39 + "1")], "book/4.2", "1", "7", nth=20)
    assert texts(proof_of([rule("4.2", "", "1 " * 39 + "1")], text))[0].index("7") == 40
    assert codes(proof_of([rule("4.2", "", "1 " * 40 + "1")], text).document) == ["stale-decision"]


def test_a_quotation_is_short():
    text = decided(
        [rule("4.2", "", "Any unit at all must stpo in the woods.")], "book/4.2", "stpo", "stop"
    )
    assert 'quote = "all must stpo in"' in text


def test_a_misreading_changes_the_printed_layer_and_a_better_scan_satisfies_it():
    poor = [rule("4.2", "", scanned("A unit has l0? points to spend."))]
    text = decided(poor, "book/4.2", "l0", "10", kind="misreading")
    better = [rule("4.2", "", scanned("A unit has 10?16 points to spend.", file="better.tif"))]
    for records, logged in ((poor, ("misreading", "l0")), (better, ("kept", "10"))):
        document = proof_of(records, text).document
        [fix] = document.fixes
        assert document.records[0].printed == "A unit has 10 points to spend."
        assert (fix.kind, fix.before, fix.origin, fix.by) == (*logged, "editor", "An editor")
        assert (document.doubts, document.findings) == ([], [])


def test_a_missed_word_is_not_added_twice():
    poor = [rule("4.2", "", scanned("Units may enter the"))]
    text = decided(poor, "book/4.2", "the", "the ford", kind="misreading")
    for body in ("Units may enter the", "Units may enter the ford"):
        assert texts(proof_of([rule("4.2", "", scanned(body))], text)) == [
            "Units may enter the ford"
        ]


def test_a_mended_number_renames_its_record_and_later_decisions_follow():
    number = toml(
        "fix", record="book/4.Z", quote="4.Z A unit", before="4.Z", after="4.2", kind="misreading"
    )
    earlier = FIX.replace("book/4.2", "book/4.Z")
    proof = proof_of([rule(scanned("4.Z"), "", "A unit must stpo in the woods.")], earlier + number)
    [record] = proof.document.records
    assert (record.id, record.text) == ("book/4.2", "A unit must stop in the woods.")
    assert proof.document.findings == []


def test_like_cases_are_the_doubted_ones_and_everywhere_spares_a_quoted_form():
    records = [rule("4.2", "", scanned("Xq? one Xq two Xq? three “Xq” four"))]
    change = {"record": "book/4.2", "quote": "Xq one", "before": "Xq", "after": "HQ"}
    like = proof_of(records, toml("fix", **change, kind="misreading", scope="like"))
    assert texts(like) == ["HQ one Xq two HQ three “Xq” four"]
    everywhere = proof_of(records, toml("fix", **change, scope="everywhere"))
    assert texts(everywhere) == ["HQ one HQ two HQ three “Xq” four"]
    spared = toml("fix", **change | {"quote": "Xq two"}, verdict="reject")
    both = proof_of(records, spared + toml("fix", **change, scope="everywhere"))
    assert texts(both) == ["HQ one Xq two HQ three “Xq” four"]


def test_a_proofread_page_survives_a_better_scan_but_not_other_words():
    def book(second, file="scan.pdf"):
        return [rule("", "", scanned("One page", 1, file)), rule("", "", scanned(second, 2, file))]

    text = rewrite.appended(
        "", [DecisionMaker(proof_of(book("Two 2?")), "An editor").proofread_page(2)]
    )
    for records in (book("Two 2?"), book("Two 2?", "better.tif")):
        document = proof_of(records, text).document
        assert [page.proofread for page in document.pages] == [False, True]
        assert (document.proofread.done, document.proofread.total, document.doubts) == (1, 2, [])
    changed = proof_of(book("Two 3"), text).document
    assert (changed.proofread.done, codes(changed)) == (0, ["stale-decision"])
