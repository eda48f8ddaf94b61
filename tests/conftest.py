"""Fixtures that several folders of tests share."""

import shutil

import pytest

BROWSERS = {
    "chromium": (["chromium", "chromium-browser"], {"args": ["--disable-gpu", "--disable-quic"]}),
    "firefox": (["firefox-esr", "firefox"], {"channel": "moz-firefox"}),  # not Playwright's own build
}


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request):
    sync_api = pytest.importorskip("playwright.sync_api")
    programs, options = BROWSERS[request.param]
    path = next(filter(None, map(shutil.which, programs)), None)
    if path is None:
        pytest.skip(f"{request.param} is not on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright[request.param].launch(executable_path=path, **options)


@pytest.fixture
def tab(browser):
    """A page as wide as a phone. `tab.requested` lists its requests, and any error in it fails the test."""
    page, errors = browser.new_page(viewport={"width": 360, "height": 740}), []
    page.requested = []
    page.on("request", lambda request: page.requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: (errors.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
    yield page
    page.close()
    assert not errors
