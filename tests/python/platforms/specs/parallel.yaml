machine: Parallel
crowd: true
trace_numbers: true
data: float level
machines: {child: child.yaml}
events: [go, back]
states:
  Both:
    transitions: [{on: back, to: Away}, {done: Both, to: Away}]
    regions:
      Left:
        states:
          L1:
            defer: back
            exit: level = 0.0f
            transitions: [{on: go, to: L2}, {every: 0.5s, do: level += 1.0f}]
          L2: {final: true}
      Right:
        states:
          R1: {show: lit, transitions: [{on: go, to: Away}, {changed: level, to: R2}]}
          R2: {final: true}
  Away:
    run: child
    transitions: [{on: back, to: Again}, {after: 2s, to: Both}, {done: child, to: Both}]
  Again: {history: deep}
