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
    data: int puffs = SLOTS
    update: if (jams(puffs)) start heat(1s);
constants: int SLOTS = 6
timers: heat
calls: bool jams(int count)
