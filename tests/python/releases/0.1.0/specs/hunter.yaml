machine: Hunter
doc: >
  The stack style of AI. Chase and Attack are pushed over whatever it was doing, and popping them
  takes it back there.
clock: ms
stack: 2 # Stand or Wander, then Chase

constants:
  - float VERY_CLOSE = 2
  - float NEARBY = 6
  - float ESCAPED = 9 # more than NEARBY, so that it does not dither at the edge
  - int FULL_STAMINA = 4

inputs:
  - float distance = 20 # to the player, in tiles

data:
  - int stamina = FULL_STAMINA # seconds of chase that it has left

calls:
  - void pick_heading()
  - void stroll(uint32_t ms)
  - void growl()
  - void pursue(uint32_t ms)
  - void halt()
  - void wind_up()
  - void strike()
  - void recover()

ranges:
  distance: 0..20

invariants:
  - stamina >= 0 and stamina <= FULL_STAMINA

states:
  Stand:
    doc: Gets its breath back.
    transitions:
      - when: distance <= NEARBY
        if: stamina > 0
        push: Chase
      - after: 1500ms
        do: stamina = FULL_STAMINA
        to: Wander

  Wander:
    doc: Strolls in any direction.
    enter: pick_heading()
    update: stroll(dt)
    exit: halt()
    transitions:
      - when: distance <= NEARBY
        if: stamina > 0
        push: Chase
      - after: 2500ms
        to: Stand

  Chase:
    doc: Runs at the player until it is out of breath or left behind.
    show: angry
    enter: growl()
    update: pursue(dt)
    exit: halt()
    invariants:
      - stamina > 0
    transitions:
      - every: 1s
        do: stamina--
      - when: stamina == 0 or distance > ESCAPED
        pop: true
      - when: distance <= VERY_CLOSE
        push: Attack

  Attack:
    doc: One blow at the ground around it, which lands whether the player has left or not.
    show: [angry, claws]
    enter: wind_up()
    exit: recover()
    transitions:
      - after: 500ms
        do: strike()
      - after: 900ms
        pop: true
