"""Marks the cases that a plain ./test leaves to ./test --full."""

import pytest


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def slow_after(count, values):
    """The parameters for a test. A plain run takes only the first `count` of them."""
    return [value if index < count else slow(value) for index, value in enumerate(values)]
