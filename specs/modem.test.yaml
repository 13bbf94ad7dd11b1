dt: 100ms

scenarios:
  - name: Twelve answers bring it online, and a dropped link starts it again
    steps:
      - expect: {calls: [power(true), write_line("AT")]}
      - send: ok
      - send: ok
      - send: ok
      - send: ok
      - send: ok
      - send: ok
      - send: ok
      - send: ok
      - send: ok
      - send: ok
      - send: ok
      - expect: {state: Connecting.Step12, show: []}
      - send: ok
      - expect: {state: Online, show: connected}
      - send: dropped
      - expect: {state: Connecting.Step1}

  - name: It waits twice as long after each try, then rests
    steps:
      - expect: {calls: [power(true), write_line("AT")], next_due: 300ms}
      - run: 300ms
      - expect: {calls: [write_line("AT")], next_due: 600ms}
      - run: 600ms
      - expect: {calls: [write_line("AT")], next_due: 1200ms}
      - run: 1200ms
      - expect: {state: Resting, calls: [power(false)]}
      - run: 30s
      - expect: {state: Connecting.Step1, calls: [power(true), write_line("AT")]}

  - name: An error ends the attempt
    steps:
      - send: error
      - expect: {state: Resting}

  - name: Command 2 gives up after seven times its wait
    steps: [{send: ok},
            {run: 2100ms}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 3 gives up after seven times its wait
    steps: [{send: ok}, {send: ok},
            {run: 2100ms}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 4 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok},
            {run: 70s}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 5 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok}, {send: ok},
            {run: 35s}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 6 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {run: 2100ms}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 7 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {run: 420s}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 8 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {send: ok},
            {run: 2100ms}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 9 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {send: ok}, {send: ok},
            {run: 70s}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 10 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {send: ok}, {send: ok}, {send: ok},
            {run: 2100ms}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 11 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {run: 210s}, {expect: {state: Resting, next_due: 30s}}]

  - name: Command 12 gives up after seven times its wait
    steps: [{send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {send: ok}, {send: ok}, {send: ok}, {send: ok}, {send: ok},
            {run: 2100ms}, {expect: {state: Resting, next_due: 30s}}]
