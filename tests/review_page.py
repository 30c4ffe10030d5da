"""Serving the review page, and working it as an editor does."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect

from rulebinder.review.server import ReviewServer
from rulebinder.review.session import Session

expect.set_options(timeout=30_000)


@contextmanager
def serving(bench):
    with ReviewServer(Session(bench.archive, "An editor"), 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()


def settled(page):
    expect(page.locator("dialog")).to_be_hidden()
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#status")).not_to_have_text("Saving…")


def press(page, *keys):
    for key in keys:
        settled(page)
        page.keyboard.press(key)


def fill(page, **values):
    for name, value in values.items():
        page.locator(f"dialog [name={name}]").fill(value)
    page.keyboard.press("Control+Enter")


def drop(page, path):
    mouse = page.context.new_cdp_session(page)
    held = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": step, "x": 200, "y": 300, "data": held})


def choose(page, word):
    settled(page)
    page.locator("#records").get_by_text(word, exact=True).click()
