"""Specs that several of these tests draw or compare."""

import json

from statec.diagnostics import Source
from statec.pipeline import analyse
from support import sample_specs

SAMPLES = sample_specs()

NESTED = """\
machine: Boss
data: [int hp = 9]
events: [hit, stun, reset]
transitions:
  - {when: hp <= 0, to: Dead}
  - {on: reset, do: hp = 9}
states:
  Fight:
    show: bar
    transitions:
      - {on: stun, to: Stunned}
      - {on: hit, do: hp--}
      - {after: 9s, to: Fight}
    regions:
      Mood:
        transitions: [{when: hp < 3, to: Angry}]
        states:
          Calm:
          Angry:
      Shield:
        states:
          Up:
            transitions: [{on: hit, if: hp > 5, to: Down}]
          Down:
          Last: {history: shallow, initial: Down}
      Back: {history: deep}
  Stunned:
    defer: hit
    transitions:
      - {after: 1s, to: Back}
      - {on: reset, to: [Angry, Down]}
  Dead: {final: true}
"""

STACK = """\
machine: Screens
events: [pause, quit]
states:
  Game:
    transitions: [{on: pause, push: Menu, suspend: true}]
  Menu:
    transitions:
      - {on: pause, pop: true}
      - {on: quit, to: Game, clear: true}
"""

AWKWARD_NAMES = (
    *("end", "state", "note", "default", "graph", "Href", "Node", "Edge", "subgraph", "Class"),
    *("classDef", "Style", "click", "Direction", "LR", "as", "root", "root_start", "n1", "hide"),
    *("constructor", "toString", "Scale", "accTitle"),
)
AWKWARD_STRINGS = (
    *(r'"a\"b"', '"x;y #35; #"', '"%%{init: {}}%%"', '"<script>x</script>"', r'"\\N \\G \n"'),
    *('"A --> B : c"', '"&lt; &amp; <br>"', '"*a* **b** _c_ `d`"', '"direction LR"', '"$$x$$"'),
    *('"[[fork]] <<fork>>"', '"[a](b) ~~c~~"', '"fa:fa-car ::: }"', '"style:#f;"', '"é ñ ```"'),
)


def awkward_spec():
    """A ring of states with awkward names. Each string is in a box, and on an arrow."""
    states = {name: {} for name in AWKWARD_NAMES}
    for name, following in zip(states, [*AWKWARD_NAMES[1:], AWKWARD_NAMES[0]], strict=True):
        states[name]["transitions"] = [{"on": "go", "to": following}]
    for state, text in zip(states.values(), AWKWARD_STRINGS, strict=False):
        state["enter"], state["transitions"][0]["do"] = f"f({text})", f"g({text})"
    spec = {"machine": "Odd", "extern": ["f", "g"], "events": ["go"], "states": states}
    return json.dumps(spec, indent=1, ensure_ascii=False)


def plan_of(spec, path="m.yaml"):
    return analyse(Source(path, spec)).checked_plan()


def edited(spec, *replacements):
    """The spec with each text, which must be in it, replaced by the one after it."""
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in spec, old
        spec = spec.replace(old, new)
    return spec


HERO = """\
machine: Hero
clock: 10ms
extern: [SFX_*, play]
data: [int jumps]
events: [jump, land]
internal: [stunned, healed]
phases: [draw, late]
covered_phases: draw
functions:
  bool may_jump(): jumps < 2 and not covered(Air)
states:
  Ground:
    data: int steps = 1
    timers: [dust]
    enter: start dust(200ms)
    phase: {draw: play(SFX_STEP)}
    transitions:
      - {timeout: dust, do: raise stunned}
      - {on: any, if: may_jump(), push: Air, suspend: true}
    states:
      Idle:
  Air:
    transitions:
      - after: 1s
        if: jumps > 0
        pop: true
        else:
          - {if: jumps < 0, do: jumps++}
          - Ground
"""
SECOND_IDLE = ("  Air:\n", "  Air:\n    states: {Idle: }\n")
