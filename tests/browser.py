"""A Chromium page for tests: `from browser import chromium, page  # noqa: F401`."""

import os
import shutil
from urllib.parse import urlsplit

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")


def _unavailable(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="module")  # Playwright holds the thread's event loop, so it must not outlive its module
def chromium():
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if program is None:
        _unavailable("browser tests need Chromium on PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        _unavailable("browser tests need the playwright package")
    with sync_playwright() as playwright:
        # No name resolves, so the browser's own background services reach nothing.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=program, args=[offline, "--no-proxy-server"])
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """Fails the test if a script throws, or if the page asks for anything but files and 127.0.0.1."""
    context = chromium.new_context(viewport={"width": 1280, "height": 800})
    page = context.new_page()
    errors, addresses = [], []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: addresses.append(request.url))
    yield page
    context.close()
    assert not errors
    assert not [address for address in addresses if urlsplit(address).hostname not in (None, "127.0.0.1")]
