"""What a change means for the saves of the old version, and changes to the keys about saves."""

from __future__ import annotations

from statec.model.machine import Machine, Storage, qualified
from statec.plan.plan import Plan
from statec.tools.diagram.picture import Mark
from statec.tools.diff.changes import Change
from statec.tools.diff.facts import Facts, plain
from statec.tools.saves.refusals import namesakes, refusals
from statec.tools.spec_code import data_by_name

ALL_LOAD = "every save of the old version loads"


def refused_saves(old: Plan, new: Plan) -> list[Change]:
    return [
        Change(
            Mark.REMOVED,
            f"{each.saves} is refused" + (f" with {each.result}" if each.result else ""),
            is_advice=True,
            help=each.help,
        )
        for each in refusals(old, new)
    ]


def diverted_saves(old: Plan, new: Plan) -> list[Change]:
    return [
        Change(
            Mark.CHANGED,
            f"a save in {each.state} loads into {each.successor}, which has the same name",
            is_advice=True,
            help=each.help,
        )
        for each in namesakes(old, new)
    ]


def saving_facts(machine: Machine) -> dict[str, Facts]:
    """The facts of `transient`, `raw` and `migrate`."""
    saving = machine.saving
    if not saving:
        return {"transient field": {}, "raw field": {}, "migration": {}}
    fields = {field: field.name for field in machine.inputs}
    fields |= {field: name for name, field in data_by_name(machine).items()}
    events = machine.all_events
    names = fields | {p: f"{event.name}.{p.name}" for event in events for p in event.parameters}
    stored = {**saving.fields, **saving.parameters}
    left_out = (name for f, name in fields.items() if f not in stored and not f.type.pointer)
    raw = (name for field, name in names.items() if stored.get(field) is Storage.RAW)
    rules = [f"{'.'.join(path)}: {state}" for path, state in saving.successors.items()]
    for thing, formers in saving.former_names.items():
        rules += (f"{former}: {qualified(thing.owner, thing.name)}" for former in formers)
    for thing, places in saving.former_places.items():
        now = qualified(thing.owner, thing.name)
        rules += (f"{qualified(was.owner, was.name)}: {now}" for was in places)
    lists = {"transient field": left_out, "raw field": raw, "migration": rules}
    return {noun: {text: plain(text) for text in texts} for noun, texts in lists.items()}
