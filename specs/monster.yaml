# What every monster does. A monster extends this, and says how it differs.
abstract: true

constants:
  - float SIGHT = 8
  - float REACH = 1.5
  - int HEALTH = 3
  - int DAMAGE = 1
inputs:
  - float distance = 100
data:
  - int health = HEALTH
events:
  - hit(int damage)
ranges:
  hit.damage: 1..3
calls:
  - void play(const char *clip)
  - void hurt_player(int damage)
functions:
  bool sees_player(): distance < SIGHT

templates:
  Pose(clip, wait):
    enter: play(clip)
    after: wait

transitions:
  - on: hit
    if: health > 0
    do: health -= damage
  - when: health <= 0
    to: Dead

states:
  Idle:
    enter: play("idle")
    transitions:
      - when: sees_player()
        to: Chasing
  Chasing:
    show: moving
    enter: play("run")
    transitions:
      - when: distance <= REACH
        to: Attacking
      - when: not sees_player()
        to: Idle
  Attacking:
    sequence:
      - name: WindUp
        use: Pose("wind up", 500ms)
      - do: if (distance <= REACH) hurt_player(DAMAGE)
      - name: Recover
        use: Pose("recover", 250ms)
    transitions:
      - done: Attacking
        to: Chasing
  Dead:
    final: true
    enter: play("die")
