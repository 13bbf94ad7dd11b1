scenarios:
  - name: A wound raises the shield again
    steps:
      - send: confirm
      - send: hit(1)
      - expect: {state: Shielded, taken: false, data: {health: FULL_HEALTH}}
      - run: 1500ms
      - send: hit(2)
      - expect: {state: Shielded, data: {health: 3}}

  - name: A pause keeps the round and the shield's time
    steps:
      - send: confirm
      - run: 1s
      - send: focus_lost
      - expect: {state: Paused, show: [arena, pause_panel]}
      - run: 1min
      - send: pause
      - expect: {state: Shielded, next_due: 500ms, calls: []}

  - name: Leaving from the pause screen forgets the round
    steps:
      - send: confirm
      - send: pause
      - send: back
      - expect: {state: Title, stack: []}
      - send: back
      - expect: {state: Closed}

  - name: Only a longer round is a best time
    given: {best: 1000, survived: 1000}
    steps:
      - send: confirm
      - run: 1500ms
      - send: hit(FULL_HEALTH)
      - expect: {state: GameOver}
      - send: confirm
      - run: 1500ms
      - set: {survived: 1001}
      - send: hit(FULL_HEALTH)
      - expect: {state: BestTime, data: {best: 1001}}
      - send: back
      - expect: {state: Title}

  - name: The window closes during a pause
    steps:
      - send: confirm
      - send: pause
      - send: close
      - expect: {state: Closed, stack: []}

  - name: A save of the first release with saves continues, paused
    steps:
      - load: saves/dodge_wounded.sav
      - expect: {state: Paused, stack: Shielded, data: {health: 3, best: 900}, calls: []}
      - send: confirm
      - expect: {state: Shielded, next_due: 1000ms}
