"""Sequences: what they are written out as, and the time that they keep."""

import random
from itertools import accumulate

import pytest
import yaml

from behaviour.playing import play
from reuse.specs import assert_same, c_of, machine, the_error

TOP = """
    inputs: bool landed
    calls: void play(int clip)
"""


def test_steps_are_states_that_lead_to_the_next():
    assert_same(
        TOP
        + """
    states:
      Jab:
        sequence:
          - do: play(1)
          - after: 4 frames
          - {name: Active, show: hitbox, after: 1s, do: play(2)}
          - do: play(3)
          - {after: 2s, if: landed, to: Idle, else: [{if: in(Active), do: play(4)}, Active]}
          - do: play(5)
        transitions: {done: Jab, to: Idle}
      Idle:
    """,
        TOP
        + """
    states:
      Jab:
        initial: {to: Step2, do: play(1)}
        states:
          Step2: {long_name: true, transitions: {after: 4 frames, to: Active}}
          Active:
            long_name: true
            show: hitbox
            transitions: {after: 1s, carry: true, do: [play(2), play(3)], to: Step5}
          Step5:
            long_name: true
            transitions:
              after: 2s
              carry: true
              if: landed
              to: Idle
              else: [{if: in(Active), do: [play(4), play(5)], to: Done}, Active]
          Done: {long_name: true, final: true, carry: true}
        transitions: {done: Jab, to: Idle}
      Idle:
    """,
    )


def test_steps_nest_repeat_and_come_from_templates():
    spec = """
    events: go
    templates:
      Wait(text): {enter: say(text), on: go}
      Say(text): {do: say(text)}
    states:
      A:
        repeat: true
        sequence:
          - use: Say("first")
          - sequence: [{use: Wait("a")}, {use: Wait("b"), after: 1s}]
            do: say("left")
          - regions:
              L: {sequence: {on: go}}
              R: {sequence: {after: 1s}}
          - do: say("last")
    """
    calls = 'START; STATE; ON(go); ON(go); STATE; FRAME(1); ON(go); SAY("|"); FRAME(1); STATE'
    assert play(spec, calls, started=False, as_typed=True) == (
        "first a A.Step2.Step1 b A.Step2.Step2 left | last first a A.Step2.Step1"
    )
    assert "A.Done" not in machine(spec + "\n    extern: say").states


def test_next_is_the_step_after_the_one_in_which_it_is_written():
    spec = """
    events: [key, skip(int n)]
    templates:
      Line(text): {enter: say(text), after: 3s, transitions: {on: key, to: next}}
      Chat(after_all): {sequence: [{on: key, to: after_all}, {after: 9s}]}
    states:
      Talk:
        transitions: {done: Talk, to: Loop}
        sequence:
          - use: Line("a")
          - do: num(n)
          - use: Line("b")
          - states: {In: {data: int n = 5, transitions: {on: key, do: num(n), to: next}}}
          - do: num(n)
          - use: Chat(next)
          - transitions: {on: skip, if: n == 1, do: say("stay"), else: [{if: n, to: next}, Talk]}
          - {on: key, if: false, to: Talk, else: next}
      Loop:
        repeat: true
        sequence: [{do: say("again")}, {use: Line("c")}]
    data: int n = 7
    """
    calls = """START; ON(key); FRAME(3); ON(key); ON(key); STATE; m_on_skip(&m, 1);
        m_on_skip(&m, 2); STATE; ON(key); ON(key)"""
    assert play(spec, calls, started=False, as_typed=True) == (
        "a 7 b 5 7 Talk.Step7 stay Talk.Step8 again c again c"
    )


def test_a_step_that_leaves_by_next_may_have_a_child_that_is_not_final():
    spec = "sequence: {states: {A: {final: false, transitions: {after: 1s, to: next}}}}"
    assert [t.targets for t in machine(spec).transitions] == [("Done",)]


def test_a_state_called_next_wins():
    spec = "states: {A: {sequence: [{after: 1s, to: next}, {after: 1s}]}, B: {states: {next: }}}"
    assert machine(spec).transitions[0].targets == ("next",)


def test_done_takes_a_list_and_carries_from_each():
    spec = """
    clock: ms
    inputs: bool first
    states:
      Wait: {transitions: {after: 15ms, carry: true, if: first, to: A, else: B}}
      Act:
        transitions: {done: [A, B], do: say("done"), to: Wait}
        states: {A: {sequence: {after: 11ms}}, B: {sequence: {after: 22ms}}}
    """
    # B ends at 37, then A at 63 and 89.
    calls = "TIMES(9) { FRAME(10); NUM(turn); m.input.first = turn >= 3; }"
    assert play(spec, calls, as_typed=True) == "0 1 2 done 3 4 5 done 6 7 done 8"


def test_a_last_step_that_leads_elsewhere_draws_no_warning():
    spec = "states: {Jab: {sequence: {after: 1s, to: Idle}}, Idle: }"
    assert machine(spec).warnings == ()
    assert "M_STATE_JAB_DONE" in c_of(spec)["m.h"]


def test_a_machine_whose_sequence_ends_comes_to_rest():
    spec = 'sequence: [{do: say("a")}, {after: 1s}, {do: say("b")}]'
    assert play(spec, "START; FRAME(1); STATE", started=False, as_typed=True) == "a b Done"


def test_a_step_that_only_acts_sees_nothing_of_the_step_before():
    spec = """
    data: [int a = 1, int b = 2, int c = 3]
    events: hit(int b)
    sequence:
      - {data: int a = 7, on: hit, do: [int c = 9, num(a + b + c)]}
      - do: [num(a), num(b), num(c)]
    """
    assert play(spec, "m_on_hit(&m, 8)", as_typed=True) == "24 1 2 3"


BASE = """
    states:
      Jab:
        sequence: [{after: 1s}, {name: Active, show: a, after: 2s}]
"""


def test_a_sequence_replaces_an_inherited_one_and_states_amend_it():
    own = "states: {Jab: {sequence: {after: 5s}}}"
    assert_same(f"extends: base.yaml\n{own}", own, base=BASE)
    assert_same(
        "{extends: base.yaml, states: {Jab: {states: {Active: {show: b, after: 3s}}}}}",
        BASE.replace("show: a, after: 2s", "show: [a, b], after: 3s"),
        base=BASE,
    )
    spec = "extends: base.yaml\nstates: {Jab: {states: {Step1: }}} # here"
    assert the_error(spec, base=BASE) == "unknown step `Step1`"


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ("{sequence: []}", "this `sequence` has no steps"),
        ("{sequence: {do: n++}, repeat: true}", "this `sequence` has no steps that wait"),
        ("{sequence: {show: x}}", "this step has no trigger"),
        ("{sequence: {aftr: 1s}}", "unknown key `aftr`"),
        ("{sequence: [wait]}", "a step must be a mapping, not text"),
        ("{sequence: {name: Done, after: 1s}}", "two steps of this `sequence` are called `Done`"),
        ("{sequence: {after: 1s, when: n}}", "a step has one trigger"),
        ("{sequence: {after: 1s, push: next}}", "`next` can only be the single target"),
        ("{sequence: {after: 1s, to: [next, A]}}", "`next` can only be the single target"),
        ("{sequence: {after: 1s}, transitions: {when: n, to: next}}", "`next` means the next step"),
        (
            "{sequence: {after: 1s}, states: {B: }}",
            "a state cannot have both `sequence` and `states`",
        ),
        ("{repeat: true}", "`repeat` needs a `sequence`"),
        ("{carry: true}", "only a final state can have `carry`"),
    ],
)
def test_a_bad_sequence_is_refused(state, message):
    assert the_error(f"data: int n\nstates:\n  A: {state} # here").startswith(message)


def random_steps(rng, waits, depth=0):
    steps = []
    for _ in range(rng.randint(1, 3)):
        if depth < 2 and rng.random() < 0.4:
            steps.append({"sequence": random_steps(rng, waits, depth + 1)})
            if rng.random() < 0.3:
                steps[-1] = {
                    "regions": {"Long": steps[-1], "Short": {"sequence": {"after": "1ms"}}}
                }
        else:
            waits.append(rng.randint(21, 90))
            steps.append({"after": f"{waits[-1]}ms"})
            steps.append({"do": "num(now)"})
    return steps


@pytest.mark.parametrize("seed", range(6))
def test_lateness_carries_through_do_repeat_and_done(seed):
    rng, waits = random.Random(seed), []
    first, second = random_steps(rng, waits), random_steps(rng, waits)
    states = {"A": {"sequence": [{"sequence": first}, *second], "repeat": True}}
    if seed % 2:
        states = {
            "A": {"sequence": first, "transitions": {"done": "A", "to": "B"}},
            "B": {"sequence": second, "transitions": {"done": "B", "to": "A"}},
        }
    spec = yaml.dump({"clock": "ms", "inputs": "int now", "states": states})
    log = play(spec, "TIMES(500) { m.input.now += 10; FRAME(10); }", as_typed=True)
    due = [-(-time // 10) * 10 for time in accumulate(waits * 200) if time <= 5000]
    assert log.split() == list(map(str, due))


def test_an_ordinary_final_state_carries_nothing():
    spec = """
    clock: ms
    states:
      A:
        states: {W: {transitions: {after: 15ms, carry: true, to: F}}, F: {final: true}}
        transitions: {done: A, to: B}
      B: {transitions: {after: 15ms, to: C}}
      C:
    """
    calls = "TIMES(3) FRAME(10); STATE"
    assert play(spec, calls, as_typed=True) == "B"
    assert play(spec.replace("final:", "carry: true, final:"), calls, as_typed=True) == "C"
    assert "late" not in c_of(spec)["m.h"]


def test_editing_a_step_or_a_use_changes_only_its_own_lines():
    spec = """
    clock: ms
    calls: void play(int clip)
    templates: {T(n): {enter: play(n), after: 5ms}}
    states:
      A: {sequence: [{after: 11ms}, {use: T(1)}, {after: 13ms}, {use: T(2)}]}
    """
    for old, new in [("13ms", "14ms"), ("T(1)", "T(3)")]:
        before, after = (
            "".join(c_of(s).values()).split("\n") for s in (spec, spec.replace(old, new))
        )
        changed = [b for a, b in zip(before, after, strict=True) if a != b]
        assert 1 <= len(changed) <= 2  # the timer, and the label that a trace shows
