machine: Pump
doc: The keys that are new in 0.2.0, with a save that this release wrote.
save: true
clock: ms
data: [int runs]
events: [go]
timers: [rest]
phases: [report]
calls: [void say(const char *text)]

functions:
  bool is_rested(): not running(rest)

templates:
  Stroke(wait):
    data: int strokes
    transitions:
      - every: wait
        do: strokes++

states:
  Idle:
    transitions:
      - on: go
        if: is_rested()
        do: runs++
        to: Working
        else:
          do: say("resting")
  Working:
    resume: say("resumed")
    phase: {report: say("working")}
    sequence:
      - name: Pumping
        use: Stroke(1s)
        after: 3s
      - after: 500ms << runs
        do: start rest(10s);
        to: Idle
