clock: millis
inputs: [bool space, Wrold *world, string title]
types: [World]
variables: [int taps]
events: [hit(int damage)]
States:
  Ready:
    entry: taps = 0
    colour: red
    transitions:
      - {when: spcae, to: playing}
      - {on: hti, if: damage > 0}
      - {on: hit(damage)}
      - {when: in(Redy) && hit}
      - {changed: tap}
      - {when: zzz, to: Nowhere}
  Playing:
    defer: hit, miss
    enter: raise miss
