inputs: [bool held, int hp]
timers: [rest]
phases: draw(int layer)
covered_phases: draw(int layer)
ranges: {held: [maybe], hp: false..true}
states:
  Jab:
    sequence:
      - {after: 1s, push: next}
  Idle:
    transitions:
      - {done: [Jab, Idle], to: next}
      - {timeout: [rest, nap], to: Jab}
      - {changed: [hp, mp], to: Jab}
      - {done: [], to: Jab}
