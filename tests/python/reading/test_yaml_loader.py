"""The loader's short cuts change nothing that the library would have read."""

import random

import yaml

from statec.syntax.yaml_loader import Loader

PIECES = [*"ab+é:#,[]{}'\"\\-?", *" " * 8, "word ", " x y ", "\n", "\n  ", "''", "\\n"]


def events(text, loader):
    try:
        return [
            (type(e), getattr(e, "value", None), e.start_mark.index, e.end_mark.column)
            for e in yaml.parse(text, loader)
        ]
    except yaml.MarkedYAMLError as error:
        return error.problem, error.problem_mark.index


def test_random_values_read_as_in_the_library():
    chance = random.Random(1)
    for _ in range(1500):
        value = "".join(chance.choices(PIECES, k=chance.randint(1, 12)))
        text = chance.choice(["k: a{}\n", "k: '{}'", 'k: "{}"', "- [a{}]", "a{}: b"]).format(value)
        assert events(text, Loader) == events(text, yaml.BaseLoader), text
