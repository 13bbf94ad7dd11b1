extends: mob.yaml
machine: Mob
doc: The same enemy, with several times the work in each state.
include: work.h
extern: work_*

states:
  Idle:
    update: energy += work_breathe(energy, distance)
  Wander:
    update: x += work_stroll(x, distance)
  Chase:
    update: x += work_steer(x, distance)
  Attack:
    update: energy += work_swing(energy, distance)
