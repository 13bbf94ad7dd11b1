"""The page on a machine with named timers, a state's data, a sequence and a child."""

import pytest

from play.browsers import button, expect
from play.tool import Tool
from support import write_files

GUN = """\
clock: ms
inputs: [int range]
data: [int shots]
events: [trigger]
calls: [int bang(int shot)]
states:
  Loaded:
    show: ready
    transitions:
      - {on: trigger, if: range > 0, do: shots += 1 + bang(shots), to: Cooling}
  Cooling:
    transitions: [{after: 2s, to: Loaded}]
"""
TANK = """\
machine: Tank
clock: ms
machines: {gun: gun.yaml}
events: [fire]
timers: [shaken]
states:
  Fighting:
    run: gun
    data: [int volleys = 1]
    states:
      Aiming:
        transitions:
          - {on: fire, if: gun.trigger(), do: [volleys++, start shaken(5s)], to: Recoil}
      Recoil:
        sequence:
          - {name: Back, after: 2 frames}
          - {name: Forth, after: 1s}
        transitions: [{done: Recoil, to: Aiming}]
"""


@pytest.fixture(scope="module")
def tank(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tank")
    write_files(folder, {"gun.yaml": GUN})
    with Tool(folder, TANK) as tool:
        yield tool


def test_the_page_shows_them_all(blank_page, tank):
    page = blank_page
    tank.reset()
    page.goto(tank.url)
    expect(page.locator("#flags .on")).to_contain_text("gun.show.ready")
    page.get_by_label("gun.input.range").select_text()
    page.keyboard.type("3")
    page.keyboard.press("Enter")
    button(page, "fire").click()
    expect(page.locator('[id="state-gun.Cooling"].active')).to_be_attached()
    expect(page.locator("#flags .on")).to_have_count(0)
    expect(page.locator("#timers")).to_contain_text("shaken 5.000 s")
    expect(page.locator("#timers")).to_contain_text("gun.Cooling after 2s2.000 s")
    expect(page.locator("#state-data")).to_have_text("Fighting.volleys2")
    expect(page.get_by_label("gun.data.shots")).to_have_value("1")
    expect(page.locator("#log")).to_contain_text("gun.yaml:10")
    expect(page.locator("#sequences .on")).to_contain_text("Back")
    button(page, "Step").click(click_count=2)
    expect(page.locator("#sequences .on")).to_contain_text("Forth")


def test_a_run_with_a_child_is_saved_by_path(tank):
    tank.reset()
    tank.do("set", name="gun.input.range", value="1")
    tank.do("returns", name="gun.bang", values=["4"])
    assert tank.send("fire")["fields"]["gun.data.shots"] == "5"
    tank.do("save", name="a shot")
    saved = tank.spec.with_name("lab.test.yaml").read_text()
    assert "gun.bang(0)" in saved
    assert "gun.data.shots: 5" in saved
