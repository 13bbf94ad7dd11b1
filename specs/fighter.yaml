doc: A fighter whose moves are frame data.
events: [jab, kick, sweep, struck]
inputs: bool touching
calls: [void play(const char *clip), void hurt(int damage)]

templates:
  Move(clip, startup, active, recovery, damage):
    data: bool landed
    enter: play(clip)
    sequence:
      - name: Startup
        after: startup frames
      - name: Active
        show: hitbox
        update: if (touching and not landed) { landed = true; hurt(damage); }
        after: active frames
      - name: Recovery
        after: recovery frames
        to: Idle
  Cancel(button, move):
    transitions:
      - on: button
        if: landed
        to: move

transitions:
  - on: struck
    to: Reeling

states:
  Idle:
    transitions:
      - {on: jab, to: Jab}
      - {on: kick, to: Kick}
      - {on: sweep, to: Sweep}
  # Frames of startup, activity and recovery, then the damage.
  Jab:
    use: [Move("jab", 4, 3, 8, 3), Cancel(kick, Kick)]
  Kick:
    use: [Move("kick", 7, 4, 15, 6), Cancel(sweep, Sweep)]
  Sweep:
    use: Move("sweep", 12, 5, 26, 9)
  Reeling:
    transitions:
      - after: 20 frames
        to: Idle
