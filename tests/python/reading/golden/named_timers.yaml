clock: 10ms
data: [int n]
timers: [cooldown]
states:
  A:
    timers: [grace]
    data: [int tries, bool grace]
    enter:
      - start cooldown(500ms)
      - start cooldown(3 frames)
      - start coldown(1s)
      - start n(1s)
      - start grace(25ms)
      - n = cooldown
      - start cooldown
    transitions:
      - {timeout: 3s, to: B}
      - {changed: tries, to: B}
  B:
    enter: n = tries
    transitions:
      - {timeout: grace, to: A}
