extends: lib/monster.yaml
functions:
  bool sees(): distance < SIGHT / 2 and hp > 0
states:
  Fighting:
    enter: play("roar")
    use: Wait(Idle)
