"""Sound specs that come close to an error or a warning, and their unsound neighbours."""

import pytest

from reading.specs import messages

SOUND = {
    "states entered through a history and a pop": """
        events: go
        states:
          A: {transitions: {on: go, push: H}}
          P:
            transitions: {after: 1s, pop: true}
            states: {H: {history: shallow, initial: C}, B: {}, C: {transitions: {on: go, to: P}}}
    """,
    "a default child that only a shallow history enters": """
        states:
          S: {transitions: {after: 1s, to: Y}}
          P:
            transitions: {after: 1s, to: H}
            states: {H: {history: shallow}, Q: {states: {X: {}, Y: {}}}}
    """,
    "regions beside the target": """
        states:
          S: {transitions: {after: 1s, to: A}}
          P: {regions: {R: {states: {A: {}}}, Q: {states: {B: {}}}, Leaf: {}}}
    """,
    "every way to use a declaration": """
        inputs: [int watched, float wait, int checked]
        data: [int written, float left]
        events: [kept, raised]
        invariants: checked > 0
        states:
          A:
            defer: kept
            enter: [written = 1, raise raised]
            transitions: [{changed: watched}, {after: wait, timer: left}]
    """,
    "fields used through self": """
        extern: draw
        data: int x
        states: {A: {update: draw(self)}}
    """,
    "a held true does not shadow the rest": """
        states:
          P:
            transitions: [{when: true, to: A}, {after: 1s, to: B}]
            states: {A: {}}
          B:
    """,
    "tests that can change between tries": """
        data: int n
        calls: bool roll()
        states:
          A:
            transitions:
              - {when: roll(), to: A}
              - {when: roll(), to: A}
              - {when: n > 0, to: A}
              - {when: true, do: n++}
              - {when: n > 0, to: A}
    """,
    "one of two events is still free": """
        events: [a, b]
        states: {A: {transitions: [{on: a}, {on: [a, b]}]}}
    """,
    "the longer wait comes first": """
        states: {A: {transitions: [{after: 8s, to: A}, {after: 4s, to: A}]}}
    """,
    "warnings that are allowed": """
        allow: unused
        data: int x
        states: {A: {transitions: {after: 1h, allow: [float-drift]}}, B: {allow: unreachable}}
    """,
    "a held push": """
        inputs: bool paused
        transitions: {when: paused, push: B}
        states: {A: {}, B: {}}
    """,
    "an always loop with a way out": """
        data: int n
        states:
          A: {transitions: [{always: n > 3, to: C}, {always: true, do: n++, to: B}]}
          B: {transitions: {always: true, to: A}}
          C:
    """,
    "an always that holds its target": """
        transitions: {always: true, to: A}
        states: {A: {}}
    """,
    "an inner always that goes before the outer one": """
        states:
          P:
            transitions: {always: true, to: P}
            states: {A: {transitions: {always: true, to: Out}}}
          Out:
    """,
    "another region ends the cycle": """
        states:
          P:
            regions:
              R: {states: {A: {transitions: {always: true, to: Out}}}}
              Q: {states: {B: {transitions: {always: true, to: B}}}}
          Out:
    """,
    "a timer name shared by states that take turns": """
        states:
          A: {transitions: {after: 1s, timer: left, to: B}}
          B: {transitions: {after: 2s, timer: left, to: A}}
    """,
    "a field that only another's default reads": """
        data: [int most = 3, int left = most]
        states: {A: {update: left--}}
    """,
    "whole constants and C numbers as durations": """
        clock: ms
        constants: float WAIT = 250.0
        states: {A: {transitions: [{after: WAIT}, {after: 0xFF}, {after: 1e3ms}]}}
    """,
    "an always that stays, behind one that leaves": """
        data: int n
        states:
          A: {transitions: [{always: n > 3, to: B}, {always: true, do: n++}]}
          B:
    """,
    "an always that stays, until another region leaves": """
        data: int n
        states:
          P:
            transitions: {always: n > 3, to: Out}
            regions: {R: {transitions: {always: true, do: n++}}, Q: {}}
          Out:
    """,
    "locals and idioms": """
        data: int i
        extern: next
        states:
          A:
            enter: for (int i = 0; i < 2; i++) next(i); for (int i = 0; i < 2; i++) next(i)
            exit: while ((i = next()) != 0) { static const int K = 1; next(K); }
    """,
}

ENDLESS = {
    "A -> A": "states: {A: {transitions: {always: true, to: A}}}",
    "B -> B": "transitions: {always: true, to: B, reenter: true}\nstates: {A: {}, B: {}}",
    "A -> Q -> A": """
        states:
          P: {transitions: {always: true, to: Q}, states: {A: {}}}
          Q: {transitions: {always: 1, to: P}}
    """,
    "X -> X": "regions: {R: {}, Q: {states: {X: {transitions: {always: true, to: X}}}}}",
}


@pytest.mark.parametrize("name", SOUND)
def test_sound_spec_is_read_in_silence(name):
    assert messages(SOUND[name]) == []


@pytest.mark.parametrize("cycle", ENDLESS)
def test_certain_always_cycle_is_an_error(cycle):
    assert messages(ENDLESS[cycle]) == [f"`always` transitions loop for ever: {cycle}"]


def test_an_always_that_is_true_and_stays_is_an_error():
    (message,) = messages("data: int n\nstates: {A: {transitions: {always: true, do: n++}}}")
    assert message.startswith("this `always` fires for ever")


@pytest.mark.parametrize(
    ("duration", "message"),
    [
        ("WAIT", "`WAIT` is 1.5, and this timer counts whole ms"),
        ("1e-3", "`1e-3` is not a whole number of ms"),
        ("WAIT ms", "`ms` can only follow a plain number"),
    ],
)
def test_a_duration_is_never_cut_short_in_silence(duration, message):
    head = "clock: ms\nconstants: float WAIT = 1.5\n"
    assert messages(f"{head}states:\n A:\n  transitions:\n   after: {duration}") == [message]


@pytest.mark.parametrize(
    "field", ["int a[] = {[3] = 1}", "int a[][2] = {1, 2}", "struct P a[] = {1, 2}"]
)
def test_an_array_whose_items_cannot_be_counted_needs_a_size(field):
    assert messages(f"data: {field}\nstates: {{A: }}") == ["the array `a` needs a size"]


def test_a_call_does_not_list_self():
    (message,) = messages("calls: void f(struct M *self)\nstates: {A: }")
    assert message == "every call is given `self` as its first parameter already"


def test_a_guard_that_does_not_parse_is_still_a_guard():
    spec = "states: {A: {transitions: {always: true, if: 1 +, to: A}}}"
    assert messages(spec) == ["expected an expression, found the end of the value"]
