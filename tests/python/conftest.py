"""Settings for the whole Python suite."""

import pytest

pytest.register_assert_rewrite("support", "behaviour")
