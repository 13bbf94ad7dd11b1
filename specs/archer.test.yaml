dt: 250ms

scenarios:
  - name: It shoots twice from half its sight
    given: {distance: 10}
    steps:
      - run: 2 frames
      - expect: {calls: [play("idle"), play("run"), play("draw")]}
      - run: 1s
      - expect: {state: Chasing, calls: [shoot(1), play("draw again"), shoot(1), play("run")]}
      - send: hit(3)
      - run: 1 frame
      - expect: {state: Dead}

  - name: It loses the player in the dark
    given: {distance: 15}
    steps:
      - run: 1 frame
      - expect: {state: Chasing}
      - set: {lit: false}
      - run: 1 frame
      - expect: {state: Idle}
