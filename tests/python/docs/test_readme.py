"""The README's example is the real tap race, and the manual's index is whole."""

from textwrap import indent

from docs.pages import PAGES, blocks_of
from support import GENERATED, ROOT, SPECS


def only_block(language):
    [block] = [block for block in blocks_of(ROOT / "README.md") if block.language == language]
    return block.text


def test_the_spec_is_the_sample():
    assert indent(only_block("yaml"), "    ") in (SPECS / "tap_race.yaml").read_text()


def test_the_c_is_what_it_generates():
    assert indent(only_block("c"), "    ") in (GENERATED / "tap_race.c").read_text()


def test_the_index_lists_every_page():
    index = (ROOT / "docs/README.md").read_text()
    names = {page.name for page in PAGES} - {"README.md", "CHANGELOG.md"}
    assert names
    assert [name for name in names if f"]({name})" not in index] == []
