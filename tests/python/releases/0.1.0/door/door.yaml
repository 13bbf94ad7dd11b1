# YAML gives the structure, and everything inside a value is C.
machine: Door
doc: A door that opens at a button and closes by itself.

# Time is whole milliseconds. With `seconds` it is a float.
clock: ms

# The program writes these, and the machine reads them.
inputs:
  - bool blocked

# The machine's own variables.
data:
  - int visitors

# The program sends this by calling door_on_button().
events:
  - button

# The program defines this, as door_host_say().
calls:
  - void say(const char *text)

# The machine starts in the first state.
states:
  Closed:
    enter: say("closed")
    transitions:
      - on: button
        do: visitors++
        to: Open

  Open:
    enter: say("open")
    transitions:
      # A timer that is due waits for its `if`.
      - after: 3s
        if: not blocked
        to: Closed
