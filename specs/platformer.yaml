machine: Platformer
doc: The platformer's flow, from the title screen to the end of the quest.
clock: ms
save: true
transient: has_save

constants:
  - int LIVES = 3
  - int LINE_TIME = 3s

inputs:
  - bool has_save
  - bool at_gate
  - bool hero_dead
  - bool warden_dead
  # The host's record of the world. It is here so that a save holds it.
  - float x
  - float y
  - int health
  - int warden_health
  - int lantern
  - uint32_t gems
  - uint32_t slain
  - uint32_t played

data:
  - int lives
  - bool met_warden

events:
  - move(int step)
  - confirm
  - back
  - pause
  - close
  - lantern_lit
  - load_failed

internal: chose(int item)

calls:
  - void new_world()
  - void restore_world()
  - void respawn()
  - void shut_gate(bool shut)
  - void step_world(uint32_t dt)
  - void step_warden(uint32_t dt)
  - void wake_warden()
  - void request_save()
  - void draw_title(struct SDL_Renderer *out, int cursor)
  - void draw_load_error(struct SDL_Renderer *out)
  - void draw_world(struct SDL_Renderer *out)
  - void draw_hud(struct SDL_Renderer *out)
  - void draw_bars(struct SDL_Renderer *out)
  - void draw_speech(struct SDL_Renderer *out, const char *speaker, const char *text, uint32_t elapsed)
  - void draw_warden_health(struct SDL_Renderer *out)
  - void draw_pause(struct SDL_Renderer *out, int cursor)
  - void draw_ending(struct SDL_Renderer *out, bool won)

phases: draw(struct SDL_Renderer *out)
covered_phases: draw
stack: 1

ranges:
  move.step: [-1, 1]

templates:
  # Three items, of which the last quits.
  Menu(paint):
    data: int cursor
    invariants: cursor >= 0 and cursor < 3
    phase:
      draw: paint(out, cursor)
    transitions:
      - on: move
        do: cursor = (cursor + step + 3) % 3
      - on: confirm
        if: cursor < 2
        do: raise chose(cursor)
        else: {do: raise close}
  Notice:
    transitions:
      - {on: [confirm, back], to: Title}
  Line(speaker, text):
    phase:
      draw: draw_speech(out, speaker, text, LINE_TIME - line_left)
    after: LINE_TIME
    timer: line_left
    transitions:
      - {on: confirm, to: next}

transitions:
  - {on: close, to: Closed, clear: true}

states:
  Title:
    use: Menu(draw_title)
    enter: if (has_save) cursor = 1
    transitions:
      - on: chose
        if: item == 0
        do: [lives = LIVES, met_warden = false, new_world()]
        to: Quest
        else: {if: has_save, to: Loading}

  Loading:
    doc: The host loads the save over this machine, or says that it could not.
    transitions:
      - {on: load_failed, to: LoadError}
  LoadError:
    use: Notice
    phase: {draw: draw_load_error(out)}

  Quest:
    resume: restore_world()
    update: step_world(dt)
    phase: {draw: draw_world(out)}
    can_reach: [Title, Lost]
    states:
      Playing:
        invariants: lives > 0
        can_reach: Won
        transitions:
          - on: [back, pause]
            push: Paused
            suspend: true
          - when: hero_dead
            to: Dying
        states:
          Exploring:
            show: controls
            phase: {draw: draw_hud(out)}
            transitions:
              - on: lantern_lit
                do: request_save()
              - when: at_gate
                if: met_warden
                to: Fight
                else: Cutscene
          Arena:
            enter: shut_gate(true)
            resume: shut_gate(true)
            exit: shut_gate(false)
            states:
              Cutscene:
                exit: met_warden = true
                phase: {draw: draw_bars(out)}
                sequence: # with names, so that a save finds its step after an edit
                  - name: GateFalls
                    after: 1200ms
                  - name: Challenge
                    use: Line("Warden", "Who brings a light into my hall?")
                  - name: Answer
                    use: Line("You", "I have come for the sun that you locked away.")
                  - do: wake_warden()
                  - name: Threat
                    use: Line("Warden", "Then take it from me, little spark.")
                transitions:
                  - {done: Cutscene, to: Fight}
              Fight:
                show: controls
                update: step_warden(dt)
                phase: {draw: [draw_hud(out), draw_warden_health(out)]}
                invariants: met_warden
                transitions:
                  - {when: warden_dead, to: Sunrise}
      Dying:
        enter: lives--
        phase: {draw: draw_hud(out)}
        transitions:
          - after: 1500ms
            if: lives > 0
            do: respawn()
            to: Playing
            else: Lost
      Sunrise:
        transitions:
          - {after: 3s, to: Won}
      Over:
        use: Notice
        phase:
          draw: draw_ending(out, in(Won))
        states:
          Won:
          Lost:

  Paused:
    use: Menu(draw_pause)
    enter: request_save()
    transitions:
      - {on: back, pop: true}
      - on: chose
        if: item == 0
        pop: true
        else: {to: Title, clear: true}

  Closed: {final: true}
