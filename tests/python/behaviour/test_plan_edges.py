"""Machines on each side of a choice that decides the shape of their C."""

import pytest

from behaviour.playing import play
from support import generate

STAYS = '{on: e, do: say("%s")}'
MOVES = '{on: e, do: say("%s"), to: %s}'


def two_regions(inner, outer):
    """Only the first region has a say on `e`, so the second asks the state around both."""
    return f"""
    events: e
    states:
      Both:
        transitions: [{outer}]
        regions:
          Left: {{states: {{A: {{{inner}}}, B: }}}}
          Right:
      Out:
    """


@pytest.mark.parametrize(
    ("inner", "outer", "log"),
    [
        ("transitions: " + STAYS % "inner", STAYS % "outer", "inner outer A"),
        ("transitions: " + STAYS % "inner", MOVES % ("outer", "Out"), "inner outer Out"),
        ("transitions: " + MOVES % ("inner", "B"), STAYS % "outer", "inner outer B"),
        ("transitions: " + MOVES % ("inner", "B"), MOVES % ("outer", "Out"), "inner B"),
        ("defer: e", MOVES % ("outer", "Out"), "outer Out"),
    ],
)
def test_a_region_asks_the_state_around_it_though_another_took_the_event(inner, outer, log):
    assert play(two_regions(inner, outer), "ON(e); STATE", moves=False) == log


@pytest.mark.parametrize(
    ("inner", "outer"),
    [("{on: e, to: B}", "{on: e, to: Out}"), ("{on: e, do: n++}", "")],
    ids=["a move inside a move", "nothing around"],
)
def test_regions_do_not_choose_where_only_one_transition_can_run(inner, outer):
    spec = "    data: int n" + two_regions(f"transitions: {inner}", outer)
    assert "statec_choose" not in generate(spec)["m.c"]


def test_a_macro_without_arguments_may_send_an_event():
    spec = """
    include: h.h
    extern: PING
    events: [go, ping]
    states:
      A: {transitions: {on: go, do: PING, to: B}}
      B: {transitions: {on: ping, to: C}}
      C:
    """
    files = {"h.h": "#define PING m_on_ping(self)\n"}
    assert play(spec, "ON(go); STATE", moves=False, files=files) == "C"


def test_a_macro_without_arguments_sees_that_the_source_was_left():
    spec = """
    include: h.h
    extern: LOOK
    data: bool inside = true
    states:
      A: {transitions: {when: true, do: LOOK, to: B}}
      B:
    """
    files = {"h.h": "#define LOOK self->data.inside = m_is_in(self, M_STATE_A)\n"}
    assert play(spec, "FRAME(1); NUM(m.data.inside)", moves=False, files=files) == "0"


@pytest.mark.parametrize("action", ["n++", "n", "n = LIMIT"])
def test_an_action_that_can_call_nothing_needs_no_queue(action):
    spec = "extern: LIMIT\ndata: int n\nevents: e\nstates:\n A:\n  transitions: {on: e, do: %s}"
    assert "waiting[" not in generate(spec % action)["m.h"]


def watching(count):
    fields = [f"f{n}" for n in range(count)]
    return f"""
    inputs: [{", ".join(f"int {field}" for field in fields)}]
    data: int heard
    states:
      A: {{transitions: [{", ".join(f"{{changed: {field}, do: heard++}}" for field in fields)}]}}
    """


@pytest.mark.parametrize(("watched", "changed"), [(9, 9), (255, 255), (256, 255)])
def test_many_watched_fields_can_change_in_one_step(watched, changed):
    writes = "".join(f"m.input.f{n} = 1;" for n in range(changed))
    log = play(watching(watched), f"{writes} FRAME(1); NUM(m.data.heard)", moves=False)
    assert log == str(changed)


def test_more_watched_fields_than_a_byte_counts_are_all_heard():
    writes = "".join(f"m.input.f{n} = 1;" for n in range(256))
    log = play(watching(256), f"{writes} FRAME(1); NUM(m.data.heard)", moves=False)
    assert log == "256"


@pytest.mark.parametrize(("sent", "log"), [(8, "8"), (9, "QUEUE_FULL 8")])
def test_eight_events_can_wait_by_default(sent, log):
    spec = f"""
    events: [go, e]
    data: int heard
    states:
      A:
        transitions:
          - {{on: go, do: "for (int i = 0; i < {sent}; i++) send e;"}}
          - {{on: e, do: heard++}}
    """
    assert play(spec, "ON(go); NUM(m.data.heard)", moves=False) == log


@pytest.mark.parametrize(("count", "size"), [(254, 1), (255, 2), (256, 2), (257, 2)])
def test_the_last_of_about_256_states_can_be_active(count, size):
    states = "".join(f"  S{n}: {{transitions: {{on: e, to: S{n + 1}}}}}\n" for n in range(1, count))
    spec = f"events: e\nstates:\n{states}  S{count}:\n"
    log = play(spec, "TIMES(300) ON(e); STATE; NUM(sizeof m.state)", moves=False)
    assert log == f"S{count} {size}"


@pytest.mark.parametrize("count", [255, 256, 257])
def test_the_last_of_about_256_events_can_wait(count):
    events = ", ".join(f"e{n}" for n in range(1, count + 1))
    spec = f"""
    events: [{events}]
    states:
      A: {{enter: raise e{count}, transitions: {{on: e{count}, to: B}}}}
      B:
    """
    assert play(spec, "STATE", moves=False) == "B"


def test_a_crowd_that_is_all_in_one_state_runs_each_machine_once():
    spec = "{crowd: true, data: int frames, states: {A: {update: frames++}, B: }}"
    calls = """
    static M crowd[600];
    int once = 0;
    TIMES(600) { m_init(&crowd[turn]); m_start(&crowd[turn]); }
    m_update_all(crowd, 600, 1);
    TIMES(600) once += crowd[turn].data.frames == 1;
    NUM(once)
    """
    assert play(spec, calls, moves=False) == "600"
