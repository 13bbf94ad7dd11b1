scenarios:
  - name: The stored save goes on pumping
    steps:
      - load: pump.sav
      - expect: {state: Pumping, data: {runs: 1}, calls: [say("resumed")]}
      - run: 2500ms
      - expect: {state: Idle}
