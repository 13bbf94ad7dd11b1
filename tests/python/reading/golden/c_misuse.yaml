constants: [int MAX = 3]
inputs: [int speed, 'int keys[2]', int *out]
data: [int health, int damage]
extern: [alarm]
events: [hit(int damage), heal(int amount), revive(float amount)]
calls: [void play(int clip), bool ready()]
states:
  A:
    enter:
      - speed = 1; keys[0]++; MAX += 1; self->input.speed--
      - play(); raise heal(1, 2); raise(hit)
      - if (health = 0) health += dt
      - static int count; int alarm; Thing thing
      - for (int i = 0; i < 2; i++) { int i; }
      - int health = health + 1
      - ready() = 1
    transitions:
      - {when: ready}
      - {when: health = 0}
      - when: health, speed
      - {on: hit, do: damage = damage}
      - {on: heal, do: amount--}
      - {on: [heal, revive], if: amount > 0}
      - {changed: keys}
      - {after: dt}
      - {on: heal, do: alarm("left" health)}
