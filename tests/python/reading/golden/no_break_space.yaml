machine: Door
states:
  A:
