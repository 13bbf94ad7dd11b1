"""Each random machine uses its own subset of the features, since unused ones must leave no code."""

import random

TRIGGERS = ("on", "on", "on", "when", "after", "every", "always", "changed", "done", "timeout")
NEED_EVENTS = {"raise", "send", "call_back", "defer", "internal", "any", "event"}
NEED_QUEUE = {"raise", "send", "call_back", "defer", "internal", "changed", "done"}
STRUCTURE = {"nesting", "history", "final", "initial", "repeated_names", "paths"}
CONTENT = {"show", "update", "functions", "else", "data", "hiding", "phases"}
TIME = {"times", "carry", "ticks", "timers"}
STACK = {"suspend", "clear", "covered", "covered_phases"}
FEATURES = sorted({*TRIGGERS} | NEED_EVENTS | NEED_QUEUE | STRUCTURE | CONTENT | TIME | STACK)

# Features whose hard cases lie where they meet, and which chance would seldom pick together.
_SUSPENDING = {"stack", "nesting", "data", "timers", "phases"} | STACK
_COUNTING = {"after", "carry", "else", "timers", "timeout"}


class Dice(random.Random):
    """A machine's random numbers, and the features that they have picked for it."""

    def pick_features(self, without):
        share = self.choice([0.3, 0.6, 0.9])
        features = {name for name in FEATURES if self.chance(share)}
        features |= {name for name in ("on", "nesting") if self.chance(0.7)}
        features |= self.choice([set(), {"stack"}, _SUSPENDING, _SUSPENDING, *[{"regions"}] * 3])
        features |= _COUNTING if self.chance(0.3) else set()
        if "internal" in features and "send" not in features:
            features.add("raise")
        features -= {*without, *(NEED_QUEUE if self.chance(0.15) else ())}
        self.features = features if "on" in features else (features - NEED_EVENTS) | {"when"}

    def chance(self, probability, feature=None):
        return (feature is None or feature in self.features) and self.random() < probability

    def some(self, items, feature):
        """One or more of the items, in their order; none without the feature."""
        if feature not in self.features or not items:
            return ()
        picked = self.sample(items, self.randint(1, len(items)))
        return tuple(item for item in items if item in picked)
