machine: Kiln
doc: A pottery kiln.
clock: ms

include: <stdio.h>
extern: [fprintf, stderr]

data:
  - int firings = 0
  - double power = 1
  - bool locked = false

events:
  - button_start  # button.start
  - button
  - door_open  # door-open
  - soaked

states:
  Cold:
    transitions:
      - on: button_start
        if: not locked and firings < 3
        do: firings++
        to: Firing
      - always: firings == 3
        to: Worn

  Firing:
    doc: The café's mugs are inside.
    exit: 'fprintf(stderr, "firings: %d\n", firings)'
    transitions:
      - on: [button_start, button]
        to: Cold
      - on: door_open
        to: Heat
        reenter: true
      - done: Firing
        to: Cold
    states:
      Heat:
        transitions:
          - on: soaked
            do: |
              if (power > 0.5) {
                  power /= 2;
              }
            to: Fired
          - after: 90s
            do: send soaked
      Fired:
        final: true

  Worn:
    final: true
