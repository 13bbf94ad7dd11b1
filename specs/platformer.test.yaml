scenarios:
  - name: The menu wraps around, and its last item quits
    steps:
      - send: move(-1)
      - phase: draw(NULL)
      - expect: {calls: ['draw_title(_, 2)']}
      - send: confirm
      - expect: {state: Closed}

  - name: Continue needs a save, and says so if that is damaged
    steps:
      - send: move(1)
      - send: confirm
      - expect: {state: Title}
      - set: {has_save: true}
      - send: confirm
      - expect: {state: Loading}
      - send: load_failed
      - phase: draw(NULL)
      - expect: {calls: [draw_load_error]}
      - send: back
      - phase: draw(NULL)
      - expect: {state: Title, calls: ['draw_title(_, 1)']}

  - name: A pause saves, stops the world, and is drawn over it
    steps:
      - send: confirm
      - send: lantern_lit
      - send: back
      - expect: {show: [], stack: [Exploring], calls: [new_world, request_save, request_save]}
      - run: 1s
      - phase: draw(NULL)
      - expect: {calls: [draw_world, draw_hud, 'draw_pause(_, 0)']}
      - send: back
      - send: pause
      - send: confirm
      - expect: {state: Exploring, show: controls}

  - name: Leaving from the pause opens the gate
    given: {at_gate: true}
    steps:
      - send: confirm
      - run: 1 frame
      - send: pause
      - expect: {stack: [GateFalls]}
      - send: move(1)
      - send: confirm
      - expect: {state: Title, stack: [], calls: [shut_gate(false)]}

  - name: The pause menu can quit
    steps:
      - send: confirm
      - send: pause
      - send: move(-1)
      - send: confirm
      - expect: {state: Closed, stack: []}

  - name: A line ends by itself or at a key, and beating the warden wins
    given: {at_gate: true}
    steps:
      - send: confirm
      - run: 1710ms
      - expect: {state: Cutscene, show: []}
      - phase: draw(NULL)
      - expect: {calls: [draw_world, draw_bars, 'draw_speech(_, "Warden", _, 500)']}
      - send: confirm
      - send: confirm
      - expect: {calls: [wake_warden]}
      - send: confirm
      - expect: {state: Fight, show: controls}
      - set: {warden_dead: true}
      - run: 3010ms
      - expect: {state: Won}
      - send: confirm
      - expect: {state: Title}

  - name: The cutscene plays once, and the third death loses
    ignore_calls: [step_world, step_warden]
    given: {at_gate: true}
    steps:
      - send: confirm
      - run: 11s
      - expect: {state: Fight}
      - set: {hero_dead: true}
      - run: 1 frame
      - set: {hero_dead: false}
      - run: 1510ms
      - expect: {state: Fight, data: {lives: 2}, calls: [shut_gate(false), respawn, shut_gate(true)]}
      - set: {hero_dead: true}
      - run: 4s
      - expect: {state: Lost, data: {lives: 0}}
      - send: confirm
      - expect: {state: Title}

  - name: A save made in the fight goes on from its pause
    steps:
      - load: saves/platformer_fight.sav
      - expect:
          state: Paused
          stack: [Fight]
          data: {lives: 3, warden_health: 38}
          calls: [restore_world, shut_gate(true)]
      - send: confirm
      - expect: {state: Fight}
