machine: Sentry
doc: >
  The observed-data style of AI. The host never picks a state: it writes values, and the active state
  alone decides what a change means.
clock: ms
queue: 1 # for a change of `noise`

include: [sentry_post.h]
types: [SentryPost]

constants:
  - int LOUD = 5
  - int QUIET = 2
  - int MAGAZINE = 3

inputs:
  - int noise # how loud the player is at the post, from 0 to 10

data:
  - SentryPost *post # the host sets this before start
  - int scan_period = 10 # in frames; each sentry may have its own
  - int ammo = MAGAZINE

calls:
  - bool scan(SentryPost *post) # looks for the player, which is too slow for every frame
  - void sweep(SentryPost *post, uint32_t ms)
  - void turn_to_noise(SentryPost *post, uint32_t ms)
  - void lock_on(SentryPost *post)
  - void fire(SentryPost *post)

ranges:
  noise: 0..10

invariants:
  - ammo >= 0 and ammo <= MAGAZINE

states:
  Watch:
    doc: Sweeps its light round.
    show: searchlight
    update: sweep(post, dt)
    transitions:
      - changed: noise
        if: noise >= LOUD
        to: Listen
      - every: scan_period frames
        if: scan(post)
        to: Aim

  Listen:
    doc: Turns its light to the noise, until that dies down.
    show: searchlight
    update: turn_to_noise(post, dt)
    transitions:
      - changed: noise
        if: noise <= QUIET
        to: Watch
      - every: scan_period frames
        if: scan(post)
        to: Aim

  Aim:
    doc: Deaf to noise. With an empty gun, it leaves straight from its entry.
    show: laser
    enter: lock_on(post)
    invariants:
      - ammo > 0
    transitions:
      - always: ammo == 0
        to: Reload
      - after: 600ms
        do:
          - fire(post)
          - ammo--
        to: Watch

  Reload:
    doc: Deaf and blind, which is the player's chance to slip past.
    invariants:
      - ammo == 0
    transitions:
      - after: 2500ms
        do: ammo = MAGAZINE
        to: Watch
