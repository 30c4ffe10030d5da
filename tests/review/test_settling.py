"""Settling errata in Chromium. Each test ends at the rule in force."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from review_page import choose, fill, press, serving, settled
from reviewing import Bench, codes

RULES = """Harbour Run

3.0 SAILING

3.1 Sloops. A 𝔘 sloop carries two crates and two sailors. It loses -1 speed in fog.

3.2 Pilots. A pilot costs five coins at a lighthouse.

3.3 Tolls. Pay at each harbour.

Toll Table

Port\tSummer\tWinter
Rye\t4\t4
Hythe\t6\t9
"""
HELD = "3.1 Sloops (correction): The designer regrets most of the figures here."
LOST = "8.8 Guides (correction): They were meant to be dearer."
SLOOP = "A 𝔘 sloop carries two crates and two sailors. It loses -1 speed in fog."


@pytest.fixture
def opened(page, tmp_path):
    """Opens the page on a sheet of these entries."""
    with ExitStack() as stack:

        def open_(*entries, tab=page):
            sheet = "\n\n".join(["Harbour Run Errata", *entries]) + "\n"
            bench = Bench(tmp_path, rules=RULES, errata=sheet)
            tab.goto(f"{stack.enter_context(serving(bench)).url}#errata")
            expect(tab.locator("#show-errata")).to_be_visible()
            return bench

        yield open_


def in_force(bench, number):
    return next(record.in_force for record in bench.built().records if record.number == number)


def word(page, text, nth=0):
    return page.locator("dialog .rule .word").get_by_text(text, exact=True).nth(nth)


def reword(page, text, new, nth=0):
    word(page, text, nth).click()
    page.locator("dialog [name=new]").fill(new)


def save(page):
    page.get_by_role("button", name="Save").click()


def reopen(page):
    settled(page)
    page.click("#show-errata")
    page.locator("#errata").get_by_role("button", name="Settle").first.click()


def test_new_words_change_only_the_words_selected(page, opened):
    bench = opened(HELD)
    press(page, "e")
    expect(page.locator("dialog [name=new]")).to_be_disabled()
    save(page)
    expect(page.locator("dialog [role=alert]")).to_contain_text("Select the words to change")
    assert not bench.path("errata").exists()
    reword(page, "-1", "+1")
    expect(page.locator(".preview")).to_contain_text("It loses -1+1 speed")
    save(page)
    expect(page.locator("#status")).to_contain_text("It loses +1 speed in fog.")
    expect(page.locator("#count")).to_have_text("0")
    assert in_force(bench, "3.1") == SLOOP.replace("-1", "+1")


def test_the_whole_rule_is_replaced_only_when_it_is_chosen(page, opened):
    bench = opened(HELD)
    press(page, "e")
    page.get_by_role("button", name="Select the whole rule").click()
    fill(page, new="Sloops stay in port.")
    settled(page)
    assert in_force(bench, "3.1") == "Sloops stay in port."


def test_a_second_edit_keeps_the_first(page, opened):
    bench = opened(HELD)
    press(page, "e")
    reword(page, "two", "three", nth=1)
    reword(page, "crates", "small crates")
    save(page)
    reopen(page)
    expect(page.locator(".edits li")).to_have_count(2)
    reword(page, "-1", "")
    save(page)
    expect(page.locator("#status")).to_contain_text("It loses speed")
    both = "A 𝔘 sloop carries two small crates and three sailors. It loses speed in fog."
    assert in_force(bench, "3.1") == both
    reopen(page)
    page.locator(".edits li", has_text="three").get_by_role("button").click()
    save(page)
    expect(page.locator("#status")).to_contain_text("two sailors")
    assert in_force(bench, "3.1") == both.replace("three", "two")
    press(page, "u")
    expect(page.locator("#status")).to_contain_text("three sailors")
    assert in_force(bench, "3.1") == both


def test_an_edit_adds_to_one_that_was_applied_unaided(page, opened):
    bench = opened('3.2 Pilots: Change "five" to "six".')
    reopen(page)
    reword(page, "lighthouse", "quay")
    save(page)
    settled(page)
    assert in_force(bench, "3.2") == "A pilot costs six coins at a quay."


def settle_then_fix(page, misprint, words):
    press(page, "e")
    reword(page, "two", "three", nth=1)
    save(page)
    settled(page)
    page.select_option("#work", "rules")
    settled(page)
    page.click("#show-pages")
    choose(page, misprint)
    press(page, "e")
    fill(page, words=words)
    settled(page)


def test_a_settled_erratum_outlasts_a_fix_to_the_words_beside_it(page, opened):
    bench = opened(HELD)
    settle_then_fix(page, "sailors.", "hands.")
    expect(page.locator("#status")).to_contain_text("and three hands.")
    expect(page.locator("#warnings")).to_be_empty()
    assert in_force(bench, "3.1") == SLOOP.replace("two sailors", "three hands")
    assert codes(bench.built("errata")) == []


def test_the_page_says_at_once_when_a_fix_unapplies_an_erratum(page, opened):
    bench = opened(HELD)
    press(page, "e")
    reword(page, "fog", "rain")
    save(page)
    settled(page)
    page.select_option("#work", "rules")
    settled(page)
    page.click("#show-pages")
    choose(page, "loses")
    page.locator("#records").get_by_text("fog.", exact=True).click(modifiers=["Shift"])
    press(page, "e")
    fill(page, words="sinks.")
    expect(page.locator("#warnings")).to_contain_text("to 3.1 Sloops is no longer applied")
    rule = next(record for record in bench.built().records if record.number == "3.1")
    assert (rule.amended, len(rule.held_errata)) == (None, 1)
    page.select_option("#work", "errata")
    expect(page.locator("#items")).to_contain_text("Erratum to 3.1 Sloops")


@pytest.mark.parametrize("query", ["3.2", "lighthouse coins"])
def test_applying_needs_a_rule_which_is_found_by_number_or_words(page, opened, query):
    bench = opened(LOST)
    expect(page.get_by_role("button", name="Apply")).to_be_disabled()
    press(page, "e")
    save(page)
    expect(page.locator("dialog [role=alert]")).to_contain_text("it has no rule")
    assert not bench.path("errata").exists()
    page.locator("dialog [name=query]").fill(query)
    page.locator(".found").get_by_text("3.2 Pilots").click()
    reword(page, "five", "seven")
    save(page)
    expect(page.locator("#status")).to_contain_text("Applied: the entry for 3.2 Pilots")
    assert in_force(bench, "3.2") == "A pilot costs seven coins at a lighthouse."


def test_attaching_to_no_rule_signs_the_entry_off_and_says_so(page, opened):
    bench = opened(LOST)
    press(page, "e")
    page.get_by_label("It stands alone").check()
    page.select_option("dialog [name=about]", "card")
    save(page)
    expect(page.locator("#status")).to_contain_text("signed off as standing alone")
    expect(page.locator("#count")).to_have_text("0")
    [row] = bench.built("errata").errata
    assert (row.status, row.about, row.settled.by) == ("no_target", "card", "An editor")
    assert not any(record.history for record in bench.built().records)


def test_cells_and_a_run_of_words_are_chosen_by_touch(browser, opened):
    size = {"width": 375, "height": 700}
    with browser.new_context(viewport=size, has_touch=True, is_mobile=True) as context:
        phone = context.new_page()
        bench = opened("3.3 Tolls (correction): Winter was meant to be harder.", tab=phone)
        phone.get_by_role("button", name="Edit").tap()
        word(phone, "at").tap()
        word(phone, "harbour").tap()
        expect(phone.locator("dialog [name=new]")).to_have_value("at each harbour")
        phone.locator("dialog [name=new]").fill("once")
        phone.locator("dialog [name=query]").fill("toll table")
        phone.locator(".found").get_by_text("Toll Table", exact=True).tap()
        word(phone, "4", nth=1).tap()
        phone.locator("dialog [name=new]").fill("5")
        assert phone.evaluate("dialog.scrollWidth <= dialog.clientWidth")
        phone.get_by_role("button", name="Save").tap()
        settled(phone)
    assert in_force(bench, "3.3") == "Pay once."
    [table] = (record.amended_table for record in bench.built().records if record.table)
    assert table.rows == [["Rye", "4", "5"], ["Hythe", "6", "9"]]


def test_entries_that_ask_for_no_edit_are_confirmed_together(page, opened):
    notes = ["3.2 Pilots (clarification): Bots need them too.", "3.3 Q: Do rafts pay? A: Yes."]
    bench = opened(HELD, *notes)
    page.click("#show-errata")
    expect(page.locator("#errata [type=checkbox]").first).to_be_disabled()
    page.get_by_role("button", name="Tick all that ask for no edit (2)").click()
    page.get_by_role("button", name="Confirm 2 ticked").click()
    expect(page.locator("#errata")).to_contain_text("2 of 3 signed off")
    rows = bench.built("errata").errata
    assert [(row.status, bool(row.settled)) for row in rows] == [
        ("held", False),
        ("attached", True),
        ("attached", True),
    ]


def test_a_wider_selection_keeps_the_edit_inside_it(page, opened):
    bench = opened(HELD)
    press(page, "e")
    word(page, "two").click()
    page.keyboard.type("ten")
    word(page, "carries").hover()
    page.mouse.down()
    word(page, "crates").hover()
    page.mouse.up()
    expect(page.locator("dialog [name=new]")).to_have_value("carries ten crates")
    fill(page, new="holds ten crates")
    settled(page)
    assert in_force(bench, "3.1") == SLOOP.replace("carries two", "holds ten")


def test_taking_a_proposal_keeps_what_another_entry_did(page, opened):
    applied = '3.2 Pilots: Change "five" to "six".'
    bench = opened(applied, '3.2 Pilots (optional): Change "lighthouse" to "quay".')
    expect(page.locator("#card del")).to_have_text(["lighthouse"])
    press(page, "e")
    page.get_by_role("button", name="Take the proposal").click()
    save(page)
    settled(page)
    assert in_force(bench, "3.2") == "A pilot costs six coins at a quay."


def test_a_new_rule_is_added_with_no_words_to_select(page, opened):
    bench = opened("3.4 (New Case, optional) Buoys. A buoy marks a shoal.")
    press(page, "e")
    save(page)
    expect(page.locator("#status")).to_contain_text("is added")
    assert "A buoy marks a shoal." in in_force(bench, "3.4")
