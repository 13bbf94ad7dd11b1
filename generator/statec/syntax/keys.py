"""Every key of a spec, and the limits on its states. The readers and the schema follow these."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

MAX_STATES = 10_000
MAX_LEVELS = 32
HISTORY_KINDS = ("shallow", "deep")
NEXT_STEP = "next"  # as a target, unless a state has that name
# The warnings that stand at a place in a spec, which `allow` may name.
WARNING_NAMES = (
    "always-first",
    "changed-struct",
    "dead-end",
    "deferred-pointer",
    "dropped-fraction",
    "float-drift",
    "folded-call",
    "inherited-hold",
    "integer-division",
    "never-fires",
    "no-effect",
    "not-covered",
    "not-reached",
    "platform-macro",
    "push-cycle",
    "push-onto-itself",
    "region-restart",
    "repeated-call",
    "spent-timer",
    "system-header",
    "unreachable",
    "unused",
    "varying-constant",
)


class Form(Enum):
    TEXT = auto()
    TEXTS = auto()  # one, or a list
    NAME = auto()
    NAMES = auto()
    BOOLEAN = auto()
    CLOCK = auto()
    QUEUE = auto()
    STACK = auto()
    HISTORY = auto()
    INITIAL = auto()
    STATES = auto()
    TRANSITIONS = auto()
    RANGES = auto()
    WARNINGS = auto()
    EXTERNS = auto()
    PATH = auto()  # a state's name, or a path such as `Ground.Idle`
    PATHS = auto()
    ELSE = auto()
    REPLACE = auto()
    STEPS = auto()
    TEMPLATES = auto()
    FILES_BY_NAME = auto()
    ACTIONS_BY_NAME = auto()
    RENAMES = auto()


class Key(NamedTuple):
    form: Form
    description: str


_DOC = Key(Form.TEXT, "A description. It becomes a comment in the C.")
_ALLOW = Key(Form.WARNINGS, "Warnings, by name, that are not given for anything in here.")

_SHARED_KEYS = {
    "doc": _DOC,
    "enter": Key(Form.TEXTS, "C statements that run on entry."),
    "update": Key(Form.TEXTS, "C statements that run every frame. They may read `dt`."),
    "exit": Key(Form.TEXTS, "C statements that run on exit."),
    "resume": Key(Form.TEXTS, "C statements that run in place of `enter` when a save is loaded."),
    "transient": Key(Form.PATHS, "Fields that a save leaves out."),
    "raw": Key(Form.PATHS, "Fields of a header's type whose bytes a save holds as they are."),
    "transitions": Key(Form.TRANSITIONS, "Tried from top to bottom, here and in any inner state."),
    "initial": Key(Form.INITIAL, "The inner state to start in. The default is the first."),
    "states": Key(Form.STATES, "Inner states by name, of which one is active at a time."),
    "regions": Key(Form.STATES, "Inner states by name, which are all active together."),
    "invariants": Key(Form.TEXTS, "C conditions that `statec verify` tries to break."),
    "can_reach": Key(Form.PATHS, "States that `statec verify` must find a way to from in here."),
    "run": Key(Form.NAMES, "Child machines that run while this state is active."),
    "timers": Key(Form.NAMES, "Countdowns for `start`, `stop` and `timeout`."),
    "phase": Key(Form.ACTIONS_BY_NAME, "For each of `phases`, C statements that run in it."),
    "use": Key(Form.TEXTS, 'Templates to merge with, such as `Command("AT", Ready)`.'),
    "replace": Key(Form.REPLACE, "Keys that are not taken from a template or a base, or `true`."),
    "sequence": Key(Form.STEPS, "In place of `states`: steps, each of which leads to the next."),
    "repeat": Key(Form.BOOLEAN, "After its last step, the `sequence` begins again."),
    "allow": _ALLOW,
}

MACHINE_KEYS = {
    "machine": Key(Form.NAME, "The name of the C type. The default is from the file's name."),
    "extends": Key(Form.TEXTS, "Specs to merge this one over. Paths are relative to this file."),
    "abstract": Key(Form.BOOLEAN, "This spec is only a base for others, and gets no C."),
    "templates": Key(Form.TEMPLATES, "Keys of states by `Name(parameters)`, for `use`."),
    "clock": Key(
        Form.CLOCK, "The unit of `dt`: seconds (float, the default), or ms, us or 10ms (uint32_t)."
    ),
    "include": Key(Form.TEXTS, "Headers to include, such as `<math.h>` or `world.h`."),
    "types": Key(Form.NAMES, "Type names that the headers declare."),
    "extern": Key(
        Form.EXTERNS, "Functions, macros and variables from the headers: `fabsf`, `SFX_*`."
    ),
    "constants": Key(Form.TEXTS, "C declarations with values, such as `float SIGHT = 8`."),
    "inputs": Key(Form.TEXTS, "C declarations of fields that the host writes for the machine."),
    "data": Key(Form.TEXTS, "C declarations of the machine's own fields."),
    "events": Key(Form.TEXTS, "Events, such as `reset` or `hit(int damage)`."),
    "calls": Key(Form.TEXTS, "C prototypes of the functions that the host defines."),
    "internal": Key(Form.TEXTS, "Events that only the spec can raise or send."),
    "functions": Key(Form.ACTIONS_BY_NAME, "C prototypes, each with its result or its statements."),
    "machines": Key(Form.FILES_BY_NAME, "Child machines: each name with the file of its spec."),
    "phases": Key(
        Form.TEXTS, "Passes that the host runs besides `update`: `draw(Canvas *canvas)`."
    ),
    "covered_phases": Key(Form.NAMES, "The phases in which suspended states run too."),
    "queue": Key(
        Form.QUEUE, "Size of the event queue, deferred events included. The default is 8."
    ),
    "stack": Key(Form.STACK, "How many states the stack holds. The default is 8."),
    "crowd": Key(Form.BOOLEAN, "Adds a function that updates an array of machines."),
    "save": Key(Form.BOOLEAN, "Adds functions that save the machine, and load it again."),
    "migrate": Key(Form.RENAMES, "Names in older saves, each with the name that it has now."),
    "trace_numbers": Key(Form.BOOLEAN, "A trace holds numbers for `statec decode`, not strings."),
    "ranges": Key(
        Form.RANGES,
        "What a search tries for an input, `event.parameter`, call or `dt`: LOW..HIGH, or a list.",
    ),
    **_SHARED_KEYS,
}

STATE_KEYS = {
    **_SHARED_KEYS,
    "data": Key(Form.TEXTS, "C declarations of fields that last while this state is active."),
    "show": Key(Form.NAMES, "Flags that are true while this state is active."),
    "defer": Key(Form.NAMES, "Events that are deferred, if no transition handles them here."),
    "final": Key(Form.BOOLEAN, "Entering this state finishes its parent."),
    "carry": Key(Form.BOOLEAN, "With `final`: lateness carries on through the parent's `done`."),
    "shape": Key(Form.TEXT, "A save finds this state only while this text stays the same."),
    "long_name": Key(Form.BOOLEAN, "Its name always starts with its parent's, as a step's does."),
    "history": Key(
        Form.HISTORY, "Makes this a history: a target that returns to where its parent was."
    ),
}

HISTORY_KEYS = ("history", "initial", "doc", "long_name")

TRIGGER_KEYS = {
    "when": Key(Form.TEXT, "Trigger: a C condition, tried once a frame."),
    "after": Key(Form.TEXT, "Trigger: a time since entry, such as `3s`, `10 frames` or C."),
    "every": Key(Form.TEXT, "Trigger: a period, such as `100ms`, `10 frames` or C."),
    "on": Key(Form.NAMES, "Trigger: an event, a list of them, or `any`."),
    "changed": Key(Form.PATHS, "Trigger: a new value in a scalar field, or in any of a list."),
    "always": Key(Form.TEXT, "Trigger: a C condition, tried after every step."),
    "done": Key(Form.PATHS, "Trigger: a state or child machine has finished, or any of a list."),
    "timeout": Key(Form.NAMES, "Trigger: one of `timers` has expired, or any of a list."),
}
TRANSITION_KEYS = {
    **TRIGGER_KEYS,
    "if": Key(Form.TEXT, "The guard: a C condition that must also be true."),
    "do": Key(Form.TEXTS, "C statements that run between the exits and the entries."),
    "to": Key(Form.PATHS, "The target: a state, one for each region, or `next` in a step."),
    "push": Key(Form.PATH, "A target. The current state goes on the stack, for `pop`."),
    "pop": Key(Form.BOOLEAN, "Returns to the state on top of the stack."),
    "reenter": Key(Form.BOOLEAN, "Exits and enters again, even if the target is inside or active."),
    "suspend": Key(
        Form.BOOLEAN, "With `push`: suspends the active states in place of exiting them."
    ),
    "clear": Key(Form.BOOLEAN, "With `to`: empties the stack."),
    "timer": Key(Form.NAME, "With `after` or `every`: the data field that shows the countdown."),
    "carry": Key(
        Form.BOOLEAN, "With `after`: its lateness comes off the `after` times that follow."
    ),
    "else": Key(Form.ELSE, "If `if` fails: a state, a branch, or a list of branches to try."),
    "doc": _DOC,
    "allow": _ALLOW,
}

# A step has the keys of a state, and those of the transition that leaves it.
WAY_OUT_KEYS = {name: key for name, key in TRANSITION_KEYS.items() if name not in ("doc", "allow")}
STEP_KEYS = {
    "name": Key(Form.NAME, "The step's name. The default is `Step1`, `Step2` and so on."),
    **STATE_KEYS,
    **WAY_OUT_KEYS,
}

BRANCH_KEYS = {
    key: TRANSITION_KEYS[key]
    for key in ("if", "do", "to", "push", "pop", "reenter", "suspend", "clear", "doc")
}

INITIAL_KEYS = {
    "to": Key(Form.PATHS, "The inner state to start in, or one for each region."),
    "do": Key(Form.TEXTS, "C statements that run before that state is entered."),
}

# What other tools call these keys. They are errors, whose help names the right key.
SYNONYMS = {
    guess: key
    for key, guesses in {
        "machine": "name id",
        "doc": "description comment",
        "extends": "extend inherits base import",
        "use": "uses template",
        "sequence": "steps",
        "data": "variables vars context",
        "calls": "callbacks",
        "initial": "start default",
        "enter": "entry onentry on_entry on_enter",
        "update": "tick during on_update",
        "exit": "leave onexit on_exit",
        "states": "children substates",
        "regions": "parallel",
        "on": "event trigger",
        "after": "delay",
        "else": "otherwise",
        "if": "guard cond condition",
        "do": "action actions effect",
        "to": "target goto next",
    }.items()
    for guess in guesses.split()
}
