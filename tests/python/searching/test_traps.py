"""`can_reach`: which machines have a trap, the way into it, and what the report says is blocked."""

import random

import pytest

from searching.bench import Bench, steps_of, verdict
from statec.cli import main
from statec.diagnostics import Source
from statec.pipeline import analyse
from statec.tools.search.engine import Bounds
from statec.tools.search.traps import trap_failure, trap_lines
from statec.tools.search.verdict import goals_texts
from support import require_tool, write_files

LOCK = """\
machine: Lock
clock: ms
data: int tries = 2
events: [key(bool right), reset]
can_reach: Idle
states:
  Idle:
    transitions: [{on: key, if: not right, do: tries--, to: Blocked}]
  Blocked:
    transitions:
      - {after: 5s, if: tries > 0, to: Idle}
      - {on: reset, if: tries > 0, to: Idle}
"""
LOOP = """\
events: [go, turn(int by)]
data: int dial
internal: rescue
states:
  Home:
    transitions: [{on: go, to: Maze}]
  Maze:
    can_reach: Home
    transitions:
      - {on: turn, if: by > 100 and by < 50, to: Home}
      - {on: rescue, to: Home}
      - {when: dial > 2, do: raise rescue}
    states:
      Left: {transitions: [{on: go, do: dial = 2, to: Right}]}
      Right: {transitions: [{on: go, do: dial = 1, to: Left}]}
"""
COUNTING = """\
events: [go, fall]
data: int count
can_reach: Home
states:
  Home: {transitions: [{on: go, to: Away}]}
  Away:
    update: count++
    transitions: [{when: count == 1000000, to: Home}]
"""
PORT = """
#include <stdint.h>
enum { IDLE, BUSY };
static volatile int ready;
static const int LIMIT = 3;
#define MOST ((unsigned char)4 * LIMIT)
#define IS_READY (ready & 1)
#define NOW ticks()
#define REGISTER (*(volatile int *)&ready)
#define READ(to) ((to) = (uint8_t)ready)
#define POLL() (self->data.got = (uint8_t)ready)
static inline int ticks(void) { return ready; }
typedef struct { int kind; } Packet;
static inline void bus_read(void *to) { (void)to; }
static inline void blink(int times) { (void)times; }
"""
WAITING = """\
include: port.h
types: Packet
extern: [ready, LIMIT, MOST, BUSY, bus_read, blink, IS_READY, NOW, REGISTER, READ, POLL]
inputs: [const Packet *seen, const char *text, Packet last, int level]
events: [go(bool now), rx(Packet packet)]
data: [uint8_t got, 'uint8_t line[2]']
calls: [void fill(uint8_t *to), void look(const uint8_t *at)]
can_reach: Home
states:
  Away: {{transitions: [{}]}}
  Home:
"""
SPECS = {
    "lock": LOCK,
    "fixed": LOCK.replace("reset, if: tries > 0", "reset, do: tries = 2"),
    "loop": LOOP,
    "counting": COUNTING,
    "a pit beside a counter": COUNTING.replace("Away}]", "Away}, {on: fall, to: Pit}]")
    + "  Pit:\n",
    "passing through": """\
        events: go
        can_reach: Check
        states:
          Wait: {transitions: [{on: go, to: Check}]}
          Check: {transitions: [{always: true, to: Wait}]}
        """,
    "only from a state": """\
        events: [go, end]
        states:
          Idle: {transitions: [{on: go, to: Busy}, {on: end, to: Over}]}
          Busy: {can_reach: Idle, transitions: [{after: 2min, to: Idle}]}
          Over: {final: true}
          Lost: {can_reach: Idle}
        """,
    "an extern result": """\
        include: <stdlib.h>
        extern: rand
        can_reach: Home
        states:
          Away: {transitions: [{when: rand() < 0, to: Home}]}
          Home:
        """,
    "a flag of an interrupt": WAITING.format("{when: ready, do: ready = 0, to: Home}"),
    "a filled field": WAITING.format("{on: go, do: fill(&got)}, {when: got == 3, to: Home}"),
    "a filled array": WAITING.format("{on: go, do: fill(line)}, {when: '*line', to: Home}"),
    "an extern filler": WAITING.format("{on: go, do: bus_read(&got)}, {when: got, to: Home}"),
    "a struct": WAITING.format("{on: rx, if: packet.kind == 3, to: Home}"),
    "a phase": WAITING.format("{when: got == 3, to: Home}")
    + "phases: poll(const Packet *at)\nphase: {poll: got = at->kind}\n",
    "a macro for a variable": WAITING.format("{when: IS_READY, to: Home}"),
    "a macro for a call": WAITING.format("{when: NOW > 5, to: Home}"),
    "a macro for a register": WAITING.format("{when: REGISTER == 3, to: Home}"),
    "a macro that assigns": WAITING.format("{on: go, do: READ(got)}, {when: got, to: Home}"),
    "a macro with self": WAITING.format("{on: go, do: POLL()}, {when: got, to: Home}"),
    "a pointer input": WAITING.format("{when: seen and seen->kind == 3, to: Home}"),
    "a text input": WAITING.format("{when: text, to: Home}"),
    "a hard sum": WAITING.format("{when: level > 0 and level % 1009 * 1u * level == 7, to: Home}"),
    "a stored sum": WAITING.format(
        "{on: go, do: got = (level * 1u * level) % 4}, {when: got == 2, to: Home}"
    ),
    "a sum in an action": WAITING.format(
        "{on: go, do: if (level * 1u * level == 2) got = 1;}, {when: got, to: Home}"
    ),
    "a sum through self": WAITING.format("{when: self->input.level * 2u == 7, to: Home}"),
    "a sum of times": WAITING.format("{when: dt * dt == 7, to: Home}"),
    "a race of timers": WAITING.format("{after: level, to: Away}, {after: 9s, to: Home}"),
    "a started timer": WAITING.format(
        "{on: go, do: start grace(level), to: Away}, {after: 9s, if: running(grace), to: Home}"
    )
    + "timers: grace\n",
    "a lone timer": WAITING.format("{after: level, if: got, to: Home}"),
    "a state that is passed": WAITING.format("{on: go, to: Look}")
    + "  Look: {transitions: [{always: ready, to: Home}, {always: true, to: Away}]}\n",
    "a pit beside a flag": WAITING.format("{when: ready, to: Home}, {on: go, to: Pit}")
    + "  Pit: {update: blink(NOW)}\n",
    "a way beside a flag": WAITING.format("{when: ready, to: Home}, {on: go, to: Home}"),
    "only constants": WAITING.format(
        "{on: go, do: [look(&got), blink(got), ready = 1]}, "
        "{when: got > LIMIT + MOST + BUSY, to: Home}, "
        "{when: last.kind > 5 and last.kind < 2 or level > 9 and level < 0, to: Home}"
    ),
}
GRAPHS = range(8)


def random_graph(seed):
    """The targets of the events a and b in each of six states."""
    rng = random.Random(seed)
    return [[rng.randrange(max(n - 2, 0), 6) for _ in "ab"] for n in range(6)]


def graph_spec(graph):
    states = (
        f"  S{n}: {{transitions: [{{on: a, to: S{a}}}, {{on: b, to: S{b}}}]}}\n"
        for n, (a, b) in enumerate(graph)
    )
    return "events: [a, b]\ncan_reach: S1\nstates:\n" + "".join(states)


def distances(graph, start):
    found, pending = {start: 0}, [start]
    for state in pending:
        for target in graph[state]:
            if target not in found:
                found[target] = found[state] + 1
                pending.append(target)
    return found


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    graphs = {seed: graph_spec(random_graph(seed)) for seed in GRAPHS}
    folder = tmp_path_factory.mktemp("traps")
    (folder / "port.h").write_text(PORT)
    return Bench(SPECS | graphs, folder)


def described(report):
    return " ".join(" ".join(trap_lines(report)).split())


def goals(report):
    assert report.counterexample is None
    return list(goals_texts(report))


def test_it_leads_into_the_trap_and_says_what_is_blocked(bench):
    report = bench.search("lock")
    assert steps_of(report) == ["start", "send: key(false)", "send: reset", "send: key(false)"]
    assert trap_failure(report).span.line == 5
    text = described(report)
    assert "Blocked -> Idle (after 5s if tries > 0): tries = 0" in text
    assert "Blocked -> Idle (on reset if tries > 0): tries = 0" in text
    assert "key.right: false, true" in text


def test_a_way_out_is_no_trap(bench):
    assert goals(bench.search("fixed")) == ["`can_reach` held (Idle)"]


def test_a_trap_can_be_a_loop(bench):
    report = bench.search("loop")
    assert steps_of(report) == ["start", "send: go"]
    assert trap_failure(report).message.endswith("Home cannot always be reached from Maze")
    text = described(report)
    assert "only ever in Left, Right" in text
    assert "by < 50): turn.by was tried at" in text
    assert "(on rescue): it needs the spec to send rescue" in text
    assert "(when dial > 2): dial is 0..2" in text
    assert "Left -> Right" not in text


def test_it_claims_no_trap_past_its_bound(bench):
    assert goals(bench.search("counting", bounds=Bounds(states=500))) == [
        "`can_reach` is undecided (Home)"
    ]


def test_a_trap_is_found_though_the_search_stops_at_a_bound(bench):
    report = bench.search("a pit beside a counter", bounds=Bounds(states=500))
    assert steps_of(report) == ["start", "send: fall"]
    assert "no transition leads out" in described(report)


def test_passing_through_a_state_reaches_it(bench):
    assert goals(bench.search("passing through")) == ["`can_reach` held (Check)"]


def test_a_state_asks_only_for_the_time_that_it_is_active(bench):
    assert goals(bench.search("only from a state")) == [
        "`can_reach` held (Idle)",
        "`can_reach` was never checked (of Lost)",
    ]


def test_it_claims_no_trap_that_extern_code_could_open(bench):
    assert "may depend on rand" in goals(bench.search("an extern result"))[0]


@pytest.mark.parametrize(
    ("key", "source"),
    [
        ("a flag of an interrupt", "ready"),
        ("a filled field", "fill"),
        ("a filled array", "fill"),
        ("an extern filler", "bus_read"),
        ("a struct", "rx.packet"),
        ("a phase", "poll"),
        ("a macro for a variable", "IS_READY"),
        ("a macro for a call", "NOW"),
        ("a macro for a register", "REGISTER"),
        ("a macro that assigns", "READ"),
        ("a macro with self", "POLL"),
        ("a pointer input", "seen, seen->kind"),
        ("a text input", "text"),
        ("a hard sum", "level"),
        ("a stored sum", "level"),
        ("a sum in an action", "level"),
        ("a sum through self", "level"),
        ("a sum of times", "dt"),
        ("a race of timers", "level"),
        ("a started timer", "level"),
        ("a state that is passed", "ready"),
    ],
)
def test_it_claims_no_trap_that_a_value_from_outside_could_open(bench, key, source):
    report = bench.search(key)
    reason = f"since a way there may depend on {source}"
    assert goals(report) == [f"`can_reach` is undecided (Home), {reason}"]
    assert "for all values" not in verdict(report)


def test_a_value_from_outside_hides_no_trap_that_never_reads_it(bench):
    report = bench.search("a pit beside a flag")
    assert steps_of(report) == ["start", "send: go(false)"]
    assert "only ever in Pit" in described(report)


def test_a_goal_holds_if_a_way_there_needs_no_value_from_outside(bench):
    assert goals(bench.search("a way beside a flag")) == ["`can_reach` held (Home)"]


def test_constants_and_what_it_only_writes_or_shows_open_no_trap(bench):
    assert "only ever in Away" in described(bench.search("only constants"))


def test_the_length_of_a_lone_timer_opens_no_trap(bench):
    assert "only ever in Away" in described(bench.search("a lone timer"))


def test_it_agrees_with_a_search_of_the_bare_graph(bench):
    verdicts = set()
    for seed in GRAPHS:
        graph, report = random_graph(seed), bench.search(seed)
        traps = [far for n, far in distances(graph, 0).items() if 1 not in distances(graph, n)]
        found = len(steps_of(report)) - 1 if report.counterexample else None
        assert found == min(traps, default=None), seed
        verdicts.add(bool(traps))
    assert verdicts == {False, True}


def test_the_command_saves_the_way_in(tmp_path, monkeypatch, capsys):
    require_tool("cc")
    monkeypatch.chdir(tmp_path)
    write_files(tmp_path, {"lock.yaml": LOCK})
    assert main(["verify", "lock.yaml", "--cflags", "-O0", "--save", "lock.test.yaml"]) == 1
    assert "lock.yaml:5:12: error: there is a trap" in capsys.readouterr().err
    assert "data: {tries: 0}" in (tmp_path / "lock.test.yaml").read_text()
    assert main(["test", "lock.yaml"]) == 0


@pytest.mark.parametrize(
    ("target", "message"), [("Idel", "Idel"), ("Last", "is a history, which is never active")]
)
def test_the_target_must_be_a_state(target, message):
    text = f"can_reach: {target}\nstates:\n  Idle:\n  Last: {{history: deep}}\n"
    errors = [d for d in analyse(Source("m.yaml", text)).diagnostics if d.severity == "error"]
    assert [(message in d.message, d.span.line) for d in errors] == [(True, 1)]


def test_templates_and_bases_add_up_and_diff_shows_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    base = "states:\n  A: {can_reach: B}\n  B:\n  C:\n  D:\n"
    more = (
        "extends: base.yaml\ntemplates:\n  Returns(Home): {can_reach: Home}\n"
        "states:\n  A: {use: Returns(C), can_reach: [D, B]}\n"
    )
    write_files(tmp_path, {"base.yaml": base, "more.yaml": more})
    main(["diff", "base.yaml", "more.yaml"])
    shown = capsys.readouterr().out
    assert "can_reach" in shown
    assert "B, C, D" in shown


def test_a_child_has_traps_rare_values_and_a_cover(tmp_path):
    child = (
        "events: [key(uint32_t code), reset]\ncan_reach: Idle\nstates:\n"
        "  Idle: {transitions: [{on: key, if: code >> 20 == 0xABC, to: Open}]}\n"
        "  Open: {transitions: [{on: reset, to: Idle}]}\n"
    )
    write_files(tmp_path, {"lock.yaml": child})
    parent = (
        "machines: {lock: lock.yaml}\nevents: [rx(uint32_t word), clear]\nrun: lock\n"
        "states: {A: {transitions: [{on: rx, do: lock.key(word ^ 0xFFFFFFFF)}, {on: clear%s}]}}"
    )
    both = Bench({"stuck": parent % "", "free": parent % ", do: lock.reset()"}, tmp_path)
    report = both.search("stuck")
    assert trap_failure(report).span.source.path.endswith("lock.yaml")
    assert "(on reset): it needs the spec to send lock.reset" in described(report)
    report = both.search("free", bounds=Bounds(wants_tours=True))
    assert goals(report) == ["`can_reach` held (lock.Idle)"]
    assert len(report.cover.taken) == 4
