inputs: [bool a, bool b
states:
  A:
