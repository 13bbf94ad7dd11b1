# Regions, histories, and timers in seconds and frames.
machine: Plant
save: true
data: [int ticks]
events: [next, pause, back, shoot]
states:
  Running:
    transitions:
      - {on: pause, to: Halted}
    regions:
      Last: {history: deep}
      Belt:
        states:
          Slow:
            transitions:
              - {on: next, to: Fast}
          Fast:
            data: float heat = 20
            update: heat += dt
            transitions:
              - {after: 250ms, do: ticks++}
              - {every: 3 frames, do: ticks++}
              - {on: next, to: Slow}
      Oven:
        timers: [bake]
        enter: start bake(8s)
        transitions:
          - {timeout: bake, to: Cold}
        states:
          Cold:
            transitions:
              - {on: shoot, to: Hot}
          Hot:
  Halted:
    transitions:
      - {on: back, to: Last}
      - {on: shoot, to: Again}
  Service:
    transitions:
      - {on: pause, to: Halted}
    states:
      Again: {history: shallow}
      Oil:
        transitions:
          - {on: next, to: Grease}
      Grease:
