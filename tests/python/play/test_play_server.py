"""Whom the server answers, what it refuses, and how the command starts and ends."""

import os
import re
import signal

import pytest

from play.tool import LAB, Tool, statec
from statec.tools.play.server import MAX_BODY

STEP = '{"do": "run", "frames": 1, "dt": 10}'


def test_the_page_comes_from_loopback_under_a_strict_policy(tool):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", tool.url)
    response = tool.request("GET", "/", headers={"Host": f"localhost:{tool.port}"})
    policy = response.getheader("Content-Security-Policy")
    assert response.status == 200
    assert policy.startswith("default-src 'none'")
    assert set(re.findall(r"'(.*?)'", policy)) == {"none", "self"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Host": "localhost.other.invalid:PORT"},
        {"Origin": "http://other.invalid:PORT"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_are_refused(tool, headers):
    headers = {key: value.replace("PORT", str(tool.port)) for key, value in headers.items()}
    assert tool.request("GET", "/", headers=headers).status == 403
    assert tool.request("POST", "/request", STEP, headers).status == 403
    assert tool.view()["run"]["frame"] == 0


@pytest.mark.parametrize(
    ("method", "path", "body", "headers", "status"),
    [
        ("GET", "/../server.py", None, {}, 404),
        ("GET", "/request", None, {}, 404),
        ("POST", "/request", STEP, {"Content-Type": "text/plain"}, 415),
        ("POST", "/request", None, {"Content-Length": str(MAX_BODY + 1)}, 413),
        ("POST", "/request", None, {"Content-Length": "-1"}, 411),
        ("POST", "/request", "[" * 9000, {}, 400),
        ("POST", "/request", "[]", {}, 400),
    ],
    ids=lambda value: str(value)[:12],
)
def test_unsound_requests_are_refused(tool, method, path, body, headers, status):
    assert tool.request(method, path, body, headers).status == status


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"do": ["dance"]}, "not something"),
        ({"do": "seek", "moment": -1}, "from 0"),
        ({"do": "run", "frames": 10**9, "dt": 10}, "from 0"),
        ({"do": "run", "frames": 1, "dt": float("nan")}, "longer than zero"),
        ({"do": "run", "frames": 1, "dt": 0.5}, "whole number"),
        ({"do": "set", "name": "cold", "value": "1"}, "no field"),
        ({"do": "set", "name": "lever", "value": "2"}, "true or false"),
        ({"do": "set", "name": "heat", "value": "rand()"}, "write a literal"),
        ({"do": "set", "name": "heat", "value": "WARM"}, "heat: the C compiler does not accept"),
        ({"do": "set", "name": "heat", "value": "{.x = rand()}"}, "write a literal"),
        ({"do": "set", "name": "heat", "value": "{a.x = 1}"}, "write a literal"),
        ({"do": "set", "name": "heat", "value": "'a' + rand() + 'b'"}, "write a literal"),
        ({"do": "set", "name": "heat", "value": "errno++"}, "write a literal"),
        ({"do": "send", "name": "badge", "values": []}, "1 argument"),
        ({"do": "send", "name": "badge", "values": [None]}, "no valid"),
        ({"do": "returns", "name": "hum", "values": ["1"]}, "with a result"),
        ({"do": "load", "name": "absent"}, "no scenario"),
        ({"do": "save", "name": "\ud800"}, "printable"),
    ],
)
def test_a_bad_request_is_explained_and_changes_nothing(tool, body, complaint):
    view = tool.view(**body)
    assert complaint in view["error"]
    assert view["run"]["end"] == 1


def test_bad_usage_is_one_line(tool):
    for arguments, complaint in [
        (["absent.yaml"], "does not exist"),
        ([tool.spec, "--port", "70000"], "--port"),
        ([tool.spec, "--port", tool.port], "cannot listen"),
        ([tool.spec, "--scenario", "absent"], "no scenario"),
    ]:
        result = statec("play", *arguments, "--no-browser", check=False)
        assert (result.returncode, result.stderr.count("\n")) == (2, 1)
        assert complaint in result.stderr


def test_a_spec_that_is_bad_from_the_first_starts_once_it_is_mended(tmp_path):
    with Tool(tmp_path, "states: [") as tool:
        view = tool.view(do="restart")
        assert view["run"] is None
        assert "error" in view["problem"]
        tool.edit(LAB)
        assert tool.view()["run"]["active"] == ["Closed"]


LINKED = """\
include: [own.h]
extern: [own_id, stall, BONUS]
data: [int id, int bonus]
states:
  A:
    enter: ["id = own_id()", "bonus = BONUS"]
    transitions:
      - after: 1s
        to: B
  B:
    update: stall()
"""


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_with_linked_code_and_a_scenario_and_ctrl_c_in_a_hang_leaves_nothing(tmp_path):
    stalled = tmp_path / "stalled"
    os.mkfifo(stalled)
    (tmp_path / "own.h").write_text("int own_id(void);\nvoid stall(void);\n")
    (tmp_path / "own.c").write_text(
        "#include <stdio.h>\n#include <unistd.h>\nint own_id(void) { return getpid(); }\n"
        f'void stall(void) {{ fclose(fopen("{stalled}", "w")); for (;;) pause(); }}\n'
    )
    (tmp_path / "lab.test.yaml").write_text("scenarios: [{name: Wait, steps: [run: 1s]}]")
    options = ["--link", tmp_path / "own.c", "--cflags", "-DBONUS=4", "--scenario", "Wait"]
    with Tool(tmp_path, LINKED, *options, "--timeout", "100") as tool:
        run = tool.view()["run"]
        assert (run["frame"], run["active"], run["fields"]["bonus"]) == (64, ["B"], "4")
        connection = tool.connect()
        connection.request("POST", "/request", STEP, {"Content-Type": "application/json"})
        stalled.read_bytes()  # returns once the machine is in `stall`
        assert list(tool.temporary.iterdir())
        tool.end(signal.SIGINT)
        connection.close()
    assert (tool.process.returncode, list(tool.temporary.iterdir())) == (0, [])
    with pytest.raises(ProcessLookupError):
        os.kill(int(run["fields"]["id"]), 0)
