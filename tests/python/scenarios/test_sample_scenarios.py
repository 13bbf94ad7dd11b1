"""The samples' own scenarios pass, and reach every state and transition."""

import pytest

from support import SPECS, run_cli

STEMS = sorted(path.stem for path in SPECS.glob("*.yaml") if "." not in path.stem)


@pytest.mark.parametrize("stem", STEMS)
def test_scenarios_reach_everything(stem):
    result = run_cli("test", SPECS / f"{stem}.yaml", "--min-coverage", "100")
    assert (result.status, result.err) == (0, "")
