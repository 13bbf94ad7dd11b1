"""The output has no code that does nothing, and what is tidied still means the same."""

import re

import pytest

from behaviour.playing import play
from statec.diagnostics import SpecError
from support import GENERATED, STRICT_C, STRICT_CXX, generate, write_files
from support.embedded import AVR, CORTEX_M0, compile_c, heavy_routines, symbols


def source(spec):
    return generate(spec)["m.c"]


def with_history(target):
    return f"""
events: [out, back]
states:
  Outer:
    transitions: {{on: out, to: {target}}}
    states:
      Inner: {{states: {{H: {{history: deep}}, A: , B: }}}}
  Away: {{transitions: {{on: back, to: H}}}}
  End: {{final: true}}
"""


def test_history_is_recorded_only_where_the_machine_can_come_back():
    assert "self->history.inner = " in source(with_history("Away"))
    assert "self->history.inner = " not in source(with_history("End"))


def with_inner_guard(guard):
    return f"""
events: e
inputs: [int x, int y]
states:
  P:
    transitions: {{on: e, do: (void)x}}
    states:
      A:
      B: {{transitions: {{on: e, if: {guard}, to: A}}}}
"""


def test_an_if_around_only_another_is_one_if():
    assert "if ((MState)self->state == M_STATE_B && self->input.x) {" in source(
        with_inner_guard("x")
    )


def test_a_guard_with_or_keeps_its_meaning_under_a_test_of_the_state():
    assert "-A" not in play(with_inner_guard("x || y"), "m.input.y = 1; ON(e)")
    assert "if (self->input.x || self->input.y) {" in source(with_inner_guard("x || y"))


def test_the_users_own_nesting_stays():
    code = source("data: int x\nstates:\n  A:\n    update: if (x) if (x > 1) { x--; }\n")
    assert "if (self->data.x) {" in code


def with_local(name):
    return f"""
events: [e, hit(int damage)]
calls: void num(int n)
transitions:
  - on: [e, hit]
    do: int {name} = 7; num({name})
    to: A
states:
  A:
"""


def test_a_local_needs_no_scope_before_the_last_lines_of_a_move():
    code = source(with_local("other"))
    assert not re.search(r"^ +\{$", code, re.MULTILINE)


def test_a_local_cannot_hide_the_parameter_of_only_one_of_its_events():
    with pytest.raises(SpecError, match="the local `damage` takes a name that is already in use"):
        source(with_local("damage"))


def test_a_first_region_alone_needs_no_second_switch():
    spec = """
inputs: int x
states:
  P:
    regions:
      L: {states: {A: {transitions: {when: x, to: B}}, B: {transitions: {when: x, to: A}}}}
      R:
"""
    update = source(spec).partition("void m_update")[2].partition("\n}")[0]
    assert update.count("switch") == 1


def test_the_samples_keep_to_100_columns():
    lines = (line for path in GENERATED.iterdir() for line in path.read_text("utf-8").splitlines())
    assert [line for line in lines if len(line) > 100] == []


WHOLE_DURATIONS = """
clock: ms
inputs: [int a, uint64_t b, bool c]
states:
  A:
    transitions: [{after: a, to: A}, {after: b, to: A}, {after: c, to: A}]
"""


@pytest.mark.parametrize(
    ("compiler", "strict"),
    [
        (CORTEX_M0, STRICT_C),
        (AVR, STRICT_C),
        (("clang", "--target=thumbv6m-none-eabi", "-ffreestanding"), STRICT_C),
        (("g++",), STRICT_CXX),
    ],
    ids=lambda words: words[0],
)
def test_whole_durations_bring_in_no_floating_point_even_unoptimised(tmp_path, compiler, strict):
    write_files(tmp_path, generate(WHOLE_DURATIONS))
    code = tmp_path / "m.o"
    compile_c(compiler, "-O0", "-c", tmp_path / "m.c", "-o", code, strict=strict)
    names = " ".join(symbols("nm", code))
    assert "checked_ticks" in names
    assert "statec_ticks_of_real" not in names
    assert heavy_routines(names.split()) == []


@pytest.mark.parametrize("compiler", [CORTEX_M0, AVR], ids=lambda words: words[0])
def test_an_every_links_no_division(tmp_path, compiler):
    spec = "clock: ms\ndata: int n\nstates: {A: {transitions: {every: 300ms, do: n++}}}"
    write_files(tmp_path, generate(spec))
    compile_c(compiler, "-Os", "-c", tmp_path / "m.c", "-o", tmp_path / "m.o")
    names = symbols("nm", tmp_path / "m.o")
    assert "m_update" in names
    assert [name for name in names if re.search("div|mod", name)] == []


def test_the_remainder_without_division_is_exact():
    edges = "const uint32_t n[] = {1, 2, 3, 7, 300, 65536, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF};"
    compare = "right += statec_remainder(n[i], n[j]) == n[i] % n[j];"
    loops = "for (int i = 0; i < 9; i++) for (int j = 0; j < 9; j++)"
    assert play("states: {A: }", f"{edges} int right = 0; {loops} {compare} NUM(right)") == "81"


def test_each_show_flag_is_set_in_one_place():
    for path in GENERATED.glob("*.c"):
        flags = re.findall(r"self->show\.(\w+) = ", path.read_text("utf-8"))
        assert len(flags) == len(set(flags)), path.name
    assert "self->show.arena = " in (GENERATED / "dodge.c").read_text("utf-8")


LONG_NAMES = """
machine: PlatformerGameFlow
clock: ms
save: true
events: [pause]
calls: void draw_speech(uint32_t elapsed)
states:
  CutsceneWithTheChallenge:
    transitions: {on: pause, push: Paused, suspend: true}
    states:
      ChallengeOfTheWarden:
        timers: reading_the_line
        resume: draw_speech(0)
        enter: start reading_the_line(3s)
        update: draw_speech(3000 - remaining(reading_the_line))
        transitions: {after: 5s, to: Paused}
  Paused:
    transitions: {on: pause, pop: true}
"""


def test_long_names_keep_to_100_columns_and_a_loop_breaks_between_its_clauses():
    (code,) = (text for name, text in generate(LONG_NAMES).items() if name.endswith(".c"))
    assert [line for line in code.splitlines() if len(line) > 100] == []
    assert re.search(r"for \(.*;\n", code)
    assert not re.search(r"(for|while) \(.*=\n", code)


ONE_PARENT = """
clock: ms
events: [hit, swing]
inputs: [bool dashing, bool armed]
data: int health
constants: int REST = 3s
states:
  Alive:
    timers: cooldown
    enter: start cooldown(REST)
    transitions:
      - {timeout: cooldown, do: health++}
      - on: hit
        if: dashing
        else: [{if: armed, do: health--}, {to: Dead}]
      - when: armed
        if: dashing
        else: {do: health--}
    regions:
      Legs: {states: {Standing: , Falling: }}
      Sword:
        states:
          Sheathed: {transitions: {on: swing, to: Drawn}}
          Drawn:
  Dead: {final: true}
"""


def function(code, name):
    return re.search(rf"^\w.* {name}\(.*\n{{\n((?:.*\n)*?)}}", code, re.MULTILINE)[1]


def test_code_for_one_parent_names_none_of_its_leaves():
    code = source(ONE_PARENT)
    assert "if (m_is_in(self, M_STATE_ALIVE)) {" in function(code, "m_handle_hit")
    assert code.count("case M_STATE_FALLING:") == 1  # for its name


def test_a_test_that_another_implies_is_left_out():
    code = source(ONE_PARENT)
    assert "M_STATE_ALIVE" not in function(code, "m_handle_swing")
    assert "if" not in function(code, "m_timed_out_alive_cooldown")
    assert function(code, "m_count_timers").count("if") == 1


def test_no_block_is_empty_and_no_else_follows_a_return():
    code = source(ONE_PARENT)
    assert "else" not in function(code, "m_handle_hit")
    assert not re.search(r"\{\s*\}", code)


def test_a_timer_that_enter_starts_with_a_constant_is_neither_stopped_first_nor_checked():
    enter = function(source(ONE_PARENT), "m_enter")
    assert "_start(&self->local.alive.cooldown, (uint32_t)M_REST);" in enter
    assert "_stop" not in enter


@pytest.mark.parametrize("enter", ["start t(remaining(t) + 1)", "[n = running(t), start t(1ms)]"])
def test_a_timer_that_enter_reads_is_stopped_first(enter):
    code = source(f"clock: ms\ndata: int n\nstates:\n  A:\n    timers: t\n    enter: {enter}\n")
    assert "_stop" in function(code, "m_enter")


def test_a_function_that_returns_a_float_is_not_cast():
    code = source(
        "functions:\n  float pace(): 0.5f\nstates:\n  A:\n    transitions: {after: pace(), to: A}\n"
    )
    assert "= m_pace();" in code


def test_enter_takes_no_flag_where_a_state_can_resume():
    code = source(LONG_NAMES.replace("machine: PlatformerGameFlow", ""))
    assert "m_enter(self, M_STATE_PAUSED);" in code
    assert "m_activate(self, state);" in function(code, "m_pop")


ONLY_REGIONS = """
events: e
data: int n
regions:
  First: {states: {A: , C: }}
  Second: {transitions: {on: e, do: n++}, states: {B: }}
"""


def test_code_for_every_state_tests_only_that_the_machine_runs():
    calls = "NUM(m_on_e(&m)); START; NUM(m_on_e(&m))"
    assert play(ONLY_REGIONS, calls, started=False, moves=False) == "0 1"
    assert "[M_MAIN_REGION] != M_NO_STATE) {" in function(source(ONLY_REGIONS), "m_on_e")


def test_a_list_under_changed_is_written_once():
    spec = """
inputs: [int x, int y, int z]
calls: void note(int n)
states:
  A:
    transitions:
      - {changed: [x, y, z], do: note(1), to: B}
  B:
    transitions:
      - {changed: z, do: note(2), to: A}
"""
    text = source(spec)
    assert re.findall(r"^static bool m_take_changed_(\w)", text, re.MULTILINE) == ["x", "z"]
    assert "case M_CHANGED_X:\n    case M_CHANGED_Y:\n" in text
