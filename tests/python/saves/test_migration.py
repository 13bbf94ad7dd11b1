"""What `load` does after each kind of change to the spec."""

import pytest

from saves.programs import C_FOLDER, SAYS
from support import build_program, run

GO = "m_on_go(m);"


def states(text, top=""):
    return f"{top}\nstates: {{{text}}}\n"


@pytest.mark.parametrize(
    ("old", "new", "rules", "said"),
    [
        ("B: ", "A: , B: , C: ", "", "MIGRATED B"),
        ("P: {states: {X: }}", "Q: {states: {W: , X: }}", "", "MIGRATED Q X"),
        ("P: {states: {X: }}", "Q: {states: {X: }}, P: {states: {X: }}", "", "MIGRATED P P.X"),
        ("P: {states: {X: }}", "X: , R: {states: {P: {states: {X: }}}}", "", "MIGRATED R P P.X"),
        ("X: ", "P: {states: {X: }}, Q: {states: {X: }}", "", "LOST_STATE"),
        ("X: ", "P: {states: {X: }}, Q: {states: {X: }}", "X: Q.X", "MIGRATED Q Q.X"),
        ("Stunned: ", "A: , Idle: ", "", "LOST_STATE"),
        ("Stunned: ", "A: , Idle: ", "Stunned: Idle", "MIGRATED Idle"),
        ("Stunned: ", "A: , Idle: ", "Stunned: Dazed, Dazed: Idle", "MIGRATED Idle"),
        ("P: {states: {X: }}", "X: , Q: {states: {W: , X: }}", "P: Q", "MIGRATED Q Q.X"),
        ("P: {states: {X: }}", "A: , Idle: ", "P: Idle", "MIGRATED Idle"),
        ("P: {states: {X: }}", "A: , B: ", "X: A, P.X: B", "MIGRATED B"),
        ("P: {states: {X: }}", "P: ", "", "LOST_STATE"),
        ("P: {regions: {L: , R: }}", "P: {regions: {R: , L: }}", "", "EXACT P R L"),
        ("P: {regions: {L: , R: }}", "P: {states: {L: , R: }}", "", "LOST_STATE"),
        ("P: {regions: {L: , R: }}", "P: {regions: {L: }}", "", "LOST_STATE"),
        ("P: {regions: {L: , R: }}", "P: {regions: {L: }}", "R: P", "MIGRATED P L"),
    ],
)
def test_a_state_finds_its_successor(programs, old, new, rules, said):
    assert programs.migrate(states(old), "", states(new, f"migrate: {{{rules}}}")) == said


def test_new_children_and_regions_are_entered_after_every_resume(programs):
    new = f"""{SAYS}
regions:
  First: {{enter: say("First")}}
  Main:
    states:
      A:
        enter: say("never")
        resume: say("resumed")
        initial: {{to: Y, do: say("initial")}}
        states: {{X: , Y: {{enter: say("Y"), show: lit}}}}
  Last: {{states: {{Z: {{enter: say("Z")}}}}}}
"""
    said = programs.migrate(
        "regions: {Main: {states: {A: }}}", "", new, "STATES(); SHOW(m->show.lit);"
    )
    assert said == "resumed First Z initial Y MIGRATED First Main A Y Last Z 1"


def test_a_new_parent_has_fresh_timers_and_data_and_no_enter(programs):
    old = "clock: ms\nstates: {A: {transitions: [{after: 5s, to: B}]}, B: }"
    new = f"""{SAYS}
clock: ms
states:
  B:
  P:
    data: int wait = 4500
    enter: say("never")
    transitions: [{{after: wait, do: say("P")}}]
    states: {{A: {{transitions: [{{after: 5s, do: say("A")}}]}}}}
"""
    after = "m_update(m, 4000); SHOW(m_next_due(m)); m_update(m, 500);"
    assert programs.migrate(old, "m_update(m, 1000);", new, after) == "MIGRATED A 500 P"


def test_fields_are_added_dropped_and_renamed(programs):
    old = states("A: ", "data: [int hp = 1, int gone = 2, int kept = 3]")
    new = states("A: ", "data: [int added = 7, int health = 9]\ninputs: [int kept]")
    body = (
        "m->data.added = 0; LOAD(); SHOW(m->data.added); SHOW(m->data.health); SHOW(m->input.kept);"
    )
    save = programs.run(old, "m_start(m);").save
    assert programs.run(new + "migrate: {hp: health}", body, save).said == "MIGRATED 7 1 3"


def owned_by(owner, rules=""):
    """One of the machine, P and A has the field `n` and the timer `cool`."""
    own = {name: [] for name in ("machine", "P", "A")}
    own[owner] = [
        "data: int n = 1",
        "timers: cool",
        "enter: n = 5; start cool(500ms);",
        'resume: if (n == 5 && remaining(cool) == 300) say("kept");',
    ]
    top, outer, inner = (f"\n{' ' * 4 * i}".join(lines) for i, lines in enumerate(own.values()))
    return f"""{SAYS}
{top}
clock: ms
events: [go, back]
migrate: {{{rules}}}
states:
  P:
    {outer}
    transitions: [{{on: go, push: Menu, suspend: true}}]
    states:
      A:
        {inner}
  Menu: {{transitions: [{{on: back, pop: true}}]}}
"""


@pytest.mark.parametrize(
    ("old", "before", "new", "rules", "said"),
    [
        ("A", "", "machine", "", "MIGRATED"),
        ("A", "", "machine", "A.n: n, A.cool: cool", "kept MIGRATED"),
        ("A", "", "machine", "P.n: n, P.cool: cool", "MIGRATED"),
        ("A", GO, "machine", "A.n: n, A.cool: cool", "kept MIGRATED"),
        ("A", "", "P", "A.n: P.n, P.A.cool: P.cool", "kept MIGRATED"),
        ("machine", "", "A", "n: A.n, cool: A.cool", "kept MIGRATED"),
    ],
)
def test_a_rule_moves_a_field_or_timer_to_another_owner(programs, old, before, new, rules, said):
    before = f"m_update(m, 200); {before}"
    assert programs.migrate(owned_by(old), before, owned_by(new, rules), "") == said


def test_numbers_are_converted_if_they_fit(programs):
    cases = [
        ("int", "200", "uint8_t", 200),
        ("int", "256", "uint8_t", 1),
        ("int", "-1", "unsigned", 1),
        ("int", "-128", "int8_t", -128),
        ("int", "-129", "int8_t", 1),
        ("uint8_t", "128", "int8_t", 1),
        ("uint64_t", "UINT64_MAX", "int64_t", 1),
        ("int64_t", "INT64_MIN", "double", -(2**63)),
        ("int", "16777217", "float", 16777216),
        ("float", "-2.75", "int", -2),
        ("float", "1e20", "int64_t", 1),
        ("double", "1e300", "float", 1),
        ("double", "0.1", "float", 0.10000000149011612),
        ("double", "1e-45", "float", 1.4012984643248171e-45),
        ("float", "0.5", "double", 0.5),
        ("int", "0", "bool", 0),
        ("int", "2", "bool", 1),
        ("bool", "false", "float", 0),
    ]
    old = ", ".join(f"{ctype} f{i} = {value}" for i, (ctype, value, _, _) in enumerate(cases))
    new = ", ".join(f"{ctype} f{i} = 1" for i, (_, _, ctype, _) in enumerate(cases))
    show = "".join(f"SHOW(m->data.f{i});" for i in range(len(cases)))
    result, *values = programs.migrate(
        states("A: ", f"data: [{old}]"), "", states("A: ", f"data: [{new}]"), show
    ).split()
    assert (result, list(map(float, values))) == ("MIGRATED", [case[3] for case in cases])


def test_arrays_keep_their_common_elements(programs):
    old = """data:
  - int longer[2] = {1, 300}
  - int shorter[3] = {1, 300, 3}
  - char name[8] = "abcdefg"
  - int grid[2][3] = {{1, 2, 3}, {4, 5, 6}}
"""
    new = """data:
  - int longer[3] = {7, 8, 9}
  - uint8_t shorter[2] = {7, 8}
  - char name[4]
  - int grid[3][2] = {{0}, {0}, {8, 9}}
"""
    show = "for (int i = 0; i < 3; i++) SHOW(m->data.longer[i]);"
    show += "SHOW(m->data.shorter[0]); SHOW(m->data.shorter[1]); SAY(m->data.name);"
    show += "for (int i = 0; i < 6; i++) SHOW(m->data.grid[i / 2][i % 2]);"
    said = programs.migrate(states("A: ", old), "", states("A: ", new), show)
    assert said == "MIGRATED 1 300 9 1 8 abc 1 2 4 5 8 9"


@pytest.mark.parametrize("sizes", ["[2][2]", "[3][3]", "[1][3]"])
def test_a_length_that_alone_has_changed_is_a_migration(programs, sizes):
    old, new = (states("A: ", f"data: int grid{each}") for each in ("[2][3]", sizes))
    assert programs.migrate(old, "", new, "") == "MIGRATED"


@pytest.mark.parametrize(
    ("old_clock", "dt", "new_clock", "said"),
    [
        ("ms", 500, "ms", "EXACT 2500"),
        ("ms", 500, "us", "MIGRATED 2500000"),
        ("ms", 504, "10ms", "MIGRATED 250"),
        ("10ms", 50, "seconds", "MIGRATED 2.5"),
        ("seconds", "0.1f", "ms", "MIGRATED 2900"),
    ],
)
def test_a_timer_keeps_the_time_left(programs, old_clock, dt, new_clock, said):
    old = states("A: {transitions: [{after: 3s, to: B}]}, B: ", f"clock: {old_clock}")
    new = old.replace("3s", "1s").replace(f"clock: {old_clock}", f"clock: {new_clock}")
    assert programs.migrate(old, f"m_update(m, {dt});", new, "SHOW(m_next_due(m));") == said


def test_unnamed_timers_start_afresh_if_their_count_changed_and_named_ones_do_not(programs):
    old = f"""{SAYS}
clock: ms
timers: [cool]
enter: start cool(700ms)
transitions: [{{timeout: cool, do: say("cool")}}]
states:
  A:
    transitions:
      - {{after: 1s, do: say("unnamed")}}
      - {{after: 1s, timer: fuse, do: say("named")}}
"""
    new = old.replace("clock: ms", "clock: us\nmigrate: {cool: chill, fuse: wick}")
    new = new.replace("timers: [cool]", "timers: [chill]").replace("t cool", "t chill")
    new = new.replace("timeout: cool", "timeout: chill").replace("timer: fuse", "timer: wick")
    new += '      - {after: 9s, do: say("added")}\n'
    after = "SHOW(m->data.wick); for (int i = 1; i <= 10; i++) { m_update(m, 100000); SHOW(i); }"
    said = programs.migrate(old, "m_update(m, 600);", new, after)
    assert said == "MIGRATED 400000 cool 1 2 3 named 4 5 6 7 8 9 unnamed 10"


SEQUENCE = f"""{SAYS}
events: [go]
states:
  Quest:
    sequence:
      - {{on: go, do: say("reward")}}
      - after: 1s
      - {{name: Boss, on: go}}
  Twin:
    sequence: [on: go, after: 1s, {{name: Boss, on: go}}]
"""
INSERTED = SEQUENCE.replace("    sequence:\n", "    sequence:\n      - after: 2s\n")


@pytest.mark.parametrize(
    ("before", "new", "said"),
    [
        (GO, SEQUENCE.replace("reward", "gold").replace("1s", "5s"), "EXACT Quest Quest.Step2"),
        (
            GO,
            SEQUENCE.replace("- after: 1s", '- {after: 1s, do: say("x")}'),
            "EXACT Quest Quest.Step2",
        ),
        (
            GO,
            SEQUENCE.replace("Quest", "Task") + "migrate: {Quest: Task}",
            "MIGRATED Task Task.Step2",
        ),
        (GO, INSERTED, "LOST_STATE"),
        (GO, SEQUENCE.replace("- after: 1s", "- on: go"), "LOST_STATE"),
        (GO, INSERTED + "migrate: {Quest.Step2: Quest.Step3}", "MIGRATED Quest Quest.Step3"),
        (f"{GO} m_update(m, 1);", INSERTED, "MIGRATED Quest Quest.Boss"),
    ],
)
def test_an_unnamed_step_is_lost_when_its_sequence_changes(programs, before, new, said):
    assert programs.migrate(SEQUENCE, before, new) == said


DEFERRING = f"""{SAYS}
events: [a, b(int n), go]
states:
  Busy: {{defer: [a, b], transitions: [{{on: go, to: Free}}]}}
  Free: {{transitions: [{{on: a, do: say("a")}}, {{on: b, if: n == 5, do: say("b")}}]}}
"""


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({"[a, b": "[b", '{on: a, do: say("a")}, ': ""}, "MIGRATED b"),
        (
            {"[a, b": "[c, b", "on: a": "on: c", "events": "migrate: {a: c}\nevents"},
            "MIGRATED a b a",
        ),
        (
            {"int n": "long k", "n == 5": "k == 5", "events": "migrate: {n: k}\nevents"},
            "EXACT a b a",
        ),
        (
            {"defer: [a, b], transitions: [": 'transitions: [{on: a, do: say("now")}, '},
            "now now MIGRATED",
        ),
        ({"events": "queue: 3\nevents"}, "EXACT a b a"),
        ({"events": "queue: 2\nevents"}, "NO_ROOM"),
    ],
)
def test_events_that_wait(programs, edits, said):
    new = DEFERRING
    for old_text, new_text in edits.items():
        new = new.replace(old_text, new_text)
    assert programs.migrate(DEFERRING, "m_on_a(m); m_on_b(m, 5); m_on_a(m);", new, GO) == said


def remembering(kind, inside):
    return f"""
events: [go]
states:
  Away: {{transitions: [{{on: go, to: Back}}]}}
  Home:
    transitions: [{{on: go, to: Away}}]
    states: {{Back: {{history: {kind}}}, First: , {inside}}}
"""


@pytest.mark.parametrize(
    ("kind", "inside", "said"),
    [
        ("deep", "P: {states: {W: , X: }}", "EXACT Home P X"),
        ("deep", "P: {states: {W: }}", "MIGRATED Home First"),
        ("deep", "X: ", "MIGRATED Home X"),
        ("deep", "P: {states: {X: {regions: {L: , R: }}}}", "MIGRATED Home P X L R"),
        ("shallow", "P: {states: {W: }}", "MIGRATED Home P W"),
        ("shallow", "Q: ", "MIGRATED Home First"),
    ],
)
def test_a_history_forgets_a_state_that_is_gone(programs, kind, inside, said):
    old = remembering(kind, "P: {states: {W: , X: }}") + "initial: X"
    assert programs.migrate(old, GO, remembering(kind, inside), f"{GO} STATES();") == said


STACKED = (
    """
clock: ms
events: [go, back]
states:
  Play: {enter: say("enter"),
         transitions: [{on: go, push: Menu, suspend: true}, {after: 1s, to: End}]}
  Menu: {transitions: [{on: go, push: Help}, {on: back, pop: true}]}
  Help: {transitions: [{on: back, pop: true}]}
  End:
"""
    + SAYS
)


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({}, "EXACT Play 600"),
        ({"clock": "stack: 1\nclock"}, "NO_ROOM"),
        ({"Play": "Game"}, "LOST_STATE"),
        ({"Play": "Game", "clock": "migrate: {Play: Game}\nclock"}, "MIGRATED Game 600"),
        ({", suspend: true": ""}, "MIGRATED enter Play 1000"),
        ({"Play: {": "Play: {states: {X: }, "}, "MIGRATED Play X 600"),
        (
            {"Play: {": 'P: {enter: say("P"), states: {Play: {', "End}]}": "End}]}}}"},
            "MIGRATED P Play 600",
        ),
    ],
)
def test_covered_states(programs, edits, said):
    new = STACKED
    for old_text, new_text in edits.items():
        new = new.replace(old_text, new_text)
    after = "m_on_back(m); m_on_back(m); STATES(); if (m_state(m)) SHOW(m_next_due(m));"
    assert programs.migrate(STACKED, f"m_update(m, 400); {GO} {GO}", new, after) == said


def test_the_machine_settles_after_a_migration(programs):
    new = """
migrate: {Work: Over}
states:
  Job: {transitions: [{done: Job, to: Next}], states: {Begin: , Over: {final: true}}}
  Next: {transitions: [{always: true, to: Last}]}
  Last:
"""
    assert programs.migrate(states("Job: {states: {Work: }}"), "", new) == "MIGRATED Last"


GUN = f"""{SAYS}
save: true
data: [int n = 3, int *p]
states: {{On: {{enter: say("on"), exit: say("off")}}}}
"""
ARMED = "machines: {gun: gun.yaml}\nstates: {A: {run: gun}}\n"


@pytest.mark.parametrize(
    ("old", "new", "gun", "said"),
    [
        (states("A: "), ARMED, GUN, "on MIGRATED 1"),
        (ARMED, ARMED.replace("{run: gun}", ""), GUN, "off MIGRATED 1"),
        (ARMED, ARMED, GUN.replace("On:", "Ready:"), "LOST_STATE 1"),
        (ARMED, ARMED, GUN.replace("On:", "Ready:") + "\nmigrate: {On: Ready}", "MIGRATED 1"),
    ],
)
def test_children_are_added_stopped_and_migrated(programs, old, new, gun, said):
    save = programs.run(old, "m_start(m);", files={"gun.yaml": GUN}).save
    body = "int mine = 0; m->data.gun.data.p = &mine; LOAD(); SHOW(m->data.gun.data.p == &mine);"
    assert programs.run(new, body, save, files={"gun.yaml": gun}).said == said


def test_the_keys_for_saves_add_up_through_extends_and_templates(programs):
    base = f"""{SAYS}
machine: Monster
include: vec.h
types: Vec
data: [int health, Vec at, Vec cache]
raw: at
transient: cache
migrate: {{hp: health, Beast: Monster}}
templates:
  Aiming: {{data: Vec aim, transient: aim, resume: say("template")}}
states:
  Idle: {{use: Aiming, resume: say("base")}}
"""
    new = """
extends: base.yaml
data: [Vec goal, Vec path]
raw: goal
transient: path
migrate: {Rest: Idle}
states:
  Idle: {resume: say("own")}
"""
    files = {"base.yaml": base, "vec.h": "typedef struct { int x; } Vec;\n"}
    old = "include: vec.h\ntypes: Vec\ndata: [int hp = 4, Vec at, Vec goal]\nraw: [at, goal]"
    before = "m->data.at.x = 5; m->data.goal.x = 6;"
    after = "SHOW(m->data.health); SHOW(m->data.at.x); SHOW(m->data.goal.x);"
    said = programs.migrate(states("Rest: ", old), before, new, after, files)
    assert said == "template base own MIGRATED 4 5 6"


def test_conversions_agree_with_the_compilers_own(tmp_path):
    assert run(build_program(tmp_path, [C_FOLDER / "convert.c"])).stdout == "0 wrong\n"
