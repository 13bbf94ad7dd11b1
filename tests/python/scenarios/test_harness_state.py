"""The harness on a machine with a state's data, named timers and phases."""

import pytest

from statec.pipeline import load_plan
from statec.tools.harness.build import built
from statec.tools.harness.session import Session
from statec.tools.harness.subject import Request
from statec.tools.harness.toolchain import find_toolchain
from support import STRICT_C, require_tool, write_files

SPEC = """\
machine: Modem
clock: 10ms
events: [dial, hold, back, noise]
phases: [draw(int x)]
timers: [guard]
calls: [void paint(int x), void ignored(ModemEventType what)]
transitions:
  - {on: any, do: ignored(event)}
states:
  Idle:
    transitions:
      - {on: dial, do: start guard(1s), to: Probe}
  Probe:
    data: [int tries = 2, "bool seen[2]"]
    timers: [reply]
    enter: start reply(3 frames)
    phase: {draw: paint(x + tries++)}
    transitions:
      - {on: hold, push: Held, suspend: true}
      - {timeout: reply, to: Idle}
  Held:
    transitions:
      - {on: back, pop: true}
"""


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    require_tool("cc")
    folder = tmp_path_factory.mktemp("modem")
    write_files(folder, {"modem.yaml": SPEC})
    with built(Request(load_plan(folder / "modem.yaml")), find_toolchain(STRICT_C)) as program:
        yield program


@pytest.fixture
def session(program):
    with Session(program) as session:
        session.start()
        yield session


def test_a_states_data_and_timers_show_only_while_it_is_active(session):
    assert (session.look().fields, session.look().named_timers) == ({}, {})
    session.send("dial")
    session.run(1, 5)
    now = session.look()
    assert now.fields == {"Probe.tries": 2, "Probe.seen[0]": False, "Probe.seen[1]": False}
    assert now.named_timers == {"guard": 95, "Probe.reply": 2}
    session.send("hold")
    now = session.look()
    assert (now.fields, now.named_timers, now.stack) == ({}, {"guard": 95}, ("Probe",))


def test_a_phase_gets_its_arguments(session):
    session.send("dial")
    session.take_log()
    session.run_phase("draw", [40])
    assert [str(entry) for entry in session.take_log()] == ["paint(42)"]
    assert session.look().fields["Probe.tries"] == 3


def test_an_event_in_a_call_shows_by_its_name(session):
    session.send("noise")
    assert str(session.log[-1]) == "ignored(noise)"
    assert session.log[-1].arguments == (3,)
