machine: Gun
save: true
clock: ms
data: [uint8_t shots]
events: [fire]
states:
  Ready:
    transitions:
      - {on: fire, do: shots++, to: Cooling}
  Cooling:
    transitions:
      - {after: 200ms, if: shots < 3, to: Ready, else: Empty}
  Empty: {final: true}
