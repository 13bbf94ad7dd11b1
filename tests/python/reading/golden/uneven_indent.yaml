states:
    A:
  B:
