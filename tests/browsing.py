"""Chromium for any test, as the `browser` and `page` fixtures."""

import os
import shutil

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    found = os.environ.get("RULEBINDER_CHROMIUM") or next(
        filter(None, map(shutil.which, NAMES)), None
    )
    if not found:
        pytest.skip("needs Chromium on PATH, or its path in RULEBINDER_CHROMIUM")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A tab in a new profile. An uncaught script error fails the test."""
    with browser.new_context(service_workers="block") as context:
        tab = context.new_page()
        errors = []
        tab.on("pageerror", lambda error: errors.append(error.message))
        yield tab
    assert errors == []
