machine: Hero
doc: The platformer's hero. The machine decides what it may do, and the host moves it.
clock: ms

constants:
  - int HEALTH = 6

inputs:
  - bool on_ground = true
  - bool rising
  - bool jump_held

data:
  - int health = HEALTH

events:
  - jump
  - dash
  - attack
  - hit(int damage)
  - heal
  - fall

internal: hurt

calls:
  - void leap()
  - void cut_jump()
  - void knock_back()
  - void play(const char *clip)

ranges:
  hit.damage: 1..4

invariants:
  - health <= HEALTH
  - in(Dead) == (health <= 0)

states:
  Alive:
    timers: [jump_buffer, cooldown]
    transitions:
      - on: jump
        do: start jump_buffer(120ms)
      - timeout: cooldown
        do: play("ready")
      - on: heal
        do: health = HEALTH
      - on: fall
        do: health = 0
      - always: health <= 0
        to: Dead
    regions:
      Legs:
        can_reach: Grounded
        states:
          Free:
            show: steering
            transitions:
              - on: dash
                if: not running(cooldown)
                to: Dashing
              - on: hurt
                to: Staggered
            states:
              MayJump:
                transitions:
                  - always: running(jump_buffer)
                    to: Jumping
                states:
                  Grounded:
                    transitions:
                      - when: not on_ground
                        to: Coyote
                  Coyote:
                    doc: Just past an edge, a jump still works.
                    transitions:
                      - when: on_ground
                        to: Grounded
                      - after: 100ms
                        to: Falling
              Jumping:
                enter: [stop jump_buffer, leap()]
                transitions:
                  - when: not rising
                    to: Falling
                  - when: not jump_held
                    do: cut_jump()
                    to: Falling
              Falling:
                transitions:
                  - when: on_ground
                    to: Grounded
          Dashing:
            show: dashing
            enter: [play("dash"), start cooldown(700ms)]
            invariants: running(cooldown)
            transitions:
              - after: 160ms
                to: Falling
          Staggered:
            enter: knock_back()
            invariants: in(Shielded)
            transitions:
              - after: 250ms
                to: Falling

      Sword:
        states:
          Sheathed:
            transitions:
              - on: attack
                if: not in(Staggered)
                to: Swing
          Swing:
            sequence:
              - name: Cut
                show: blade
                enter: play("swing")
                after: 120ms
              - name: Recover
                after: 160ms
                to: Sheathed

      Guard:
        states:
          Exposed:
            transitions:
              - on: hit
                if: not in(Dashing)
                do: [health -= damage, raise hurt]
                to: Shielded
          Shielded:
            show: blinking
            transitions:
              - after: 1200ms
                to: Exposed

  Dead:
    final: true
    enter: play("die")
