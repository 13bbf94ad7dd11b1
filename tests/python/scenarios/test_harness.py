"""The harness as other tools use it: from Python, and from a driver in C."""

import pytest

from statec.pipeline import load_plan
from statec.tools.harness.build import build_program, built
from statec.tools.harness.log import Called, Faulted
from statec.tools.harness.session import MAX_LOG, Session
from statec.tools.harness.subject import Request
from statec.tools.harness.toolchain import Toolchain, find_toolchain
from statec.tools.harness.values import Float32
from statec.tools.scenario import model as m
from statec.tools.scenario.checks import observed
from statec.tools.scenario.runner import perform, run_scenario
from statec.tools.scenario.store import append_scenario
from support import STRICT_C, require_tool, run, run_cli, write_files

SPEC = """\
inputs: [int level, int limit]
data: [int count, float sum]
events: [add(int n)]
calls: [void tick(float time)]
invariants: count >= 0
states:
  Low:
    update: tick(dt); sum += dt
    transitions:
      - {changed: level, if: level > limit, to: High}
      - {on: add, do: count += n}
      - {after: 500s, to: High}
  High:
    transitions:
      - {after: 0.7s, to: Low}
"""
TWO_VERSIONS = """\
#include <stdio.h>
#include <stdlib.h>
#include "statec_harness.h"

void harness_entered(unsigned adapter, unsigned state) { printf("%u:enter%u ", adapter, state); }
void harness_took(unsigned adapter, unsigned number) { printf("%u:take%u ", adapter, number); }
HarnessValue harness_called(unsigned adapter, unsigned call, const HarnessValue *values, unsigned n)
{
    printf("%u:call%u(%u,%g) ", adapter, call, n, harness_as_real(values[0]));
    return harness_none();
}

int main(void)
{
    const HarnessValue two = harness_integer(HARNESS_SIGNED, 2);
    for (const HarnessAdapter *const *each = harness_adapters; *each; each++) {
        const HarnessAdapter *a = *each;
        void *machine = calloc(1, a->size);
        a->init(machine);
        a->start(machine);
        a->update(machine, 0.5);
        a->send(machine, 0, &two);
        printf("%g %d\\n", harness_as_real(a->read(machine, 2)), a->broken_invariant(machine));
        free(machine);
    }
    return 0;
}
"""


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("harness"), {"m.yaml": SPEC})[0]


@pytest.fixture(scope="module")
def program(spec):
    with built(Request(load_plan(str(spec))), find_toolchain(STRICT_C)) as program:
        yield program


@pytest.fixture
def session(program):
    with Session(program) as session:
        session.start()
        yield session


def test_a_setter_runs_after_the_other_fields_are_stored(session):
    session.set({"level": 5, "limit": 9})
    assert "Low" in session.look().active
    session.set({"level": 10})
    assert "High" in session.look().active


def test_a_plain_write_is_noticed_in_the_next_frame(session):
    session.set({"level": 1}, setters=False)
    assert "Low" in session.look().active
    session.run(1, 0.5)
    now = session.look()
    assert [(t.source, left) for t, left in now.timers.items()] == [("High", now.next_due)]
    assert now.next_due == Float32(Float32(0.7) - 0.5)


def test_a_long_run_keeps_a_bounded_log(session):
    session.take_log()
    assert session.run(MAX_LOG + 7, 0.0)
    assert (len(session.log), session.dropped) == (MAX_LOG, 7)
    assert session.log[-1] == Called(MAX_LOG + 7, "tick", (0.0,))


def test_a_run_stops_at_a_fault(session):
    assert not session.run(5, -1.0)
    assert (session.frame, session.log[-1]) == (1, Faulted(1, "bad_dt"))


@pytest.mark.parametrize(("time", "dt", "frames"), [(1, 0.1, 10), (0.7, 0.1, 7), (0.25, 0.1, 3)])
def test_rounding_adds_no_frame(session, time, dt, frames):
    perform(session, m.RunTime(Float32(time), Float32(dt)))
    assert session.frame == frames


def test_the_default_frame_meets_a_float_timer_exactly(program):
    steps = (m.Set((m.Assign("level", 1),)), m.RunTime(Float32(0.7)))
    scenario = m.Scenario("exact", (*steps, m.Expect((m.InStates(("Low",)),))))
    assert not run_scenario(program, scenario).failures


def test_a_saved_run_passes(session, spec):
    steps = (m.RunFrames(3, Float32(1 / 60)), m.Send("add", (4,)))
    for step in steps:
        perform(session, step)
    calls = [entry for entry in session.take_log() if isinstance(entry, Called)]
    scenario = m.Scenario("saved", (*steps, observed(session.look(), calls)))
    append_scenario(spec.with_name("m.test.yaml"), scenario, session.subject.machine)
    assert "1 passed;" in run_cli("test", spec).out


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_two_versions_of_a_machine_share_a_program(tmp_path, spec, compiler):
    files = {"new/m.yaml": SPEC.replace("count += n", "count -= n"), "driver.c": TWO_VERSIONS}
    new, driver = write_files(tmp_path, files)
    requests = [Request(load_plan(str(path))) for path in (spec, new)]
    toolchain = Toolchain((require_tool(compiler),), STRICT_C)
    program = build_program(requests, toolchain, tmp_path, [driver])
    assert run(program.path).stdout.splitlines() == [
        "0:enter1 0:call0(1,0.5) 0:take1 2 -1",
        "1:enter1 1:call0(1,0.5) 1:take1 -2 0",
    ]


def test_a_quiet_session_logs_calls_only_from_its_frame_on(session):
    session.take_log()
    session.keep_quiet(9)
    session.send("add", (1,))
    assert session.run(10, 0.0)
    assert list(session.log) == [Called(9, "tick", (0.0,)), Called(10, "tick", (0.0,))]
    assert (session.dropped, session.skipped, session.look().fields["count"]) == (8, 1, 1)
