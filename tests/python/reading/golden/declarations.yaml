machine: boss-fight
include: ['<stdio.h> int x;']
extern: [alarm]
constants: [int LIMIT, int EARLY = LATE, int LATE = 1]
inputs:
  - int default
  - int class
  - float dt
  - int NULL
  - const int fixed
  - int open[]
  - speed
  - void nothing
  - long char odd
  - int größe
  - void (*hook)(void)
data:
  - int alarm
  - int first
  - int second[first]
  - health: 3
events:
  - hit(int self)
  - hit
  - new(int n)
  - int scored
  - batch(int values[4], int n, int n)
calls:
  - play(int clip)
  - void log(const char *format, ...)
queue: 256
stack: none
crowd: maybe
ranges: {first: 0..1, batch.n: 5..1, play: lots}
states:
  Game Over:
    show: [delete, 2d]
