scenarios:
  - name: A save in an unnamed step, with a child and a change not yet noticed
    steps:
      - load: quest_story.sav
      - expect:
          load: EXACT
          state: [Story.Step2, gun.Cooling]
          data: {gold: -70000, count: 300, 'map[1][0]': 400, speed: -1.5, gun.data.shots: 1}
      - run: 150ms
      - expect: {state: gun.Ready, data: {count: 301}, remaining: {poison: 3700ms}}

  - name: A save with a stack and a deferred event
    steps:
      - load: quest_paused.sav
      - expect: {load: EXACT, state: Help, stack: [Story.Step2, Menu]}
      - send: back
      - send: back
      - expect: {state: [Story.Step2, gun.Cooling], data: {gold: 1}}
