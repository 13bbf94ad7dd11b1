"""One running tool for each test file, since starting one means compiling."""

import pytest

from play.browsers import BROWSERS, launched, watched_page
from play.tool import LAB, Tool
from support.marks import slow


@pytest.fixture(scope="module")
def shared_tool(tmp_path_factory):
    with Tool(tmp_path_factory.mktemp("play"), LAB, "--timeout", "2") as tool:
        yield tool


@pytest.fixture
def tool(shared_tool):
    shared_tool.spec.with_name("lab.test.yaml").unlink(missing_ok=True)
    shared_tool.reset()
    yield shared_tool
    if shared_tool.spec.read_text(encoding="utf-8") != LAB:
        shared_tool.edit(LAB)


@pytest.fixture(scope="module", params=[slow(name) for name in BROWSERS])
def browser(request):
    with launched(request.param) as browser:
        yield browser


@pytest.fixture
def blank_page(browser):
    with watched_page(browser) as page:
        yield page
