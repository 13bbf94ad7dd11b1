"""What a save holds, and when `save` and `load` refuse."""

import pytest

from saves.programs import SAYS
from support import RUNTIME, STRICT_CXX, build_program, generate, run, run_cli, write_files

PUMP = """\
clock: ms
inputs: [bool dry]
data: [int litres, 'uint8_t log[3]']
events: [go]
states:
  Idle: {transitions: [{on: go, to: Pumping}]}
  Pumping: {show: motor, transitions: [{after: 3s, to: Idle}]}
"""
PUMPING = "m_start(m); m_on_go(m); m_update(m, 1000); m->data.litres = 7; m->input.dry = true;"
GUN = f"""\
save: true
{SAYS}
data: [int shots, void *owner]
events: [fire]
states:
  Loaded: {{resume: say("gun"), transitions: [{{on: fire, do: shots++, to: Empty}}]}}
  Empty: {{final: true, enter: say("empty")}}
"""


def test_a_loaded_machine_goes_on_where_the_saved_one_was(programs):
    after = "STATES(); SHOW(m->show.motor); SHOW(m->data.litres); SHOW(m->input.dry);"
    after += "m_update(m, 1999); STATES(); m_update(m, 1); STATES();"
    assert programs.migrate(PUMP, PUMPING, PUMP, after) == "EXACT Pumping 1 7 1 Pumping Idle"


def test_a_save_takes_32_bytes_and_6_for_each_item_besides_its_values(programs):
    items, values = ("dry", "litres", "log", "Pumping", "its timer"), (1, 1, 3, 0, 2)
    assert len(programs.run(PUMP, PUMPING).save) == 32 + 6 * len(items) + sum(values)


def test_every_cut_and_every_flipped_bit_is_corrupt_and_changes_nothing(programs):
    body = """
    m_start(m);
    const M before = *m;
    unsigned refused = 0;
    for (size_t size = 0; size < given_size; size++) {
        refused += m_load(m, given, size) == STATEC_LOAD_CORRUPT;
    }
    for (size_t bit = 0; bit < 8 * given_size; bit++) {
        given[bit / 8] ^= (unsigned char)(1U << bit % 8);
        refused += m_load(m, given, sizeof given) == STATEC_LOAD_CORRUPT;
        given[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    SHOW(refused); SHOW(memcmp(&before, m, sizeof before)); LOAD();
    """
    save = programs.run(PUMP, PUMPING).save
    assert programs.run(PUMP, body, save).said == f"{9 * len(save)} 0 EXACT"


def test_a_blank_page_is_corrupt_and_bytes_after_a_save_are_ignored(programs):
    save, load = programs.run(PUMP, PUMPING).save, programs.build(PUMP, "LOAD(); STATES();")
    assert {load(page).said for page in (b"", b"\xff" * 256, bytes(256), b"text" * 9)} == {
        "CORRUPT"
    }
    assert load(save + b"\xff" * 100) == ("EXACT Pumping", save)


def test_another_machine_refuses_unless_it_is_the_successor(programs):
    flags = ["-DM=Pump", "-DM_SAVE_SIZE=PUMP_SAVE_SIZE"]
    flags += (f"-Dm_{each}=pump_{each}" for each in ("init", "start", "save"))
    save = programs.run(f"machine: Pump\n{PUMP}", "m_start(m);", flags=flags).save
    assert programs.run(PUMP, "LOAD(); STATES();", save).said == "OTHER_MACHINE"
    renamed = programs.run(PUMP + "migrate: {Pump: M}", "LOAD(); STATES();", save)
    assert renamed.said == "MIGRATED Idle"


def test_a_save_that_does_not_fit_writes_nothing(programs):
    body = """
    unsigned char small[200] = {0};
    const size_t size = m_save(m, written, sizeof written);
    SHOW(m_save(m, small, size - 1)); SHOW(m_save(m, NULL, 0));
    SHOW(memcmp(small, given, sizeof small)); SHOW(m_save(m, small, size) == size);
    """
    assert programs.run(PUMP, PUMPING + body).said == "0 0 0 1"


@pytest.mark.parametrize("events", ["", "events: [poke]\n", "events: [poke]\nqueue: 0\n"])
def test_save_and_load_refuse_during_a_step_even_under_ndebug(programs, events):
    spec = f"{events}calls: [void look()]\nstates: {{A: {{enter: look(), resume: look()}}}}"
    look = """void m_host_look(M *m) {
        unsigned char bytes[M_SAVE_SIZE];
        SHOW(m_save(m, bytes, sizeof bytes));
        SAY(statec_load_name(m_load(m, written, sizeof written)));
    }"""
    body = "m_save(m, written, sizeof written); m_start(m);"
    body += "SHOW(m_save(m, written, sizeof written)); m_load(m, written, sizeof written);"
    said = programs.run(spec, body, definitions=look, flags=["-DNDEBUG"]).said
    assert said == "0 STATEC_LOAD_NO_ROOM 38 0 STATEC_LOAD_NO_ROOM"


def test_a_stopped_machine_saves_its_data_and_loads_stopped(programs):
    after = "m_start(m); m_on_go(m); LOAD(); STATES(); SHOW(m->show.motor); SHOW(m->data.litres);"
    save = programs.run(PUMP, "m->data.litres = 5;").save
    assert programs.run(PUMP, after, save).said == "EXACT 0 5"


def test_pointers_and_transient_fields_are_left_out_and_raw_ones_kept(programs):
    spec = f"""{SAYS}
include: types.h
types: [Vec]
data: [const char *name, int cache = 1, Vec at, 'Vec path[2]', Vec unsaved]
transient: [cache, unsaved, scratch]
raw: [at, path]
events: [look]
states:
  A:
    data: ['const char *word = "fresh"', int scratch = 4, int kept = 1]
    enter: [word = "old", scratch++, kept++]
    transitions: [{{on: look, do: [say(word), cache = scratch * 10 + kept]}}]
"""
    before = 'm->data.name = "x"; m->data.cache = 2; m->data.at.y = 3; m->data.path[1].x = 4;'
    after = """m->data.name = "mine"; m->data.cache = 9; LOAD(); SAY(m->data.name);
    SHOW(m->data.cache); SHOW(m->data.at.y); SHOW(m->data.path[1].x);
    m_on_look(m); SHOW(m->data.cache);"""
    files = {"types.h": "typedef struct { short x, y; } Vec;\n"}
    save = programs.run(spec, f"m_start(m); {before}", files=files).save
    assert programs.run(spec, after, save, files=files).said == "EXACT mine 9 3 4 fresh 42"


def test_events_wait_with_their_values_but_not_with_a_pointer(programs):
    spec = """
data: [int sum]
events: [add(int n), point(int *p), go]
states:
  Busy: {defer: [add, point], transitions: [{on: go, to: Free}]}
  Free: {transitions: [{on: add, do: sum = sum * 10 + n}]}
"""
    after = "SHOW(m->data.sum); m_on_go(m); SHOW(m->data.sum);"
    assert programs.migrate(spec, "m_on_add(m, 3); m_on_add(m, -1);", spec, after) == "EXACT 0 29"
    assert programs.run(spec, "m_start(m); m_on_point(m, NULL);").save == b""


def test_a_change_that_was_not_yet_noticed_still_is(programs):
    spec = f"{SAYS}inputs: [int a, int b]\nstates: {{A: {{transitions: [\n"
    spec += '  {changed: a, do: say("a")}, {changed: b, do: say("b")}]}}'
    after = 'SAY("loaded"); m_update(m, 0);'
    assert programs.migrate(spec, "m_set_a(m, 1); m->input.b = 2;", spec, after) == "EXACT loaded b"


def test_resume_runs_for_suspended_states_bottom_first_and_then_from_the_outside_in(programs):
    spec = f"""{SAYS}
events: [next]
resume: say("machine")
states:
  Game:
    resume: say("Game")
    states:
      Level:
        data: 'char song[8] = "cave"'
        enter: say("enter")
        resume: say(song)
        transitions: [{{on: next, do: "song[0] = 'w'", push: Menu, suspend: true}}]
      Menu: {{resume: say("Menu"), transitions: [{{on: next, push: Plain, suspend: true}}]}}
      Plain: {{resume: say("Plain"), transitions: [{{on: next, push: Help}}]}}
      Help: {{resume: say("Help"), data: int page = 5}}
"""
    said = programs.migrate(spec, "m_on_next(m); m_on_next(m); m_on_next(m);", spec, "")
    assert said == "machine wave Menu Game Help EXACT"


def test_an_event_from_resume_waits_until_the_load_is_whole(programs):
    spec = f"""{SAYS}
events: [poke]
regions:
  Left: {{resume: raise poke, transitions: [{{on: poke, do: say("poked")}}]}}
  Right: {{resume: say("Right")}}
"""
    assert programs.migrate(spec, "", spec, "") == "Right poked EXACT"


def test_an_exact_load_evaluates_no_initial_value_or_duration(programs):
    spec = """
calls: [int roll()]
states: {A: {data: int n = roll(), transitions: [{after: roll() + n, to: B}]}, B: }
"""
    roll = 'int m_host_roll(M *m) { (void)m; SAY("roll"); return 1; }'
    play = programs.build(spec, "if (given_size) LOAD(); else m_start(m);", definitions=roll)
    assert play().said == "roll roll"
    assert play(play().save).said == "EXACT"


def test_fields_of_the_machines_own_enums_are_saved_by_name(programs):
    old = (
        "data: [MState back, 'MState seen[2]', MEventType last]\nevents: [x, y]\nstates: {A: , B: }"
    )
    new = old.replace("[x, y]", "[y, z, x]").replace("A: , B: ", "B: , New: , A: ")
    before = "m->data.back = M_STATE_B; m->data.seen[1] = M_NUM_STATES; m->data.last = M_EVENT_Y;"
    after = "SAY(m_state_name(m->data.back)); SAY(m_event_name(m->data.last));"
    after += "SHOW(m->data.seen[0]); SHOW(m->data.seen[1] == M_NUM_STATES);"
    assert programs.migrate(old, before, new, after) == "MIGRATED B y 0 1"


def test_a_child_is_saved_and_resumes_after_the_state_that_runs_it(programs):
    spec = f"""{SAYS}
machines: {{gun: gun.yaml}}
events: [shoot]
states:
  Fight:
    run: gun
    resume: say("Fight")
    transitions: [{{on: shoot, do: gun.fire()}}, {{done: gun, do: say("done")}}]
"""
    files, after = {"gun.yaml": GUN}, "m_on_shoot(m); SHOW(m->data.gun.data.shots);"
    assert programs.migrate(spec, "", spec, after, files) == "Fight gun EXACT empty done 1"
    assert programs.migrate(spec, after, spec, after, files) == "Fight EXACT 1"


def test_a_transient_child_needs_no_saves_and_starts_afresh(programs):
    spec = "machines: {gun: gun.yaml}\ntransient: gun\nstates: {Fight: {run: gun}}"
    files, after = {"gun.yaml": GUN.replace("save: true", "")}, "SHOW(gun_state(&m->data.gun));"
    assert programs.migrate(spec, "gun_on_fire(&m->data.gun);", spec, after, files) == "EXACT 1"


def test_the_largest_save_fills_save_size(programs):
    spec = """
constants: int N = 40
data: [int64_t big = INT64_MIN, 'float grid[2][3]', 'long many[N]']
events: [wait(uint16_t n), deeper]
queue: 2
stack: 1
states:
  A:
    defer: wait
    data: double d
    transitions: [{on: deeper, push: A, suspend: true}, {after: 9s, to: B}]
  B:
"""
    body = "m_start(m); m_on_deeper(m); m_on_wait(m, 999); m_on_wait(m, 999);"
    body += "m->data.many[0] = (long)(~0UL >> 1); SHOW(M_SAVE_SIZE);"
    said, save = programs.run(spec, body)
    assert 0 <= int(said) - len(save) <= 4  # the size of `many` may take up to five bytes


def test_a_machine_without_saves_has_nothing_of_them(tmp_path):
    assert not any("save" in text.lower() for text in generate(PUMP).values())
    spec, saving = write_files(tmp_path, {"a.yaml": PUMP, "b.yaml": f"save: true\n{PUMP}"})
    for path, names in ((spec, set()), (saving, {each.name for each in RUNTIME.glob("*_*.[ch]")})):
        run_cli("generate", path, "--runtime", "-o", tmp_path / path.stem)
        assert {each.name for each in (tmp_path / path.stem).glob("statec_*")} == names


def test_a_machine_without_saves_may_use_their_names():
    assert (
        "m_save(" in generate("functions: {'int save()': 1}\nstates: {A: {enter: save()}}")["m.c"]
    )


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("types: V\ndata: V at", "m.yaml:3:9: error: `at` cannot be saved"),
        ("data: long double x", "`x` cannot be saved"),
        ("data: enum color x", "`raw: [x]`"),
        ("data: int hp\ntransient: hpp", "did you mean `hp`?"),
        ("data: int *p\nraw: p", "the pointer `p` cannot be `raw`"),
        ("data: int n\nraw: n\ntransient: n", "both `raw` and `transient`"),
        ("types: V\nevents: [e(V v)]\ndefer: e", "`raw: [e.v]`"),
        ("events: [e(int v)]\ntransient: e.v", "cannot be transient"),
        (
            "machines: {gun: gun.yaml}",
            "the child `gun` cannot be saved: its spec has no `save`",
        ),
        ("migrate: {Old: Idel}", "did you mean `Idle`?"),
        ("migrate: {a: b, b: a}", "unknown name"),
        ("migrate: {a b: Idle}", "`a b` is not a name or a path"),
        ("migrate: {Idle: Idle}", "`Idle` is still in the spec"),
        ("data: [int plumless, int buckeroo]", "have the same key in a save"),
        ("constants: int SAVE_SIZE = 1", "both `M_SAVE_SIZE` in C"),
    ],
)
def test_a_mistake_is_reported(tmp_path, lines, message):
    defer = " {defer: e}" if "defer" in lines else ""
    spec = f"save: true\n{lines.replace('defer: e', '')}\nstates:\n  Idle:{defer}\n"
    path, _ = write_files(tmp_path, {"m.yaml": spec, "gun.yaml": "states: {A: }"})
    assert message in run_cli("lint", path).err


def test_resume_without_saves_is_warned_of(tmp_path):
    (path,) = write_files(tmp_path, {"m.yaml": "data: int n\nstates: {A: {resume: n++}}"})
    assert "`resume` never runs" in run_cli("lint", path).err


def test_a_machine_of_more_than_255_states(programs):
    many = ", ".join(f"S{number}: " for number in range(300))
    spec = f"data: MState mark\ninitial: S299\nstates: {{P: {{states: {{{many}}}}}}}"
    before, after = "m->data.mark = M_STATE_S280;", "STATES(); SAY(m_state_name(m->data.mark));"
    assert programs.migrate(spec, before, spec, after) == "EXACT P S299 S280"


def test_a_suspended_child_a_raw_parameter_and_a_childs_watched_field(programs):
    spec = f"""{SAYS}
include: types.h
types: Vec
machines: {{gun: gun.yaml, spare: gun.yaml}}
transient: spare
raw: aim.at
data: volatile short x
events: [pause, aim(Vec at)]
transitions: [{{changed: gun.data.shots, do: say("changed")}}]
states:
  Fight:
    run: [gun, spare]
    transitions: [{{on: pause, push: Menu, suspend: true}}, {{on: aim, do: x = at.x}}]
  Menu: {{defer: aim, transitions: [{{on: pause, pop: true}}]}}
"""
    files = {"gun.yaml": GUN, "types.h": "typedef struct { short x, y; } Vec;\n"}
    before = "m_on_pause(m); m_on_aim(m, (Vec){7, 8}); m->data.gun.data.shots = 2;"
    after = "SHOW(gun_state(&m->data.spare)); m_on_pause(m); SHOW(m->data.x);"
    assert programs.migrate(spec, before, spec, after, files) == "gun EXACT 1 changed 7"


def test_the_cpp_class_saves_and_loads(tmp_path):
    main = """#include "m.hpp"
int main() {
    MMachine<> first, second;
    unsigned char bytes[M_SAVE_SIZE];
    first.start();
    return second.load(bytes, first.save(bytes, sizeof bytes)) != STATEC_LOAD_EXACT;
}
"""
    spec, source = write_files(tmp_path, {"m.yaml": f"save: true\n{PUMP}", "main.cpp": main})
    run_cli("generate", spec, "--cpp", "-o", tmp_path)
    run(build_program(tmp_path, [source, tmp_path / "m.c"], compiler="g++", flags=STRICT_CXX))
