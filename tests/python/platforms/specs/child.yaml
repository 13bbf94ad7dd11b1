timers: wait
states:
  Waiting:
    enter: start wait(1s)
    transitions: {timeout: wait, to: Over}
  Over: {final: true}
