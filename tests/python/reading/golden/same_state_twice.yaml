states:
  Idle:
    states:
      Idle:
