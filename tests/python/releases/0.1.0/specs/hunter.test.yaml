scenarios:
  - name: It goes back to wandering when the player escapes
    steps:
      - run: 1500ms
      - set: {distance: NEARBY}
      - run: 1 frame
      - expect: {state: Chase, stack: Wander}
      - set: {distance: ESCAPED}
      - run: 1 frame
      - expect: {state: Chase}
      - set: {distance: 9.5}
      - run: 1 frame
      - expect: {state: Wander, stack: []}
      - run: 2500ms
      - expect: {state: Stand}

  - name: A blow lands even if the player has stepped back
    given: {distance: VERY_CLOSE}
    steps:
      - run: 2 frames
      - expect: {state: Attack, stack: [Stand, Chase], show: [angry, claws]}
      - set: {distance: 5}
      - run: 900ms
      - expect: {state: Chase, calls: [strike, recover, growl]}

  - name: Out of breath, it gives up and rests
    given: {distance: 5}
    steps:
      - run: 1 frame
      - run: 4s
      - expect: {state: Stand, data: {stamina: 0}}
      - run: 1500ms
      - expect: {state: Wander, data: {stamina: FULL_STAMINA}}
