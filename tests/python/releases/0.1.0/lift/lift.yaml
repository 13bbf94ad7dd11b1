machine: Lift
doc: What the other examples lack, such as seconds, regions, history and deferring.
include: lift_types.h
types: Floor
queue: 2

constants:
  - int FLOORS = 4
  - Floor TOP = FLOORS
  - int SERVICE_AFTER = 1000000000
inputs:
  - float load
data:
  - Floor level
  - Floor goal
events:
  - call(Floor to)
  - alarm
  - reset
calls:
  - void chime(int times)

states:
  Running:
    transitions:
      - on: alarm
        to: Halted
    regions:
      Car:
        states:
          Waiting:
            show: door_open
            transitions:
              - on: call
                if: to != level and to <= TOP
                do: goal = to
                to: Moving
              - on: reset
                to: Testing
          Moving:
            defer: call
            exit: chime(level)
            transitions:
              - always: level == goal
                to: Waiting
              - every: 0.5s
                do: "level += level < goal ? 1 : -1"
      Scale:
        states:
          Light:
            transitions:
              - changed: load
                if: load > 400
                to: Heavy
          Heavy:
            show: warning
            transitions:
              - on: reset
                to: Halted
              - after: load / 500
                to: Light
      Before:
        history: deep

  Halted:
    transitions:
      - after: 2s
        to: Before
  Testing:
    transitions:
      - after: 3 frames
        to: Running
