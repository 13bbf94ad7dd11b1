"""Builds each recipe from its page, and compares what it prints with what the page says."""

import re

import pytest

from support import ROOT, build_program, run, run_cli, write_files

PAGE = (ROOT / "docs/recipes.md").read_text(encoding="utf-8")
RECIPES = dict(section.split("\n", 1) for section in PAGE.split("\n## ")[1:])


def blocks(recipe, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", recipe, re.MULTILINE | re.DOTALL)


def file_name(spec):
    return re.match(r"machine: (\w+)", spec)[1].lower() + ".yaml"


def test_the_page_has_its_recipes():
    assert len(RECIPES) >= 6


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_prints_what_the_page_says(title, tmp_path):
    recipe = RECIPES[title]
    [host] = blocks(recipe, "c")
    [expected] = blocks(recipe, "text")
    specs = write_files(tmp_path, {file_name(spec): spec for spec in blocks(recipe, "yaml")})
    write_files(tmp_path, {"main.c": host})

    result = run_cli("generate", *specs, "-o", tmp_path)
    assert (result.status, result.err) == (0, "")
    assert run(build_program(tmp_path, sorted(tmp_path.glob("*.c")))).stdout == expected
