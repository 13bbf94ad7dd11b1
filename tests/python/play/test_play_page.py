"""The page, in a real Chromium."""

import os
import re
import shutil

import pytest

from play.tool import LAB, Tool
from support import run_cli
from support.toolchain import require_tool, skip_or_fail

try:
    from playwright.sync_api import expect, sync_playwright
except ImportError:
    sync_playwright = None

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    if not sync_playwright:
        skip_or_fail("playwright is not installed")
    program = shutil.which("chromium-browser") or require_tool("chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        flags = [*OFFLINE, "--disable-gpu", "--disable-quic", "--no-first-run"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def page(browser, tool):
    """Fails the test for a script error, a breach of the policy, or a request to elsewhere."""
    page, errors, urls = browser.new_page(), [], []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: "Policy" in message.text and errors.append(message.text))
    page.on("request", lambda request: urls.append(request.url))
    page.goto(tool.url)
    expect(page.locator("#active")).to_have_text("Closed")
    yield page
    page.close()
    assert errors == []
    assert all(url.startswith("http://127.0.0.1:") for url in urls)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_lit(page, state):
    expect(page.locator("#picture .state.active")).to_have_id(f"state-{state}")


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus-visible").count():
            return
    pytest.fail(f"Tab does not reach {selector}")


def test_a_run_is_played_rewound_saved_and_loaded(page, tool):
    page.get_by_label("is_staff()").fill("false, true")
    for _ in range(2):
        button(page, "badge").click()
    expect_lit(page, "Open")
    expect(page.locator("#picture .taken")).to_contain_text("on badge")
    expect(page.get_by_label("count")).to_have_value("1")
    button(page, "Run").click()
    expect(page.locator("#log .move").first).to_contain_text("after delay")
    button(page, "Pause").click()
    page.get_by_label("Name for the scenario").fill("From the page")
    button(page, "Save as scenario").click()
    expect(page.locator("#toast")).to_contain_text("Saved")
    assert "1 passed" in run_cli("test", tool.spec).out
    page.locator("#log .move").last.click()
    expect_lit(page, "Open")
    button(page, "Restart").click()
    expect(page.locator("#log .move")).to_have_count(0)
    button(page, "Load").click()
    expect(page.locator("#log .move")).to_have_count(2)


def test_the_keyboard_is_enough(page):
    tab_to(page, "#set-up")
    page.keyboard.press("Enter")
    expect(page.locator("#clock")).to_contain_text("before start")
    tab_to(page, "#field-delay")
    page.keyboard.type("20\n")
    tab_to(page, "#field-lever")
    page.keyboard.press("Space")
    page.keyboard.press("l")
    expect(page.locator("#timers")).to_contain_text("0.020 s")
    tab_to(page, "#timeline")
    page.keyboard.press("ArrowLeft")
    expect_lit(page, "Closed")
    page.keyboard.press(".")
    expect_lit(page, "Open")
    tab_to(page, "#log button")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect_lit(page, "Closed")


def test_trouble_is_shown_and_the_specs_text_stays_text(page, tool):
    expect(page.locator("#doc")).to_have_text("<img src=x onerror=alert(1)> & more")
    expect(page.locator("#state-Open")).to_contain_text('hum("<b>la</b>")')
    button(page, "doom").click()
    button(page, "Run").click()
    expect(page.locator("#trouble")).to_contain_text("crashed")
    expect(page.locator("#run")).to_have_text("Run")
    tool.edit(LAB.replace("to: Doomed", "to: <i>Domed</i>"))
    expect(page.locator("#problem")).to_contain_text("to: <i>Domed</i>")
    tool.edit(LAB.replace("abort()\n", "count = 0\n").replace("Doomed", "Spared"))
    expect_lit(page, "Spared")
    expect(page.locator("#problem:visible, #trouble:visible")).to_have_count(0)


def test_it_follows_the_colour_scheme_and_fits_a_narrow_screen(page):
    brightness = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("() => getComputedStyle(document.body).backgroundColor")
        brightness.append(int(re.search(r"\d+", colour)[0]))
    assert brightness[0] > 200 > 50 > brightness[1]
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360


def test_without_graphviz_an_outline_is_lit(page, tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    for path in filter(None, map(shutil.which, ("cc", "as", "ld"))):
        (programs / os.path.split(path)[1]).symlink_to(path)
    with Tool(tmp_path, LAB, PATH=str(programs), CC="cc") as bare:
        page.goto(bare.url)
        expect(page.locator("#no-svg")).to_contain_text("Graphviz")
        button(page, "Tap lever").click()
        expect_lit(page, "Open")
        expect(page.locator(".outline .taken")).to_have_text("when lever → Open")
    expect(page.locator("#offline")).to_be_visible()
