"""What the editor's tools give away: no way in for other accounts, and no login name."""

import json
import threading
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from rulebinder.review.server import ReviewServer
from rulebinder.review.session import Session


@pytest.fixture
def server(bench):
    with ReviewServer(Session(bench.archive, "An editor"), 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def ask(server, path, body=None):
    connection = HTTPConnection(*server.server_address)
    connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
    with connection.getresponse() as response:
        return response.status, f"{response.headers}{response.read().decode()}"


@pytest.mark.parametrize("start", ["", "/", "/guess", "/%C3%A9"])
def test_nothing_is_read_or_written_without_the_token(bench, server, start):
    version = server.session.work("rules")["version"]
    decision = json.dumps({"version": version, "action": "proofread"})
    for path, body in [("/", None), ("/api/works", None), ("/api/decide", decision)]:
        status, answer = ask(server, start + path, body)
        assert status == 403
        assert server.token not in answer
    assert not bench.path("rules").exists()
    assert ask(server, f"/{server.token}/api/decide", decision)[0] == 200


def test_each_run_has_its_own_token(bench, server):
    with ReviewServer(Session(bench.archive, "An editor"), 0) as other:
        assert ask(server, f"/{other.token}/")[0] == 403


def test_the_address_on_the_browsers_command_line_works_once(page, server):
    address = server.single_use_url()
    assert server.token not in address
    page.goto(address)
    page.locator("#items").get_by_text("an → a").first.wait_for()
    assert page.url.startswith(server.url)
    assert ask(server, urlsplit(address).path)[0] == 403


@pytest.mark.parametrize(
    ("option", "variable", "signed"),
    [(None, "", "An editor"), (None, "Variable", "Variable"), ("Option", "Variable", "Option")],
)
def test_a_decision_is_signed_only_with_a_name_that_was_given(
    bench, monkeypatch, option, variable, signed
):
    for name in ("LOGNAME", "USER", "USERNAME"):
        monkeypatch.setenv(name, "my-login")
    monkeypatch.setenv("RULEBINDER_EDITOR", variable)
    bench.archive.edit("rules", by=option).proofread_records("rules/7.1")
    assert f'by = "{signed}"' in bench.path("rules").read_text()
