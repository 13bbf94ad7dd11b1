scenarios:
  - name: It rests and then walks to a waypoint
    steps:
      - run: 1490ms
      - expect: {state: Idle}
      - run: 10ms
      - expect: {state: Patrol, show: walking}
      - set: {at_waypoint: true}
      - run: 1 frame
      - expect: {state: Idle, calls: [walk(10), halt]}

  - name: It aims before it lunges
    given: {sees_player: true}
    steps:
      - run: 1 frame
      - expect: {state: Attack, calls: [look_around, aim]}
      - run: 600ms
      - expect: {data: {lunging: true}, calls: []}
      - run: 1 frame
        dt: 700ms
      - expect: {state: Idle, data: {lunging: false}, calls: [lunge(700), halt]}

  - name: A player matters more than a waypoint
    steps:
      - run: 1500ms
      - set: {sees_player: true, at_waypoint: true}
      - run: 1 frame
      - expect: {state: Attack}
