"""A nested machine of 60 states, too large to read on one screen."""

ZONES = ("Town", "Forest", "Cave", "Castle")
MODES = ("Explore", "Fight", "Rest")
STEPS = ("Begin", "Work", "Check", "End")


def large_spec():
    """`next` goes to the next leaf, `mode` to the next mode, and `travel` to the next zone."""
    zones = "".join(_zone(zone, after) for zone, after in _ring(ZONES))
    return f"""\
machine: Quest
inputs: [bool danger]
data: [int score, int hp = 100]
events: [next, mode, travel, quit]
calls: [void play_sound(const char *name)]
states:
{zones}  Over:
    transitions:
      - {{on: next, to: Town}}
"""


def _ring(names):
    return zip(names, (*names[1:], names[0]), strict=True)


def _zone(zone, after):
    modes = MODES if zone in ZONES[:3] else MODES[:2]
    return f"""\
  {zone}:
    enter: play_sound("{zone} theme")
    transitions:
      - {{on: travel, do: score += 100, to: {after}}}
      - {{on: quit, if: score > 0, to: Over}}
      - {{when: hp <= 0, do: hp = 100, to: TownRest}}
    states:
{"".join(_mode(zone, mode, then) for mode, then in _ring(modes))}"""


def _mode(zone, mode, after):
    name = zone + mode
    leaves = "".join(
        f"""\
          {name}{step}:
            enter: [score += 1, 'play_sound("{step}")']
            transitions:
              - {{on: next, do: hp -= 1, to: {name}{then}}}
"""
        for step, then in _ring(STEPS)
    )
    escape = f"              - {{when: danger, to: {zone}FightWork}}\n" if mode != "Fight" else ""
    return f"""\
      {name}:
        transitions:
          - {{on: mode, if: hp > 10, do: 'play_sound("{after}")', to: {zone}{after}}}
        states:
{leaves}{escape}"""
