"""`else`, in its three forms and on every trigger."""

import pytest

from behaviour.playing import play, refusal
from support import generate

DUE = "NUM(m_next_due(&m))"

RETRYING = """
data: [int tries]
states:
  Asking:
    transitions:
      - after: 3s
        if: tries < 3
        do: tries++
        to: Asking
        else: Failed
  Failed:
"""


def test_a_name_is_where_to_go_if_the_guard_fails():
    calls = "TIMES(11) FRAME(1); STATE; FRAME(1); STATE; NUM(m.data.tries)"
    assert play(RETRYING, calls, moves=False) == "Asking Failed 3"


def test_an_else_is_an_else_in_the_c():
    code = generate(RETRYING)["m.c"]
    assert "} else {" in code
    assert code.count("tries < 3") == 1


def test_one_branch_runs_and_each_guard_up_to_it_is_evaluated_once():
    spec = """
    inputs: [int n]
    functions:
      bool is(int value): [num(value), return n == value]
      bool now(): [say("when"), return true]
    states:
      A:
        transitions:
          - when: now()
            if: is(1)
            do: say("one")
            else:
              - {if: is(2), do: say("two"), doc: It stays.}
              - {if: is(3), to: B}
              - {do: say("other")}
      B:
    """
    calls = "TIMES(4) { m.input.n = turn; FRAME(1); }"
    assert play(spec, calls) == "when 1 2 3 other when 1 one when 1 2 two when 1 2 3 -A +B"


@pytest.mark.parametrize(
    ("trigger", "cause"),
    [
        ("when: n", "m.input.n = 1; FRAME(1)"),
        ("always: n", "m.input.n = 1; FRAME(1)"),
        ("after: 1s", "FRAME(1)"),
        ("every: 1s", "FRAME(1)"),
        ("timeout: t", "FRAME(1)"),
        ("on: e", "ON(e)"),
        ("on: any", "ON(e)"),
        ("changed: n", "m_set_n(&m, 1)"),
        ("done: A", "ON(finish)"),
    ],
)
def test_every_trigger_takes_an_else(trigger, cause):
    spec = f"""
    inputs: [int n, bool ok]
    events: [e, finish]
    states:
      A:
        timers: [t]
        enter: start t(1s)
        transitions: [{{{trigger}, if: ok, to: Yes, else: No}}]
        states: {{Busy: {{transitions: [{{on: finish, to: End}}]}}, End: {{final: true}}}}
      Yes:
      No:
    """
    calls = f"{cause}; STATE; m.input.n = 0; m.input.ok = true; START; {cause}; STATE"
    assert play(spec, calls, moves=False) == "No Yes"


def test_an_event_that_no_branch_takes_goes_on_to_the_next_transition_and_the_parent():
    spec = """
    events: [e(int n)]
    transitions: [{on: e, if: n == 4, do: say("parent")}]
    states:
      A:
        transitions:
          - {on: e, if: n == 1, do: say("head"), else: {if: n == 2, do: num(n)}}
          - {on: e, if: n < 4, do: say("next")}
    """
    assert play(spec, "TIMES(5) NUM(m_on_e(&m, turn + 1))") == "head 1 2 1 next 1 parent 1 0"


def test_an_after_stays_due_until_a_branch_holds_and_any_branch_spends_it():
    spec = """
    inputs: [int n]
    states:
      A: {transitions: [{after: 1s, if: n == 1, to: B, else: {if: n, do: say("else")}}]}
      B:
    """
    calls = f"FRAME(2); {DUE}; m.input.n = 2; TIMES(2) FRAME(1); m.input.n = 1; FRAME(1); STATE"
    assert play(spec, calls) == "0 else A"


def test_every_reads_its_period_after_the_guards_and_a_staying_branch_but_before_the_exits():
    spec = """
    clock: ms
    inputs: [int n]
    functions:
      int period(): [say("period"), return 10]
      bool is(int value): [num(value), return n == value]
    states:
      A: {transitions: [{every: period(), if: is(1), do: say("stay"), else: {if: is(2), to: B}}]}
      B:
    """
    calls = "TIMES(3) { m.input.n = turn; FRAME(10); }"
    assert play(spec, calls) == "1 2 period 1 stay period 1 2 period -A +B"


def test_a_branch_can_push_suspend_pop_and_clear():
    spec = """
    events: [e(int n)]
    transitions:
      - on: e
        if: n == 0
        to: B
        else:
          - {if: n == 1, push: B, suspend: true}
          - {if: n == 2, pop: true}
          - {to: C, clear: true}
    states: {A: , B: , C: }
    """
    calls = "m_on_e(&m, 1); m_on_e(&m, 2); m_on_e(&m, 1); m_on_e(&m, 3)"
    assert play(spec, calls) == "+B -B +B -B -A +C"


def test_each_region_takes_its_own_branch():
    spec = """
    events: [e]
    inputs: [bool ok]
    regions:
      L: {states: {A: {transitions: [{on: e, if: ok, to: A, else: {do: say("l"), to: B}}]}, B: }}
      R: {states: {C: {transitions: [{on: e, if: not ok, do: say("r"), to: D, else: C}]}, D: }}
    """
    assert play(spec, "ON(e)") == "-C -A l r +B +D"


def test_reenter_lets_a_condition_of_the_machine_have_an_else():
    spec = """
    inputs: [bool ok]
    transitions: [{when: true, if: ok, to: A, reenter: true, else: {to: B, reenter: true}}]
    states: {A: , B: }
    """
    assert play(spec, "TIMES(2) FRAME(1)") == "-A +B -B +B"


@pytest.mark.parametrize("trigger", ["when", "always"])
@pytest.mark.parametrize("branches", ["to: A, else: Out", "to: Out, else: A"])
def test_a_condition_that_holds_a_state_has_no_else(trigger, branches):
    spec = f"""
    inputs: [bool go, bool ok]
    states:
      P:
        transitions: [{{{trigger}: go, if: ok, {branches}}}] # here
        states: {{A: }}
      Out:
    """
    assert "`else`" in refusal(spec)


def test_an_else_needs_an_if():
    spec = """
    states:
      A: {transitions: [{after: 1s, to: A, else: B}]} # here
      B:
    """
    assert "`if`" in refusal(spec)
