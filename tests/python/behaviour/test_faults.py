"""Every fault, and what the machine does when the handler returns."""

import pytest

from behaviour.playing import play
from statec.diagnostics import Source, SpecError
from statec.pipeline import analyse
from support import generate

NDEBUG = ["-DNDEBUG"]


@pytest.mark.parametrize(("setting", "capacity"), [("queue: 2", 2), ("", 8)])
def test_a_full_queue_refuses_the_new_event_and_keeps_the_others(setting, capacity):
    spec = f"""
    {setting}
    events: [e(int n), go]
    states:
      A: {{defer: e, transitions: [{{on: go, to: B}}]}}
      B: {{transitions: [{{on: e, do: num(n)}}]}}
    """
    calls = f'TIMES({capacity + 1}) if (!m_on_e(&m, turn)) SAY("refused"); ON(go)'
    kept = " ".join(map(str, range(capacity)))
    assert play(spec, calls, moves=False, flags=NDEBUG) == f"QUEUE_FULL refused {kept}"


@pytest.mark.parametrize(("setting", "capacity"), [("stack: 1", 1), ("", 8)])
def test_a_push_or_pop_that_cannot_be_done_runs_nothing(setting, capacity):
    spec = f"""
    {setting}
    events: [down, up]
    transitions: [{{on: down, do: say("t"), push: B}}, {{on: up, do: say("t"), pop: true}}]
    states: {{A: {{}}, B: {{}}}}
    """
    calls = f"ON(up); STATE; QUIETLY(TIMES({capacity}) ON(down)); ON(down); STATE"
    assert play(spec, calls, flags=NDEBUG) == "STACK_EMPTY A STACK_FULL B"


def test_a_failed_pop_ends_settling_and_leaves_events_for_the_next_call():
    spec = """
    events: [go, up, later]
    states:
      A:
        transitions:
          - {on: go, do: [raise up, send later]}
          - {on: up, pop: true}
          - {on: later, push: B}
      B:
    """
    assert play(spec, 'ON(go); SAY("|"); FRAME(1)') == "STACK_EMPTY | -A +B"


def test_an_unguarded_always_cycle_is_an_error():
    spec = """
    states: {A: {transitions: [{always: true, to: B}]}, B: {transitions: [{always: true, to: A}]}}
    """
    with pytest.raises(SpecError, match=r"(?i)always|loop|cycle|settle"):
        generate(spec)


def test_a_guarded_always_cycle_is_a_livelock_that_leaves_a_valid_state():
    spec = """
    inputs: [bool spin = true]
    states: {A: {transitions: [{always: spin, to: B}]}, B: {transitions: [{always: spin, to: A}]}}
    """
    calls = "START; NUM(m_is_in(&m, M_STATE_A) + m_is_in(&m, M_STATE_B))"
    assert play(spec, calls, started=False, moves=False, flags=NDEBUG) == "LIVELOCK 1"


def test_a_thousand_steps_are_allowed_and_a_livelock_drops_the_waiting_events():
    spec = """
    data: [int left]
    events: [e]
    states: {A: {transitions: [{on: e, do: if (left-- > 0) raise e}]}}
    """
    calls = "m.data.left = 1000; ON(e); NUM(m.data.left); m.data.left = 2000; ON(e); FRAME(1);"
    assert play(spec, calls + "NUM(m.data.left)") == "-1 LIVELOCK 998"


def test_update_start_and_stop_do_nothing_from_inside_an_action():
    spec = 'events: [e]\nstates: {A: {update: say("u"), transitions: [{on: e, do: hook()}]}}'
    hook = "m_update(self, 1); m_start(self); m_stop(self)"
    assert play(spec, "ON(e); STATE", hook=hook) == "REENTERED REENTERED REENTERED A"


def test_a_negative_or_nan_dt_skips_the_frame_unless_ndebug_is_defined():
    spec = 'states: {A: {update: say("u")}}'
    assert play(spec, "FRAME(-1); FRAME(NAN); FRAME(0)") == "BAD_DT BAD_DT u"
    assert play(spec, "FRAME(-1)", flags=NDEBUG) == "u"


def test_reenter_without_a_target_is_an_error():
    with pytest.raises(SpecError, match="reenter"):
        generate("events: [e]\nstates: {A: {transitions: [{on: e, reenter: true}]}}")


def test_a_transition_that_can_never_fire_gets_a_warning():
    spec = """
    inputs: [bool g]
    events: [e]
    states:
      A:
        transitions:
          - {on: e, to: B}
          - {on: e, if: g, to: C}
      B: {transitions: [{on: e, to: C}]}
      C:
    """
    assert [
        w.span.line for w in analyse(Source("m.yaml", spec)).checked_plan().machine.warnings
    ] == [8]


CORRUPTIBLE = """
events: [e]
KIND:
  P:
    exit: num(1)
    transitions: [{after: 1s, to: P}]
    states:
      A: {show: a, transitions: [{on: e, to: B}]}
      B: {transitions: [{always: in(P), to: A}]}
  Q: {transitions: [{on: e, to: P}]}
"""


@pytest.mark.parametrize(("kind", "member"), [("states", "state"), ("regions", "active")])
def test_calls_return_after_the_state_member_is_overwritten(kind, member):
    each = ["FRAME(2)", "ON(e)", "STATE", "m_is_in(&m, M_STATE_P)", "m_next_due(&m)", "STOP"]
    spoil = f"m_init(&m); START; memset(&m.{member}, turn, sizeof m.{member})"
    calls = "".join(f"QUIETLY(TIMES(256) {{ {spoil}; {call}; }});" for call in each)
    flags = ["-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"]
    log = play(CORRUPTIBLE.replace("KIND", kind), calls + "QUIETLY(START); STATE", flags=flags)
    assert log.split()[-1] == "A"


def test_a_failed_pop_before_the_frame_ends_settling_for_the_whole_call():
    spec = """
    inputs: [int level]
    events: [e]
    states:
      A: {update: raise e, transitions: [{changed: level, pop: true}, {on: e, push: B}]}
      B:
    """
    assert play(spec, 'm.input.level = 1; FRAME(1); SAY("|"); FRAME(1)') == "STACK_EMPTY | -A +B"


def test_a_livelock_of_changes_does_not_come_back_in_the_next_frame():
    spec = "data: [int n]\nstates: {A: {transitions: [{changed: n, do: n++}]}}"
    assert play(spec, "m_set_n(&m, 1); FRAME(1)") == "LIVELOCK"


@pytest.mark.parametrize("capacity", [8, 255])
def test_done_and_changed_find_room_in_a_queue_full_of_deferred_events(capacity):
    spec = f"""
    queue: {capacity}
    inputs: [int level]
    data: [int jobs]
    events: [job, finish]
    states:
      Busy:
        defer: job
        transitions: [{{changed: level, do: say("changed")}}, {{done: Busy, to: Free}}]
        states:
          Working: {{transitions: [{{on: finish, to: Finished}}]}}
          Finished: {{final: true}}
      Free: {{transitions: [{{on: job, do: jobs++}}]}}
    """
    calls = f"TIMES({capacity}) ON(job); m_set_level(&m, 1); ON(job); ON(finish); STATE;"
    log = play(spec, calls + "NUM(m.data.jobs)", moves=False)
    assert log == f"changed QUEUE_FULL Free {capacity}"


def test_a_signal_that_already_waits_in_a_full_queue_is_heard_once_for_both():
    spec = """
    queue: 2
    data: [int n]
    states:
      A: {transitions: [{always: n < 9, do: n++}, {changed: n, do: num(n)}]}
    """
    assert play(spec, "START", started=False, moves=False) == "9 9"


NO_QUEUE = """
queue: 0
crowd: true
events: [go, other]
states:
  A: {update: hook(), exit: hook(), transitions: [{on: go, do: hook(), to: B}]}
  B: {transitions: [{on: other, to: A}]}
"""


@pytest.mark.parametrize(
    ("calls", "faults"),
    [("ON(go)", 2), ("FRAME(1)", 1), ("m_update_all(&m, 1, 1)", 1), ("STOP", 1)],
)
def test_an_event_from_inside_an_action_is_a_fault_without_a_queue(calls, faults):
    def log(*flags):
        hook = "m_on_other(self)"
        return play(NO_QUEUE, f"{calls}; NUM(sizeof m)", hook=hook, moves=False, flags=flags)

    assert log() == "REENTERED " * faults + log(*NDEBUG)


@pytest.mark.parametrize("other", ["", ', {after: wait + 1, do: say("x")}'])
def test_a_computed_duration_that_overflows_is_a_fault_and_never_reads_as_never(other):
    spec = f"""
    clock: us
    data: [uint64_t wait = 7200000000]
    states:
      A:
        transitions: [{{after: wait, to: A}}{other}]
    """
    calls = "START; NUM(STATEC_NEVER_TICKS - m_next_due(&m))"
    assert play(spec, calls, started=False, moves=False, flags=NDEBUG) == "1"
    assert set(play(spec, calls, started=False, moves=False).split()) == {"TIMER_OVERFLOW", "1"}


@pytest.mark.parametrize(
    ("duration", "ticks"),
    [
        ("secs * 1000000", None),
        ("h * 3600 * 1000000", None),
        ("2 * HOUR", None),
        ("1 + (HOUR << 1)", None),
        ("each[0] * each[0]", None),
        ("secs * 1000000 / 7200", 1000000),
        ("half * 3 * 1000", 1500),
        ("parts[0] * each[0]", 50000),
        ("parts[0] * 1000", 500),
        ("2 * HOUR % 1000", 704),
        ("2 * HOUR - 2905032700u", 4),
    ],
)
def test_a_product_in_a_duration_does_not_wrap(duration, ticks):
    spec = f"""
    clock: us
    allow: unused
    constants: uint32_t HOUR = 3600000000u
    data:
      - int secs = 7200
      - uint32_t h = 2
      - float half = 0.5
      - int each[1] = {{100000}}
      - double parts[1] = {{0.5}}
    states: {{A: {{transitions: [{{after: "{duration}", to: A}}]}}}}
    """
    calls = f"START; NUM(m_next_due(&m) == {ticks or 2**32 - 2}u)"
    log = play(spec, calls, started=False, moves=False)
    assert log == ("1" if ticks else "TIMER_OVERFLOW 1")


@pytest.mark.parametrize("type_", ["uint32_t", "uint64_t", "int64_t", "double"])
def test_the_largest_duration_is_no_fault_and_does_not_read_as_never(type_):
    spec = f"""
    clock: ms
    data: [{type_} wait = UINT32_MAX]
    states: {{A: {{transitions: [{{after: wait, to: A}}]}}}}
    """
    calls = "START; NUM(STATEC_NEVER_TICKS - m_next_due(&m))"
    assert play(spec, calls, started=False, moves=False) == "1"
