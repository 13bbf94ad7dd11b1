inputs: [bool ready, int spare]
data: [int forgotten]
events: [go, open, say(const char *text), idle]
calls: [void beep()]
states:
  A:
    defer: say
    transitions:
      - {on: go, to: B}
      - {on: go, if: ready, to: End}
      - {when: ready, to: B}
      - {when: ready, to: End}
      - {after: 11min, to: B}
      - {after: 12min, to: End}
  B:
    transitions:
      - {on: open, push: A}
      - {when: true, to: End}
      - {every: 1s}
  Lost:
    states: {Inside: {}}
  End:
    final: true
    transitions: {on: go, to: A}
