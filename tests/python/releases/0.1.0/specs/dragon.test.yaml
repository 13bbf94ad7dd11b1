scenarios:
  - name: It wakes and bites a player who comes near
    given: {player_near: true}
    steps:
      - run: 2 frames
      - expect: {state: [Biting, Exposed], calls: bite}
      - run: 1s
      - expect: {state: Stalking}

  - name: One swing lands once
    steps:
      - send: hit(1)
      - expect: {state: Fight, data: {health: FULL_HEALTH}}
      - send: hit(1)
      - send: hit(1)
      - expect: {state: Hardened, taken: false, data: {health: 11}}

  - name: After a stun it resumes the same move
    given: {health: AIR_HEALTH, player_near: true}
    steps:
      - run: 1 frame
      - run: 2s
      - expect: {state: Diving, calls: spit_fire}
      - send: stun
      - expect: {state: Stunned, show: [health_bar, stars]}
      - run: 2s
      - expect: {state: Diving}
      - run: 1s
      - expect: {state: Circling}

  - name: Three phases lead to the treasure
    steps:
      - send: hit(1)
      - send: hit(4)
      - expect: {state: Air}
      - run: 500ms
      - send: hit(4)
      - run: 1s
      - expect: {state: Rage, calls: [spit_fire, spit_fire]}
      - send: hit(5)
      - expect: {state: Dead, show: treasure, data: {health: 0}}
