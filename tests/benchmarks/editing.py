"""The time from a change in an editor to its diagnostics, through a real `statec lsp`."""

import itertools
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import wide
from building import HERE

_CHANGES = {90: 11, 900: 3}  # for each number of innermost states


class _Server:
    def __init__(self):
        environment = {**os.environ, "PYTHONPATH": str(HERE.parents[1] / "generator")}
        command, pipe = [sys.executable, "-m", "statec", "lsp"], subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
        self.send("initialize", {"capabilities": {}}, id=1)
        self.receive()

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self):
        length = int(self.process.stdout.readline().partition(b":")[2])
        while self.process.stdout.readline().strip():
            pass
        return json.loads(self.process.stdout.read(length))

    def cpu_seconds(self):
        """Of its main thread, as Linux counts them."""
        return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9


def _importing():
    """A yardstick for the host's speed, which the generator's table has too."""
    wall, command = time.perf_counter(), [sys.executable, "-c", "import jinja2, yaml"]
    usage = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)[2]
    return time.perf_counter() - wall, usage.ru_utime + usage.ru_stime


def _medians(times):
    return [statistics.median(each) for each in zip(*times, strict=True)]


def measure(folder):
    """For each case, the median wall time and CPU time in seconds."""
    costs = {"importing Jinja2 and PyYAML": _medians(_importing() for _ in range(9))}
    server, versions = _Server(), itertools.count(1)

    def change(uri, text, errors):
        document = {"uri": uri, "version": next(versions)}
        text += f"# {document['version']}\n"  # so that no earlier analysis can be reused
        wall, cpu = time.perf_counter(), server.cpu_seconds()
        changes = {"textDocument": document, "contentChanges": [{"text": text}]}
        server.send("textDocument/didChange", changes)
        found = server.receive()["params"]
        if (found["version"], len(found["diagnostics"])) != (document["version"], errors):
            raise RuntimeError(f"unexpected diagnostics: {found}")
        return time.perf_counter() - wall, server.cpu_seconds() - cpu

    with server.process:
        for leaves, count in _CHANGES.items():
            uri, valid = (folder / "wide.yaml").as_uri(), wide.spec_text(wide.make_wide(leaves))
            opened = {"uri": uri, "languageId": "yaml", "version": 0, "text": valid}
            server.send("textDocument/didOpen", {"textDocument": opened})
            server.receive()
            before, _, after = valid.rpartition("to: S")
            cases = {
                "valid": (valid, 0),
                "an unknown state": (f"{before}to: X{after}", 1),
                "broken YAML": (f"{before}to: [S{after}", 1),
            }
            for name, (text, errors) in cases.items():
                times = [change(uri, text, errors) for _ in range(count)]
                title = f"{leaves + leaves // wide.LEAVES_PER_PARENT:,} states, {name}"
                costs[title] = _medians(times)
    return costs
