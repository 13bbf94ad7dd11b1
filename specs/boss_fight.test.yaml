scenarios:
  - name: The fight starts after the intro and ends with the boss
    steps:
      - run: 2.9s
      - expect: {state: Intro, show: intro_panel}
      - run: 200ms
      - expect: {state: Fight, show: fight_panel}
      - set: {boss_hp: 1}
      - run: 1 frame
      - expect: {state: Fight}
      - set: {boss_hp: 0}
      - run: 1 frame
      - expect: {state: Won, show: win_panel}
