"""Runs statec play as a user would, and talks to it as its page does."""

import http.client
import json
import os
import signal
import subprocess
import sys
from urllib.parse import urlsplit

from support.paths import GENERATOR
from support.toolchain import run

LAB = """\
machine: Lab
doc: <img src=x onerror=alert(1)> & more
clock: ms
include: [<stdlib.h>]
extern: [abort]
constants:
  - int LIMIT = 3
inputs:
  - bool lever
  - float heat
data:
  - int count
  - int delay = 100
events:
  - badge(int id)
  - under
  - spoil
  - doom
  - spin
calls:
  - bool is_staff(int id)
  - void hum(const char *tune)
ranges:
  heat: 0..10
invariants:
  - count < 100
transitions:
  - on: under
    pop: true
  - on: spoil
    do: count = 100
  - on: doom
    to: Doomed
  - on: spin
    do: while (count >= 0) count = 0
states:
  Closed:
    transitions:
      - on: badge
        if: is_staff(id)
        do: count++
        to: Open
      - when: lever
        to: Open
      - when: heat > 9
        pop: true
  Open:
    show: light
    update: hum("<b>la</b>")
    transitions:
      - after: delay
        to: Closed
  Doomed:
    enter: count = 0
    update: if (++count == 7) abort()
"""


def statec(*arguments, **options):
    environment = {**os.environ, "PYTHONPATH": str(GENERATOR)}
    return run(sys.executable, "-m", "statec", *arguments, env=environment, **options)


class Tool:
    def __init__(self, folder, text, *options, **environment):
        self.spec = folder / "lab.yaml"
        self.spec.write_text(text, encoding="utf-8")
        self.temporary = folder / "temporary"
        self.temporary.mkdir()
        environment |= {"PYTHONPATH": str(GENERATOR), "TMPDIR": str(self.temporary)}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "statec", "play", self.spec, "--no-browser", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | environment,
        )
        self.url = self.process.stdout.readline().strip()
        assert self.url, self.process.communicate()[1]
        self.port = urlsplit(self.url).port
        self._build = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.end(signal.SIGTERM)

    def end(self, how):
        self.process.send_signal(how)
        complaints = self.process.communicate(timeout=30)[1]
        assert "Traceback" not in complaints, complaints

    def edit(self, text):
        """Saves as an editor does, so that the tool never meets half a file."""
        draft = self.spec.with_suffix(".draft")
        draft.write_text(text, encoding="utf-8")
        draft.replace(self.spec)

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def request(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            usual = {"Content-Type": "application/json"}
            connection.request(method, path, body, usual | (headers or {}))
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def view(self, **request):
        """Names the build that it has seen, or each answer would wait for Graphviz."""
        body = json.dumps({**request, "build": self._build})
        view = json.loads(self.request("POST", "/request", body).body)
        self._build = view["build"]
        return view

    def do(self, action, **members):
        """Returns the run, after a request that must succeed."""
        view = self.view(do=action, **members)
        assert "error" not in view, view["error"]
        return view["run"]

    def run(self, frames):
        return self.do("run", frames=frames, dt=10)

    def send(self, event, *values):
        return self.do("send", name=event, values=values)

    def reset(self):
        """A run with no steps at all."""
        self.do("seek", moment=0)
        self.do("start")
