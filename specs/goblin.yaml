doc: Sees far, and runs away when it is nearly dead.
extends: monster.yaml
constants: float SIGHT = 12
transitions:
  # It is false once health is gone, so the inherited move to Dead still fires.
  - when: health == 1 # statec: allow inherited-hold
    to: Fleeing
states:
  Fleeing:
    show: moving
    enter: play("flee")
