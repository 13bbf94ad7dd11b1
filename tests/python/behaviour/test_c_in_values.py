"""The C inside a spec's values means in the output what it would mean in a C file."""

import pytest

from behaviour.playing import play

WORLD = """
#include <string.h>
typedef struct { int x, y; } Point;
typedef struct { Point home; int alarms; } World;
typedef enum { CALM, ANGRY } Mood;
#define WORLD_SIZE 40
static inline int world_alarm(World *world) { return ++world->alarms; }
"""


def test_constants_may_size_arrays_build_on_each_other_and_be_durations():
    spec = """
    constants: [int SLOTS = 3, float SIGHT = 8, float FAR = SIGHT * 2, int UNUSED = 1 + 1]
    data: ["int bag[SLOTS]", float range = FAR]
    states:
      A:
        enter:
          - num(sizeof bag / sizeof bag[0])
          - num(1 / SIGHT)
          - num(range)
          - num(UNUSED * 3)
          - 'switch (3) { case SLOTS: say("case"); }'
        transitions: [{after: SIGHT, do: say("time")}]
    """
    assert play(spec, "START; FRAME(8)", started=False) == "+A 3 0.125 16 6 case time"


def test_fields_of_every_shape_get_their_initial_values():
    spec = """
    include: [world.h]
    types: [Point, World, Mood]
    extern: [ANGRY, WORLD_SIZE]
    inputs: [World *world, "Point goal = {1, WORLD_SIZE}"]
    data:
      - int steps[4] = {7, 8}
      - int grid[2][2] = {{1, 2}, {3, 4}}
      - char label[8] = "hi"
      - const char *title = "guard"
      - Point origin
      - Mood mood = ANGRY
      - uint8_t small = 200
      - unsigned long long big = 1ULL << 40
      - double ratio = 0.25
    states: {A: }
    """
    values = "!m.input.world m.input.goal.y m.data.steps[1] m.data.steps[3] m.data.grid[1][0]"
    values += " m.data.origin.y m.data.mood m.data.small m.data.big>>39 m.data.ratio"
    calls = "".join(f"NUM({value});" for value in values.split())
    log = play(spec, calls + "SAY(m.data.label); SAY(m.data.title)", files={"world.h": WORLD})
    assert log == "1 40 8 0 3 0 1 200 2 0.25 hi guard"


def test_actions_reach_the_hosts_types_functions_and_results():
    spec = """
    include: [<math.h>, world.h]
    types: [Point, World]
    extern: [fabsf, world_alarm]
    inputs: [World *world]
    events: [moved(Point to)]
    calls: ["int sum(int a, int b)"]
    states:
      A:
        transitions:
          - on: moved
            if: sum(to.x, to.y) == 3
            do:
              - Point copy = to
              - world->home = copy
              - num(world_alarm(world))
              - num(fabsf(-2.5f))
              - num(self != NULL)
    """
    host = "int m_host_sum(M *self, int a, int b) { (void)self; return a + b; }"
    calls = """World world = {{0, 0}, 0}; Point point = {1, 2}; m.input.world = &world;
    m_on_moved(&m, point); NUM(world.home.y)"""
    assert play(spec, calls, host=host, files={"world.h": WORLD}) == "1 2.5 1 2"


def test_every_kind_of_statement_runs():
    spec = """
    data: [int total]
    states:
      A:
        update: |
          int a = 1, b[2] = {2, 3};  // a comment
          for (int i = 0; i < 9; i++) {
              if (i == 1) continue;
              else if (i == 4) break;
              else total += i;
          }
          num(total);
          while (a < 5) a *= b[0];
          /* another */
          switch (a) {
          case 1:
          case 8: say("eight"); break;
          default: say("other");
          }
          { int *p = &a; *p -= 1; }
          if (a == 7) { if (total == 0) say("inner"); } else say("dangling");
          num(a)
    """
    assert play(spec, "FRAME(1)") == "5 eight 7"


EXPRESSIONS = {
    "(a + b) * 2 - (a - b)": 15,
    "a - (b - 1)": 0,
    "a - -b": 7,
    "- -a": 3,
    "a / (b / 2) % 2": 1,
    "(a < b ? a : b) << 2 | 1": 13,
    "not (a > b) and (a == 0 or b == 4)": 1,
    "(float)a / 2": 1.5,
    "(a & 1) != 0": 1,
    "~a ^ b": -8,
    "sizeof(int32_t) + UINT8_MAX": 259,
    "010 + 0x10 + 'a'": 121,
}


def test_expressions_keep_their_meaning():
    actions = "".join(f"        num({expression});\n" for expression in EXPRESSIONS)
    spec = f"data: [int a = 3, int b = 4]\nstates:\n  A:\n    update: |\n{actions}"
    assert play(spec, "FRAME(1)").split() == [str(value) for value in EXPRESSIONS.values()]


def test_text_in_strings_stays_text():
    spec = r"""
    data: [int a]
    states:
      A:
        update: |
          say("a \"in(A)\" // raise %d /* {{ x }} */ not \\")
    """
    assert play(spec, "FRAME(1)") == 'a "in(A)" // raise %d /* {{ x }} */ not \\'


# Names that generated code is likely to want for itself.
LIKELY_NAMES = "next count event i state steps moves due taken from target slot late depth handled"


@pytest.mark.parametrize("kind", ["states", "regions"])
def test_locals_may_take_any_name(kind):
    names = LIKELY_NAMES.split()
    action = "".join(f"int {name} = 1; " for name in names) + f"num({' + '.join(names)});"
    leave = "push: B, suspend: true" if kind == "states" else "to: B"
    spec = f"""
    crowd: true
    clock: ms
    events: [e(int n)]
    {kind}:
      P:
        transitions: [{{always: in(B), do: &action "{action} send e(0)", to: A}}]
        states:
          A:
            enter: &plain "{action}"
            update: *plain
            exit: *plain
            transitions: [{{every: 1ms, do: *plain}}, {{on: e, if: n == 1, do: *action, {leave}}}]
          B: {{transitions: [{{on: e, do: *plain, to: A}}]}}
      Q: {{transitions: [{{on: e, if: n == 2, do: *plain}}]}}
    """
    assert set(play(spec, "FRAME(1); m_on_e(&m, 1)", moves=False).split()) == {str(len(names))}


def test_fields_and_parameters_may_take_any_name():
    names = LIKELY_NAMES.split()
    total, ones = " + ".join(names), ", ".join("1" for _ in names)
    declarations = ", ".join(f"int {name}" for name in names)
    as_parameters = f"""
    events: [go, "e({declarations})"]
    states:
      A: {{transitions: [{{on: go, do: "raise e({ones})"}}, {{on: e, do: num({total}), to: A}}]}}
    """
    as_fields = f"data: [{declarations}]\nstates: {{A: {{update: [i++, num({total})]}}}}"
    assert play(as_parameters, f"ON(go); m_on_e(&m, {ones})", moves=False) == "15 15"
    assert play(as_fields, "FRAME(1)") == "1"


def test_each_action_has_its_own_locals():
    spec = """
    update: [int x = 1, num(x)]
    states:
      A:
        update: [int x = 2, num(x)]
        exit: [int x = 4, num(x)]
        transitions:
          - {when: true, do: [int x = 3, num(x)]}
          - {when: true, do: [int x = 5, num(x)], to: B}
      B: {enter: [int x = 6, num(x)]}
    """
    assert play(spec, "FRAME(1)", moves=False) == "1 2 3 4 5 6"


def test_raise_and_send_are_keywords_only_before_an_event():
    spec = """
    data: [int raise = 1]
    events: [e]
    calls: [void send(int value)]
    states: {A: {update: [raise++, send(raise), send e], transitions: [{on: e, do: say("e")}]}}
    """
    host = "void m_host_send(M *self, int value) { (void)self; NUM(value); }"
    assert play(spec, "FRAME(1)", host=host) == "2 e"


def test_a_parameter_or_a_local_hides_a_field_as_in_c():
    spec = """
    data: [int damage = 1, int i = 7]
    events: [hit(int damage), tick(float dt)]
    states:
      A:
        exit: for (int i = 0; i < 2; i++) num(i); num(i); num(damage)
        transitions:
          - {on: hit, if: damage > 2, do: self->data.damage = damage, to: A}
          - {on: tick, do: num(dt); num(damage)}
    """
    calls = "m_on_hit(&m, 2); m_on_hit(&m, 5); m_on_tick(&m, 0.5f)"
    assert play(spec, calls, moves=False) == "0 1 7 1 0.5 5"


def test_defaults_size_their_arrays_and_read_earlier_fields():
    spec = """
    inputs: int most = 4
    data:
      - int path[] = {5, 6, most}
      - char name[] = "a\\tb"
      - int rows[][2] = {{1, 2}, {3, 4}}
      - float gains[2] = {[1] = 0.1}
      - int left = most * 2
    states:
      A:
        enter:
          - num(sizeof path / sizeof path[0]); num(path[2]); num(sizeof name)
          - num(rows[1][1]); num(gains[1]); num(left)
    """
    assert play(spec, "START", started=False, moves=False) == "3 4 4 4 0.1 8"


def test_a_macro_joins_the_strings_around_it():
    spec = """
    include: [<inttypes.h>, <stdio.h>]
    extern: [printf, PRIu32]
    data: uint32_t left = 9
    states:
      A:
        enter: printf("%" PRIu32 "ms", left)
    """
    assert play(spec, "START", started=False, moves=False) == "9ms"


def test_a_header_may_declare_the_machines_type_ahead():
    spec = """
    include: squad.h
    types: [M, Squad]
    data: Squad squad
    states:
      A:
        enter: squad.leader = self
    """
    squad = "typedef struct M M;\ntypedef struct { M *leader; } Squad;\n"
    assert play(spec, "NUM(m.data.squad.leader == &m)", files={"squad.h": squad}) == "1"
