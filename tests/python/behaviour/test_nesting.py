"""Nested states, regions and history."""

import pytest

from behaviour.playing import play


def family(on_p="{on: f}", initial="P"):
    return f"""
    events: [e, f, go]
    initial: {initial}
    states:
      S: {{transitions: [{{on: e, to: B}}, {{on: go, to: H}}]}}
      P:
        transitions: [{on_p}]
        states: {{H: {{history: shallow}}, A: {{transitions: [{{on: go, to: B}}]}}, B: {{}}}}
    """


def test_a_parent_that_moves_to_itself_starts_again():
    assert play(family("{on: e, to: P}", initial="B"), "ON(e)") == "-B -P +P +A"


def test_a_move_into_a_child_skips_the_initial_one():
    assert play(family(initial="S"), "ON(e)") == "-S +P +B"


def test_a_parent_that_moves_to_its_child_is_not_left():
    assert play(family("{on: e, to: B}"), "ON(e)") == "-A +B"


def test_reenter_leaves_the_parent_on_the_way_to_its_child():
    assert play(family("{on: e, to: B, reenter: true}"), "ON(e)") == "-A -P +P +B"


def test_an_unvisited_history_enters_the_default_children():
    assert play(family(initial="S"), "ON(go)") == "-S +P +A"


def test_a_history_resumes_its_parent_until_stop_forgets_it():
    calls = "QUIETLY(ON(e); ON(e)); ON(go); QUIETLY(START); ON(go)"
    assert play(family("{on: e, to: S}", initial="S"), calls) == "-S +P +B -S +P +A"


@pytest.mark.parametrize(("depth", "leaf"), [("shallow", "A"), ("deep", "B")])
def test_the_depth_of_a_history_decides_how_much_is_resumed(depth, leaf):
    spec = f"""
    events: [e]
    states:
      S: {{transitions: [{{on: e, to: H}}]}}
      P:
        transitions: [{{on: e, to: S}}]
        states:
          H: {{history: {depth}, initial: {{to: B, do: say("first")}}}}
          X:
          Q: {{states: {{A: {{}}, B: {{}}}}}}
    """
    calls = "ON(e); QUIETLY(ON(e)); ON(e)"
    assert play(spec, calls) == f"-S +P first +Q +B -S +P +Q +{leaf}"


def test_a_leaf_three_levels_down_updates_once_a_frame():
    spec = "data: [int n]\nstates: {P: {states: {Q: {states: {A: {update: n++}}}}}}"
    assert play(spec, "TIMES(10) FRAME(1); NUM(m.data.n)") == "10"


def test_a_child_does_not_update_in_the_frame_that_its_parent_leaves():
    spec = """
    states:
      P: {transitions: [{when: true, to: S}], states: {A: {update: say("a")}}}
      S:
    """
    assert play(spec, "FRAME(1)") == "-A -P +S"


def regions(a="{}", c="{}", s="{}", initial="P"):
    return f"""
    events: [e]
    initial: {initial}
    states:
      S: {s}
      P:
        regions:
          R1: {{states: {{A: {a}, B: {{}}}}}}
          R2: {{states: {{C: {c}, D: {{}}}}}}
    """


def on_e(target, more=""):
    return f"{{transitions: [{{on: e, to: {target}, {more}}}]}}"


def test_a_move_in_one_region_leaves_the_other_alone():
    assert play(regions(a=on_e("B")), "ON(e)") == "-A +B"


def test_a_move_into_one_region_starts_the_others():
    assert play(regions(s=on_e("B"), initial="S"), "ON(e); STATE") == "-S +P +R1 +B +R2 +C B"


def test_a_move_may_name_a_target_in_each_region():
    assert play(regions(s=on_e("[D, B]"), initial="S"), "ON(e)") == "-S +P +R1 +B +R2 +D"


def test_an_event_raised_on_entry_reaches_a_region_that_is_entered_later():
    spec = regions(a="{enter: raise e}", c=on_e("D"))
    assert play(spec, "START", started=False) == "+P +R1 +A +R2 +C -C +D"


def test_a_region_runs_nothing_after_another_has_left_their_parent():
    spec = regions(a=on_e("S"), c=on_e("D", 'do: say("late")'))
    assert play(spec, "ON(e)") == "-C -R2 -A -R1 -P +S"


def test_regions_that_take_one_event_exit_together_and_enter_together():
    spec = regions(a=on_e("B", "do: num(1)"), c=on_e("D", "do: num(2)"))
    assert play(spec, "ON(e)") == "-C -A 1 2 +B +D"


def test_in_a_frame_each_region_sees_the_moves_of_those_before():
    spec = regions(a="{transitions: [{when: true, to: B}]}", c="{update: num(in(B))}")
    assert play(spec, "FRAME(1)") == "-A +B 1"


def test_regions_finish_when_all_of_them_have():
    spec = """
    events: [e, f]
    states:
      P:
        transitions: [{done: P, to: S}, {done: R1, do: say("one")}]
        regions:
          R1: {states: {A: {transitions: [{on: e, to: F1}]}, F1: {final: true}}}
          R2: {states: {B: {transitions: [{on: f, to: F2}]}, F2: {final: true}}}
      S:
    """
    assert play(spec, "ON(e); STATE; ON(f); STATE", moves=False) == "one F1 S"


@pytest.mark.parametrize(
    ("leaf", "exits"),
    [("A", "-A -P"), ("C", "-D -R2 -C -R1 -Q -P"), ("E", "-E -R2 -B -R1 -Q -P")],
)
def test_stop_exits_every_active_state_once_innermost_first(leaf, exits):
    spec = f"""
    initial: {leaf}
    states:
      P:
        states:
          A:
          Q: {{regions: {{R1: {{states: {{B: , C: }}}}, R2: {{states: {{D: , E: }}}}}}}}
    """
    assert play(spec, "STOP; STOP") == exits


def test_the_default_action_of_a_history_sees_that_the_old_child_has_exited():
    spec = """
    events: [e]
    states:
      P:
        states:
          A: {transitions: [{on: e, to: H}]}
          B:
          H: {history: shallow, initial: {to: B, do: [num(in(A)), num(in(P))]}}
    """
    assert play(spec, "ON(e)") == "-A 0 1 +B"
