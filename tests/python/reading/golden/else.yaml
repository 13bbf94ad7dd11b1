inputs: [bool ok, int hp]
events: [go]
transitions:
  - {when: hp < 1, if: ok, to: A, else: B}
states:
  A:
    transitions:
      - {on: go, to: B, else: A}
      - {when: ok, to: B, else: A}
      - {after: 1s, if: ok, to: B, else: [A, B]}
      - {after: 2s, if: ok, to: B, else: {after: 1s, to: A}}
      - {every: 1s, carry: true, to: B}
  B:
