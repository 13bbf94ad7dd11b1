scenarios:
  - name: A held jump rises until its peak, and lands
    given: {jump_held: true, rising: true}
    steps:
      - send: jump
      - set: {on_ground: false}
      - run: 300ms
      - expect: {state: Jumping, calls: [leap], running: []}
      - set: {rising: false}
      - run: 1 frame
      - expect: {state: Falling, calls: []}
      - set: {on_ground: true}
      - run: 1 frame
      - expect: {state: Grounded}

  - name: Letting go cuts the jump short
    given: {rising: true}
    steps:
      - send: jump
      - run: 1 frame
      - expect: {state: Falling, calls: [leap, cut_jump]}

  - name: A jump still works just past an edge
    given: {on_ground: false}
    steps:
      - run: 100ms
      - expect: {state: Coyote}
      - send: jump
      - expect: {state: Jumping, calls: [leap]}

  - name: Ground within the coyote time is ground again
    given: {on_ground: false}
    steps:
      - run: 50ms
      - set: {on_ground: true}
      - run: 1 frame
      - expect: {state: Grounded}

  - name: A jump just before landing is kept, and an earlier one is not
    given: {on_ground: false}
    steps:
      - run: 110ms
      - send: jump
      - run: 100ms
      - expect: {state: Falling, calls: []}
      - set: {on_ground: true}
      - run: 1 frame
      - expect: {state: Jumping, calls: [leap]}
      - set: {on_ground: false}
      - run: 1 frame
      - send: jump
      - run: 120ms
      - set: {on_ground: true}
      - run: 1 frame
      - expect: {state: Grounded, calls: []}

  - name: The next dash waits for the cooldown
    steps:
      - send: dash
      - expect: {state: Dashing, show: dashing, calls: [play("dash")]}
      - run: 690ms
      - send: dash
      - expect: {state: Grounded, taken: false}
      - run: 10ms
      - send: dash
      - expect: {state: Dashing, calls: [play("ready"), play("dash")]}

  - name: A dash passes through a blow, and a later blow does not end the cooldown
    steps:
      - send: dash
      - send: hit(1)
      - expect: {taken: false, data: {health: HEALTH}}
      - run: 200ms
      - send: hit(1)
      - expect: {data: {health: HEALTH - 1}, remaining: {cooldown: 500ms}}

  - name: The blade is out for the first part of a swing
    steps:
      - send: attack
      - expect: {show: [steering, blade], calls: [play("swing")]}
      - run: 120ms
      - send: attack
      - expect: {show: steering, taken: false}
      - run: 160ms
      - expect: {state: Sheathed}

  - name: A blow staggers, and then shields for a while
    steps:
      - send: hit(4)
      - expect: {state: Staggered, show: blinking, data: {health: 2}, calls: [knock_back]}
      - send: attack
      - expect: {taken: false}
      - run: 1190ms
      - send: hit(4)
      - expect: {state: Grounded, taken: false}
      - run: 10ms
      - send: hit(4)
      - expect: {state: Dead, calls: [play("die")]}

  - name: Healing restores all health, and a fall takes it even through the shield
    steps:
      - send: hit(4)
      - send: heal
      - expect: {state: Shielded, data: {health: HEALTH}}
      - send: fall
      - expect: {state: Dead, data: {health: 0}}
