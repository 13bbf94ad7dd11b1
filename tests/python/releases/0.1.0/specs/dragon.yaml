machine: Dragon
doc: A boss in three phases. It walks, then flies, then rages; a stun interrupts any of them.
clock: ms

constants:
  - int FULL_HEALTH = 12
  - int AIR_HEALTH = 8     # at or below this, the second phase
  - int RAGE_HEALTH = 4    # and the third

inputs:
  - bool player_near

data:
  - int health = FULL_HEALTH

events:
  - hit(int damage)
  - stun

calls:
  - void bite()
  - void spit_fire()

ranges:
  hit.damage: 1..5

invariants:
  - health >= 0 && health <= FULL_HEALTH
  - in(Dead) == (health == 0)

states:
  Asleep:
    doc: It cannot be hurt yet, but a blow wakes it.
    transitions:
      - when: player_near
        to: Fight
      - on: hit
        to: Fight

  Fight:
    show: health_bar
    transitions:
      - always: health == 0
        to: Dead
    regions:
      Body:
        doc: What the dragon does.
        states:
          Attacking:
            transitions:
              - on: stun
                to: Stunned
              - always: health <= RAGE_HEALTH
                to: Rage
              - always: health <= AIR_HEALTH
                to: Air
            states:
              Ground:
                invariants: health > AIR_HEALTH
                states:
                  Stalking:
                    transitions:
                      - when: player_near
                        to: Biting
                  Biting:
                    enter: bite()
                    transitions:
                      - after: 1s
                        to: Stalking
              Air:
                show: wings
                invariants: health > RAGE_HEALTH && health <= AIR_HEALTH
                states:
                  Circling:
                    transitions:
                      - after: 2s
                        to: Diving
                  Diving:
                    enter: spit_fire()
                    transitions:
                      - after: 1s
                        to: Circling
              Rage:
                show: flames
                invariants: health <= RAGE_HEALTH
                transitions:
                  - every: 500ms
                    do: spit_fire()
              LastAttack:
                doc: The phase and the move that a stun interrupted.
                history: deep
          Stunned:
            show: stars
            transitions:
              - after: 2s
                to: LastAttack

      Hide:
        doc: Whether a blow hurts. This goes on through every phase and stun.
        states:
          Exposed:
            transitions:
              - on: hit
                do: |
                  health -= damage;
                  if (health < 0) health = 0;
                to: Hardened
          Hardened:
            doc: A moment's grace, so that one swing lands once.
            show: flash
            transitions:
              - after: 500ms
                to: Exposed

  Dead:
    show: treasure
    final: true
