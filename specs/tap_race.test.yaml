scenarios:
  - name: A round counts taps until its time is up
    steps:
      - set: {space: true}
      - run: 3 frames # the first starts the round
      - set: {space: false}
      - expect:
          state: Playing
          calls: [show_taps(0), show_taps(1), show_taps(2)]
      - run: 5s
      - expect: {state: GameOver, show: game_over_panel, calls: show_result(2)}
      - set: {space: true}
      - run: 1 frame
      - expect: {state: Ready}

  - name: The host chooses the length of a round
    given: {round_time: 2, space: true}
    steps:
      - run: 1 frame
      - set: {space: false}
      - run: 1.5s
      - expect: {state: Playing, data: {time_left: 0.5}}
      - run: 500ms
      - expect: {state: GameOver, data: {taps: 0}}
