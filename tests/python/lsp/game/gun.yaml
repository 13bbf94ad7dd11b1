clock: ms
inputs: int range
data: int shots
events: trigger
states:
  Loaded:
    transitions:
      - {on: trigger, if: range > 0, do: shots++, to: Cooling}
  Cooling:
    show: smoke
    transitions:
      - {after: 1s, to: Loaded}
