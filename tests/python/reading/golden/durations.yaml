clock: ms
data: [float left]
states:
  A:
    transitions:
      - after: 1,5s
      - after: 3 sec
      - after: 2 weeks
      - after: -1s
      - after: 50us
      - after: 1.5 frames
      - after: 1200h
      - every: 0
      - {after: 1s, timer: left}
      - {after: 1s, timer: twice}
      - {every: 2s, timer: twice}
