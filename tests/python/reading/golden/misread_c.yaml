inputs: [bool alive, bool a, bool b, int *p]
data: [int x, int n]
events: [hit(int a, int b), reset]
extern: [show, dial, f]
states:
  A:
    enter:
      - show("Taps: %d", n)
      - show("Taps: 3")
      - x = a ? 1 : 2
    update: x = a ? 1 : 2
    exit: dial("ATD #1")
    transitions:
      - when: ! alive
      - when: !alive
        to: B
      - when: !(a)
      - when: !a && b
      - when: !p->ok
      - when: &x == p
      - when: 'q' == x
      - on: hit
        do: *p = 1
      - {on: reset, do: f(a, b), to: B}
      - {on: reset, do: p[0] = 1}
      - {when: !alive, to: B}
      - {when: a && !b, do: show("n: %d", n)}
      - {on: reset, to:B}
      - {on: reset to: B}
      - on:reset
  B:
    enter:
      x = 1; // the first
      n = 2;
    exit: x = typo
