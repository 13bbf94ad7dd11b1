"""Child machines, compiled with their parents and run."""

import pytest

from behaviour.playing import play
from support import run_cli, write_files

GUN = """
inputs: [int range]
data: [int shots]
events: [trigger, load(int rounds)]
calls: [void say(const char *text)]
phases: [draw(int layer)]
enter: say("+gun")
exit: say("-gun")
phase: {draw: say("gun")}
states:
  Loaded:
    show: ready
    update: say("gun.update")
    transitions:
      - {on: trigger, if: range > 0, do: shots++, to: Cooling}
  Cooling:
    transitions:
      - {after: 2s, if: shots < 2, to: Loaded, else: Empty}
      - {on: load, do: shots -= rounds}
  Empty: {final: true}
"""
HOST = """
#include "gun.c"
void gun_host_say(Gun *self, const char *text) { (void)self; SAY(text); }
"""


@pytest.fixture
def with_gun(tmp_path):
    [path] = write_files(tmp_path, {"gun.yaml": GUN})
    assert run_cli("generate", path, "-o", tmp_path).status == 0

    def run(spec, calls, **options):
        top = f"    machines: {{gun: '{path}'}}"
        return play(top + spec, calls, host=HOST, flags=["-I", tmp_path], **options)

    return run


def test_a_child_starts_after_enter_updates_before_the_transitions_and_stops_before_exit(with_gun):
    spec = """
    states:
      A:
        run: gun
        update: say("update")
        transitions: [{when: true, do: say("do"), to: B}]
      B:
    """
    log = with_gun(spec, "START; FRAME(1); FRAME(1)", started=False)
    assert log == "+A +gun update gun.update -gun -A do +B"


FIGHT = """
    events: [fire, pause, quit]
    states:
      Fighting:
        run: gun
        enter: gun.input.range = 12
        transitions:
          - {on: fire, if: in(gun.Loaded) and gun.show.ready, do: num(gun.trigger())}
          - {on: fire, do: num(gun.trigger())}
          - {changed: gun.data.shots, do: say("shot")}
          - {on: pause, push: Menu, suspend: true}
          - {done: gun, to: Retreating}
      Menu:
        transitions: [{on: pause, pop: true}, {on: quit, to: Retreating, clear: true}]
      Retreating:
        enter: gun.init()
        transitions: [{on: fire, to: Fighting}]
    """


def test_a_parent_calls_events_watches_a_field_and_hears_done(with_gun):
    calls = "ON(fire); ON(fire); FRAME(2); ON(fire); FRAME(2); NUM(m.data.gun.data.shots)"
    assert with_gun(FIGHT, calls) == "1 shot 0 1 shot -gun -Fighting +Retreating 0"


def test_next_due_counts_a_child_that_runs_and_a_suspended_child_waits(with_gun):
    due = "NUM(m_next_due(&m) == STATEC_NEVER ? -1 : m_next_due(&m));"
    calls = (
        f"{due} QUIETLY(ON(fire)); FRAME(0.5f); {due} ON(pause); FRAME(9); {due} ON(pause); {due}"
    )
    assert with_gun(FIGHT, calls, moves=False) == "-1 1.5 -1 1.5"


@pytest.mark.parametrize("calls", ["ON(quit)", "STOP"])
def test_a_suspended_child_stops_when_the_stack_is_cleared(with_gun, calls):
    assert with_gun(FIGHT, f"ON(pause); {calls}", moves=False) == "-gun"


def test_done_is_raised_once_for_each_run(with_gun):
    spec = """
    events: [again]
    states:
      A:
        run: gun
        enter: [gun.input.range = 1, gun.data.shots = 5]
        transitions:
          - {when: in(gun.Loaded), do: gun.trigger()}
          - {done: gun, do: say("done")}
          - {on: again, to: A}
    """
    log = with_gun(spec, "TIMES(4) FRAME(2); ON(again); TIMES(4) FRAME(2)", moves=False)
    assert log == "gun.update done -gun +gun gun.update done"


def test_a_childs_phase_follows_its_states_also_when_that_is_suspended(with_gun):
    spec = """
    events: [pause]
    phases: [draw(int layer)]
    covered_phases: draw
    states:
      Game:
        run: gun
        phase: {draw: say("game")}
        transitions: [{on: pause, push: Menu, suspend: true}]
        states: {Inner: {phase: {draw: say("inner")}}}
      Menu: {phase: {draw: say("menu")}}
    """
    log = with_gun(spec, "m_run_draw(&m, 0); ON(pause); m_run_draw(&m, 0)", moves=False)
    assert log == "game gun inner game gun inner menu"


def test_the_machine_itself_can_run_a_child_and_a_copy_holds_it(with_gun):
    spec = """
    run: gun
    events: [fire]
    regions:
      A: {transitions: [{on: fire, do: [gun.input.range = 1, gun.trigger()]}]}
      B:
    """
    calls = "M copy = m; ON(fire); NUM(m.data.gun.data.shots); m = copy; FRAME(1); STOP; STOP"
    assert with_gun(spec, calls, moves=False) == "1 gun.update -gun"


def test_a_child_that_a_timeout_starts_does_not_count_that_update(with_gun):
    spec = """
    timers: [wait]
    enter: start wait(1s)
    states:
      A: {transitions: [{timeout: wait, to: B}]}
      B:
        run: gun
        enter: gun.input.range = 1
        transitions: [{always: in(gun.Loaded), do: gun.trigger()}]
    """
    assert with_gun(spec, "FRAME(1); NUM(m_next_due(&m))", moves=False) == "+gun 2"


def test_generating_a_parent_generates_its_descendants_once(tmp_path):
    files = {
        "parts/gun.yaml": GUN,
        "parts/turret.yaml": "machines: {gun: gun.yaml}\nstates: {Up: {run: gun}}",
        "tank.yaml": "machines: {a: parts/turret.yaml, b: parts/gun.yaml}\n"
        "states: {A: {run: [a, b], transitions: [{when: in(a.gun.Empty), to: A}]}}",
    }
    paths = write_files(tmp_path, files)
    assert run_cli("generate", paths[2], paths[0], "-o", tmp_path / "out") == (0, "", "")
    assert {path.name for path in (tmp_path / "out").glob("*.c")} == {"gun.c", "turret.c", "tank.c"}
    test = "gun_is_in(&self->data.a.data.gun, GUN_STATE_EMPTY)"
    assert test in (tmp_path / "out" / "tank.c").read_text()


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("machines: {me: m.yaml}\nstates: {A: }", "cannot be its own child"),
        ("machines: {x: absent.yaml}\nstates: {A: {run: x}}", "cannot read"),
        ("clock: ms\nstates: {A: {run: gun}}", "the clocks must agree"),
        ("machine: Gun\nstates: {A: {run: gun}}", "are both `Gun` in C"),
        ("states: {A: {run: gnu}}", "did you mean `gun`"),
        ("states: {gun: {run: gun}}", "both a child machine and a state"),
        ("states: {A: {run: gun, states: {B: {run: gun}}}}", "can be active together"),
        ("states: {A: {run: gun, enter: gun.shots = 1}}", "write `gun.data.shots`"),
        ("states: {A: {run: gun, enter: gun.data.shot = 1}}", "did you mean `shots`"),
        ("states: {A: {run: gun, enter: gun.show.ready = true}}", "sets its show flags"),
        ("states: {A: {run: gun, enter: gun.load()}}", "takes 1 argument"),
        ("states: {A: {run: gun, enter: gun.start()}}", "under a state's `run`"),
        ("states: {A: {run: gun, transitions: {when: in(gun.Lodaed), to: A}}}", "`gun.Loaded`"),
        ("states: {A: {run: gun, transitions: {changed: gun.shots, to: A}}}", "one field"),
        ("states: {A: {run: gun, transitions: {done: gun, do: gun.init()}}}", "it is running"),
        ("states: {A: {run: gun, states: {B: {enter: gun.init()}}}}", "it is running"),
        ("phases: draw\nstates: {A: {run: gun}}", "takes other parameters"),
        (
            "states:\n  A: {run: gun, transitions: {after: 1s, push: B, suspend: true}}\n"
            "  B: {transitions: {after: 1s, to: A}}",
            "while `A` has it suspended",
        ),
    ],
)
def test_a_misuse_is_one_error(tmp_path, spec, message):
    top = "" if spec.startswith("machines") else "machines: {gun: gun.yaml}\n"
    paths = write_files(tmp_path, {"m.yaml": top + spec, "gun.yaml": GUN})
    result = run_cli("lint", paths[0])
    assert result.status == 1
    assert message in result.err
    assert result.err.count("error:") == 1
