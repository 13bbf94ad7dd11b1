"""What tools save reads back the same, and leaves the rest of the file alone."""

import math
import random
import struct

import pytest

from statec.diagnostics import Source, SpecError, UsageError
from statec.pipeline import analyse
from statec.tools.harness.values import Float32
from statec.tools.scenario import model as m
from statec.tools.scenario.reader import read_scenarios
from statec.tools.scenario.store import append_scenario
from statec.tools.scenario.writer import file_text

MACHINE = (
    analyse(
        Source(
            "m.yaml",
            """\
inputs: [float x, double y, const char *text, "int a[2]"]
events: ["say(const char *what, int n)", ping]
calls: [const char *ask(int n)]
states: {A: {show: lit}, B: }
""",
        )
    )
    .checked_plan()
    .machine
)
NEW = m.Scenario("found", (m.RunFrames(2),))
OLD = "- name: found\n  steps: [stop]  # keep this\n"


def read(text):
    return read_scenarios(Source("m.test.yaml", text), MACHINE)


def random_scenario(rng):
    def text():
        return "".join(rng.choices("a :#,'\"\\\n\t\x01é{}[]?&_.()\u2028", k=rng.randrange(6)))

    def real():
        number = Float32(struct.unpack("f", rng.randbytes(4))[0])
        return Float32(0.1) if math.isnan(number) else number

    n = rng.randint(-(2**31), 2**31 - 1)
    checks = (
        m.InStates(("A",)),
        m.NotInStates(("A", "B")),
        m.Shows(()),
        m.Holds("text", text()),
        m.Holds("y", m.Between(-1e-9, 2.5)),
        m.Calls((m.CallPattern("ask", (n,)), m.CallPattern("ask", (m.Wildcard.ANY,)))),
        m.Faults(("bad_dt", "livelock")),
        m.Taken(False),
        m.Stack(("B",)),
        m.NextDue(rng.choice([None, Float32(abs(real()))])),
    )
    steps = (
        m.Set((m.Assign("y", float(real())), m.Assign("a[1]", n)), rng.random() < 0.5),
        m.Send("say", (text(), n)),
        m.Send("ping"),
        m.RunFrames(rng.randrange(9), real()),
        m.RunTime(Float32(rng.random())),
        m.Returns({"ask": (text(), None)}),
        m.Stop(),
        m.Start(),
        m.Expect(checks),
    )
    name = " ".join(f"x{text()}".replace("\x01", "").split())
    return m.Scenario(name, steps, (m.Assign("text", text()),), {"ask": ()}, Float32(0.01), True)


def test_random_scenarios_read_back_the_same():
    rng = random.Random(1)
    for _ in range(60):
        scenario = random_scenario(rng)
        assert read(file_text([scenario], MACHINE.clock)) == (scenario,)


@pytest.mark.parametrize(
    "old",
    [
        "",
        "# nothing yet",
        "scenarios:\n",
        f"scenarios:\n{OLD}".rstrip(),
        f"scenarios:\n{OLD}".replace("\n", "\r\n"),
        f"scenarios:\n{OLD}\n# the frame\ndt: 1ms\n",
        f"---\nscenarios:\n{OLD}...\n",
    ],
)
def test_appending_keeps_every_line(tmp_path, old):
    path = tmp_path / "m.test.yaml"
    path.write_bytes(old.encode())
    name = append_scenario(path, NEW, MACHINE)
    assert name == ("found 2" if "found" in old else "found")
    lines = iter(path.read_bytes().decode().split("\n"))
    assert all(line in lines for line in old.rstrip("\n").split("\n") if line)
    added = read(path.read_text())[-1]
    assert (added.name, added.steps) == (name, NEW.steps)
    assert added.dt in (None, 1 / 64)


@pytest.mark.parametrize("old", ["scenarios:\n- nam: x\n", "scenarios: [{name: a, steps: stop}]\n"])
def test_a_file_that_cannot_be_added_to_is_left_alone(tmp_path, old):
    path = tmp_path / "m.test.yaml"
    path.write_text(old)
    with pytest.raises((SpecError, UsageError)):
        append_scenario(path, NEW, MACHINE)
    assert path.read_text() == old
