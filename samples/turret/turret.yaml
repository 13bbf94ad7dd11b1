machine: Turret
doc: Aims at whatever comes within reach, fires, and cools down.
clock: ms
include: vec.hpp
types: Vec
constants: float REACH = 5
inputs: Vec target
data: int shots
calls:
  - bool has_ammo()
  - void fire(Vec at)
events: jam
transitions:
  - on: jam
    to: Cooling
states:
  Watching:
    transitions:
      - when: target.length() < REACH
        if: has_ammo()
        to: Aiming
  Aiming:
    show: laser
    transitions:
      - after: 500ms
        do: [fire(target), shots++]
        to: Cooling
  Cooling:
    transitions:
      - after: 1s
        to: Watching
