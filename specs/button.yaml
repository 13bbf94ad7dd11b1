machine: Button
doc: >
  Turns the edges of a bouncing contact into clicks, double presses and long presses. It does nothing
  between its timers, so the host may sleep until button_next_due or the next edge.
clock: ms
queue: 0 # no call sends an event

constants:
  - uint32_t DEBOUNCE_MS = 20
  - uint32_t DOUBLE_PRESS_MS = 250 # from a release to the next press
  - uint32_t LONG_PRESS_MS = 800

events:
  - edge(bool closed) # the level after an edge; the same level twice means that one was missed

calls:
  - void click()
  - void double_press()
  - void long_press()

regions:
  Contact:
    doc: Believes a level once it has lasted for DEBOUNCE_MS.
    states:
      Up:
        transitions:
          - on: edge
            if: closed
            to: Closing
        states:
          Open:
          Closing:
            transitions:
              - on: edge
                if: not closed
                to: Open
              - after: DEBOUNCE_MS
                to: Down

      Down:
        show: pressed
        transitions:
          - on: edge
            if: not closed
            to: Opening
        states:
          Closed:
          Opening:
            transitions:
              - on: edge
                if: closed
                to: Closed
              - after: DEBOUNCE_MS
                to: Up

  Gesture:
    doc: Sees only Up and Down, and so no bounce. Each gesture makes exactly one call.
    states:
      Idle:
        invariants:
          - in(Up)
        transitions:
          - always: in(Down)
            to: FirstPress

      FirstPress:
        invariants:
          - in(Down)
        transitions:
          - always: in(Up)
            to: Gap
          - after: LONG_PRESS_MS
            do: long_press()
            to: Spent

      Gap:
        doc: A short press is a click only once it is too late for a second.
        invariants:
          - in(Up)
        transitions:
          - always: in(Down)
            do: double_press()
            to: Spent
          - after: DOUBLE_PRESS_MS
            do: click()
            to: Idle

      Spent:
        doc: This press has been reported, and means nothing more however long it lasts.
        invariants:
          - in(Down)
        transitions:
          - always: in(Up)
            to: Idle
