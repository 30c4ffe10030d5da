"""`show`, `cite` and `serve`."""

import json
import signal
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
import sites
from archives import command, write
from playwright.sync_api import expect
from sites import output

from rulebinder.model.errors import UsageError
from rulebinder.publish.server import open_server


@pytest.mark.parametrize(
    ("arguments", "wanted"),
    [
        ("rules/1.1", "A barge moves two hexes from hex K-7."),
        ("rules/1.1", "Erratum sheet/option: held, not applied (Weir Errata, May 1991)"),
        ("rules/1.1", "Referred to by: rules/1.2, tales/046"),
        ("rules/1.1 --view printed", "A barge moves three hexs from hex K-7."),
        ("rules/1.1 --view changes", "moves [-three hexs-]{+two hexes+} from"),
        ("rules/1.1 --json", '"printed": "A barge moves three hexs from hex K-7."'),
        ("rules/1.4", "~~Rafts sink.~~ Rafts float."),
        ("rules/2.1", "Die\t1 to 1\t2 to 1"),
        ("tales/21", "cut off in the source"),
        ("tales/fix-brunt", "“brunt” → “burnt”"),
        ("sheet/barges", "Concerns: rules/1.1 (applied)"),
    ],
)
def test_show_prints_a_rule_with_what_bears_on_it(site, arguments, wanted):
    assert wanted in output(site, "show", *arguments.split())


@pytest.mark.parametrize("name", ["show", "cite"])
@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ("rules/odd", "Try rules/odds"),
        ("rules/zzz", "rulebinder search"),
        ("1.1", "as in WORK/4.2"),
        ("../x/1", "no such work"),
    ],
)
def test_a_wrong_id_gets_a_remedy(site, name, asked, message):
    with pytest.raises(UsageError, match=message):
        output(site, name, asked)


def test_a_citation_has_the_permalink_the_checksum_and_the_errata(site, tmp_path):
    (tmp_path / "corpus").symlink_to(site.parent / "corpus")
    write(tmp_path, "rulebinder.toml", 'format = 1\ntitle = "Club"\nurl = "https://club.example/r"')
    assert output(tmp_path / "site", "cite", "rules/1.1") == (
        "Mill & Race Games. “1.1 Barges”, in The Weir (1990-03). Club. "
        "<https://club.example/r/works/rules/index.html#1.1>. "
        f"Source: weir.pdf, SHA-256 {sites.CHECKSUM}. Errata applied: sheet/barges (1991-05).\n"
    )
    assert r"{{Mill \& Race Games}}" in output(site, "cite", "rules/1.1", "--format", "bibtex")
    (item,) = json.loads(output(site, "cite", "rules/1.1", "--format", "csl-json"))
    assert item["issued"] == {"date-parts": [[1990, 3]]}


@pytest.mark.parametrize(
    ("name", "address", "button"),
    [
        ("rules/1.3", "index.html", '[id="1.3"] .rb-tools'),
        ("sheet/barges", "index.html", '[data-erratum="sheet/barges"] .rb-cite'),
        ("rules/fix-hexs", "provenance.html", "#fix-hexs .rb-cite"),
    ],
)
def test_the_site_cites_as_the_terminal_does(page, visit, site, name, address, button):
    visit(f"works/rules/{address}")
    page.locator(button).click()
    for style in ("Text", "BibTeX", "CSL-JSON"):
        page.get_by_role("button", name=style).click()
        wanted = output(site, "cite", name, "--format", style.lower()).rstrip()
        expect(page.locator(".rb-citation")).to_have_js_property("textContent", wanted)


def get(address, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


def test_serve_says_where_it_listens_and_stops_cleanly(site):
    def obey_interrupts():  # a job in the background inherits the order to ignore them
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = command("-C", site.parent, "serve", "--port", 0)
    options = {"stderr": subprocess.PIPE, "text": True, "preexec_fn": obey_interrupts}
    with subprocess.Popen(arguments, **options) as server:
        try:
            address = server.stderr.readline().split()[1]
            assert address.startswith("http://127.0.0.1:")
            assert "Weir Tales" in get(address, "/")[1]
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stderr.read(), server.wait()) == ("", 0)


def test_the_server_gives_out_only_the_site(site):
    with sites.serving(site) as address:
        for path in ("/gone.html", "/works/", "/../corpus/works.csv", "/%00"):
            status, body = get(address, path)
            assert status == 404, path
            assert "There is no such page" in body
        assert get(address, "/", Host="club.example")[0] == 403


def test_serving_no_site_or_on_a_taken_port_gets_a_remedy(site, tmp_path):
    with pytest.raises(UsageError, match="rulebinder build"):
        open_server(tmp_path, 0)
    with open_server(site, 0) as first, pytest.raises(UsageError, match="--port"):
        open_server(site, first.server_port)
