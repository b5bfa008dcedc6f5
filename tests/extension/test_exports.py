"""Nobody needs a private module to name a type that the public functions and classes take or give."""

import inspect
import subprocess
import sys
from functools import cached_property
from typing import NewType, get_args, get_origin, get_type_hints

import pytest
from typing_extensions import is_typeddict

import rasero
from rasero import plugins

ONLY_READ = (plugins.Codebook, plugins.Coding, plugins.Episode, plugins.Study, plugins.Subject, plugins.Row)
"""An extension is handed these, and never builds them or their parts."""


def is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] == "rasero"


def named_in(hint):
    """Rasero's classes in an annotation, however deep."""
    head = get_origin(hint) or hint
    if (inspect.isclass(head) or isinstance(head, NewType)) and is_ours(head):
        yield head
    for part in hint if isinstance(hint, list) else get_args(hint):
        yield from named_in(part)


def hints_of(thing):
    """The annotations of a function, or of a class's public fields and methods. A TypedDict is just a dict."""
    if inspect.isfunction(thing):
        yield from get_type_hints(thing).values()
    elif inspect.isclass(thing) and not is_typeddict(thing) and thing not in ONLY_READ:
        for base in filter(is_ours, thing.__mro__):
            yield from (hint for name, hint in inspect.get_annotations(base, eval_str=True).items() if name[0] != "_")
            for name, member in vars(base).items():
                if name == "__init__" or not name.startswith("_"):
                    yield from hints_of(function_in(member))


def function_in(member):
    if isinstance(member, property):
        return member.fget
    return member.func if isinstance(member, cached_property) else getattr(member, "__func__", member)


def exported(module):
    return [getattr(module, name) for name in module.__all__]


def missing(things, offered):
    needed = {found for thing in things for hint in hints_of(thing) for found in named_in(hint)}
    return sorted(f"{found.__module__}.{found.__name__}" for found in needed if found not in offered)


def test_rasero_exports_every_type_that_a_command_takes_or_returns():
    assert missing(filter(inspect.isfunction, exported(rasero)), exported(rasero)) == []


def test_the_parts_of_a_result_are_exported_too():
    assert missing(exported(rasero), exported(rasero) + exported(plugins)) == []


def test_plugins_exports_every_type_that_an_extension_meets():
    assert missing(exported(plugins), exported(plugins)) == []


def test_the_walk_finds_a_type_that_is_left_out():
    assert "rasero.commands.check.Checked" in missing([rasero.check], [])
    assert "rasero.core.records.Verdict" in missing([plugins.Protocol], [])


def test_importing_rasero_loads_no_command():
    script = "import sys, rasero; print([name for name in sys.modules if name.startswith('rasero.commands')])"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_a_mistyped_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="Verifed"):
        rasero.Verifed  # noqa: B018
