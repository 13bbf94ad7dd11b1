"""Hover, definitions, references, the outline, colours and the diagram."""

import pytest

from statec.syntax import keys
from support import require_tool, run_cli

BASE, GOBLIN, SCENARIOS = "lib/monster.yaml", "goblin.yaml", "goblin.test.yaml"


@pytest.mark.parametrize(
    ("name", "place", "says", "in_c"),
    [
        (GOBLIN, "if: h|p > 1", "```c\nint hp = 3\n```\n\ndata field `hp`", "self->data.hp"),
        (GOBLIN, "Wait(|Idle", "state `Idle`\n\nLooks \\<around\\>.", "GOBLIN_STATE_IDLE"),
        (GOBLIN, "Jab.|Active", "state `Jab.Active`", "GOBLIN_STATE_JAB_ACTIVE"),
        (GOBLIN, '|play("idle")', "void play(const char *clip)", "goblin_host_play"),
        (
            GOBLIN,
            "float |SIGHT",
            "float SIGHT = 20\n```\n\nconstant `SIGHT`\n\nin tiles",
            "GOBLIN_SIGHT",
        ),
        (GOBLIN, "gun.|Loaded", "state `Loaded`", "GUN_STATE_LOADED"),
        (GOBLIN, "gun.|trigger", "event `trigger`", "gun_on_trigger"),
        (GOBLIN, "|draw: if", "draw(int layer)", "goblin_run_draw"),
        ("troll.yaml", "bool |sees", "function `sees`", "troll_sees"),
        (SCENARIOS, "send: |hit", "hit(int damage)", "goblin_on_hit"),
    ],
)
def test_hover_gives_the_type_the_doc_and_the_name_in_c(game, name, place, says, in_c):
    text = game.hover(name, place)
    assert says in text
    assert f"In C: `{in_c}" in text
    assert run_cli("generate", game.folder, "-o", game.folder / "c").status == 0
    assert any(in_c in path.read_text() for path in (game.folder / "c").glob("*.[ch]"))


@pytest.mark.parametrize(
    ("place", "says"),
    [
        ("use: |Wait", "Stands still for a while."),
        ("+= |ticks", "data field `ticks` of `Resting`"),
        ("if (|hp)", "int hp\n```\n\nlocal"),
        ("|sequence", keys.STATE_KEYS["sequence"].description),
    ],
)
def test_hover_on_what_c_does_not_name(game, place, says):
    assert says in game.hover(GOBLIN, place)


@pytest.mark.parametrize(
    ("name", "place", "expected"),
    [
        (GOBLIN, "if: hp| > 1", [(BASE, 8, "hp")]),
        (GOBLIN, "if (|hp)", [(GOBLIN, 20, "hp")]),
        (GOBLIN, "Wait(|Idle", [(GOBLIN, 11, "Idle"), (BASE, 27, "Idle")]),
        (GOBLIN, "|Wait(", [(BASE, 16, "Wait")]),
        (GOBLIN, "|time = 2s", [(BASE, 16, "time")]),
        (GOBLIN, "+= |ticks", [(BASE, 18, "ticks")]),
        (GOBLIN, "gun.data.|shots", [("gun.yaml", 3, "shots")]),
        (GOBLIN, "gun.|Loaded", [("gun.yaml", 6, "Loaded")]),
        (GOBLIN, "(|layer ==", [(GOBLIN, 7, "layer")]),
        (GOBLIN, "lib/|monster", [(BASE, 1, "a")]),
        (BASE, "-= |damage", [(BASE, 10, "damage")]),
        (BASE, "to: |Fighting", [(GOBLIN, 13, "Fighting"), ("troll.yaml", 5, "Fighting")]),
        (SCENARIOS, "Jab.|Active", [(GOBLIN, 36, "Active")]),
        (SCENARIOS, "Resting.|ticks", [(BASE, 18, "ticks")]),
        (GOBLIN, 'play("|hp")', []),
    ],
)
def test_definition(game, name, place, expected):
    assert sorted(game.definition(name, place)) == expected


def test_references_cross_bases_their_other_heirs_and_scenarios(game):
    lines = [(name, line) for name, line, _ in game.references(GOBLIN, "if: |hp > 1")]
    in_goblin = [(GOBLIN, 9), (GOBLIN, 27), (GOBLIN, 32)]  # neither the local nor the string
    assert lines == [(SCENARIOS, 11), *in_goblin, (BASE, 8), (BASE, 25), ("troll.yaml", 3)]


def test_references_from_a_child_reach_its_parent(game):
    found = game.references("gun.yaml", "int |shots", with_declaration=False)
    assert found == [(SCENARIOS, 11, "shots"), (GOBLIN, 26, "shots"), ("gun.yaml", 8, "shots")]


def test_a_repeated_name_means_the_nearest_state(editor):
    half = "    states:\n      Idle: {transitions: [{after: 1s, to: %s}]}\n"
    editor.type("a.yaml", f"states:\n  Ground:\n{half % 'Air.Idle'}  Air:\n{half % 'Idle'}")
    assert [line for _, line, _ in editor.references("a.yaml", "Air.|Idle")] == [4, 7, 7]
    assert [line for _, line, _ in editor.references("a.yaml", "|Idle")] == [4]


def test_navigation_goes_on_beside_broken_yaml(game):
    game.type(GOBLIN, game.text(GOBLIN).replace("[cooldown]", "[cooldown"))
    assert game.definition(GOBLIN, "to: |Resting") == [(GOBLIN, 30, "Resting")]


def test_the_outline(game):
    def tree(items):
        for item in items:
            assert item.range.start <= item.selection_range.start
            assert item.selection_range.end <= item.range.end
        return [(each.name, *tree(each.children)) if each.children else each.name for each in items]

    declared = ["SIGHT", "gun", "cooldown", "hurt", "draw"]
    assert tree(game.outline(GOBLIN)) == [
        *declared,
        "Idle",
        "Fighting",
        "Resting",
        ("Jab", "Active"),
    ]
    assert tree(game.outline(BASE))[-3:] == ["sees", ("Wait", "ticks"), "Idle"]
    assert tree(game.outline(SCENARIOS)) == ["It fights", "It rests", "It is stuck"]


def test_the_c_in_values_is_coloured(game):
    tokens = game.tokens(GOBLIN)
    start = tokens.index(("/* Two lines", "comment"))
    assert tokens[start + 1 : start + 7] == [
        ("         of remarks. */", "comment"),
        ("for", "keyword"),
        ("int", "type"),
        ("i", "variable"),
        ("=", "operator"),
        ("0", "number"),
    ]
    assert set(tokens) >= {
        ('"idle"', "string"),
        ("play", "function"),
        ("raise", "keyword"),
        ("hurt", "event"),
        ("Loaded", "class"),
        ("shots", "property"),
        ("layer", "parameter"),
        ("500ms", "number"),
        ("frames", "number"),
    }
    assert not {"states", "enter", "extends"} & {text for text, _ in tokens}


def test_the_diagram_is_of_the_unsaved_text(game):
    require_tool("dot")
    game.type("gun.yaml", game.text("gun.yaml").replace("Cooling", "Smoking"))
    svg = game.request("statec/diagram", {"uri": game.uri("gun.yaml")}).svg
    assert svg.startswith("<svg")
    assert "Smoking" in svg


def test_the_diagram_names_the_first_error(game):
    game.type("gun.yaml", game.text("gun.yaml").replace("to: Cooling", "to: X"))
    answer = game.request("statec/diagram", {"uri": game.uri("gun.yaml")})
    assert answer.error == "gun.yaml:8: unknown state `X`"
