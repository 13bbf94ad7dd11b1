events: [pause]
states:
  Play:
    transitions:
      - {after: 5s, timer: left}
      - {on: pause, push: Pause, suspend: true}
  Pause:
    transitions: {after: 1s, timer: left, pop: true}
