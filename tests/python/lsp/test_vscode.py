"""The VS Code extension's manifest agrees with its code, its lock file and the server."""

import json
import re
from fnmatch import fnmatch

from statec import __version__
from support import ROOT, require_tool, run

FOLDER = ROOT / "editors" / "vscode"
MANIFEST = json.loads((FOLDER / "package.json").read_text("utf-8"))
SCRIPTS = {path.name: path.read_text("utf-8") for path in FOLDER.glob("*.js")}


def in_code(pattern):
    return {found for text in SCRIPTS.values() for found in re.findall(pattern, text)}


def test_it_declares_the_commands_that_it_registers():
    contributes = MANIFEST["contributes"]
    declared = {each["command"] for each in contributes["commands"]}
    items = [item for menu in contributes["menus"].values() for item in menu]
    assert declared == in_code(r'registerCommand\("(.*?)"')
    assert {item["command"] for item in items} <= declared
    assert {item["when"] for item in items} == in_code(r'"setContext", "(.*?)"')


def test_it_declares_the_settings_that_it_reads():
    declared = MANIFEST["contributes"]["configuration"]["properties"]
    read = in_code(r'getConfiguration\("(\w+)"\)\.get\("(\w+)"\)')
    assert set(declared) == {".".join(parts) for parts in read}
    restricted = MANIFEST["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"]
    assert restricted == ["statec.command"]


def test_it_starts_for_each_language_that_it_serves():
    (languages,) = in_code(r"documentSelector = (\[.*?\])")
    assert MANIFEST["activationEvents"] == [f"onLanguage:{name}" for name in json.loads(languages)]


def test_the_package_has_every_script_and_dependency():
    required = in_code(r'require\("(.*?)"\)') | {MANIFEST["main"].removesuffix(".js")}
    own = {name for name in required if name.startswith("./")}
    assert {f"{name[2:]}.js" for name in own} == set(SCRIPTS)
    packages = {name.partition("/")[0] for name in required - own if not name.startswith("node:")}
    assert packages == {"vscode", *MANIFEST["dependencies"]}
    ignored = (FOLDER / ".vscodeignore").read_text("utf-8").split()
    assert not [name for name in SCRIPTS for pattern in ignored if fnmatch(name, pattern)]


def test_the_lock_file_and_the_version_are_current():
    lock = json.loads((FOLDER / "package-lock.json").read_text("utf-8"))
    for key in ("name", "version", "dependencies", "devDependencies", "engines"):
        assert lock["packages"][""][key] == MANIFEST[key]
    assert lock["version"] == MANIFEST["version"] == __version__


def test_the_server_answers_the_requests_that_it_sends(game):
    methods = in_code(r'ask\("(.*?)"')
    assert methods == {"statec/isSpec", "statec/diagram"}
    assert all(game.request(method, {"uri": game.uri("goblin.yaml")}) for method in methods)


def test_the_scripts_parse():
    node = require_tool("node")
    for name in SCRIPTS:
        run(node, "--check", FOLDER / name)
