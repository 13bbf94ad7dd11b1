scenarios:
  - name: It slams, charges, casts three bolts, and begins again
    given: {distance: 10, on_ground: false}
    steps:
      - run: 1.5s
      - expect: {state: Slam, show: warning, calls: [play("idle"), play("run"), play("crouch")]}
      - run: 2s
      - expect: {state: Leap, show: harmful, calls: [play("leap"), leap]}
      - set: {on_ground: true}
      - run: 3s
      - expect:
          show: [harmful, rushing]
          calls: [shockwave, play("recover"), play("run"), play("paw"), play("rush")]
      - set: {at_wall: true}
      - run: 3s
      - expect: {state: Volley, show: warning, calls: [play("crash"), play("run"), play("raise")]}
      - run: 2s
      - expect:
          state: Chasing
          calls: [play("cast"), shoot(1), play("cast"), shoot(1), play("cast"), shoot(1), play("run")]
      - run: 1s
      - expect: {state: Slam}

  - name: At half health it waits less
    given: {distance: 10, health: HEALTH / 2 + 1}
    steps:
      - run: 1 frame
      - expect: {state: Chasing, next_due: 1s}
      - send: hit(1)
      - run: 1s
      - expect: {state: Slam, next_due: 500ms}

  - name: It can die in the middle of an attack
    given: {distance: 10, health: 1, on_ground: false}
    steps:
      - run: 2s
      - send: hit(2)
      - run: 1 frame
      - expect: {state: Dead, show: []}
