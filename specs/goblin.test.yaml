dt: 250ms

scenarios:
  - name: It hurts a player who stays in reach
    given: {distance: 1}
    steps:
      - run: 2 frames
      - expect: {state: Attacking.WindUp, calls: [play("idle"), play("run"), play("wind up")]}
      - run: 500ms
      - expect: {calls: [hurt_player(1), play("recover")]}
      - run: 250ms
      - expect: {state: Chasing}

  - name: It flees with one point left, and can still die
    steps:
      - send: hit(2)
      - run: 1 frame
      - expect: {state: Fleeing}
      - send: hit(1)
      - run: 1 frame
      - expect: {state: Dead}

  - name: It gives up the chase out of sight
    given: {distance: 11}
    steps:
      - run: 1 frame
      - expect: {state: Chasing, show: moving}
      - set: {distance: 12}
      - run: 1 frame
      - expect: {state: Idle}
