"""The server walks a spec by itself, so this holds it to the keys that the loader knows."""

import re

import pytest

from statec.expand.keys import entries_of, items_of
from statec.model import keys
from statec.syntax.yaml_nodes import Scalar
from statec.tools.lsp.project import Project, normal_path
from statec.tools.lsp.trees import tolerant_tree
from support import ROOT, SPECS

KEYS = {*keys.MACHINE_KEYS, *keys.STEP_KEYS}
WITHOUT_NAMES = {"doc", "machine", "include", "queue", "stack", "shape"}
WITH_OWN_KEYS = {"states", "regions", "templates"}


def values(node, key=None):
    """Each scalar under the key of the language that holds it, and each key with None."""
    for item in items_of(node):
        if isinstance(item, Scalar):
            yield key, item
        for name, entry in entries_of(item).items():
            if name in KEYS and key not in (*WITH_OWN_KEYS, "ranges", "phase", "machines"):
                yield name, None
                yield from values(entry.value, name)
            else:
                yield from values(entry.value, None if key in WITH_OWN_KEYS else key)


@pytest.fixture(scope="module")
def missed():
    """For each key that the samples use, the names under it that the index passes over."""
    found, project = {}, Project()
    paths = [
        p
        for top in (SPECS, ROOT / "samples", ROOT / "tests/python/lsp")
        for p in top.rglob("*.yaml")
    ]
    for path in filter(project.is_spec, (normal_path(str(path)) for path in paths)):
        index = project.index(path)
        spans = [*(each.span for each in index.mentions), *index.tokens]
        known = {
            (s.line, s.column + i) for s in spans if s.start[0] == path for i in range(s.length)
        }
        for key, scalar in values(tolerant_tree(project.read(path))[0]):
            found.setdefault(key, [])
            text = re.sub(
                r"(?s)/\*.*?\*/", lambda m: " " * len(m[0]), scalar.text if scalar else ""
            )
            for word in re.finditer(r"\b[A-Za-z_]\w*", text):
                if scalar.span_at(word.start(), 1)[1:3] not in known:
                    found[key].append(f"{path}:{scalar.span.line}: {word[0]}")
    return found


@pytest.mark.parametrize("key", sorted(KEYS - WITHOUT_NAMES))
def test_the_index_reads_the_names_under_every_key(missed, key):
    assert key in missed, "use the new key in a sample, and add it to lsp/spec_index.py"
    assert missed[key] == []
