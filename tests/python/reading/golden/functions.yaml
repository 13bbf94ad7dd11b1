calls: [void play(int clip)]
functions:
  bool even(int n): n == 0 || odd(n - 1)
  bool odd(int n): n != 0 && even(n - 1)
  int half(int n): |
    if (n > 0) return n / 2;
  void land(): return 1
  int count(): return
  float step(): dt * 2
  int peek(): tries
  play(int clip): clip
states:
  A:
    data: int tries
    enter: [land, "half(1, 2)", return]
