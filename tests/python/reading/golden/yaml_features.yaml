doc: !!str text
data: [int x]
states:
  A: &base
    enter: x = 1
    enter: x = 2
  B: *base
  C:
    <<: *base
    exit: "x = '\0'"
  A:
---
states: {D: {}}
