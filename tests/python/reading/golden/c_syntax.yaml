data: [int x]
extern: [f]
states:
  A:
    enter:
      - x = (1 + 2
      - x = 1 +
      - f(1 2)
      - x = 09
      - x = 3frames
      - f("open)
      - f('word')
      - f("\d")
      - f(“curly”)
      - return
      - break
      - switch (x) { x++; }
      - x = 1 /* open
    update: |
      x = 1
      x = 2
    exit: |
      #ifdef DEBUG
      f();
      #endif
