"""Every spec in the docs compiles and passes its scenarios, and every link leads somewhere.

A `yaml` block is a whole spec if it starts with `machine:`, after any comments. One that starts
with `scenarios:` belongs to the spec before it.
"""

import re
from urllib.parse import unquote

import pytest

from docs.pages import PAGES, blocks_of, prose_of
from statec.plan.names import snake
from support import RUNTIME, SPECS, STRICT_C, require_tool, run, run_cli, write_files

WHOLE_SPEC = re.compile(r"(?:#.*\n)*machine: (\w+)")
LINK = re.compile(r"""\]\(([^)\s]+)|(?:src|href)="([^"]+)"|^\[[^]]+\]: (\S+)""", re.MULTILINE)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def specs_of(page):
    blocks = (block for block in blocks_of(page) if block.language == "yaml")
    return [block for block in blocks if WHOLE_SPEC.match(block.text)]


def examples_of(page):
    """Each block of scenarios, with the specs above it, since its own may read an earlier one."""
    specs = {}
    for block in blocks_of(page):
        if match := WHOLE_SPEC.match(block.text):
            specs[f"{snake(match[1])}.yaml"] = block.text
        elif specs and block.text.startswith("scenarios:"):
            yield pytest.param(dict(specs), block.text, id=block.place)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def is_broken(link, page):
    path, _, anchor = unquote(link).partition("#")
    target = page.parent / path if path else page
    if not target.exists():
        return True
    return bool(anchor) and target.suffix == ".md" and anchor not in anchors_of(target)


@pytest.mark.parametrize("page", list(filter(specs_of, PAGES)), ids=lambda page: page.name)
def test_the_specs_compile(page, tmp_path):
    """In the page's order and in one folder, since a spec may include an earlier one's header."""
    for block in specs_of(page):
        stem = snake(WHOLE_SPEC.match(block.text)[1])
        [spec] = write_files(tmp_path, {f"{stem}.yaml": block.text})
        assert run_cli("generate", spec, "-o", tmp_path) == (0, "", ""), block.place
        if "abstract: true" in block.text:
            continue
        run(
            require_tool("cc"),
            *STRICT_C,
            "-I",
            RUNTIME,
            "-I",
            SPECS,
            "-c",
            f"{stem}.c",
            cwd=tmp_path,
        )


@pytest.mark.parametrize(("specs", "scenarios"), [e for page in PAGES for e in examples_of(page)])
def test_the_scenarios_pass(specs, scenarios, tmp_path):
    *_, path = write_files(tmp_path, specs)
    write_files(tmp_path, {f"{path.stem}.test.yaml": scenarios})
    result = run_cli("test", path)
    assert result.status == 0, result.err
    assert f": {scenarios.count('- name:')} passed" in result.out


@pytest.mark.parametrize("name", ["time.md", "functions.md"])
def test_each_spec_on_a_page_about_a_feature_has_scenarios(name):
    [page] = [page for page in PAGES if page.name == name]
    assert len(list(examples_of(page))) == len(specs_of(page)) > 0


def test_no_spec_passes_for_a_fragment():
    blocks = [block for page in PAGES for block in blocks_of(page)]
    with_states = [block for block in blocks if re.search(r"(?m)^(states|regions):", block.text)]
    specs = [block for page in PAGES for block in specs_of(page)]
    assert with_states
    assert [block.place for block in with_states if block not in specs] == []


@each_page
def test_relative_links_resolve(page):
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    links = ["".join(groups) for groups in LINK.findall(prose)]
    assert [link for link in links if ":" not in link and is_broken(link, page)] == []
