"""States have identities that do not depend on spelling or position."""

from reading.specs import read
from statec.model.outline import state_names


def test_states_and_histories_have_paths():
    machine = read("states: {A: {states: {B: {}, H: {history: deep}}}}")
    assert [state.path for state in machine.states.values()] == [(), ("A",), ("A", "B")]
    assert machine.histories["H"].path == ("A", "H")


def test_a_name_is_the_shortest_tail_that_tells_a_path_apart():
    names = {"A.B": "B", "C": "C", "A.C": "A.C", "X.D.C": "X.D.C", "Y.D.C": "Y.D.C", "X.E.C": "E.C"}
    assert list(state_names([tuple(path.split(".")) for path in names])) == list(names.values())
