# A stack, a sequence, a child, deferred events, and a field of every kind.
machine: Quest
save: true
clock: ms
stack: 2
queue: 3
allow: unused
machines: {gun: gun.yaml}
migrate: {Tale: Story, Old.Menu: Menu, coins: gold, Saga: Quest, gift: pay}
inputs: [int noise]
data:
  - long gold = -70000
  - size_t count = 300
  - uint64_t seed = 0xFEDCBA9876543210U
  - bool brave = true
  - char name[8] = "Zo\xE9"
  - int16_t map[2][3] = {{1, -2, 3}, {400, 5, 6}}
  - float speed = -1.5
  - double ratio = 0.1
  - QuestState last
  - QuestEventType said
  - uint8_t tag[2] = {7, 9}
  - const char *label
raw: tag
events: [next, pause, back, shoot, 'pay(int amount, float share)']
timers: [poison]
enter: start poison(5s)
transitions:
  - {timeout: poison, do: brave = false}
  - {changed: noise, do: count++}
states:
  Play:
    data: int lives = 3
    timers: [shield]
    enter: start shield(9 frames)
    run: gun
    transitions:
      - {on: pause, do: lives--, push: Menu, suspend: true}
      - {on: shoot, do: gun.fire()}
      - {on: pay, do: gold += amount}
      - {done: gun, do: gold++}
    states:
      Story:
        sequence:
          - {after: 1s, timer: intro}
          - on: next
          - {name: Boss, after: 2s}
  Menu:
    defer: pay
    transitions:
      - {on: next, push: Help}
      - {on: back, pop: true}
  Help:
    defer: pay
    transitions:
      - {on: back, pop: true}
