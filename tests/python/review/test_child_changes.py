"""What `diff` and `diagram` say of child machines."""

from support import run_cli, write_files

FILES = {
    "gun.yaml": "data: [int shots]\nstates:\n"
    "  Loaded: {transitions: {after: 2s, do: shots++, to: Empty}}\n  Empty: {final: true}\n",
    "turret.yaml": "machines: {gun: gun.yaml}\nstates: {Up: {run: gun}}\n",
    "tank.yaml": "machines: {left: gun.yaml, right: gun.yaml, top: turret.yaml}\nstates:\n"
    "  Fighting: {run: [left, right], transitions: {done: left, to: Parked}}\n"
    "  Parked: {run: top}\n",
}


def diff(folder, name, *replacements, options=()):
    text = FILES[name]
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    write_files(folder / "old", FILES)
    write_files(folder / "new", {**FILES, name: text})
    return run_cli("diff", *options, folder / "old/tank.yaml", folder / "new/tank.yaml")


def test_an_edit_to_a_child_is_named_by_path(tmp_path):
    result = diff(tmp_path, "gun.yaml", ("2s", "3s"))
    lines = [line.strip() for line in result.out.splitlines()]
    assert result.status == 1
    assert [line for line in lines if line.startswith(("~ child", "~ state"))] == [
        "~ child machine left, right",
        "~ state left.Loaded",
        "~ child machine top",
        "~ child machine top.gun",
        "~ state top.gun.Loaded",
    ]
    assert "trigger: after 2s -> after 3s" in lines


def test_the_host_is_told_of_a_childs_new_call_and_layout(tmp_path):
    edit = ("data: [int shots]", "calls: [void bang()]\ndata: [long shots]")
    host = diff(tmp_path, "gun.yaml", edit).out.partition("For the host")[2]
    assert "define void gun_host_bang(Gun *self)" in host
    assert "raw copies of it no longer fit" in host


def test_machines_and_run_are_compared(tmp_path):
    edits = (" right: gun.yaml,", ""), ("[left, right]", "left")
    out = diff(tmp_path, "tank.yaml", *edits).out
    assert "- removed child machine right: Gun" in out
    assert "run: left, right -> left" in out
    assert "data field" not in out


def test_a_comment_in_a_child_is_no_change(tmp_path):
    assert diff(tmp_path, "gun.yaml", ("states:", "# a note\nstates:")).status == 0


def test_a_run_names_the_childs_field_that_differs(tmp_path):
    out = diff(tmp_path, "gun.yaml", ("shots++", "shots += 2"), options=["--run"]).out
    assert ["right.data.shots", "1", "2"] in [line.split() for line in out.splitlines()]
    assert "bytes" not in out


def test_a_diagram_shows_run_and_done(tmp_path):
    write_files(tmp_path, FILES)
    out = run_cli("diagram", tmp_path / "tank.yaml").out
    assert "run left, right" in out
    assert "done left" in out
