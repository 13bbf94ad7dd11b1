states:
  A:
  B
  C:
