scenarios:
  - name: It fires at a target within reach
    given: {target.x: 30}
    returns: {has_ammo: true}
    steps:
      - run: 1s
      - expect: {state: Watching}
      - set: {target.x: 3}
      - run: 1s
      - expect: {state: Cooling, data: {shots: 1}}

  - name: A jam costs a second
    steps:
      - send: jam
      - expect: {state: Cooling}
      - run: 1s
      - expect: {state: Watching}
