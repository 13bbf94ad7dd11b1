machine: Enemy
doc: >
  The start, update, end style of AI. It rests, walks from waypoint to waypoint, and lunges at a
  player whom it sees.
clock: ms

inputs:
  - bool sees_player
  - bool at_waypoint

data:
  - bool lunging

calls:
  - void look_around(uint32_t ms)
  - void pick_waypoint()
  - void walk(uint32_t ms)
  - void aim()
  - void lunge(uint32_t ms)
  - void halt()

invariants:
  - in(Attack) or not lunging

states:
  Idle:
    doc: Turns on the spot.
    show: idle
    update: look_around(dt)
    transitions:
      - when: sees_player
        to: Attack
      - after: 1500ms
        to: Patrol

  Patrol:
    doc: Walks to one waypoint.
    show: walking
    enter: pick_waypoint()
    update: walk(dt)
    exit: halt()
    transitions:
      - when: sees_player
        to: Attack
      - when: at_waypoint
        to: Idle

  Attack:
    doc: Aims once and waits before it lunges, so the player has time to step aside.
    show: attacking
    enter: aim()
    update: if (lunging) lunge(dt)
    exit:
      - lunging = false
      - halt()
    transitions:
      - after: 600ms
        do: lunging = true
      - after: 1300ms
        to: Idle
