doc: Sees only in the light, and shoots two arrows from afar.
extends: monster.yaml
constants: [float SIGHT = 20, float REACH = SIGHT / 2]
inputs: bool lit = true
calls: void shoot(int damage)
functions:
  bool sees_player(): lit and distance < SIGHT
states:
  Attacking:
    sequence:
      - use: Pose("draw", 750ms)
        do: shoot(DAMAGE)
      - use: Pose("draw again", 250ms)
        do: shoot(DAMAGE)
