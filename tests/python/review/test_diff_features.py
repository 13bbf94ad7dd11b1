"""What `statec diff` says of functions, `else`, a state's data, timers, phases and shared names."""

import pytest

from review.machines import HERO, SECOND_IDLE, edited, plan_of
from statec.tools.diagram.drawing import draw
from statec.tools.diagram.picture import Mark
from statec.tools.diff.compare import compare
from statec.tools.diff.layout import as_text
from statec.tools.diff.marking import marked_picture


def report(*replacements, spec=HERO):
    return as_text(compare(plan_of(spec), plan_of(edited(spec, *replacements))))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("jumps < 2", "jumps < 3", "now bool may_jump(): return jumps < 3 && !covered(Air)"),
        ("covered(Air)", "in(Air)", "~ function may_jump"),
        ("steps = 1", "steps = 2", "data: int steps = 1 -> int steps = 2"),
        ("[dust]", "[dust, echo]", "timers: dust -> dust, echo"),
        ("dust(200ms)", "dust(20 frames)", "enter: start dust(200ms) -> start dust(20 frames)"),
        ("SFX_STEP", "SFX_SKID", "phase draw: play(SFX_STEP) -> play(SFX_SKID)"),
        ("SFX_*", "SFX_*, UI_*", "+ added extern UI_*"),
        ("covered_phases: draw", "covered_phases: late", "covered phases: draw -> late"),
        ("[draw, late]", "[draw]", "- removed function hero_run_late(Hero *self)"),
        ("[stunned, healed]", "[stunned]", "- removed internal event healed()"),
        ("[jump, land]", "[jump]", "trigger: on any (jump, land) -> on any (jump)"),
        ("clock: 10ms", "clock: 20ms", "clock: 10ms -> 20ms"),
        ("pop: true", "pop: true\n        carry: true", "carry: false -> true"),
        ("          - Ground\n", "", "- removed branch else, to Ground"),
    ],
)
def test_an_edit_is_reported(old, new, said):
    assert said in report(old, new)


@pytest.mark.parametrize(("old", "new"), [("200ms", "0.2s"), ("clock: 10ms", "clock: 0.01s")])
def test_another_spelling_of_a_time_is_no_change(old, new):
    assert report(old, new) == "No change to the machine.\n"


def test_a_new_clock_changes_no_time():
    assert "States" not in report("clock: 10ms", "clock: ms")


def test_a_branch_is_reported_under_its_head_and_without_its_trigger():
    assert report("after: 1s", "after: 2s", "jumps++", "jumps--") == (
        "States\n"
        "  ~ state Air\n"
        "      ~ transition after 2s, pop\n"
        "          trigger: after 1s -> after 2s\n"
        "          ~ branch else\n"
        "              action: jumps++ -> jumps--\n"
    )


def test_a_rename_reaches_into_functions():
    text = as_text(compare(plan_of(HERO), plan_of(HERO.replace("jumps", "hops"))))
    assert "renamed: jumps -> hops" in text
    assert "may_jump" not in text


def test_a_second_state_of_one_name_is_one_new_state_and_a_renamed_enumerator():
    text = report(*SECOND_IDLE)
    assert "+ added state Air.Idle" in text
    assert "renamed: HERO_STATE_IDLE -> HERO_STATE_GROUND_IDLE" in text
    assert "removed" not in text
    assert "state Ground" not in text


def test_a_shared_name_follows_its_renamed_parent():
    old = edited(HERO, *SECOND_IDLE)
    comparison = compare(plan_of(old), plan_of(old.replace("Ground", "Floor")))
    assert comparison.renames == {"Ground": "Floor", "Ground.Idle": "Floor.Idle"}
    assert [change.code for change in comparison.states] == ["Floor"]


def test_a_removed_state_is_reported_when_another_takes_over_its_name():
    old, new = plan_of(f"{HERO}  Idle:\n"), plan_of(HERO)
    comparison = compare(old, new)
    assert "- removed state Idle" in as_text(comparison)
    assert "- removed enumerator HERO_STATE_IDLE" in as_text(comparison)
    nodes = marked_picture(draw(old.machine), draw(new.machine), comparison).nodes.values()
    idle = {node.parent: node.mark for node in nodes if node.title == "Idle"}
    assert idle == {"Ground": None, "": Mark.REMOVED}
