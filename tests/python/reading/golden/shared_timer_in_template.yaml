events: [pause, quit]
templates:
  Line: {after: 3s, timer: left}
  Clock: {transitions: {every: 1s, timer: tick}}
states:
  Talk:
    transitions: {on: pause, push: Paused, suspend: true}
    sequence:
      - use: Line
      - use: Line
  Paused:
    use: Clock
    transitions: {on: quit, to: Talk}
    states:
      Menu: {use: Clock}
