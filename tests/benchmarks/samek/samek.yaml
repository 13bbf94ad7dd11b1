machine: Samek
doc: The nested test machine of Miro Samek's book on statecharts, with the exit rules of SCXML.
include: counters.h
extern: counters
data: bool flag
events: [a, b, c, d, e, f, g, h, i]

states:
  S:
    enter: counters.of[0].entries++
    exit: counters.of[0].exits++
    transitions:
      - {on: e, do: counters.transitions++, to: S11}
      - {on: i, if: flag, do: counters.transitions++; flag = false}
    states:
      S1:
        enter: counters.of[1].entries++
        exit: counters.of[1].exits++
        transitions:
          - {on: a, do: counters.transitions++, to: S1}
          - {on: b, do: counters.transitions++, to: S11}
          - {on: c, do: counters.transitions++, to: S2}
          - {on: d, if: not flag, do: counters.transitions++; flag = true, to: S}
          - {on: f, do: counters.transitions++, to: S211}
          - {on: i, do: counters.transitions++}
        states:
          S11:
            enter: counters.of[2].entries++
            exit: counters.of[2].exits++
            transitions:
              - {on: d, if: flag, do: counters.transitions++; flag = false, to: S1}
              - {on: g, do: counters.transitions++, to: S211}
              - {on: h, do: counters.transitions++, to: S}
      S2:
        enter: counters.of[3].entries++
        exit: counters.of[3].exits++
        transitions:
          - {on: c, do: counters.transitions++, to: S1}
          - {on: f, do: counters.transitions++, to: S11}
          - {on: i, if: not flag, do: counters.transitions++; flag = true}
        states:
          S21:
            enter: counters.of[4].entries++
            exit: counters.of[4].exits++
            transitions:
              - {on: a, do: counters.transitions++, to: S21}
              - {on: b, do: counters.transitions++, to: S211}
              - {on: g, do: counters.transitions++, to: S1}
            states:
              S211:
                enter: counters.of[5].entries++
                exit: counters.of[5].exits++
                transitions:
                  - {on: d, do: counters.transitions++, to: S21}
                  - {on: h, do: counters.transitions++, to: S}
