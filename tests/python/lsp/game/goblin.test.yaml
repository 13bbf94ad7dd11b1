scenarios:
  - name: It fights
    given: {distance: SIGHT - 1}
    steps:
      - send: hit(1)
      - run: 1 frame
      - phase: draw(2)
      - expect:
          state: [Fighting, gun.Loaded]
          not_in: Jab.Active
          data: {hp: 2, gun.data.shots: 0}
          calls: [play("idle"), play]
  - name: It rests
    steps:
      - run: 3 frames
      - expect: {data: {Resting.ticks: 0}, running: cooldown, show: []}
  - name: It is stuck
    returns: {gun.jams: true}
    steps:
      - run: 3 frames
      - expect:
          state: gun
          data: {gun.Cooling.puffs: gun.SLOTS, gun.show.smoke: true}
          calls: gun.jams(6)
          running: gun.heat
