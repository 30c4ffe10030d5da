"""The review page in Chromium, and its server's guards."""

import json
from http.client import HTTPConnection

import pytest
from archives import write
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas
from review_page import choose, fill, press, serving, settled
from reviewing import ERRATA, RULES, Bench, codes, toml


def test_decisions_made_with_keys_reach_the_rebuilt_site(page, tmp_path):
    bench = Bench(tmp_path, rules=RULES.replace("at once", "<img src=x> 𝔘"), errata=ERRATA)
    path = bench.path("rules")
    path.write_text("# Mine.\n")
    with serving(bench) as server:
        page.goto(f"{server.url}#rules")
        page.locator("#items").get_by_text("an → a").first.click()
        expect(page.locator("#card pre mark")).to_have_text("an")
        press(page, "w")
        page.keyboard.type("As the author spoke.")
        press(page, "Enter", "r")
        settled(page)
        assert 'verdict = "reject"' in path.read_text()
        assert 'why = "As the author spoke."' in path.read_text()
        press(page, "u")
        expect(page.locator("#status")).to_contain_text("Undone: “an” is not changed to “a” in 7.1")
        assert path.read_text() == "# Mine.\n"
        press(page, "l", "a")
        expect(page.locator("#items")).not_to_contain_text("an → a")
        page.locator("#items").get_by_text("7.9").click()
        press(page, "r")
        fill(page, why="In the other booklet.")

        settled(page)
        page.click("#show-pages")
        choose(page, "tern.")
        expect(page.locator("#original .chosen")).to_have_text("tern.")
        press(page, "e")
        fill(page, words="turn.")
        choose(page, "Sluices")
        press(page, "s")
        fill(page, title="Weirs")
        expect(page.locator("dialog .error")).to_contain_text("use a fix")
        expect(page.locator("#status")).to_have_text("Not saved.")
        fill(page, title="Sluices")
        choose(page, "Die")
        press(page, "t")
        fill(page, rows="Die | Depth\n1-3 | Low\n4-6 | High water.")
        choose(page, "Low")
        press(page, "e")
        fill(page, words="Shallow")
        press(page, "d")
        expect(page.locator("#tools")).to_contain_text("Proofread ✓")
        assert page.locator("#records img").count() == 0

        page.select_option("#work", "errata")
        expect(page.locator("#card ins")).to_contain_text("two")
        press(page, "a")
        settled(page)
        page.click("#build")
        expect(page.locator("#status")).to_have_text("The site is built.")
        site = bench.root / "site"
        shown = next(p for p in site.rglob("*.html") if 'data-record="rules/7.3"' in p.read_text())
        page.goto(f"{server.url}site/{shown.relative_to(site)}")
        for words in ("takes a turn", "two hexes", "can pass a lock", "Shallow"):
            expect(page.locator("body")).to_contain_text(words, use_inner_text=True)
    document = bench.archive.document("rules")
    assert path.read_text().startswith("# Mine.\n")
    assert document.proofread.done == document.proofread.total
    assert codes(document) == []


def test_a_page_is_shown_beside_its_text_and_a_stale_decision_is_removed(page, tmp_path):
    canvas = Canvas(str(pdf := tmp_path / "leaf.pdf"))
    for nth, line in enumerate(RULES.split("\n")):
        canvas.drawString(60, 760 - 16 * nth, line)
    canvas.save()
    bench = Bench(tmp_path, rules=RULES)
    bench.archive.add(pdf, suggest=False)
    stale = toml("confirm", record="leaf/7.1", quote="long gone", word="gone")
    path = write(bench.root, "raw/leaf/fixes.toml", stale)
    with serving(bench) as server:
        page.goto(server.url)
        page.locator("#items").get_by_text("[[confirm]]").click()
        press(page, "r")
        page.locator("#items").get_by_text("an → a").first.click()
        expect(page.locator(".crop img")).not_to_have_js_property("naturalWidth", 0)
        crop, box = (page.locator(name).bounding_box() for name in (".crop", ".crop .box"))
        assert crop["x"] < box["x"] < crop["x"] + crop["width"]
        assert crop["y"] < box["y"] < crop["y"] + crop["height"]
        press(page, "p", "ArrowRight")
        expect(page.locator("#records .chosen")).to_have_text("lock")
        box = page.locator("#original .box").bounding_box()
        press(page, "ArrowDown")
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#records .chosen")).to_have_text("lock")
        press(page, "d")
        expect(page.locator("#progress")).to_have_text("1/1")
    assert "[[confirm]]" not in path.read_text()
    assert bench.built("leaf").pages[0].proofread


def request(server, path, body=None, **headers):
    connection = HTTPConnection(*server.server_address)
    headers = {"Content-Type": "application/json"} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }
    connection.request("GET" if body is None else "POST", f"/{server.token}{path}", body, headers)
    with connection.getresponse() as response:
        return response.status, response.read()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.example"}, 403),
        ({"Sec_Fetch_Site": "same-site"}, 403),
        ({"Content_Type": "text/plain"}, 415),
    ],
)
def test_only_the_pages_own_requests_are_answered(bench, headers, status):
    with serving(bench) as server:
        assert server.server_address[0] == "127.0.0.1"
        work = json.loads(request(server, "/api/work?work=rules")[1])
        body = json.dumps({"version": work["version"], "action": "proofread"})
        assert request(server, "/api/decide", body, **headers)[0] == status
        assert request(server, "/api/works", **headers)[0] == (403 if status == 403 else 200)
    assert bench.path("rules").exists() == (status == 200)


def test_bad_requests_get_a_message(bench):
    with serving(bench) as server:
        for path, body, status in [
            ("/../server.py", None, 404),
            ("/site/../raw/rules/work.toml", None, 404),
            ("/api/work?work=../rules", None, 422),
            ("/api/sheet?work=rules&page=99", None, 422),
            ("/picture?work=rules&file=rules.txt&page=1", None, 422),
            ("/api/decide", "{", 400),
            ("/api/decide", '{"version": "old", "action": "merge"}', 422),
            ("/api/undo", "{}", 422),
        ]:
            answer = request(server, path, body)
            assert (answer[0], list(json.loads(answer[1]))) == (status, ["error"]), path
