"""`diff --saves`, `inspect`, the scenario steps, and the other tools on a saving machine."""

import pytest

from saves.programs import STORED
from statec.pipeline import load_plan
from statec.tools.harness.build import built
from statec.tools.harness.toolchain import Toolchain
from statec.tools.play.scenarios import recording_of
from statec.tools.scenario.model import Load, request_for
from statec.tools.scenario.store import stored_scenarios
from statec.tools.scenario.writer import step_lines
from support import require_tool, run_cli, write_files

QUEST, GUN = ((STORED / name).read_text() for name in ("quest.yaml", "gun.yaml"))


def version(folder, quest=QUEST, gun=GUN):
    return write_files(folder, {"quest.yaml": quest, "gun.yaml": gun})[0]


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        (("Help", "Hint"), "a save in Help is refused with LOST_STATE"),
        (("- on: next\n", "- on: back\n"), "a save in Story.Step2 is refused with LOST_STATE"),
        (("Cooling", "Hot"), "a save in gun.Cooling is refused with LOST_STATE"),
        (("stack: 2", "stack: 1"), "a save with more than 1 covered state is refused with NO_ROOM"),
        (("queue: 3", "queue: 2"), "a save with more than 2 waiting events is refused"),
        (("Quest", "Epic"), "every save is refused with OTHER_MACHINE"),
        (("machine: Quest\nsave: true", "machine: Quest"), "every save is refused\n"),
    ],
)
def test_diff_names_the_saves_that_would_be_refused(tmp_path, edit, refusal):
    new = version(tmp_path, QUEST.replace(*edit), GUN.replace(*edit))
    for options in (["--saves"], []):
        result = run_cli("diff", *options, STORED / "quest.yaml", new)
        assert (result.status, refusal in result.out) == (1, True), result


def test_markdown_gives_the_advice_as_a_sentence(tmp_path):
    new = version(tmp_path, QUEST.replace("Help", "Hint"))
    result = run_cli("diff", "--saves", "--format", "markdown", STORED / "quest.yaml", new)
    assert "LOST_STATE\n  - name its successor: `migrate: {Help: STATE}`\n" in result.out


def test_diff_finds_regions_that_can_no_longer_be_active_together(tmp_path):
    old = "machine: M\nsave: true\nregions: {L: {states: {A: , B: }}, R: }"
    paths = write_files(tmp_path, {"a.yaml": old, "b.yaml": old.replace("regions", "states")})
    assert "a save in both A and R is refused" in run_cli("diff", "--saves", *paths).out


@pytest.mark.parametrize(
    ("states", "is_named"),
    [
        ("{Ground: {states: {Idle: }}, Air: {states: {Fall: }}}", True),
        ("{Ground: {states: {Idle: }}, Air: {states: {Fall: }}}\nmigrate: {Air.Idle: Idle}", False),
        ("{Ground: {states: {Idle: }}, Sky: {states: {Air: {states: {Idle: , Fall: }}}}}", False),
    ],
    ids=["removed", "migrated", "moved"],
)
def test_diff_names_a_save_that_would_load_into_a_state_of_the_same_name(
    tmp_path, states, is_named
):
    top = "machine: M\nsave: true\nstates: "
    old = "{Ground: {states: {Idle: }}, Air: {states: {Idle: , Fall: }}}"
    paths = write_files(tmp_path, {"a.yaml": top + old, "b.yaml": top + states})
    for options, status in ((["--saves"], 0), ([], 1)):
        result = run_cli("diff", *options, *paths)
        assert result.status == status
        assert ("loads into" in result.out) == is_named
        assert ("a save in Air.Idle loads into Ground.Idle" in result.out) == is_named


def test_diff_with_saves_passes_a_change_that_loses_none(tmp_path):
    quest = QUEST.replace("Help", "Hint").replace("migrate: {", "migrate: {Help: Hint, ")
    quest = quest.replace("raw: tag", "transient: tag\nresume: gold++")
    paths = (STORED / "quest.yaml", version(tmp_path, quest))
    assert run_cli("diff", "--saves", *paths)[:2] == (0, "Every save of the old version loads.\n")
    report = run_cli("diff", *paths).out
    for line in (
        "added migration Help: Hint",
        "added transient field tag",
        "removed raw field tag",
    ):
        assert line in report
    assert "resume: (none) -> gold++" in report
    assert report.endswith("Saves\n  ~ every save of the old version loads\n")


def test_inspect_prints_a_save_in_words(monkeypatch):
    monkeypatch.chdir(STORED)
    result = run_cli("inspect", "quest.yaml", "quest_paused.sav")
    assert (result.status, result.out) == (0, (STORED.parent / "quest_paused.txt").read_text())


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda save: save[:-1], "cut short"),
        (lambda save: save[:30] + b"x" + save[31:], "checksum is wrong"),
        (lambda save: save[:3] + b"\x02" + save[4:], "version 2"),
        (lambda _: b"\xff" * 64, "blank"),
        (lambda _: b"machine: Quest", "not a save"),
        (lambda _: (STORED / "plant_halted.sav").read_bytes(), "OTHER_MACHINE"),
    ],
)
def test_inspect_says_what_is_wrong(tmp_path, change, words):
    (tmp_path / "bad").write_bytes(change((STORED / "quest_story.sav").read_bytes()))
    result = run_cli("inspect", STORED / "quest.yaml", tmp_path / "bad")
    assert (result.status, words in result.out) == (1, True), result


def test_the_tools_say_that_a_spec_does_not_save(tmp_path):
    plain = version(tmp_path, "states: {A: }")
    assert "lacks `save: true`" in run_cli("inspect", plain, STORED / "quest_paused.sav").err
    assert "lacks `save: true`" in run_cli("diff", "--saves", plain, plain).out


def test_inspect_shows_what_a_newer_spec_would_lose(tmp_path):
    new = version(tmp_path, QUEST.replace("Help", "Hint").replace("seed", "salt"))
    result = run_cli("inspect", new, STORED / "quest_paused.sav")
    assert result.status == 1
    for words in ("which has no successor", "(dropped)", "load refuses it: LOST_STATE"):
        assert words in result.out


def test_inspect_follows_a_field_and_a_timer_that_a_rule_has_moved(programs, tmp_path):
    own = "data: int n = 5, timers: cool, enter: start cool(2s)"
    save = programs.run(f"states: {{A: {{{own}}}}}", "m_start(m);").save
    (tmp_path / "old.sav").write_bytes(save)
    new = f"{{machine: M, save: true, {own}, migrate: {{A.n: n, A.cool: cool}}, states: {{A: }}}}"
    result = run_cli("inspect", *write_files(tmp_path, {"m.yaml": new}), tmp_path / "old.sav")
    assert "n, now the machine's n = 5" in result.out, result
    assert "timer cool, now the machine's cool: 2s left" in result.out


def test_a_scenario_saves_and_loads(tmp_path):
    scenarios = """scenarios:
  - name: There and back
    steps:
      - {send: fire}
      - {save: saves/cooling.sav}
      - {run: 1s}
      - {load: saves/cooling.sav}
      - {expect: {load: EXACT, state: Cooling, next_due: 200ms}}
  - {name: Expected, steps: [load: notes.txt, expect: {load: CORRUPT, state: []}]}
  - {name: Refused, steps: [load: notes.txt]}
  - {name: Missing, steps: [load: gone.sav]}
  - {name: Precious, steps: [save: notes.txt]}
"""
    files = {"gun.yaml": GUN, "gun.test.yaml": scenarios, "notes.txt": "mine"}
    spec, _, notes = write_files(tmp_path, files)
    result = run_cli("test", spec)
    report = result.out + result.err
    assert report.count("error:") == 3, report
    for words in ("refuses this save: CORRUPT", "cannot read", "exists and is not a save"):
        assert words in report
    assert notes.read_text() == "mine"
    assert "Cooling" in run_cli("inspect", spec, tmp_path / "saves/cooling.sav").out


def test_the_steps_need_a_machine_with_saves(tmp_path):
    files = {"m.yaml": "states: {A: }", "m.test.yaml": "scenarios: [{name: x, steps: [load: a]}]"}
    assert "needs a machine with saves" in run_cli("test", write_files(tmp_path, files)[0]).err


def test_play_replays_a_scenario_that_loads():
    plan = load_plan(str(STORED / "plant.yaml"))
    scenario = stored_scenarios(STORED / "plant.yaml", plan.machine)[0]
    with built(request_for(plan, [scenario]), Toolchain((require_tool("cc"),), ())) as program:
        steps = recording_of(scenario, program, 10).steps
    (load,) = [step for step in steps if isinstance(step, Load)]
    assert step_lines(load, plan.machine.clock) == ["- load: plant_running.sav"]
    assert steps[-1].frames == 2


def test_verify_searches_a_saving_machine(tmp_path):
    (spec,) = write_files(tmp_path, {"gun.yaml": f"{GUN}invariants: shots < 3\n"})
    result = run_cli("verify", spec)
    assert (result.status, "shots < 3" in result.out + result.err) == (1, True), result
