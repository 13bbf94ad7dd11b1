"""The page, in real browsers."""

import os
import re
import shutil

import pytest

from play.browsers import button, expect, expect_lit
from play.tool import LAB, Tool
from support import run_cli

pytestmark = pytest.mark.slow


@pytest.fixture
def page(blank_page, tool):
    blank_page.goto(tool.url)
    expect(blank_page.locator("#active")).to_have_text("Closed")
    return blank_page


def tab_to(page, selector, key="Tab"):
    for _ in range(40):
        page.keyboard.press(key)
        if page.locator(f"{selector}:focus-visible").count():
            return
    pytest.fail(f"Tab does not reach {selector}")


def test_a_run_is_played_rewound_saved_and_loaded(page, tool):
    page.get_by_label("is_staff()").press_sequentially("false, true")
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
    tool.do("save", name="Second")
    tool.do("load", name="Second")
    expect(page.locator("#scenarios")).to_have_value("Second")


def test_the_keyboard_is_enough(page):
    tab_to(page, "#set-up")
    page.keyboard.press("Enter")
    expect(page.locator("#clock")).to_contain_text("before start")
    tab_to(page, "#field-delay")
    page.keyboard.type("20\n")
    tab_to(page, "#field-lever", "Shift+Tab")
    page.keyboard.press("Space")
    page.keyboard.press("l")
    expect(page.locator("#timers")).to_contain_text("0.020 s")
    tab_to(page, "#timeline", "Shift+Tab")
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


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)  # Firefox cannot emulate a scheme
def test_it_follows_the_colour_scheme(page):
    brightness = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colour = page.evaluate("() => getComputedStyle(document.body).backgroundColor")
        brightness.append(int(re.search(r"\d+", colour)[0]))
    assert brightness[0] > 200 > 50 > brightness[1]


def test_it_fits_a_narrow_screen(page):
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("() => document.documentElement.scrollWidth") <= 360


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
    expect(page.locator("#offline")).to_contain_text(f"--port {bare.port}")
    expect(page.locator("#offline")).to_be_visible()


def test_quick_keys_all_count_and_a_restart_can_be_undone(page, tool):
    tool.run(30)
    clock = page.locator("#clock")
    expect(clock).to_contain_text("frame 30 ")
    # All in one task, so that no answer can come between them.
    page.evaluate("""() => [...",,,,,,,."].forEach((key) =>
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true})))""")
    expect(clock).to_contain_text("frame 24 ")
    page.keyboard.press("r")
    expect(clock).to_contain_text("frame 0 ")
    page.keyboard.press("u")
    expect(clock).to_contain_text("frame 24 ")
    page.locator("#speed").focus()
    page.keyboard.press("k")
    expect(page.locator("#run")).to_have_text("Pause")


def test_a_bad_dt_is_explained_until_it_is_mended_and_a_slow_run_says_so(page):
    page.locator("#dt").fill("fast")
    button(page, "Run").click()
    expect(page.locator("#toast")).to_contain_text("dt is a frame's length in ms")
    page.locator("#dt").fill("1")
    assert page.locator("#toast").text_content() == ""
    page.locator("#speed").select_option("60")
    page.evaluate("""() => {
        const quick = fetch;
        const wait = () => new Promise((resolve) => setTimeout(resolve, 200));
        window.fetch = (...all) => wait().then(() => quick(...all));
    }""")
    button(page, "Run").click()
    expect(page.locator("#lag")).to_contain_text(re.compile(r"Cannot keep up: running at \d"))
    button(page, "Pause").click()
    expect(page.locator("#lag")).to_be_hidden()


def test_a_double_click_saves_once(page, tool):
    button(page, "Save as scenario").dblclick()
    expect(page.locator("#toast")).to_contain_text("Saved")
    button(page, "Step").click()
    expect(page.locator("#clock")).to_contain_text("frame 1 ")
    assert page.locator("#toast").text_content() == ""
    assert tool.view()["scenarios"] == ["A recorded run"]


MOTTO = "A value that is a good deal longer than the box that it stands in"
SIGN = f"""\
data: ['const char *motto = "{MOTTO}"', int lit]
events: [light(bool on)]
states:
  Up: {{transitions: [{{on: light, do: lit += on}}]}}
"""


def test_a_spec_broken_at_launch_plays_once_it_is_mended(blank_page, tmp_path):
    page = blank_page
    with Tool(tmp_path, "states: {A: {to: B}}") as tool:
        page.goto(tool.url)
        expect(page.locator("#problem")).to_contain_text("lab.yaml:1")
        expect(page.locator("button:visible")).to_have_count(0)
        page.keyboard.type("klr,.f0")
        tool.edit(SIGN)
        expect_lit(page, "Up")
        expect(page.locator("#problem")).to_be_hidden()

        expect(page.locator("#data .whole:visible")).to_have_text(f'"{MOTTO}"')
        page.get_by_role("switch", name="on").check()
        for count in "12":
            button(page, "light").click()
            expect(page.locator("#field-lit")).to_have_value(count)


def test_a_phase_has_a_button(blank_page, tmp_path):
    spec = "phases: [draw(int x)]\ncalls: [void paint(int x)]\n"
    spec += "states: {A: {phase: {draw: paint(x)}}}"
    with Tool(tmp_path, spec) as tool:
        blank_page.goto(tool.url)
        blank_page.locator("#phases input").fill("7")
        button(blank_page, "draw").click()
        expect(blank_page.locator("#log")).to_contain_text("paint(7)")
        blank_page.goto("about:blank")
