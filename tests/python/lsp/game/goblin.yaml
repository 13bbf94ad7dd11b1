extends: lib/monster.yaml
constants: [float SIGHT = 20]
machines:
  gun: gun.yaml
timers: [cooldown]
internal: hurt
phases: draw(int layer)
phase:
  draw: if (layer == hp) play("hp")
states:
  Idle:
    enter: play("idle")
  Fighting:
    run: gun
    enter: gun.input.range = 12
    update: |
      /* Two lines
         of remarks. */
      for (int i = 0; i < 2; i++) {
        int hp = i;
        if (hp) raise hurt;
      }
    transitions:
      - when: in(gun.Loaded) and not running(cooldown)
        do: gun.trigger(); start cooldown(500ms);
      - changed: gun.data.shots
        if: hp > 1
        to: Resting
        else: Jab
  Resting:
    use: Wait(Idle, time = 2s)
    exit: hp += ticks
  Jab:
    sequence:
      - after: 4 frames
      - name: Active
        show: hitbox
        on: hurt
      - timeout: cooldown
        if: not in(Jab.Active)
    transitions:
      - done: Jab
        to: Idle
