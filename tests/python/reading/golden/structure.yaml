events: [go]
states:
  P:
    initial: Q
    transitions:
      - {done: P}
      - {on: go, if: in(H), push: Q}
    states:
      H: {history: deep, initial: H, enter: f()}
      Odd: {history: middling}
      A: {initial: A}
      F: {final: true, states: {Inner: {}}}
  Q:
    transitions:
      - {done: Q}
      - {done: F}
    regions:
      R: {final: true}
  X:
    transitions: {always: true, to: Y}
  Y:
    transitions: {always: true, to: X}
