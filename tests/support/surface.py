"""Describe the public surface of the installed Rasero. Run with a release's Python, it prints that release's record."""

import dataclasses
import inspect
import json
import os
import re
import subprocess
import sys
from importlib import import_module

import rasero

MODULES = ("rasero", "rasero.plugins")


def parameters(function):
    """Each as [name, kind, the default's repr or None]."""
    return [
        [name, parameter.kind.name, None if parameter.default is parameter.empty else repr(parameter.default)]
        for name, parameter in inspect.signature(function).parameters.items()
    ]


def members(cls):
    """The public attributes that Rasero gives a class, each with its parameters if it is a method."""
    ours = [base for base in cls.__mro__ if base.__module__.partition(".")[0] == "rasero"]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    found = {name: getattr(cls, name, None) for name in sorted(names) if not name.startswith(("_", "model_"))}
    methods = {name for name, member in found.items() if inspect.isfunction(member) or inspect.ismethod(member)}
    return {name: parameters(member) if name in methods else None for name, member in found.items()}


def class_surface(cls):
    return {
        "members": members(cls),
        "tuple": list(getattr(cls, "_fields", ())),
        "abstract": sorted(getattr(cls, "__abstractmethods__", ())),
    }


def returned_record(function):
    """The named tuple or dataclass that a function returns, if any."""
    returned = inspect.signature(function).return_annotation
    if isinstance(returned, str):
        returned = inspect.unwrap(function).__globals__.get(returned)
    return returned if hasattr(returned, "_fields") or dataclasses.is_dataclass(returned) else None


def described(thing):
    if inspect.isfunction(thing):
        record = returned_record(thing)
        return {"parameters": parameters(thing), **(class_surface(record) if record else {})}
    if inspect.isclass(thing):
        is_error = issubclass(thing, Exception)
        return {**({} if is_error else {"parameters": parameters(thing)}), **class_surface(thing)}
    return {}


def names():
    modules = [import_module(name) for name in MODULES]
    return {f"{m.__name__}.{name}": described(getattr(m, name)) for m in modules for name in m.__all__}


def help_of(command):
    arguments = [sys.executable, "-m", "rasero", *command.split()[1:], "--help"]
    text = subprocess.check_output(arguments, env=os.environ | {"COLUMNS": "300"}, encoding="utf-8")
    # An unknown command prints its parent's help.
    assert re.match(rf"Usage: {command}\b", text), f"{command} is not a command"
    return text


def flags(text):
    """Each flag of a help text, with its choices."""
    rows = re.findall(r"^│ [ *]*(?:[A-Z-]+ )?(--[\w-]+)(.*)", text, re.MULTILINE)
    choices = {flag: re.search(r"\[choices: (.*?)\]", rest) for flag, rest in rows}
    return {flag: found[1].split(", ") if found else [] for flag, found in choices.items()}


def commands(command="rasero"):
    text = help_of(command)
    found = {command: flags(text)}
    for name in re.findall(r"^│ ([a-z][\w-]*) ", text, re.MULTILINE):
        found |= commands(f"{command} {name}")
    return found


def row_fields():
    """The fields of the rows that need no study."""
    problem = {"id": "p", "workers": 2, "tasks": {"A": 1, "B": 2}, "precedences": [["A", "B"]]}
    rows = {
        "items urban": rasero.items("urban/zipf-rank", seed=1, level=1, count=1, keys=True),
        "items scheduling": rasero.items("scheduling/warm-up", seed=1, level=1, count=1, keys=True),
        "check truth": rasero.check([{"id": "a", "truth": "2", "tolerance": "exact", "response": "Final answer: 2"}]),
        "check problem": rasero.check([{"id": "a", "problem": problem, "response": '{"makespan": 3}'}]),
        "solve": rasero.solve([problem]),
    }
    return {name: list(row) for name, [row] in rows.items()}


if __name__ == "__main__":
    surface = {"names": names(), "commands": commands(), "rows": row_fields()}
    for part, entries in surface.items():
        for name, entry in entries.items():
            print(json.dumps({"part": part, "name": name, "surface": entry}))
