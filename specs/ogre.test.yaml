dt: 250ms

scenarios:
  - name: It shrugs off blows while it winds up, and hits hard
    given: {distance: 2}
    steps:
      - run: 2 frames
      - expect: {show: armoured, calls: [play("idle"), play("run"), play("wind up")]}
      - send: hit(9)
      - run: 1500ms
      - expect: {data: {health: 10}, calls: [play("clang"), hurt_player(4), play("recover")]}
      - run: 250ms
      - expect: {state: Chasing}
      - send: hit(10)
      - run: 1 frame
      - expect: {state: Dead}

  - name: It gives up the chase out of sight
    given: {distance: 7}
    steps:
      - run: 1 frame
      - expect: {state: Chasing, show: moving}
      - set: {distance: 8}
      - run: 1 frame
      - expect: {state: Idle}
