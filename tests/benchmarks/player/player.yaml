machine: Player
doc: A flat CD player.
include: counters.h
extern: counters
events: [play, open_close, disc_found, stop, pause, resume]

states:
  Empty:
    enter: counters.of[0].entries++
    exit: counters.of[0].exits++
    transitions:
      - {on: open_close, do: counters.transitions++, to: Open}
      - {on: disc_found, do: counters.transitions++, to: Stopped}
  Open:
    enter: counters.of[1].entries++
    exit: counters.of[1].exits++
    transitions:
      - {on: open_close, do: counters.transitions++, to: Empty}
  Stopped:
    enter: counters.of[2].entries++
    exit: counters.of[2].exits++
    transitions:
      - {on: play, do: counters.transitions++, to: Playing}
      - {on: open_close, do: counters.transitions++, to: Open}
      - {on: stop, do: counters.transitions++, to: Stopped}
  Playing:
    enter: counters.of[3].entries++
    exit: counters.of[3].exits++
    transitions:
      - {on: stop, do: counters.transitions++, to: Stopped}
      - {on: pause, do: counters.transitions++, to: Paused}
      - {on: open_close, do: counters.transitions++, to: Open}
  Paused:
    enter: counters.of[4].entries++
    exit: counters.of[4].exits++
    transitions:
      - {on: resume, do: counters.transitions++, to: Playing}
      - {on: stop, do: counters.transitions++, to: Stopped}
      - {on: open_close, do: counters.transitions++, to: Open}
