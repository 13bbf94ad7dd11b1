scenarios:
  - name: A save with regions and a spent timer
    steps:
      - load: plant_running.sav
      - expect: {load: EXACT, state: [Fast, Hot], data: {ticks: 1}, remaining: {bake: 7.5s}}
      - run: 2 frames
      - expect: {data: {ticks: 2}}

  - name: A save with two histories
    steps:
      - load: plant_halted.sav
      - send: shoot
      - expect: {state: Grease}
      - send: pause
      - send: back
      - expect: {state: [Fast, Hot]}
