"""What is offered at the `@`."""

import pytest

HEAD = """\
extends: lib/monster.yaml
machines: {gun: gun.yaml}
timers: [cooldown]
states:
  Ground:
    data: int steps
    states: {Walking: , Running: }
  Fighting:
"""
WAY = "    transitions:\n      - "


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("@", "inputs extern", "extends states enter_ on"),
        ("    @", "enter transitions show", "inputs on Ground"),
        ("    enter: hp++\n    ex@", "exit", "enter"),
        (WAY + "@", "on when after", "enter"),
        (WAY + "on: hit\n        @", "to if do", "on enter"),
        (WAY + "{on: hit, @}", "to if", "on"),
        (WAY + "{on: hit, to: @", "Idle", "hit"),
        (WAY + "on: @", "hit any", "Idle hp"),
        (WAY + "on: [hit, @", "hit", "Idle"),
        (WAY + "to: Wa@", "Walking Idle Ground", "hit hp Loaded gun next"),
        (WAY + "to: Ground.@", "Walking Running", "Idle"),
        (WAY + "done: @", "gun Ground", "hp"),
        (WAY + "timeout: @", "cooldown", "hp"),
        (WAY + "changed: @", "hp distance gun", "SIGHT play"),
        (WAY + "on: hit\n        if: 1 < @", "damage hp SIGHT sees", "steps Idle"),
        (WAY + "when: not in(@", "Idle Walking", "hp"),
        (WAY + "when: in(gun.@)", "Loaded Cooling", "Idle"),
        (WAY + "when: running(@)", "cooldown", "hp"),
        (WAY + "when: '!@", "sees distance", "damage"),
        (WAY + "when: !@", "sees", "damage"),
        ("    enter: raise @", "hit", "hp"),
        ("    enter: gun.@", "input data show trigger init", "hp"),
        ("    enter: gun.data.@", "shots", "range"),
        ("    enter: self->data.@", "hp", "distance"),
        ("    enter: |\n      int a = 1, *b;\n      { int c; }\n      @", "a b hp play", "c exit"),
        ("    data: int own\n    enter: play(@", "own", "steps"),
        ("    use: @", "Wait", "Idle"),
        ("    use: Wait(@)", "Idle Walking", "hp"),
        ("    use: Wait(Idle, @)", "SIGHT", "Idle"),
        ("    use: Wait(Idle)\n    exit: hp = @", "ticks", "next"),
        ("    sequence:\n      - @", "name after enter", "inputs"),
        ("    sequence:\n      - {after: 1s, to: @}", "next Idle", "hp"),
        ("    sequence:\n      - transitions: {on: hit, if: hp, else: @}", "next", "hp"),
        ("    sequence:\n      - {after: 1s, push: @}", "Idle", "next"),
        (WAY + "done: [Ground, @", "gun", "hp"),
        ("ranges:\n  @", "dt distance gun", "enter"),
        ("ranges:\n  gun.input.@: 1..2", "range", "shots"),
        ("    run: @", "gun", "hp"),
        ("    final: @", "true false", "hp"),
        ("templates:\n  T(amount):\n    enter: hp = @", "amount SIGHT", "next"),
        ("functions:\n  int twice(int n): 2 * @", "n hp", "steps"),
        ("inputs:\n  - @", "float uint8_t", "Idle"),
    ],
)
def test_in_a_spec(game, typed, offered, not_offered):
    found = game.complete("new.yaml", HEAD + typed + "\n").keys()
    assert found >= set(offered.split())
    assert not found & set(not_offered.split())


@pytest.mark.parametrize(
    "mistake",
    [
        "    enter: hp = = (\n",
        "    show: [a, b\n",
        "    use: Nothing(\n",
        "    exit play()\n    update: hp++\n",
        "\tenter: 'hp\n",
    ],
)
def test_beside_a_mistake(game, mistake):
    text = HEAD + mistake + "  Late:\n" + WAY + "to: @\n  Later:\n"
    assert game.complete("new.yaml", text).keys() >= {"Idle", "Walking", "Late", "Later"}
    assert game.check("new.yaml")


@pytest.mark.parametrize(
    "typed", ["    # the @", "    doc: the @", '    enter: play("a @")', "  Ne@"]
)
def test_nothing_is_offered_in_prose_or_for_a_new_name(game, typed):
    assert game.complete("new.yaml", HEAD + typed + "\n") == {}


def test_a_key_comes_with_its_colon_and_description(editor):
    item = editor.complete("new.yaml", "machine: Door\ninp@\n")["inputs"]
    assert editor.slice("new.yaml", item.text_edit.range) == "inp"
    assert item.text_edit.new_text == "inputs: "
    assert "host writes" in item.documentation.value
    item = editor.complete("new.yaml", "machine: Door\ninp@: bool a\n")["inputs"]
    assert item.text_edit.new_text == "inputs"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("@", "send expect start"),
        ("send: @", "hit"),
        ("send: hit(@", "SIGHT"),
        ("set: {@}", "hp distance"),
        ("expect: {@", "state calls"),
        ("expect: {state: [Idle, @", "Fighting"),
        ("expect: {state: gun.@}", "Cooling"),
        ("expect: {show: @}", "hitbox"),
        ("expect:\n          data:\n            Resting.@", "ticks"),
    ],
)
def test_in_scenarios(game, typed, offered):
    text = f"scenarios:\n  - name: x\n    steps:\n      - {typed}\n"
    assert game.complete("goblin.test.yaml", text).keys() >= set(offered.split())


def test_calls_are_offered_under_ignore_calls(game):
    assert "play" in game.complete("goblin.test.yaml", "ignore_calls: [@\nscenarios:\n")
