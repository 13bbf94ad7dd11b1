machine: Pump
clock: ms
data: [uint16_t runs]
events: [go]
states:
  Idle:
    transitions:
      - {on: go, do: runs++, to: Pumping}
  Pumping:
    transitions:
      - {after: 3s, to: Flushing}
  Flushing:
    transitions:
      - {after: 1s, to: Idle}
