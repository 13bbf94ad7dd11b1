machine: Mob
doc: One of a crowd, with a little arithmetic in each state.
crowd: true
inputs:
  - float distance = 100
data:
  - float x
  - float energy

states:
  Idle:
    update: energy += dt
    transitions:
      - {when: distance < 30, to: Wander}
  Wander:
    update: x += 0.5f * dt
    transitions:
      - {when: distance < 20, to: Chase}
      - {when: distance >= 30, to: Idle}
  Chase:
    update: [x += 2 * dt, energy -= dt]
    transitions:
      - {when: distance < 10, to: Attack}
      - {when: distance >= 20, to: Wander}
  Attack:
    update: energy -= 3 * dt
    transitions:
      - {when: distance >= 10, to: Chase}
