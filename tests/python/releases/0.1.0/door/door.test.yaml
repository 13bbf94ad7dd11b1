# Stories that the compiled machine must follow. Run them with: statec test door.yaml
scenarios:
  - name: It opens at the button and closes by itself
    steps:
      - send: button
      - expect: {state: Open, data: {visitors: 1}}
      - run: 3s
      - expect: {state: Closed, calls: [say("closed")]}

  - name: It waits for the doorway to clear
    given: {blocked: true}
    steps:
      - send: button
      - run: 5s
      - expect: {state: Open}
      - set: {blocked: false}
      - run: 1 frame
      - expect: {state: Closed}
