"""States and timers have identities that do not depend on spelling or position."""

from reading.specs import read
from statec.model.outline import state_names


def test_states_and_histories_have_paths():
    machine = read("states: {A: {states: {B: {}, H: {history: deep}}}}")
    assert [state.path for state in machine.states.values()] == [(), ("A",), ("A", "B")]
    assert machine.histories["H"].path == ("A", "H")


def test_a_name_is_the_shortest_tail_that_tells_a_path_apart():
    names = {"A.B": "B", "C": "C", "A.C": "A.C", "X.D.C": "X.D.C", "Y.D.C": "Y.D.C", "X.E.C": "E.C"}
    assert list(state_names([tuple(path.split(".")) for path in names])) == list(names.values())


def test_timer_keys_survive_edits_elsewhere():
    def keys(states, first):
        timers = "{after: 1s}, {every: 2s}"
        machine = read(f"states: {{{states} A: {{transitions: [{first} {timers}]}}}}")
        return {t.label: key for t, key in machine.timer_keys.items()}

    before = keys("", "")
    assert before == {"after 1s": (("A",), 0), "every 2s": (("A",), 1)}
    after = keys("B: {transitions: {after: 3s}},", "{when: 'false'}, {after: 4s, timer: t},")
    assert after == {**before, "after 3s": (("B",), 0), "after 4s": (("A",), "t")}
