abstract: true
clock: ms
constants:
  - float SIGHT = 8 # in tiles
inputs:
  - float distance
data:
  - int hp = 3
events:
  - hit(int damage)
calls:
  - void play(const char *clip)
functions:
  bool sees(): distance < SIGHT
templates:
  Wait(next, time = 1s):
    doc: Stands still for a while.
    data: int ticks
    update: ticks++
    transitions:
      - after: time
        to: next
transitions:
  - on: hit
    do: hp -= damage
states:
  Idle:
    doc: Looks <around>.
    transitions:
      - when: sees()
        to: Fighting
