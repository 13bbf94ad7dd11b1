"""The server walks a spec by itself, so these tests hold it to the loader."""

import re

import pytest

from statec.expand.keys import entries_of, items_of
from statec.syntax import keys
from statec.syntax.yaml_nodes import Scalar
from statec.tools.lsp.project import Project, normal_path
from statec.tools.lsp.trees import tolerant_tree
from support import write_files

FILES = {
    "gun.yaml": "clock: ms\nsave: true\nevents: fire\nregions: {Barrel: {}, Sight: {}}\n",
    "base.yaml": "abstract: true\nconstants: int MOST = 3\n",
    "all.yaml": """\
machine: All
doc: With its child, it uses every key.
extends: base.yaml
abstract: false
allow: unused
clock: ms
constants: int LEAST = MOST - 2
include: world.h
types: [Spot]
extern: blink
inputs: bool near
data: [int hp, Spot spot, int cache]
events: [hit(int damage), pause]
internal: dazed
calls: void play(int sound)
functions:
  bool hurt(): hp < MOST
machines: {gun: gun.yaml}
phases: draw(int layer)
covered_phases: draw
queue: 4
stack: 2
crowd: false
save: true
transient: cache
raw: spot
migrate: {health: hp}
trace_numbers: false
ranges: {hit.damage: 1..3}
timers: cooldown
invariants: hp <= MOST
can_reach: Idle
initial: Idle
templates:
  Loud(sound):
    enter: play(sound)
    exit: blink()
states:
  Idle:
    use: Loud(MOST)
    replace: exit
    run: gun
    show: calm
    defer: dazed
    update: hp++
    resume: start cooldown(1s)
    phase: {draw: play(layer)}
    transitions:
      - {on: hit, if: damage > hp, do: raise dazed, to: Busy, else: Jab}
      - {on: pause, push: Paused, suspend: true}
      - {when: near, to: Idle, reenter: true}
      - {after: MOST, timer: left, carry: true, to: Busy, clear: true}
      - {every: MOST, do: gun.fire()}
      - {changed: hp, to: Busy}
      - {timeout: cooldown, to: Busy}
      - {always: hurt(), to: Busy}
  Paused:
    transitions: [{on: pause, pop: true}]
  Jab:
    repeat: true
    sequence: [{name: Swing, after: 1s}]
  Busy:
    transitions: [{done: Arms, to: Idle}]
    states:
      Arms:
        states:
          Up: {long_name: true, shape: a}
          Down: {final: true}
          Last: {history: deep}
      Legs:
""",
}
KEYS = {*keys.MACHINE_KEYS, *keys.STEP_KEYS}
WITHOUT_NAMES = {"doc", "machine", "include", "queue", "stack", "shape"}
HOLDING_STATES = ("states", "regions", "templates")


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    write_files(folder, FILES)
    return Project(), [normal_path(str(folder / name)) for name in ("all.yaml", "gun.yaml")]


def scalars(node, key=None):
    """Each scalar, with the key of the language that holds it."""
    for item in items_of(node):
        if isinstance(item, Scalar):
            yield key, item
        for name, entry in entries_of(item).items():
            if key in HOLDING_STATES:
                yield key, entry.key
                yield from scalars(entry.value)
            elif name in KEYS:
                yield name, None
                yield from scalars(entry.value, name)
            else:
                yield from scalars(entry.value, key)


def scalars_in_file(project, path):
    return scalars(tolerant_tree(project.read(path))[0])


def test_the_sample_is_sound_and_uses_every_key_of_the_loader(opened):
    project, paths = opened
    assert [d.message for d in project.diagnostics(paths[0]) if d.severity == "error"] == []
    assert {key for path in paths for key, _ in scalars_in_file(project, path)} - {None} == KEYS


def test_the_index_resolves_the_names_under_every_key(opened):
    project, paths = opened
    for path in paths:
        index = project.index(path)
        spans = [*(each.span for each in index.mentions if each.symbol), *index.tokens]
        known = {(*s.start[:2], s.column + i) for s in spans for i in range(s.length)}
        missed = [
            f"{key}: {word[0]}"
            for key, scalar in scalars_in_file(project, path)
            if scalar and key not in WITHOUT_NAMES
            for word in re.finditer(r"\b[A-Za-z_]\w*", scalar.text)
            if scalar.span_at(word.start(), 1).start not in known
        ]
        assert missed == []


def test_the_index_has_the_states_of_the_machine(opened):
    project, paths = opened
    for path in paths:
        machine = project.analysis(path).machine
        indexed = {state.path for found in project.index(path).states.values() for state in found}
        loaded = {each.path for each in (*machine.inner_states, *machine.histories.values())}
        assert indexed - {("Jab", "Done")} == loaded - {("Jab", "Done")}  # it repeats
