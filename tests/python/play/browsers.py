"""Starts the system's own browsers under Playwright."""

import shutil
from contextlib import contextmanager

from support.toolchain import require_tool, skip_or_fail

try:
    from playwright.sync_api import expect, sync_playwright
except ImportError:
    expect = sync_playwright = None

BROWSERS = ["chromium", "firefox"]
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def launched(name):
    if not sync_playwright:
        skip_or_fail("playwright is not installed")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        if name == "chromium":
            program = shutil.which("chromium-browser") or require_tool("chromium")
            flags = [*OFFLINE, "--disable-gpu", "--disable-quic", "--no-first-run"]
            yield playwright.chromium.launch(executable_path=program, args=flags)
            return
        program = shutil.which("firefox-esr") or require_tool("firefox")
        # This channel speaks WebDriver BiDi, which needs no patched Firefox.
        yield playwright.firefox.launch(executable_path=program, channel="moz-firefox")


@contextmanager
def watched_page(browser):
    """Fails the test for a script error, a breach of the policy, or a request to elsewhere."""
    page, errors, urls = browser.new_page(viewport={"width": 1024, "height": 700}), [], []
    page.on("pageerror", lambda error: errors.append(error.message))
    page.on("console", lambda message: "Policy" in message.text and errors.append(message.text))
    page.on("request", lambda request: urls.append(request.url))
    yield page
    page.close()
    assert errors == []
    assert all(url.startswith("http://127.0.0.1:") for url in urls)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_lit(page, state):
    expect(page.locator("#picture .state.active")).to_have_id(f"state-{state}")
