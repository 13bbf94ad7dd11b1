states:
  A:
    show: a
    enter:f()
  B:
