doc: Slow and strong. Nothing hurts it while it winds up.
extends: monster.yaml
constants: [int HEALTH = 10, int DAMAGE = 4, float REACH = 2.5]
states:
  Attacking:
    states:
      WindUp:
        after: 1500ms
        show: armoured
        transitions:
          - on: hit
            do: play("clang")
