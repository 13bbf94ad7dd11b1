events: [go]
internal: [stunned(int frames, int why), go]
phases: [late, draw(int layer), late]
covered_phases: drow
calls: [void log(int type)]
states:
  A:
    defer: go
    phase: {draw: log(dt), paint: log(1)}
    transitions:
      - {on: any, to: A}
      - {on: stunned, do: log(event)}
