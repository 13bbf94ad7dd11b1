doc: "unfinished
states:
  A:
