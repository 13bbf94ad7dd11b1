dt: 1ms

scenarios:
  - name: A short press is a click, once it is too late for a second
    steps:
      - expect: {state: [Open, Idle], show: [], next_due: never}
      - send: edge(true)
      - run: 100ms
      - expect: {state: [Closed, FirstPress], show: pressed}
      - send: edge(false)
      - run: 269ms
      - expect: {state: [Open, Gap], show: [], calls: [], next_due: 1ms}
      - run: 1ms
      - expect: {state: Idle, calls: [click], next_due: never}

  - name: A long press is reported while the button is held, and only once
    steps:
      - send: edge(true)
      - run: 819ms
      - expect: {calls: []}
      - run: 1ms
      - expect: {state: Spent, calls: [long_press], next_due: never}
      - run: 2s
      - send: edge(false)
      - run: 1s
      - expect: {state: Idle, calls: []}

  - name: A double press is neither a click nor, if held, a long press
    steps:
      - send: edge(true)
      - run: 100ms
      - send: edge(false)
      - run: 100ms
      - send: edge(true)
      - run: 20ms
      - expect: {state: Spent, calls: [double_press]}
      - run: 1s
      - send: edge(false)
      - run: 1s
      - expect: {state: Idle, calls: []}

  - name: A spike is no press
    steps:
      - send: edge(true)
      - run: 19ms
      - send: edge(false)
      - expect: {state: [Open, Idle], calls: [], next_due: never}

  - name: A contact that lifts for a moment does not interrupt a long press
    steps:
      - send: edge(true)
      - run: 400ms
      - send: edge(false)
      - run: 19ms
      - expect: {state: Opening, show: pressed}
      - send: edge(true)
      - run: 401ms
      - expect: {calls: [long_press]}

  - name: A missed edge restarts the wait
    steps:
      - send: edge(true)
      - run: 15ms
      - send: edge(true)
      - expect: {state: Closing, next_due: 20ms}
      - run: 100ms
      - send: edge(false)
      - run: 15ms
      - send: edge(false)
      - expect: {state: Opening, next_due: 20ms}
