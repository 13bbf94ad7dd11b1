events: [go]
states:
  Ground:
    states: {Idle: {}, Run: {transitions: [{on: go, to: Idle}]}}
  Air:
    states: {Idle: {}}
  Dead:
    transitions:
      - {on: go, to: Idle}
      - {when: in(Air.Run), to: Ground.Idle}
