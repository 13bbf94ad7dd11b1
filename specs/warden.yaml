doc: The platformer's boss. It takes three attacks in turn, and is faster once half its health is gone.
extends: monster.yaml

constants: [int HEALTH = 60, int DAMAGE = 1, float SIGHT = 40]
inputs: [bool on_ground = true, bool at_wall]
data: int turn
calls:
  - void leap()
  - void shockwave()
  - void shoot(int damage)

functions:
  bool enraged(): health <= HEALTH / 2
  float pace(float wait): 'enraged() ? wait * 0.625f : wait'

templates:
  Warn(clip):
    use: Pose(clip, pace(800ms))
    show: warning
  Bolt:
    use: Pose("cast", pace(500ms))
    do: shoot(DAMAGE)

invariants: turn >= 0 and turn < 3
can_reach: Dead

states:
  Chasing:
    replace: transitions
    transitions:
      - after: pace(1s)
        if: turn == 0
        to: Slam
        else:
          - {if: turn == 1, to: Charge}
          - {to: Volley}

  Attacking:
    replace: true
    exit: turn = (turn + 1) % 3
    transitions:
      - done: [Slam, Charge, Volley]
        to: Chasing
    states:
      Slam:
        sequence:
          - use: Warn("crouch")
          - name: Leap
            show: harmful
            enter: [play("leap"), leap()]
            when: on_ground
            do: shockwave()
          - use: Pose("recover", 1s)
      Charge:
        sequence:
          - use: Warn("paw")
          - name: Rush
            show: [harmful, rushing]
            enter: play("rush")
            when: at_wall
          - use: Pose("crash", 1500ms)
      Volley:
        sequence:
          - use: Warn("raise")
          - use: Bolt
          - use: Bolt
          - use: Bolt
