"""Driving a machine, going back in time, editing its spec, and saving the run."""

import random

import pytest

from play.tool import LAB, Tool
from statec.tools.play.recording import Recording
from statec.tools.scenario import model as m
from support import run_cli


def texts(run, kind):
    return [row["text"] for row in run["log"] if row["kind"] == kind]


def open_by_badge(tool):
    tool.do("returns", name="is_staff", values=["false", "true"])
    assert tool.send("badge", "7")["log"][-2]["why"] == "nothing took it"
    return tool.send("badge", "8")


def test_a_move_is_shown_with_its_reason_its_flags_and_its_timer(tool):
    move = open_by_badge(tool)["log"][-1]
    assert (move["text"], move["why"]) == ("Closed → Open", "on badge, if is_staff(id)")
    assert LAB.splitlines()[int(move["place"].removeprefix("line ")) - 1].strip() == "- on: badge"
    run = tool.run(4)
    assert (run["active"], run["show"], run["fields"]["count"]) == (["Open"], ["light"], "1")
    assert run["timers"] == [{"state": "Open", "label": "after delay", "left": "0.060 s"}]
    assert (run["log"][-1]["text"], run["log"][-1]["times"]) == ('hum("<b>la</b>")', 4)


def test_every_moment_looks_as_it_did_when_it_was_the_present(tool):
    rng, seen = random.Random(1), {}
    for _ in range(40):
        lever = rng.choice(["true", "false"])
        tool.do("set", name="lever", value=lever)
        run = tool.run(rng.randint(1, 15))
        seen[run["moment"]] = run
    for moment in rng.sample(sorted(seen), 12):
        run = tool.do("seek", moment=moment)
        for key in ("frame", "seconds", "active", "fields", "timers", "taken", "log"):
            assert run[key] == seen[moment][key]


def test_going_on_from_the_past_replaces_the_future(tool):
    tool.run(5)
    tool.do("tap", name="lever", dt=10)
    assert tool.do("seek", moment=3)["end"] == 9
    run = tool.run(4)
    assert (run["frame"], run["end"], run["active"], run["marks"]) == (6, 7, ["Closed"], [])


def test_data_is_set_before_start_and_survives_a_restart(tool):
    assert "before start" in tool.view(do="set", name="delay", value="30")["error"]
    tool.do("seek", moment=0)
    tool.do("set", name="delay", value="LIMIT * 10")
    tool.do("tap", name="lever", dt=10)
    assert tool.run(3)["active"] == ["Closed"]
    run = tool.do("restart")
    assert (run["frame"], run["fields"]["delay"], run["fields"]["lever"]) == (0, "30", "true")


def test_a_fault_ends_the_step_and_the_run_goes_on(tool):
    tool.do("set", name="heat", value="10")
    run = tool.run(50)
    assert (run["frame"], run["trouble"][0]["text"]) == (1, "Fault: stack_empty")
    tool.do("set", name="heat", value="0")
    assert tool.run(2)["trouble"] == []


def test_a_tap_that_faults_is_still_let_go(tool):
    tool.edit(LAB.replace("when: lever\n        to: Open", "when: lever\n        pop: true"))
    run = tool.do("tap", name="lever", dt=10)
    assert (run["fields"]["lever"], run["trouble"][0]["kind"]) == ("false", "fault")


def test_each_region_s_move_lists_the_states_that_it_entered(tool):
    region = "{states: {X0: {transitions: [{on: go, to: X1}]}, X1: {states: {X2: {}}}}}"
    regions = "".join(f"  {name}: {region.replace('X', name)}\n" for name in "AB")
    tool.edit(f"events: [go]\nregions:\n{regions}")
    moves = [(row["text"], row["entered"]) for row in tool.send("go")["log"][-2:]]
    assert moves == [("A0 → A1", ["A2"]), ("B0 → B1", ["B2"])]


def test_a_broken_invariant_halts_the_run_and_is_not_saved(tool):
    run = tool.send("spoil")
    assert run["halted"]
    assert run["trouble"][0]["why"] == "count < 100"
    assert "would fail" in tool.view(do="save", name="x")["error"]
    assert not tool.do("seek", moment=run["moment"] - 1)["halted"]


def test_a_crash_is_traced_to_its_frame(tool):
    tool.send("doom")
    run = tool.run(500)
    assert "crashed" in run["trouble"][0]["text"]
    assert (run["frame"], run["fields"]["count"], run["end"]) == (7, "6", run["moment"])
    assert tool.do("restart")["active"] == ["Closed"]


def test_a_hang_is_reported_and_the_tool_lives_on(tool):
    assert "hangs" in tool.send("spin")["trouble"][0]["text"]
    assert tool.do("restart")["active"] == ["Closed"]


def test_an_edit_replays_the_run_and_a_mistake_loses_nothing(tool):
    open_by_badge(tool)
    assert tool.run(12)["active"] == ["Closed"]
    tool.edit(LAB.replace("to: Doomed", "to: Domed"))
    view = tool.view()
    assert "lab.yaml:33:9: error" in view["problem"]
    assert view["run"]["frame"] == 12
    tool.edit(LAB.replace("badge", "card"))
    assert "leaves out `send badge(7)`" in tool.view()["remarks"]
    tool.edit(LAB.replace("delay = 100", "delay = 500"))
    view = tool.view()
    assert (view["problem"], view["run"]["frame"], view["run"]["active"]) == ("", 12, ["Open"])


def test_an_edit_to_a_base_reloads_even_if_it_was_missing(tool):
    base = tool.spec.with_name("base.yaml")
    tool.edit(f"{LAB}\nextends: base.yaml\n")
    assert "cannot read" in tool.view()["problem"]
    for value in ("7", "88"):
        base.write_bytes(f"data: int inherited = {value}".encode())
        assert tool.view()["run"]["fields"]["inherited"] == value


def test_a_value_whose_name_is_gone_is_left_out_and_time_follows_a_new_clock(tool):
    tool.do("set", name="heat", value="LIMIT + 1")
    assert tool.run(25)["fields"]["heat"] == "4.0"
    tool.edit(LAB.replace("LIMIT", "MOST").replace("clock: ms", "clock: us"))
    view = tool.view()
    assert "leaves out `set heat = LIMIT + 1`" in view["remarks"]
    assert (view["run"]["fields"]["heat"], view["run"]["seconds"]) == ("0.0", 0.25)


def test_a_saved_run_passes_notices_a_change_and_loads_again(tool):
    tool.do("seek", moment=0)
    tool.do("set", name="delay", value="50")
    open_by_badge(tool)
    tool.run(3)
    tool.do("run", frames=2, dt=25)
    tool.send("under")
    saved = tool.do("save", name="It's: #1")
    assert tool.view(do="save", name="It's: #1")["scenarios"] == ["It's: #1"]
    tool.run(1)
    assert tool.view(do="save", name="It's: #1")["scenarios"] == ["It's: #1", "It's: #1 2"]
    assert "2 passed" in run_cli("test", tool.spec).out
    tool.reset()
    loaded = tool.do("load", name="It's: #1")
    assert (loaded["fields"], loaded["log"]) == (saved["fields"], saved["log"])
    assert tool.view()["loaded"] == "It's: #1"
    changed = tool.spec.parent / "changed"
    changed.mkdir()
    (changed / "lab.yaml").write_text(LAB.replace("count++", "count--"))
    tool.spec.with_name("lab.test.yaml").rename(changed / "lab.test.yaml")
    assert run_cli("test", changed).status == 1


def test_an_hour_is_replayed_with_its_moves_but_only_its_latest_calls(tool):
    tool.do("seek", moment=0)
    tool.do("set", name="delay", value="4000000")
    tool.do("tap", name="lever", dt=10)
    end = tool.run(360_000)["end"]
    run = tool.do("seek", moment=end - 1)
    assert (run["frame"], run["timers"][0]["left"]) == (360_000, "400.010 s")
    assert texts(run, "move") == ["Closed → Open"]
    assert run["log"][-1]["times"] == run["frame"] - run["quietUntil"] + 1 == 2001


RESTLESS = """\
clock: ms
data: [int count]
calls: [bool ask()]
states:
  A: {update: count++, transitions: [{when: count < 30000, to: B}]}
  B: {transitions: [{after: 10ms, to: A}], states: {B1: }}
"""


@pytest.mark.slow
def test_a_long_replay_keeps_the_latest_moves_however_long_ago_they_were(tool):
    tool.edit(RESTLESS)
    tool.reset()
    for _ in range(16):  # short enough to be logged in full
        seen = tool.run(4000)
    assert len(seen["log"]) == 200
    assert seen["marks"][-1] < 61_000
    tool.do("seek", moment=0)
    replayed = tool.do("seek", moment=seen["moment"])
    assert (seen["quietUntil"], replayed["quietUntil"]) == (0, 62_000)
    assert (replayed["log"], replayed["marks"]) == (seen["log"], seen["marks"])
    tool.reset()


def test_a_long_run_of_transitions_that_stay_is_saved(tool):
    tool.edit(RESTLESS.replace("when: count < 30000, to: B", "when: count > 0"))
    tool.reset()
    tool.run(51_000)
    assert tool.view(do="save", name="Long")["scenarios"] == ["Long"]


def test_a_saved_run_ignores_the_calls_that_the_file_ignores(tool):
    path = tool.spec.with_suffix(".test.yaml")
    path.write_bytes(b"ignore_calls: is_staff\nscenarios:\n  - {name: a, steps: [stop]}\n")
    open_by_badge(tool)
    tool.do("save", name="b")
    assert "is_staff(" not in path.read_text("utf-8")
    assert "2 passed" in run_cli("test", tool.spec).out


def test_frames_in_a_row_are_one_step_that_can_be_split():
    recording = Recording([m.Start()])
    for _ in range(100):
        recording.append(m.RunFrames(3, 10), merge=True)
    recording.split(11)
    assert recording.steps == [m.Start(), m.RunFrames(10, 10), m.RunFrames(290, 10)]
    assert list(recording.between(9, 12)) == [m.RunFrames(2, 10), m.RunFrames(1, 10)]


BODY = "#include <stdbool.h>\ntypedef struct { bool down; struct { float x, y; } vel; } Body;\n"
HERO = """\
include: body.h
types: [Body]
inputs: [Body body, float stick]
data: [char last]
events: [key(char letter)]
states:
  Air:
    transitions:
      - {when: body.down and body.vel.y < 0, to: Ground}
      - {on: key, do: last = letter}
  Ground:
"""


def test_each_member_that_the_spec_names_has_a_control(tmp_path):
    (tmp_path / "body.h").write_text(BODY)
    with Tool(tmp_path, HERO) as tool:
        controls = tool.view(do="seek", moment=1)["machine"]["fields"]
        assert [(each["name"], each["kind"]) for each in controls[:4]] == [
            ("body", "opaque"),
            ("body.down", "bool"),
            ("body.vel.y", "number"),
            ("stick", "real"),
        ]
        assert tool.send("key", "'('")["fields"]["last"] == "40"
        run = tool.do("set", name="body", value="(Body){.down = 1, .vel = {0, 2}}")
        assert (run["fields"]["body.down"], run["fields"]["body.vel.y"]) == ("true", "2.0")
        tool.do("set", name="body.vel.y", value="-0.5")
        assert tool.run(1)["active"] == ["Ground"]
        tool.do("save", name="It lands")


def test_looking_along_the_timeline_keeps_the_steps_that_an_edit_left_out(tool):
    tool.run(2)
    open_by_badge(tool)
    tool.run(5)
    tool.edit(LAB.replace("badge", "card"))
    tool.do("seek", moment=0)
    run = tool.do("seek", moment=7)
    assert (run["frame"], run["active"]) == (5, ["Closed"])
    tool.edit(LAB)
    view = tool.view()
    assert (view["run"]["frame"], view["run"]["end"], view["run"]["active"]) == (5, 11, ["Open"])
    assert "leaves out" not in view["remarks"]


def test_undo_brings_back_the_run_even_after_two_restarts(tool):
    open_by_badge(tool)
    tool.run(5)
    before = tool.do("seek", moment=6)
    tool.do("restart")
    assert tool.do("restart")["end"] == 1
    after = tool.do("undo")
    for key in ("moment", "end", "active", "log"):
        assert after[key] == before[key]
    assert "no earlier run" in tool.view(do="undo")["error"]


SHAPES = """\
#include <stdlib.h>
typedef struct vec { float x, y; } Vec;
typedef enum { RED, BLUE } Colour;
typedef struct {
    Vec at;
    struct vec *next;
    void (*done)(int, int);
    struct { unsigned char rgb[2]; } tint;
    Colour colour : 2;
} Sprite;
"""
PAINTER = """\
clock: ms
include: shapes.h
types: [Sprite]
data: [int n]
events: [paint(Sprite sprite), count]
calls: [void draw(Sprite sprite), void tick(int n), void hum(int n)]
states:
  A: {transitions: [{on: paint, do: draw(sprite)}, {on: count, to: B}]}
  B: {update: [hum(1), hum(2), tick(++n)]}
"""


def test_the_log_shows_each_call_with_its_own_arguments(tool):
    tool.spec.with_name("shapes.h").write_text(SHAPES)
    tool.edit(PAINTER)
    tool.reset()
    run = tool.send("paint", "{.at = {1, 2}, .colour = BLUE}")
    members = ".at.x = 1.0, .at.y = 2.0, .tint.rgb[0] = 0, .tint.rgb[1] = 0, .colour = 1"
    assert texts(run, "call") == [f"draw({{{members}}})"]
    tool.send("count")
    rows = [(row["text"], row["times"]) for row in tool.run(3)["log"][-5:]]
    assert rows == [("hum(1)", 3), ("hum(2)", 3), ("tick(1)", 1), ("tick(2)", 1), ("tick(3)", 1)]
    run = tool.run(500)
    assert (texts(run, "move"), "tick(503)" in texts(run, "call")) == (["A → B"], True)
    assert run["callsCutAt"] > 400
    tool.reset()


def test_a_phase_runs_on_a_machine_with_a_tick_clock(tmp_path):
    spec = """\
clock: 20ms
phases: [draw(int x)]
calls: [void paint(int x)]
states:
  A:
    data: int n = 2
    phase: {draw: paint(x + n)}
    transitions: [{after: 1s, to: B}]
  B:
"""
    with Tool(tmp_path, spec) as tool:
        assert tool.do("run", frames=5, dt=1)["seconds"] == 0.1
        run = tool.do("phase", name="draw", values=["40"])
        assert (texts(run, "host")[-1], texts(run, "call")) == ("phase draw(40)", ["paint(42)"])
