"""A real Chromium, and visitors who each have a browser profile of their own."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.visitor import PATIENCE_MS, Visitor, require

# The shell is first, since the others build a whole window for every visitor.
_BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


# Playwright keeps an event loop running in this thread, which no other module should meet.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    require(program, "the browser tests need chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def new_visitor(browser, service_url):
    """Makes visitors. A script error or a breach of the page's policy fails the test."""
    visitors = []

    def new(url=service_url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield new
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
