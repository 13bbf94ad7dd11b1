"""The scenario on the page about child machines passes."""

from docs.pages import blocks_of
from support import ROOT, require_tool, run_cli, write_files


def test_its_scenario_passes(tmp_path):
    require_tool("cc")
    texts = (block.text for block in blocks_of(ROOT / "docs" / "children.md"))
    names = ("gun.yaml", "tank.yaml", "tank.test.yaml")
    write_files(tmp_path, dict(zip(names, texts, strict=True)))
    result = run_cli("test", tmp_path / "tank.yaml")
    assert result.status == 0, result.err
    assert "1 passed" in result.out
