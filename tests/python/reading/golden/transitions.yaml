events: [go]
states:
  A:
    transitions:
      - to: B
      - {if: true, to: B}
      - on: go
        when: true
      - {on: go, to: B, push: B}
      - {on: go, reenter: true}
      - {on: go, to: B, suspend: true}
      - {on: go, pop: true, clear: true}
      - {on: go, push: [A, B]}
      - {on: go, to: [A, B]}
      - {on: go, timer: left}
      - when:
        to:
  B:
    transitions: to A
