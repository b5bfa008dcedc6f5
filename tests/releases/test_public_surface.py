"""A program written against a release keeps working: all that it could name is still there."""

from importlib import import_module

import pytest
from support import surface
from support.studies import DATA, json_lines

RECORD = json_lines(DATA / "release-0.1.0/surface.jsonl")


def recorded(part):
    return {row["name"]: row["surface"] for row in RECORD if row["part"] == part}


def broken_calls(old, new):
    """How a call that fitted the old parameters could fail, or mean something else, under the new ones."""
    now = {name: (position, kind, default) for position, (name, kind, default) in enumerate(new)}
    for position, (name, kind, default) in enumerate(old):
        if name not in now:
            yield f"{name} is gone"
            continue
        new_position, new_kind, new_default = now.pop(name)
        if new_kind != kind and (kind.startswith("VAR") or new_kind != "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is now {new_kind}"
        elif "POSITIONAL" in kind and new_position != position:
            yield f"{name} has moved"
        elif default not in (None, new_default):
            yield f"{name} now defaults to {new_default}"
    for name, (_, kind, default) in now.items():
        if default is None and not kind.startswith("VAR"):
            yield f"{name} is new and required"


@pytest.mark.parametrize(
    ("later", "broken"),
    [
        (lambda a, b=1, d=3, *more, c=2, e=4: None, []),
        (lambda a, b=1, c=2: None, []),
        (lambda a, b=1: None, ["c is gone"]),
        (lambda a, d=3, b=1, *, c=2: None, ["b has moved"]),
        (lambda a, *, b=1, c=2: None, ["b is now KEYWORD_ONLY"]),
        (lambda a, b=0, *, c=2: None, ["b now defaults to 0"]),
        (lambda a, b=1, *, c=2, d: None, ["d is new and required"]),
    ],
)
def test_what_counts_as_a_break(later, broken):
    assert list(broken_calls(surface.parameters(lambda a, b=1, *, c=2: None), surface.parameters(later))) == broken


@pytest.mark.parametrize("name", recorded("names"))
def test_a_public_name(name):
    home, _, attribute = name.rpartition(".")
    module = import_module(home)
    assert attribute in module.__all__
    old, new = recorded("names")[name], surface.described(getattr(module, attribute))
    assert set(old) <= set(new)
    if "parameters" in old and attribute != "Settings":  # pydantic drops its `**data` once any test has used it
        assert list(broken_calls(old["parameters"], new["parameters"])) == []
    if "members" in old:
        assert set(old["members"]) <= set(new["members"])
        methods = {member: parameters for member, parameters in old["members"].items() if parameters is not None}
        assert [f"{m}: {fault}" for m in methods for fault in broken_calls(methods[m], new["members"][m])] == []
        assert set(new["abstract"]) <= set(old["abstract"]), "an old subclass lacks the new abstract method"
    if old.get("tuple"):
        assert new["tuple"] == old["tuple"], "programs unpack this tuple, so it cannot grow either"


@pytest.mark.parametrize("command", recorded("commands"))
def test_a_command_and_its_flags(command):
    flags = surface.flags(surface.help_of(command))
    for flag, choices in recorded("commands")[command].items():
        assert set(choices) <= set(flags[flag])


def test_the_fields_of_rows():
    fields = surface.row_fields()
    assert [(name, field) for name, old in recorded("rows").items() for field in old if field not in fields[name]] == []
