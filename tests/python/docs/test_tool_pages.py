"""The commands on the pages about the tools print and write what the pages show."""

import shlex

import pytest

from docs.pages import blocks_of
from support import ROOT, RUNTIME, SPECS, STRICT_C, require_tool, run, run_cli, write_files

PRESS_THE_BUTTON = """\
#include <stdio.h>
#include "button.h"
void button_host_click(Button *self) { (void)self; }
void button_host_double_press(Button *self) { (void)self; }
void button_host_long_press(Button *self) { (void)self; }
int main(void)
{
    Button button;
    FILE *log = fopen("button.log", "wb");
    RECORD
    button_init(&button);
    button_start(&button);
    button_on_edge(&button, true);
    button_update(&button, 20);
    fwrite(records, sizeof *records, history.count, log);
    return fclose(log);
}
"""


@pytest.fixture(autouse=True)
def in_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def texts(page, language):
    return [block.text for block in blocks_of(ROOT / "docs" / page) if block.language == language]


def assert_prints_as_shown(block):
    command, _, shown = block.partition("\n")
    result = run_cli(*shlex.split(command.removeprefix("$ "))[1:])
    assert (result.err + result.out).rstrip() == shown.rstrip()


def test_the_scenario_passes_and_fails_as_shown(tmp_path):
    compiler = require_tool("cc")
    spec, scenarios, *_ = texts("scenarios.md", "yaml")
    failure, failure_on_target = texts("scenarios.md", "text")
    write_files(tmp_path, {"door.yaml": spec, "door.test.yaml": scenarios})
    assert_prints_as_shown(texts("scenarios.md", "console")[0])

    write_files(tmp_path, {"door.test.yaml": scenarios.replace("      - run: 1 frame\n", "")})
    assert failure in run_cli("test", "door.yaml").err
    assert run_cli("test", "door.yaml", "--emit-c", "door_test").status == 0
    run(compiler, *tmp_path.glob("door_test/*.c"), "-o", "program")
    result = run(tmp_path / "program", check=False)
    assert (result.returncode, result.stdout) == (1, failure_on_target)


def test_the_search_tries_the_values_shown(tmp_path):
    require_tool("cc")
    write_files(tmp_path, {"heater.yaml": texts("search.md", "yaml")[0]})
    assert_prints_as_shown(texts("search.md", "console")[0])


def test_the_diagram_is_as_shown(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert_prints_as_shown(texts("diagrams.md", "console")[0])


def test_the_charts_import_as_shown(tmp_path):
    [lamp], (fan, _) = texts("import.md", "plantuml"), texts("import.md", "xml")
    write_files(tmp_path, {"lamp.puml": lamp, "fan.scxml": fan})
    for block in texts("import.md", "console"):
        assert_prints_as_shown(block)
    written = [(tmp_path / name).read_text(encoding="utf-8") for name in ("lamp.yaml", "fan.yaml")]
    assert written == texts("import.md", "yaml")


def test_the_trace_decodes_as_shown(tmp_path):
    spec = (SPECS / "button.yaml").read_text(encoding="utf-8") + texts("debugging.md", "yaml")[0]
    main = PRESS_THE_BUTTON.replace("RECORD", texts("debugging.md", "c")[0])
    write_files(tmp_path, {"button.yaml": spec, "main.c": main})
    assert run_cli("generate", "button.yaml", "-o", ".").status == 0
    sources = ("main.c", "button.c", RUNTIME / "statec.c")
    run(require_tool("cc"), *STRICT_C, "-DSTATEC_TRACE", "-I", RUNTIME, *sources, "-o", "program")
    run(tmp_path / "program")
    assert_prints_as_shown(texts("debugging.md", "console")[1])
