scenarios:
  - name: It listens from a loud noise until that dies down
    steps:
      - set: {noise: LOUD - 1}
      - expect: {state: Watch}
      - set: {noise: LOUD}
      - expect: {state: Listen}
      - set: {noise: QUIET + 1}
      - expect: {state: Listen}
      - set: {noise: QUIET}
      - expect: {state: Watch}

  - name: It finds the player on its second scan
    given: {scan_period: 2}
    returns: {scan: [false, true]}
    steps:
      - set: {noise: LOUD}
      - run: 2 frames
      - expect: {state: Listen, calls: [turn_to_noise, turn_to_noise, scan]}
      - run: 2 frames
      - expect: {state: Aim, show: laser}

  - name: After its last shot it reloads in place of aiming
    given: {ammo: 1}
    returns: {scan: true}
    steps:
      - run: 10 frames
      - expect: {state: Aim}
      - run: 600ms
      - expect: {state: Watch, data: {ammo: 0}, calls: fire}
      - run: 10 frames
      - expect: {state: Reload}
      - run: 2500ms
      - expect: {state: Watch, data: {ammo: MAGAZINE}}
