"""The review page changes nothing unseen, and loses no one's work."""

import pytest
from archives import write
from playwright.sync_api import expect
from review_page import choose, fill, press, serving, settled
from reviewing import RULES, Bench, proof_of, rule, scanned, toml

from rulebinder import Archive, RulebinderError
from rulebinder.archive import stages
from rulebinder.archive.editing import queue
from rulebinder.decisions.file import load_decisions
from rulebinder.decisions.make.maker import DecisionMaker
from rulebinder.decisions.rewrite import appended
from rulebinder.review.page_views import pages_of, records_on
from rulebinder.review.requests import Request
from rulebinder.review.session import Session

PARTS = RULES + "\n7.5 Crews. Do your part. A part of a crew rows. Then do your part again.\n"


def test_everywhere_takes_the_whole_phrase_and_shows_the_places_first(page, tmp_path):
    bench = Bench(tmp_path, rules=PARTS.replace("part.", "part now."))
    with serving(bench) as server:
        page.goto(server.url)
        page.fill("#by", "A keeper")
        page.click("#show-pages")
        settled(page)
        page.reload()
        expect(page.locator("#by")).to_have_value("A keeper")
        choose(page, "Crews")
        press(page, "ArrowRight", "ArrowRight", "Shift+ArrowRight", "e")
        page.check("dialog [name=everywhere]")
        fill(page, words="your share")
        expect(page.locator("dialog .places")).to_contain_text("Then do your share again")
        assert not bench.path("rules").exists()
        page.click("dialog .primary")
        settled(page)
    text = bench.workspace.proof("rules").record("rules/7.5").text
    assert text == "Do your share now. A part of a crew rows. Then do your share again."


def test_one_answer_for_a_double_click_and_each_tab_undoes_its_own(page, tmp_path):
    bench = Bench(tmp_path, rules=RULES)
    other = page.context.new_page()

    def decided():
        return [each.table for each in load_decisions(bench.path("rules")).in_order()]

    with serving(bench) as server:
        page.goto(server.url)
        page.locator("#items").get_by_text("an → a").first.click()
        page.get_by_role("button", name="Accept").dblclick()
        settled(page)
        assert decided() == ["fix"]
        other.goto(server.url)
        other.locator("#items").get_by_text("7.9").click()
        expect(other.locator("#card mark").last).to_have_text("7.9")
        expect(other.locator("#card")).to_contain_text("It may mean 7.")
        press(other, "r")
        fill(other, why="In the other booklet.")
        settled(other)
        press(page, "u")
        expect(page.locator("#status")).to_contain_text("Undone: “an” reads “a”")
        assert decided() == ["dismiss"]
        page.click("#show-history")
        other.click("#show-history")
        settled(other)
        for tab in (page, other):
            tab.get_by_role("button", name="Undo: the finding").click()
            expect(tab.locator("#history")).to_contain_text("Nothing has been decided")
            assert decided() == []
        expect(other.locator("#status")).to_contain_text("undone or edited meanwhile")
    other.close()


def test_undo_outlasts_a_reload_but_not_in_a_copy_of_the_tab(page, tmp_path):
    bench = Bench(tmp_path, rules=RULES)
    with serving(bench) as server:
        page.goto(server.url)
        page.locator("#items").get_by_text("an → a").first.click()
        press(page, "a")
        expect(page.locator("#status")).to_contain_text("Saved")
        page.reload()
        settled(page)
        with page.expect_popup() as opened:  # it starts with a copy of the tab's storage
            page.evaluate("void open(location.href)")
        press(opened.value, "u")
        expect(opened.value.locator("#status")).to_contain_text("nothing has been decided")
        opened.value.close()
        press(page, "u")
        expect(page.locator("#status")).to_contain_text("Undone: “an” reads “a”")
    assert list(load_decisions(bench.path("rules")).in_order()) == []


def test_no_answer_is_taken_while_the_server_is_away(page, tmp_path):
    with serving(Bench(tmp_path, rules=RULES)) as server:
        page.goto(server.url)
        page.locator("#items").get_by_text("an → a").first.click()
        count = page.locator("#count").inner_text()
    page.keyboard.press("a")
    expect(page.locator("#status")).to_contain_text("Not saved. The server does not answer")
    page.keyboard.press("a")
    expect(page.locator("#warnings")).to_contain_text("nothing more can be saved")
    assert page.locator("#count").inner_text() == count
    assert page.evaluate("document.querySelector('main').inert")


def test_like_cases_have_the_same_rival():
    records = [rule("1.1", "Raids", scanned("Box 6?G or box 6?G on a roll of 6?8 or 6? only"))]
    proof = proof_of(records)
    item = next(item for item in queue.waiting(proof) if item.summary == "6 or G")
    decisions = queue.decide(DecisionMaker(proof, "A keeper"), item, "reject", "like")
    after = proof_of(records, appended("", decisions))
    assert after.record("book/1.1").text == "Box G or box G on a roll of 6 or 6 only"


def test_like_cases_leave_a_proofread_page_alone():
    records = [
        rule("1.1", "Raids", scanned("Roll a 6?G to win", page=1)),
        rule("1.2", "Boxes", scanned("Go to box 6?G or box 6?G at once", page=2)),
    ]
    text = appended("", [DecisionMaker(proof_of(records), "A keeper").proofread_page(1)])
    proof = proof_of(records, text)
    made = queue.decide(DecisionMaker(proof, "A keeper"), queue.waiting(proof)[0], "reject", "like")
    after = proof_of(records, appended(text, made)).document
    assert [r.text for r in after.records] == ["Roll a 6 to win", "Go to box G or box G at once"]


def test_other_words_for_a_proposal_reach_its_like_cases(tmp_path):
    archive = Bench(tmp_path, rules=RULES).archive
    seen = archive.edit("rules").snapshot()
    item = next(item for item in seen.queue() if item.summary == "an → a")
    outcome = archive.edit("rules", seen=seen).correct(item.id, "the", scope="like")
    assert ["pass the lock" in line for line in outcome.changed] == [True, True]


def test_the_preview_shows_each_place_in_a_rule_that_has_many(tmp_path):
    steps = " ".join(f"Do your part when the bell rings at gate {n}." for n in range(10, 30))
    editing = Bench(tmp_path, rules=f"{RULES}\n7.5 Crews. {steps}").archive.edit(
        "rules", dry_run=True
    )
    spot = editing.locate("rules/7.5", "your part", nth=1)
    [shown] = editing.fix(spot, "your share", scope="everywhere").changed
    assert all(f"share when the bell rings at gate {n}" in shown for n in range(10, 30))


def test_a_heading_is_respelt_with_its_other_changes_or_not_at_all(tmp_path):
    bench = Bench(tmp_path, rules=RULES)
    session = Session(bench.archive)

    def head(**values):
        seen = session.work("rules")["version"]
        session.decide(
            Request(version=seen, action="set", record="rules/7.3", by="Ada", values=values)
        )
        record = bench.workspace.proof("rules").record("rules/7.3")
        return record.number, record.title, record.parent

    with pytest.raises(RulebinderError, match="nowhere"):
        head(title="Lochs", parent="rules/nowhere")
    assert not list(load_decisions(bench.path("rules")).in_order())
    assert head(number="7.8", title="Lochs", parent="rules/7.2") == ("7.8", "Lochs", "rules/7.2")
    assert head(title="Locks") == ("7.8", "Locks", "rules/7.2")
    assert session.listing()["editor"] == "Ada"  # as a new tab gets it


def test_on_a_phone_a_phrase_is_fixed_and_a_ruling_is_shown(browser, tmp_path):
    bench = Bench(tmp_path, rules=RULES)
    phone = browser.new_context(viewport={"width": 390, "height": 780}, has_touch=True)
    with serving(bench) as server, phone:
        (page := phone.new_page()).goto(server.url)
        settled(page)
        page.tap("#show-pages")
        for word in ("Opening", "gate"):
            settled(page)
            page.locator("#records").get_by_text(word, exact=True).tap()
        expect(page.locator("#tools button").last).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Fix words").tap()
        expect(page.locator("dialog [name=words]")).to_have_value("Opening a gate")
        page.get_by_text("Cancel").tap()
        page.get_by_role("button", name="Ruling").tap()
        fill(page, text="Gates never jam.")
        expect(page.locator("[data-record='rules/7.3']")).to_contain_text("Gates never jam.")
        expect(page.locator("#status")).to_contain_text("1 unofficial ruling")


def test_a_partly_read_erratum_opens_the_form_which_asks_before_it_drops_edits(page, tmp_path):
    errata = 'Errata\n\n7.1 Barges: Change "three hexes" to "two hexes", but only in floods.\n'
    bench, asked = Bench(tmp_path, rules=RULES, errata=errata), []
    page.on("dialog", lambda question: (asked.append(question.message), question.dismiss()))
    with serving(bench) as server:
        page.goto(f"{server.url}#errata")
        expect(page.locator("#card")).to_contain_text("A part of it was not understood")
        press(page, "a")
        expect(page.locator("dialog .edits ins")).to_contain_text("two")
        assert not bench.path("errata").exists()
        page.keyboard.press("Escape")
        press(page, "e")
        page.get_by_text("Take the proposal").click()
        page.keyboard.press("Escape")
        page.get_by_text("Cancel").click()
        assert asked == ["Discard what you typed?"] * 2
        page.click("dialog .primary")
        expect(page.locator("#status")).to_contain_text("moves two hexes")


def test_editions_cannot_be_tied_in_a_circle(tmp_path):
    texts = {name: f"{RULES}\n7.5 Crews. Take {name}." for name in "abc"}
    works = Session(Bench(tmp_path, **texts).archive).works
    works.set_details("b", {"supersedes": ["a"]})
    works.set_details("c", {"supersedes": ["b"]})
    with pytest.raises(RulebinderError, match="b is already a later edition"):
        works.set_details("a", {"supersedes": ["c"]})
    assert works.details("a")["stated"]["supersedes"] == []


def test_findings_of_one_kind_are_dismissed_together(tmp_path):
    bench = Bench(tmp_path, rules=RULES.replace("a tern", "a turn (see 7.8)"))
    editing = bench.archive.edit("rules", why="Elsewhere.")
    items = [item for item in editing.queue() if item.kind == "finding"]
    assert len(items) == 2
    editing.dismiss(items[0].id, scope="everywhere")
    assert "finding" not in [item.kind for item in editing.queue()]


def test_after_a_build_the_queue_is_listed_without_running_the_stages(tmp_path, monkeypatch):
    bench = Bench(tmp_path, rules=RULES)
    waiting = bench.archive.edit("rules").queue()
    bench.built("rules")
    for stage in ("read_work", "correct_work", "tie_together"):
        monkeypatch.setattr(stages, stage, None)
    assert waiting and Archive(bench.root).edit("rules").queue() == waiting


def test_a_change_list_is_not_queued_as_errata(tmp_path):
    bench = Bench(tmp_path, first=RULES)
    second = RULES.replace("three hexes", "four hexes")
    changes = "Changes in the Second Edition\n\n7.1 Barges now move four hexes, not three.\n"
    bench.archive.add(write(tmp_path, "second.txt", second), supersedes=["first"], suggest=False)
    bench.archive.add(write(tmp_path, "list.txt", changes), amends=["second"], suggest=False)
    document = bench.workspace.proof("list").document
    assert (document.work.kind, document.errata) == ("change-list", [])


def test_a_change_list_is_described_as_one_when_it_is_added(tmp_path):
    bench = Bench(tmp_path, first=RULES)
    bench.archive.add(write(tmp_path, "second.txt", f"{RULES}\n"), supersedes=["first"])
    changes = "Summary of changes in the second edition\n\n7.3 A lock now holds two barges.\n"
    report = bench.archive.add(write(tmp_path, "list.txt", changes), amends=["second"])
    for work in (report.described["list"], bench.workspace.proof("list").document.work):
        assert (work.kind, work.title) == (
            "change-list",
            "Summary of changes in the second edition",
        )


def test_a_rule_that_errata_add_is_on_no_page(tmp_path):
    sheet = "Canal Fight Errata\n\n7.5 (New Case) A barge may not sink.\n"
    proof = Bench(tmp_path, rules=RULES, errata=sheet).archive.edit("rules").snapshot()
    shown = [record for each in pages_of(proof) for record in records_on(each, proof)]
    assert "rules/7.5" in proof.records
    assert shown and all(len(record["parts"]) >= 3 for record in shown)


def test_an_export_says_that_it_lacks_a_new_decision(tmp_path):
    bench = Bench(tmp_path, rules=RULES)
    bench.built("rules")
    assert bench.archive.export("rules", tmp_path / "rules.docx").notices == []
    bench.archive.edit("rules").add_ruling("rules/7.1", "It may wait.")
    [notice] = bench.archive.export("rules", tmp_path / "rules.docx").notices
    assert "lacks the latest decisions" in notice


def test_a_cleared_title_keeps_its_colon(tmp_path):
    bench = Bench(tmp_path, rules=RULES.replace("Locks. Opening", "Locks: Opening"))
    cleared = toml("structure", record="rules/7.3", quote="Opening a gate", action="set", title="")
    assert (
        bench.workspace.proof("rules", cleared)
        .record("rules/7.3")
        .text.startswith("Locks: Opening")
    )
