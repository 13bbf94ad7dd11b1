"""A machine of 60 states, in a window of 1024 by 700."""

import pytest

from play.browsers import button, expect
from play.tool import Tool
from support import require_tool
from support.large_machine import large_spec

pytestmark = pytest.mark.slow
FIRST = "TownExploreBegin"


@pytest.fixture(scope="module")
def quest(tmp_path_factory):
    require_tool("dot")
    with Tool(tmp_path_factory.mktemp("quest"), large_spec()) as tool:
        yield tool


@pytest.fixture
def page(blank_page, quest):
    quest.do("fold", names=[])
    quest.reset()
    blank_page.goto(quest.url)
    expect_readable(blank_page, FIRST)
    return blank_page


def state(page, name):
    return page.locator(f'[id="state-{name}"]')


def expect_readable(page, name):
    """All of it is in view, and its name is at least 11 pixels high."""
    expect(state(page, name)).to_be_in_viewport(ratio=0.99)
    assert state(page, name).locator("text, h3").first.bounding_box()["height"] >= 11


def width(page):
    return state(page, FIRST).bounding_box()["width"]


def test_the_view_follows_until_the_user_moves_away(page):
    button(page, "travel").click()
    expect_readable(page, "ForestExploreBegin")
    page.mouse.move(600, 400)
    page.mouse.down()
    page.mouse.move(500, 380, steps=2)
    page.mouse.up()
    expect(button(page, "Follow")).to_have_attribute("aria-pressed", "false")
    button(page, "travel").click()
    expect(page.locator("#active")).to_contain_text("CaveExploreBegin")
    expect(state(page, "CaveExploreBegin")).not_to_be_in_viewport()
    page.keyboard.press("f")
    expect_readable(page, "CaveExploreBegin")
    button(page, "Outline").click()
    button(page, "travel").click()
    expect_readable(page, "CastleExploreBegin")


def test_keys_and_the_wheel_zoom_and_pan(page):
    page.locator("#picture").focus()
    page.keyboard.press("0")
    for name in ("Town", "Over"):
        expect(state(page, name)).to_be_in_viewport(ratio=0.99)
    before = state(page, FIRST).bounding_box()
    page.keyboard.press("ArrowLeft")
    assert state(page, FIRST).bounding_box()["x"] == pytest.approx(before["x"] + 60, abs=1)
    page.keyboard.press("+")
    assert width(page) == pytest.approx(before["width"] * 1.25, abs=1)
    page.keyboard.press("0")
    state(page, "Over").hover()
    page.mouse.wheel(0, -1000)
    expect(state(page, FIRST)).not_to_be_in_viewport()
    expect(state(page, "Over")).to_be_in_viewport()
    page.keyboard.press("f")
    expect_readable(page, FIRST)


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)  # only it can be sent two touches
def test_two_fingers_zoom(page):
    page.keyboard.press("0")
    before, session = width(page), page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 40), ("touchMove", 80), ("touchMove", 120), ("touchEnd", 0)):
        points = [{"x": 650 + way * reach, "y": 400} for way in (-1, 1) if reach]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert width(page) == pytest.approx(before * 3, rel=0.1)


def test_parents_fold_and_a_search_unfolds_what_hides_its_state(page):
    button(page, "Fold TownExplore").click()
    expect(page.locator(".folded.active")).to_contain_text("4 states inside")
    expect_readable(page, "TownExplore")
    button(page, "Unfold TownExplore").click()
    expect_readable(page, FIRST)
    button(page, "Fold all").click()
    expect(page.locator("#picture .state")).to_have_count(5)
    page.keyboard.press("/")
    page.keyboard.type("restcheck\n")
    expect_readable(page, "TownRestCheck")
    page.keyboard.press("Enter")
    expect_readable(page, "ForestRestCheck")
    expect(page.locator(".found")).to_have_id("state-ForestRestCheck")
    page.keyboard.type("mate\n")
    expect(page.locator("#toast")).to_contain_text("No state")
