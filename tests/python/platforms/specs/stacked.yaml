doc: With parallel.yaml, it makes the generator write most kinds of code that it can.
machine: Stacked
clock: ms
crowd: true
inputs: [uint32_t delay, bool armed]
data: int32_t score
events: [pause, hit(int32_t damage), quit]
internal: [stunned]
calls: [void paint(uint8_t layer)]
timers: [cooldown]
phases: draw(uint8_t layer)
covered_phases: draw
functions:
  bool is_ready(): armed and not running(cooldown)
transitions:
  - {on: quit, to: Over, clear: true}
states:
  Playing:
    data: int32_t combo
    phase: {draw: paint(layer)}
    exit: score = combo
    transitions:
      - {on: pause, push: Paused, suspend: true}
      - {done: Playing, to: Over}
    states:
      Back: {history: deep}
      Walking:
        show: legs
        transitions:
          - {on: hit, if: is_ready(), do: [combo += damage, raise stunned], else: Won}
          - {on: stunned, do: start cooldown(200ms), to: Dazed}
          - {every: 1s, do: score++}
          - {every: 3 frames, do: score--}
      Dazed:
        defer: hit
        transitions:
          - {timeout: cooldown, to: Walking}
          - {after: delay * 2U, carry: true, to: Resting}
      Resting:
        transitions:
          - {after: 1s, do: score++}
          - {changed: armed, to: Walking}
          - {always: score > 9, to: Won}
      Won: {final: true}
  Paused:
    phase: {draw: paint(0U)}
    transitions: {on: pause, pop: true}
  Over:
    transitions: {on: pause, to: Back}
