"""The C that writes one field or timer to a save, and the C that reads it back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce

from statec.cgen.tree import Block, Body, Function, If, Line, Statement, counting, local, returning
from statec.emit import timers
from statec.emit.context import Context, Helpers
from statec.emit.state_data import set_initial
from statec.model.machine import ROOT, Clock, NamedTimer, Storage, Trigger
from statec.plan.saves import FormerLocation, Keys, SavedField, Saves, late_keys
from statec.plan.timers import Timer
from statec.syntax.c_ast import Variable

_NAMES = {Storage.STATE: "state_names", Storage.EVENT: "event_names", Storage.RAW: "raw"}


def saves(cx: Context) -> Saves:
    assert cx.plan.saves
    return cx.plan.saves


def helpers(cx: Context) -> Helpers:
    return {
        name: partial(_rows_function, cx, owner, saves(cx).fields[owner][field])
        for (owner, field), name in (saves(cx).row_readers if cx.plan.saves else {}).items()
    }


def place(cx: Context, owner: str, name: str, holder: str = "self") -> str:
    return cx.layout.field(name, holder) if owner == ROOT else cx.layout.local(owner, name, holder)


def out(cx: Context) -> str:
    return cx.use(cx.names.free("out"))


def loader(cx: Context) -> str:
    return cx.use(cx.names.free("load"))


def note_migration(cx: Context) -> Line:
    return Line(f"*{loader(cx)}->migrated = true;")


def find(cx: Context, group: str, keys: Keys, function: str = "statec_find(") -> str:
    """The record under the first of the keys that the group has."""
    found = [f"{function}{cx.use(group)}, {saves(cx).key_macros[key]})" for key in keys]
    return reduce(lambda first, second: f"statec_either({first}, {second})", found)


def _find_moved(cx: Context, group: str, keys: Keys, places: tuple[FormerLocation, ...]) -> str:
    """Like `find`, but it also looks where the field was before `migrate` moved it."""
    found, macros = find(cx, group, keys), saves(cx).key_macros
    for state, key in places:
        former = f"statec_find({loader(cx)}->machine, {macros[key]})"
        if state:
            former = f"statec_find_moved({loader(cx)}, {macros[state]}, {macros[key]})"
        found = f"statec_either({found}, {former})"
    return found


def write_field(cx: Context, field: SavedField, member: str) -> list[Statement]:
    def write(key: str, array: str, indexes: list[str]) -> list[Statement]:
        if not indexes:
            function = f"statec_save_{_NAMES.get(field.storage, 'numbers')}"
            return [Line(f"{function}({out(cx)}, {key}, {_arguments(field, array)});")]
        rows = write(indexes[0], f"{array}[{indexes[0]}]", indexes[1:])
        return [
            Line(f"statec_save_open({out(cx)}, STATEC_GROUP, {key});"),
            Block(rows, counting(indexes[0], f"STATEC_LENGTH({array})")),
            Line(f"statec_save_close({out(cx)});"),
        ]

    return write(saves(cx).key_macros[field.keys[0]], member, _row_indexes(cx, field))


def read_field(cx: Context, field: SavedField, record: str, member: str) -> str:
    """True if every element was there, and fitted."""
    if field.is_time:
        return read_time(cx, record, member)
    is_real = field.storage in (Storage.FLOAT, Storage.DOUBLE)
    function = _NAMES.get(field.storage, "reals" if is_real else "integers")
    return f"statec_load_{function}({loader(cx)}, {record}, {_arguments(field, member)})"


def restore_field(cx: Context, owner: str, variable: Variable, group: str) -> list[Statement]:
    """Reads a field. Its initial value is evaluated only if the save lacks some of it."""
    member = place(cx, owner, variable.name)
    field = saves(cx).fields[owner].get(variable.name)
    if field is None:
        return [] if owner == ROOT else set_initial(cx, member, variable, is_zero=False)
    record = _find_moved(cx, group, field.keys, field.places)
    if name := saves(cx).row_readers.get((owner, variable.name)):
        cx.code.called.add(name)
        read = cx.call(name, loader(cx), record)
    else:
        read = read_field(cx, field, record, member)
    again = [Line(f"(void){read};")] if variable.type.dimensions else []
    return [If(f"!{read}", [*set_initial(cx, member, variable, is_zero=False), *again])]


def write_timer(cx: Context, timer: Timer, holder: str) -> list[Statement]:
    cell, keys = partial(cx.layout.cell, owner=holder), saves(cx).timer_keys(timer)
    marks = (("STATEC_SPENT", timer.fired), ("STATEC_OVERDUE", timer.overdue))
    code: list[Statement] = [_mark(cx, mark, cell(flag)) for mark, flag in marks if flag]
    code.append(write_time(cx, keys, cell(timer.countdown), timer.is_float))
    if timer.late:
        late = cell(timer.late)
        code.append(If(f"{late} != 0", [write_time(cx, late_keys(keys), late, False)]))
    return code


def restore_timer(cx: Context, timer: Timer, group: str, tree: str) -> list[Statement]:
    """A `timer:` name is looked for in the whole tree, since it may have moved."""
    cell, keys = cx.layout.cell, saves(cx).timer_keys(timer)
    record: Callable[[Keys], str] = partial(find, cx, group)
    if timer.transition.timer:
        record = partial(find, cx, tree, function=f"statec_find_in_states({loader(cx)}, ")
    is_frames = timer.duration.in_frames
    read = read_time(cx, record(keys), cell(timer.countdown), is_frames=is_frames)
    marks = (("STATEC_SPENT", timer.fired), ("STATEC_OVERDUE", timer.overdue))
    rest: list[Statement] = [
        Line(f"{cell(flag)} = statec_is_marked({record(keys)}, {mark});")
        for mark, flag in marks
        if flag
    ]
    if timer.late:
        late = read_time(cx, record(late_keys(keys)), cell(timer.late), is_frames=is_frames)
        rest.append(If(f"!{late}", [Line(f"{cell(timer.late)} = 0;")]))
    return [If(f"!{read}", timers.start_timer(cx, timer), rest)]


def write_named_timer(cx: Context, timer: NamedTimer, holder: str) -> list[Statement]:
    is_own = timer.owner == ROOT
    member = cx.layout.timer(timer) if is_own else cx.layout.local(timer.owner, timer.name, holder)
    keys = saves(cx).named_timer_keys(timer)
    write = write_time(cx, keys, f"{member}.left", timer.is_float)
    if not cx.plan.is_heard(Trigger.TIMEOUT, timer.key):
        return [If(f"STATEC_RUNNING({member})", [write])]
    mark = _mark(cx, "STATEC_SPENT", f"!STATEC_RUNNING({member})")
    return [If(f"{member}.status != STATEC_TIMER_STOPPED", [mark, write])]


def restore_named_timer(cx: Context, timer: NamedTimer, group: str) -> Line:
    keys, places = saves(cx).named_timer_keys(timer), saves(cx).named_timer_places(timer)
    record = _find_moved(cx, group, keys, places)
    arguments = f"{loader(cx)}, {record}, &{cx.layout.timer(timer)}"
    if timer.is_float:
        return Line(f"statec_load_timer({arguments});")
    return Line(f"statec_load_tick_timer({arguments}, {'true' if timer.in_frames else 'false'});")


def _mark(cx: Context, mark: str, condition: str) -> Line:
    return Line(f"statec_save_mark({out(cx)}, {mark}, {condition});")


def write_time(cx: Context, keys: Keys, member: str, is_seconds: bool) -> Line:
    form = f"STATEC_SCALAR(STATEC_C_{'FLOAT' if is_seconds else 'UNSIGNED'}, {member})"
    return Line(f"statec_save_numbers({out(cx)}, {saves(cx).key_macros[keys[0]]}, {form});")


def read_time(cx: Context, record: str, member: str, *, is_frames: bool = False) -> str:
    if is_frames:
        form = f"STATEC_SCALAR(STATEC_C_UNSIGNED, {member})"
        return f"statec_load_integers({loader(cx)}, {record}, {form})"
    unit = "seconds" if cx.machine.clock is Clock.SECONDS else "ticks"
    return f"statec_load_{unit}({loader(cx)}, {record}, &{member})"


def _arguments(field: SavedField, member: str) -> str:
    is_array = bool(field.variable.type.dimensions)
    if field.storage is Storage.RAW and is_array:
        return f"{member}, sizeof {member}[0], STATEC_LENGTH({member})"
    if field.storage is Storage.RAW:
        return f"&{member}, sizeof {member}, 1"
    c_type = "UNSIGNED" if field.storage in _NAMES else field.storage.name
    return f"STATEC_{'ARRAY' if is_array else 'SCALAR'}(STATEC_C_{c_type}, {member})"


def _row_indexes(cx: Context, field: SavedField) -> list[str]:
    outer = range(len(field.variable.type.dimensions) - 1)
    return [cx.names.free(f"row{level + 1}" if level else "row") for level in outer]


def _rows_function(cx: Context, owner: str, field: SavedField) -> Function:
    load, saved, whole = map(cx.names.free, ("load", "saved", "whole"))

    def read(record: str, array: str, indexes: list[str]) -> Statement:
        if not indexes:
            return Line(f"{whole} &= {read_field(cx, field, record, array)};")
        length = f"STATEC_LENGTH({array})"
        row = f"statec_find_row({load}, {record}, {indexes[0]}, {length})"
        return Block(
            [read(row, f"{array}[{indexes[0]}]", indexes[1:])], counting(indexes[0], length)
        )

    rows = read(saved, place(cx, owner, field.variable.name), _row_indexes(cx, field))
    body: Body = [local(f"bool {whole} = true;"), rows, returning(whole)]
    return cx.function(body, f"const StatecLoader *{load}", f"StatecRecord {saved}", result="bool")
