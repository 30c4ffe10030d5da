"""A reader's way through the pages, in Chromium, from a folder."""

import re

import pytest
import sites
from playwright.sync_api import expect
from records import record, work
from sites import BOX, CHECKSUM

from rulebinder.references import link

RULES, TALES = "works/rules/index.html", "works/tales/index.html"


def words(page, record):
    return page.locator(f'[data-record="{record}"]')


def panel(page):
    return page.get_by_role("dialog")


def test_home_leads_to_a_game_and_on_to_a_work_with_its_credits(page, visit):
    visit("index.html")
    page.get_by_role("heading", name="Weir", exact=True).get_by_role("link").click()
    expect(page.locator(".rb-list").first).to_contain_text("Held, not applied")
    page.get_by_role("link", name="The Weir", exact=True).click()
    for fact in ("Mill & Race Games", "Free to copy", "Weir Errata", "1 of 2 pages"):
        expect(page.locator(".rb-imprint")).to_contain_text(fact)


def test_a_view_is_one_tap_away_and_kept_in_the_address(page, visit):
    visit(f"{RULES}#1.1")
    rule = words(page, "rules/1.1")
    expect(rule).to_contain_text("moves two hexes")
    page.get_by_role("link", name="As printed").click()
    expect(rule).to_contain_text("moves three hexs")
    page.get_by_role("link", name="Changes").click()
    assert page.url.endswith("?view=changes#1.1")
    page.reload()
    expect(rule.locator("del")).to_have_text("three hexs")
    expect(rule.locator("ins")).to_have_text(["two", "hexes"])
    words(page, "rules/1.2").get_by_role("link", name="1.1").click()
    assert "view=changes" in page.url
    page.get_by_role("link", name="In force").click()
    assert "view" not in page.url
    expect(rule.locator("del")).to_have_count(0)


def test_errata_stand_beside_their_rule_with_source_date_and_kind(page, visit):
    visit(RULES)
    applied, held = page.locator('[id="1.1"] .rb-beside').all()
    expect(applied).to_contain_text(re.compile(r"Correction\s+Applied\s+Weir Errata, May 1991"))
    expect(held).to_contain_text("It is optional.")
    held.get_by_text("How the rule would read").click()
    expect(held.locator("ins")).to_contain_text("feet")
    expect(page.locator('[id="1.5"]')).to_contain_text("Errata added it")
    visit(TALES)
    expect(page.locator('[id="021"] .rb-beside')).to_contain_text("Cut off in the source")


def test_a_sheet_with_no_rulebook_is_an_index_and_a_table_of_counters(page, visit):
    visit("works/orphan/index.html")
    index = page.locator(".rb-errata-index")
    expect(index.locator("dt")).to_have_text(["Basic", "Naval", "Counters"])
    expect(index.locator("dd").first.locator("a")).to_have_text(["1.4", "3.1", "6.2", "6.10"])
    expect(words(page, "orphan/foot").locator("th, td")).to_have_text(
        ["9th Foot:", "Set up in 0412."]
    )


@pytest.mark.parametrize("action", ["hover", "focus"])
def test_a_reference_previews_the_rule_in_force(page, visit, action):
    visit(TALES)
    getattr(words(page, "tales/046").get_by_role("link", name="1.1"), action)()
    expect(panel(page)).to_contain_text("moves two hexes")
    page.keyboard.press("Escape")
    expect(panel(page)).to_be_hidden()


def test_on_a_phone_a_tap_previews_and_a_second_follows(phone, site):
    phone.goto(f"{site.as_uri()}/{RULES}")
    words(phone, "rules/1.2").get_by_role("link", name="1.1").tap()
    expect(panel(phone)).to_contain_text("moves two hexes")
    assert "#" not in phone.url
    panel(phone).get_by_role("link", name="Go to it").tap()
    phone.wait_for_url("**#1.1")
    expect(panel(phone)).to_be_hidden()
    phone.get_by_role("button", name="Contents").tap()
    phone.get_by_role("navigation", name="Contents").get_by_text("2.1 Odds").tap()
    expect(phone.locator("#_outline")).to_be_hidden()
    chart = words(phone, "rules/odds").locator(".rb-scroll")
    expect(chart).to_be_in_viewport()
    assert chart.evaluate("chart => chart.scrollWidth > chart.clientWidth")


def test_a_rule_lists_what_refers_to_it(page, visit):
    visit(RULES)
    backlinks = page.locator('[id="1.1"] .rb-backlinks a')
    expect(page.locator('[id="1.1"] .rb-backlinks')).to_have_text(
        "Referred to by 1.2; 046 (Weir Tales)"
    )
    backlinks.first.hover()
    expect(panel(page)).to_contain_text("A punt is a slow barge")


def test_a_long_list_of_what_refers_to_a_rule_is_folded_and_names_each_work_once(page, tmp_path):
    numbers = [f"{nth:03}" for nth in range(1, 14)]
    rules = work(record("1.1", "Row."), id="rules", game="weir", companions=["tales"])
    tales = work(*(record(n, "See rule 1.1.") for n in numbers), id="tales", title="T", game="weir")
    link([rules, tales])
    page.goto((sites.published(tmp_path, [rules, tales]) / RULES).as_uri())
    expect(page.locator(".rb-backlinks")).to_be_hidden()
    page.get_by_text("Referred to in 13 places").click()
    expect(page.locator(".rb-backlinks")).to_have_text(f"{', '.join(numbers)} (T)")


def test_the_outline_reaches_chapters_that_stand_deep_under_a_covers_headings(page, tmp_path):
    above = {"Front": None, "Cover": None, "Box": "Cover", "Lid": "Box", "Tides": "Lid"}
    book = work(*(record(n, title=n, under=above[n], kind="section") for n in above), id="rules")
    page.goto((sites.published(tmp_path, [book]) / RULES).as_uri())
    expect(page.locator("#_outline ol a")).to_have_text(list(above))


def test_the_index_leads_from_a_hex_to_its_rule(page, visit):
    visit("games/weir/terms.html")
    page.locator(".rb-terms div", has_text="K-7").get_by_role("link").click()
    page.wait_for_url(f"**/{RULES}#1.1")


def test_the_look_up_shows_one_paragraph_and_steps_back_along_the_trail(page, visit):
    visit("works/tales/lookup.html")
    shown = page.locator("#_paragraph")

    def look_up(number):
        page.get_by_label("Paragraph").fill(number)
        page.keyboard.press("Enter")

    look_up("21")
    expect(shown).to_contain_text("If the heron")
    shown.get_by_role("link", name="045").hover()
    assert "sluice" not in page.content()
    shown.get_by_role("link", name="045").click()
    shown.get_by_role("link", name="046").click()
    shown.get_by_role("link", name="1.1").click()
    expect(shown).to_contain_text("moves two hexes")
    page.reload()
    expect(page.locator(".rb-trail li")).to_have_text(["021", "045", "046", "1.1"])
    page.get_by_role("button", name="Back").click()
    expect(shown.locator("[data-record]")).to_have_attribute("data-record", "tales/046")
    look_up("99")
    expect(shown).to_have_text("There is no paragraph 99 in this booklet.")


def test_the_map_draws_every_way_between_paragraphs(page, visit):
    visit("works/tales/map.html")
    expect(page.locator(".rb-map text")).to_have_text(["021", "045", "046", "021"])
    page.locator(".rb-map a", has_text="045").click()
    page.wait_for_url("**/index.html#045")


def test_a_fix_opens_to_what_why_and_who_with_the_source_line(page, visit):
    visit(TALES)
    words(page, "tales/045").get_by_text("burnt").click()
    expect(panel(page).locator("dd")).to_have_text(["brunt", "burnt"])
    expect(panel(page)).to_contain_text(re.compile("A note says so.*The transcriber", re.S))
    expect(panel(page).locator(".rb-quote")).to_contain_text("The sluice is burnt.")
    panel(page).get_by_role("link", name="Permalink").click()
    expect(page.locator(":target")).to_contain_text("brunt")


def fractions(inner, outer):
    box, frame = inner.bounding_box(), outer.bounding_box()
    left, top = (box["x"] - frame["x"]) / frame["width"], (box["y"] - frame["y"]) / frame["height"]
    return left, top, left + box["width"] / frame["width"], top + box["height"] / frame["height"]


def test_a_fix_in_a_scan_shows_its_crop(page, visit):
    visit(f"{RULES}?view=printed")
    words(page, "rules/1.1").get_by_text("hexs").click()
    crop = panel(page).locator(".rb-crop")
    expect(crop.locator("img")).to_have_js_property("naturalWidth", 612)
    on_page = fractions(crop.locator(".rb-box"), crop.locator("img"))
    assert on_page == pytest.approx((0.3, 0.2, 0.35, 0.22), abs=0.005)


def test_a_record_opens_its_source_page_with_its_box(page, visit):
    visit(RULES)
    page.get_by_label("Source and citation of 1.1").click()
    expect(panel(page)).to_contain_text(CHECKSUM)
    panel(page).get_by_role("link", name="See it in the source").click()
    box = page.locator(".rb-chosen")
    expect(box).to_have_css("outline-style", "solid")
    assert fractions(box, page.locator(".rb-leaf img")) == pytest.approx(BOX, abs=0.005)
    visit("works/tales/source.html#045")
    expect(page.locator(".rb-chosen")).to_have_text("The sluice is burnt. See 046.")


def test_the_log_filters_and_keeps_its_filter_in_the_address(page, visit):
    visit("works/rules/provenance.html")
    shown = page.locator(".rb-log > li:visible")
    expect(shown).to_have_count(3)
    page.get_by_label("Status").select_option("proposed")
    page.reload()
    expect(shown).to_have_id("fix-slow")
    visit("works/rules/provenance.html?words=pint")
    expect(shown).to_have_attribute("data-kind", "doubt")


def test_the_theme_follows_the_system_until_the_reader_chooses(page, visit):
    def is_dark():
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        return int(re.findall(r"\d+", colour)[0]) < 128

    page.emulate_media(color_scheme="dark")
    visit(RULES)
    assert is_dark()
    page.get_by_label("Switch between light and dark").click()
    page.reload()
    assert not is_dark()


def test_print_has_the_rules_in_force_and_the_errata_not_written_in(page, visit):
    page.emulate_media(media="print")
    visit(RULES)
    printed = page.inner_text("body")
    assert "moves two hexes" in printed
    assert "Barges may be made slower." in printed
    for screen_only in ("Barges have lost a hex.", "As printed", "Referred to by", "Cite"):
        assert screen_only not in printed
