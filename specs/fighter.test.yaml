scenarios:
  - name: A jab takes 4, 3 and 8 frames
    steps:
      - send: jab
      - run: 3 frames
      - expect: {state: Jab.Startup, show: []}
      - run: 1 frame
      - expect: {show: hitbox}
      - run: 10 frames
      - expect: {state: Jab.Recovery, show: []}
      - run: 1 frame
      - expect: {state: Idle}

  - name: A kick takes 7, 4 and 15 frames
    steps:
      - send: kick
      - run: 6 frames
      - expect: {state: Kick.Startup, show: []}
      - run: 1 frame
      - expect: {show: hitbox}
      - run: 18 frames
      - expect: {state: Kick.Recovery, show: []}
      - run: 1 frame
      - expect: {state: Idle}

  - name: A sweep takes 12, 5 and 26 frames
    steps:
      - send: sweep
      - run: 11 frames
      - expect: {state: Sweep.Startup, show: []}
      - run: 1 frame
      - expect: {show: hitbox}
      - run: 30 frames
      - expect: {state: Sweep.Recovery, show: []}
      - run: 1 frame
      - expect: {state: Idle}

  - name: A move that lands deals its damage once, and cancels into the next
    given: {touching: true}
    steps:
      - send: jab
      - send: kick
      - expect: {state: Jab, taken: false}
      - run: 7 frames
      - expect: {calls: [hurt(3)]}
      - send: kick
      - run: 8 frames
      - send: sweep
      - expect: {calls: [play("kick"), hurt(6), play("sweep")]}

  - name: Being struck interrupts a move
    steps:
      - send: sweep
      - send: struck
      - run: 19 frames
      - expect: {state: Reeling}
      - run: 1 frame
      - expect: {state: Idle}
