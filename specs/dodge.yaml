machine: Dodge
doc: The flow of the Dodge game, from its title screen to the best time.
clock: ms
queue: 1 # advance_world sends at most one hit
stack: 1 # the round, under the pause screen
save: true

constants:
  - int FULL_HEALTH = 5
  - int MOST_PLACES = 21

inputs:
  - uint32_t survived # how long this round has lasted

data:
  - int health
  - uint32_t best
  - int16_t places[2 * MOST_PLACES] /* for a save, x and y of the player and of each foe */
  - uint8_t foes

events:
  - confirm
  - back
  - pause
  - focus_lost
  - close
  - hit(int damage)

calls:
  - void new_world()
  - void advance_world(uint32_t ms)

ranges:
  hit.damage: 1..2
  survived: 0..3 # only its order against `best` matters

invariants:
  - health >= 0 and health <= FULL_HEALTH

transitions:
  - on: close
    to: Closed
    clear: true

states:
  Title:
    show: title_panel
    transitions:
      - on: confirm
        to: Playing
      - on: back
        to: Closed

  Playing:
    doc: One round. The world moves only here.
    show: arena
    enter:
      - health = FULL_HEALTH
      - new_world()
    resume: raise focus_lost # a round that is continued begins with a pause
    update: advance_world(dt)
    invariants:
      - health > 0
    transitions:
      - on: [pause, back, focus_lost]
        push: Paused
        suspend: true
    states:
      Shielded:
        doc: Hits do nothing, at the start of a round and after each wound.
        show: shield
        transitions:
          - after: 1500ms
            to: Exposed

      Exposed:
        transitions:
          - on: hit
            if: damage < health
            do: health -= damage
            to: Shielded
            else:
              do: health = 0
              to: GameOver

  Paused:
    doc: Covers the round without ending it, so the shield's timer waits and no new world is made.
    show: [arena, pause_panel]
    transitions:
      - on: [pause, confirm]
        pop: true
      - on: back
        to: Title
        clear: true

  Result:
    show: arena
    invariants:
      - health == 0
    transitions:
      - on: confirm
        to: Playing
      - on: back
        to: Title
    states:
      GameOver:
        show: game_over_panel
        transitions:
          - always: survived > best
            to: BestTime

      BestTime:
        show: best_time_panel
        enter: best = survived

  Closed:
    doc: The host ends the program.
    final: true
