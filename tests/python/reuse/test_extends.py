"""`extends`: merging files, libraries and abstract bases."""

from textwrap import dedent

import pytest

from behaviour.playing import play
from reuse.specs import assert_same, c_of, machine, shown, the_error, warnings
from support import build_program, run, run_cli, write_files

BASE = """
    machine: Base
    abstract: true
    include: <math.h>
    constants: ['int SPEED = 2, FAST = SPEED * 2']
    data: int hp = FAST
    events: hit(int damage)
    calls: void play(int clip)
    functions:
      bool weak(): hp < 2
    templates:
      Rest: {enter: play(1)}
    transitions:
      - {on: hit, do: hp -= damage}
      - {when: weak(), to: Dead}
    states:
      Idle: {use: Rest, exit: play(2)}
      Dead: {final: true}
"""


def test_a_machine_is_merged_over_its_base():
    assert_same(
        """
    extends: base.yaml
    include: [<stdlib.h>, <math.h>]
    constants: [int SPEED = SCALE + 1, int SCALE = 3]
    data: int hp = FAST + 1
    events: [hit(int damage), poke]
    calls: void play(int sound)
    functions:
      bool weak(void): hp < 5
    templates:
      Rest: {enter: play(7)}
    states:
      Angry:
      Idle: {enter: play(3), exit: play(4), transitions: {on: poke, to: Angry}}
    """,
        """
    include: [<math.h>, <stdlib.h>]
    constants: [int SCALE = 3, int SPEED = SCALE + 1, int FAST = SPEED * 2]
    data: int hp = FAST + 1
    events: [hit(int damage), poke]
    calls: void play(int sound)
    functions:
      bool weak(): hp < 5
    transitions:
      - {on: hit, do: hp -= damage}
      - {when: weak(), to: Dead}
    states:
      Idle:
        {enter: [play(7), play(3)], exit: [play(4), play(2)], transitions: {on: poke, to: Angry}}
      Dead: {final: true}
      Angry:
    """,
        base=BASE,
    )


def test_a_file_reached_twice_counts_once():
    files = {
        "root": "{data: int n, enter: n = 1, states: {A: }}",
        "left": "{extends: root.yaml, enter: n += 2}",
        "right": "{extends: ./root.yaml, enter: n *= 3}",
    }
    spec = "extends: [left.yaml, right.yaml]"
    assert_same(spec, "{data: int n, enter: [n = 1, n += 2, n *= 3], states: {A: }}", **files)
    paths = [source.path for source in machine(spec, **files).sources]
    assert paths == ["m.yaml", "right.yaml", "left.yaml", "root.yaml"]


def test_replace_true_keeps_the_templates_of_the_state_that_replaces():
    base = "{templates: {T: {show: t}}, states: {A: {show: a, states: {In: }}, B: {show: b}}}"
    spec = "{extends: base.yaml, states: {A: {replace: true, use: T}, B: {replace: show}}}"
    assert_same(spec, "states: {A: {show: t}, B: }", base=base)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("constants: float SPEED = 2", "`SPEED` changes its type from `int` to `float`"),
        ("data: int hp[2]", "`hp` changes its type from `int` to `int [2]`"),
        ("events: hit", "`hit` changes its prototype from `hit(int damage)` to `hit()`"),
        ("calls: int play(int clip)", "from `void play(int)` to `int play(int)`"),
        ("functions: {int weak(): 1}", "from `bool weak()` to `int weak()`"),
        ("constants: int SPEED = FAST", "depends on itself: SPEED -> FAST -> SPEED"),
        ("data: [int hp, int hp]", "`hp` is declared twice"),
    ],
)
def test_a_declaration_that_cannot_replace_the_inherited_one(line, message):
    assert message in the_error(f"extends: base.yaml\n{line} # here", base=BASE)


def test_a_missing_base_and_a_cycle_are_errors_at_their_lines():
    assert "cannot read gone.yaml" in the_error("extends: gone.yaml # here")
    message = the_error("extends: a.yaml", a="extends: m.yaml # here")
    assert message == "a file extends itself: m.yaml -> a.yaml -> m.yaml"
    chain = {f"f{n}": f"extends: f{n + 1}.yaml # here" for n in range(40)}
    assert "more than 32 files deep" in the_error("extends: f0.yaml", **chain)


SPARE = """
    constants: [int A = 1, int B = A, int SPARE = 3]
    inputs: [int used, int spare_input]
    data: [int spare_field = SPARE]
    events: [spare_event]
    internal: [spare_internal]
    timers: spare_timer
    phases: spare_phase
    calls: void spare_call()
    ranges: {spare_input: 0..3}
    functions:
      int twice(): used * B
      void spare(): [spare_call(), not_declared_anywhere++]
    templates:
      Spare: {enter: spare()}
"""


@pytest.mark.parametrize(
    "more", ["", "    abstract: true\n    states: {Idle: , Spare: {enter: spare()}}"]
)
def test_what_is_left_unused_draws_no_warning_and_no_code(more):
    state = "states: {Idle: {transitions: {when: twice()}}}"
    spec = f"extends: lib.yaml\n{state}"
    written_out = "constants: [int A = 1, int B = A]\ninputs: int used\n"
    assert_same(
        spec, written_out + "functions: {int twice(): used * B}\n" + state, lib=SPARE + more
    )
    assert warnings(spec, lib=SPARE + more) == []


def test_a_spare_state_is_not_kept_for_a_name_that_it_shares():
    used = "Jab: {sequence: [{after: 1s}], transitions: {done: Jab, to: Idle}}"
    spare = used.replace("Jab", "Kick") + ", Swimming: {states: {Idle: }}"
    idle = "Idle: {transitions: {after: 2s, to: Jab}}"
    base = f"{{abstract: true, states: {{{idle}, {used}, {spare}}}}}"
    assert_same("extends: base.yaml", f"states: {{{idle}, {used}}}", base=base)


def test_a_first_state_is_spare_once_initial_names_another():
    base = "{abstract: true, data: int n, states: {First: {enter: n++}, Second: }}"
    assert_same("{extends: base.yaml, initial: Second}", "states: {Second: }", base=base)


def test_a_child_machine_that_is_left_unused_gets_no_code():
    base = "{abstract: true, machines: {gun: gun.yaml}, states: {A: , Firing: {run: gun}}}"
    files = {"base": base, "gun": "states: {Loaded: }"}
    assert_same("extends: base.yaml", "states: {A: }", **files)
    assert "Gun gun;" in c_of("{extends: base.yaml, initial: Firing}", **files)["m.h"]


def test_what_a_base_says_of_a_spare_states_fields_goes_with_it():
    kept = "A: {data: int shared, enter: shared++}"
    base = f"""
    abstract: true
    save: true
    data: int spare
    transient: [x, spare, shared]
    raw: Spare.y
    states:
      {kept}
      Spare: {{data: [int x, int y], enter: x += y}}
    """
    written_out = f"{{save: true, transient: shared, states: {{{kept}}}}}"
    assert_same("extends: base.yaml", written_out, base=base)


def test_the_keys_of_saves_merge():
    top = "save: true\ninclude: vec.h\ntypes: Vec\n"
    base = """
    data: [Vec a, Vec b]
    transient: a
    raw: b
    migrate: {Old: A, Older: A}
    states:
      A: {resume: a.x = b.x}
    """
    spec = """
    extends: base.yaml
    data: [Vec c, Vec d]
    transient: [c, a]
    raw: d
    migrate: {Older: B, Oldest: B}
    templates: {T: {resume: c.x = 1}}
    states:
      A: {use: T, resume: d.x = c.x, transitions: {after: 1s, to: B}}
      B:
    """
    written_out = """
    data: [Vec a, Vec b, Vec c, Vec d]
    transient: [a, c]
    raw: [b, d]
    migrate: {Old: A, Older: B, Oldest: B}
    states:
      A: {resume: [a.x = b.x, c.x = 1, d.x = c.x], transitions: {after: 1s, to: B}}
      B:
    """
    assert_same(spec, top + dedent(written_out), base=top + dedent(base))


def test_a_machine_extends_200_files_in_rows_of_32():
    def wide(count):
        files = {f"f{n}": "abstract: true" for n in range(count)}
        return shown(f"{{extends: [{'.yaml, '.join(files)}.yaml], states: {{A: }}}}", **files)

    def deep(count):
        files = {f"f{n}": f"extends: f{n + 1}.yaml" for n in range(1, count)}
        return shown("extends: f1.yaml", **files, **{f"f{count}": "states: {A: }"})

    assert wide(200) == deep(32) == ""
    assert "more than 200 files" in wide(201)
    assert "more than 32 files deep" in deep(33)


def test_a_base_keeps_a_field_that_the_host_needs():
    lib = "abstract: true\ndata:\n  - int score # statec: allow unused\n  - int spare"
    header = c_of("{extends: lib.yaml, states: {A: }}", lib=lib)["m.h"]
    assert "score" in header
    assert "spare" not in header


def test_warnings_and_allow_cross_files():
    base = "data: int spare\nstates:\n  A:\n  B:\n"
    both = [("unused", "base.yaml", 1), ("unreachable", "base.yaml", 4)]
    assert warnings("extends: base.yaml", base=base) == both
    assert warnings("{extends: base.yaml, allow: unused}", base=base) == both[1:]
    spec = "{extends: base.yaml, states: {B: {allow: unreachable}}}"
    assert warnings(spec, base=base) == both[:1]
    allowing = base.replace("spare", "spare # statec: allow unused")
    assert warnings("extends: base.yaml\ndata: int own", base=allowing) == [
        both[1],
        ("unused", "m.yaml", 2),
    ]


def test_overriding_a_transition_of_an_abstract_base_is_no_mistake():
    assert warnings("{extends: base.yaml, transitions: {on: hit, do: hp--}}", base=BASE) == []


FIGHTER = """
    abstract: true
    events: go
    data: int n
    functions: {bool arm(): [n = 1, return false]}
    states:
      Idle: {transitions: {on: go, if: n, to: Fighting}}
      Fighting: {enter: say("fight")}
"""


def run_fighter(folder, transitions, calls):
    (base,) = write_files(folder, {"base.yaml": dedent(FIGHTER)})
    spec = f"extends: {base}\nstates: {{Idle: {{transitions: [{transitions}]}}, Hiding: }}"
    write_files(folder, {"m.yaml": f"{spec}\ncalls: void say(const char *text)"})
    assert run_cli("generate", folder / "m.yaml", "-o", folder).status == 0
    main = f"""
    #include <stdio.h>
    #include "m.h"
    void m_host_say(M *self, const char *text) {{ (void)self; puts(text); }}
    int main(void) {{ M m; m_init(&m); m_start(&m); {calls}; return 0; }}
    """
    sources = [*write_files(folder, {"main.c": dedent(main)}), folder / "m.c"]
    return run(build_program(folder, sources)).stdout.split()


def test_a_state_that_only_an_overridden_transition_names_gets_no_code(tmp_path):
    calls = 'm_on_go(&m); printf("%s %d", m_state_name(m_state(&m)), M_NUM_STATES - 1)'
    own = """{on: go, do: 'say("hide")', to: Hiding}"""
    assert run_fighter(tmp_path, own, calls) == ["hide", "Hiding", "2"]


def test_a_transition_stays_if_a_call_above_it_can_change_its_guard(tmp_path):
    own = "{on: go, if: n, to: Hiding}, {on: go, if: arm(), to: Hiding}"
    assert run_fighter(tmp_path, own, "m_on_go(&m)") == ["fight"]


def test_a_condition_that_holds_a_state_above_an_inherited_one():
    spec = "extends: base.yaml\nstates: {Flee: }\ntransitions:\n{}  - {when: hp < 4, to: Flee}"
    assert warnings(spec.replace("{}", ""), base=BASE) == [("inherited-hold", "m.yaml", 4)]
    assert warnings(spec.replace("{}", "  - {when: weak(), to: Dead}\n"), base=BASE) == []


def test_a_library_and_an_abstract_base_get_no_c(tmp_path):
    files = {
        "lib.yaml": "templates: {T: {show: x}}",
        "sums.yaml": "functions: {int twice(): hp * 2}",
        "base.yaml": "{abstract: true, states: {A: {transitions: {after: 1s, to: Later}}}}",
        "m.yaml": "{extends: [lib.yaml, base.yaml], states: {Later: {use: T}}}",
        "only.yaml": "extends: m.yaml",
    }
    paths = write_files(tmp_path / "specs", files)
    for number, arguments in enumerate([[tmp_path / "specs"], paths]):
        assert run_cli("generate", *arguments, "-o", tmp_path / str(number)) == (0, "", "")
        assert {path.stem for path in (tmp_path / str(number)).iterdir()} == {"m", "only"}
    assert "this is a library" in run_cli("diagram", paths[0]).err


def test_a_base_is_checked_for_what_no_spec_could_mend():
    assert "expected" in the_error("abstract: true\nenter: n += # here")


def test_a_childs_path_is_relative_to_the_file_that_names_it(tmp_path):
    files = {
        "lib/base.yaml": "{machines: {gun: gun.yaml, hat: hat.yaml}, states: {A: {run: gun}}}",
        "lib/gun.yaml": "states: {A: }",
        "cap.yaml": "states: {A: }",
        "m.yaml": "{extends: lib/base.yaml, machines: {hat: cap.yaml}, states: {A: {run: hat}}}",
    }
    spec = write_files(tmp_path, files)[-1]
    text = run_cli("expand", spec).out
    assert "machines:\n  gun: lib/gun.yaml\n  hat: cap.yaml\n" in text
    assert "run:\n      - gun\n      - hat\n" in text
    write_files(tmp_path, {"flat.yaml": text})
    assert run_cli("lint", tmp_path / "flat.yaml") == (0, "", "")


def test_a_base_in_another_clock_keeps_its_times(tmp_path):
    [base] = write_files(
        tmp_path, {"b.yaml": "states: {A: {transitions: {after: 2s, to: B}}, B: }"}
    )
    spec = f"clock: ms\nextends: '{base}'"
    assert play(spec, "FRAME(1999); STATE; FRAME(1); STATE", as_typed=True) == "A B"
