"""Write docs/api.md and docs/figures.md from the types and their docstrings: python scripts/reference.py"""

import ast
import inspect
import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, NewType, NotRequired, Required, TypeVar, Union, get_args, get_origin

from typing_extensions import ReadOnly, get_type_hints, is_typeddict

from rasero.analysis.figure_types import Figures
from rasero.extension.registry import protocol_class, protocol_names
from rasero.extension.roles.view import ViewRole

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by scripts/reference.py. Edit the types and docstrings in the source, not this file. -->"

API_OPENING = """\
These are all the public names. Other modules may move from one release to the next. A `Location` is a path, as a string
or a `Path`. [The study page](study.md#commands-and-functions) pairs the functions with the commands, and
[Extending](extending.md) shows `rasero.plugins` in use."""

FIGURES_OPENING = """\
`rasero report --json` prints these figures, and `rasero.report(folder).figures` holds them. Each protocol's section
starts with the type of its whole object. A field marked *optional* may be absent. Later releases may add fields."""


# What the source says


class Definition(NamedTuple):
    node: ast.stmt
    doc: str


def defined_in(body):
    """Find the functions, classes and variables of a module's or a class's body, by name."""
    found = {}
    for node, following in pairwise([*body, None]):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            found[node.name] = Definition(node, ast.get_docstring(node) or "")
        elif isinstance(node, ast.AnnAssign | ast.Assign):
            target = node.target if isinstance(node, ast.AnnAssign) else node.targets[0]
            has_doc = isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant)
            found[ast.unparse(target)] = Definition(node, inspect.cleandoc(following.value.value) if has_doc else "")
    return found


@cache
def parsed(module):
    return ast.parse(inspect.getsource(import_module(module)))


def definition(module, name):
    """Find where a name is defined, following imports."""
    if found := defined_in(parsed(module).body).get(name):
        return found
    for node in ast.walk(parsed(module)):
        for alias in node.names if isinstance(node, ast.ImportFrom) else ():
            if name == (alias.asname or alias.name):
                return definition(node.module, alias.name)
    raise LookupError(f"{module} neither defines nor imports {name}")


def members(kind):
    """Find what a class's own body defines, by name."""
    node = definition(kind.__module__, kind.__name__).node
    if isinstance(node, ast.ClassDef):
        return defined_in(node.body)
    # A TypedDict made by a call, because a field's name is a keyword. Its docstring stands for its fields'.
    doc = kind.__doc__ or ""
    pairs = zip(node.value.args[1].keys, node.value.args[1].values, strict=True)
    return {key.value: Definition(ast.AnnAssign(ast.Name(key.value), hint, None, 1), doc) for key, hint in pairs}


def table(header, rows):
    lines = [header, *rows]
    lines = ["| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in line) + " |" for line in lines]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def page(title, parts):
    return "\n\n".join([f"# {title}", NOTICE, *filter(None, parts)]) + "\n"


# The public names


def declared(name, annotation, default):
    """Write a parameter or a field, as in `count: int = 3`."""
    if isinstance(default, ast.Call) and ast.unparse(default.func) in ("field", "Field"):
        given = {keyword.arg: keyword.value for keyword in default.keywords}
        default = ast.Call(given["default_factory"], [], []) if "default_factory" in given else given.get("default")
    text = f"{name}: {ast.unparse(annotation)}" if annotation else name
    return f"{text} = {ast.unparse(default)}" if default else text


def parameters(arguments):
    positional = [*arguments.posonlyargs, *arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    for argument, default in zip(positional, defaults, strict=True):
        if argument.arg not in ("self", "cls"):
            yield declared(argument.arg, argument.annotation, default)
    if arguments.vararg or arguments.kwonlyargs:
        yield f"*{ast.unparse(arguments.vararg)}" if arguments.vararg else "*"
    for argument, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        yield declared(argument.arg, argument.annotation, default)
    if arguments.kwarg:
        yield f"**{ast.unparse(arguments.kwarg)}"


def signature(node):
    """Write a function's or a variable's declaration, with the types as the source names them."""
    if isinstance(node, ast.AnnAssign):
        return declared(node.target.id, node.annotation, node.value)
    if isinstance(node, ast.Assign):
        return ast.unparse(node)
    if any(ast.unparse(decorator).endswith("property") for decorator in node.decorator_list):
        return declared(node.name, node.returns, None)
    return f"{node.name}({', '.join(parameters(node.args))}) -> {ast.unparse(node.returns)}"


def member_table(kind):
    rows = []
    for name, (node, doc) in members(kind).items():
        is_private = name.startswith("_") and name not in ("__init__", "__call__")
        is_plain_override = not doc and any(name in vars(base) for base in kind.__mro__[1:-1])
        if is_private or is_plain_override or isinstance(node, ast.ClassDef):
            continue
        if getattr(vars(kind).get(name), "__isabstractmethod__", False):
            doc = f"*Abstract.* {doc}"
        if isinstance(vars(kind).get(name), classmethod):
            doc = f"*Class method.* {doc}"
        rows.append([f"`{signature(node)}`", doc])
    return table(["Member", "Meaning"], rows) if rows else ""


def class_parts(kind, public):
    """Describe a class, with what it inherits from classes that have no entry of their own."""
    ancestors = [base for base in lineage(kind) if base.__module__.startswith("rasero.")]
    listed = [base for base in ancestors if base in public]
    if listed:
        yield f"It extends `{listed[0].__name__}`."
    yield member_table(kind)
    covered = {ancestor for base in listed for ancestor in [base, *lineage(base)]}
    for base in ancestors:
        if base not in covered and (inherited := member_table(base)):
            yield f"From `{base.__name__}`. {definition(base.__module__, base.__name__).doc}".strip()
            yield inherited


def lineage(kind):
    if is_typeddict(kind):  # its bases are not in its MRO
        return [ancestor for base in map(bare, bases_of(kind)) for ancestor in [base, *lineage(base)]]
    return list(kind.__mro__[1:])


def api_page():
    modules = [import_module("rasero"), import_module("rasero.plugins")]
    public = [getattr(module, name) for module in modules for name in module.__all__]
    parts = [API_OPENING]
    for module in modules:
        parts.append(f"## {module.__name__}")
        for name in sorted(module.__all__, key=lambda name: (not name.islower(), name)):
            node, doc = definition(module.__name__, name)
            parts.append(f"### `{name}`")
            if isinstance(node, ast.ClassDef):
                parts += [doc, *class_parts(getattr(module, name), public)]
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant | ast.Call):
                parts += [f"A `{type(getattr(module, name)).__name__}`.", doc]
            else:
                parts += [f"`{signature(node)}`", doc]
    return page("Python reference", parts)


# The figures


class Field(NamedTuple):
    kind: Any
    required: bool
    doc: str


def figures_type(protocol):
    """Give the type of a protocol's figures, by following its type arguments up to `ViewRole[...]`."""
    kind = protocol_class(protocol)
    while bare(kind) is not ViewRole:
        bases = vars(bare(kind)).get("__orig_bases__", bare(kind).__bases__)
        kind = filled(next(base for base in bases if issubclass(bare(base), ViewRole)), variables_of(kind))
    [figures] = variables_of(kind).values()
    return figures


def bare(kind):
    """Give `Figures` for `Figures[X]`."""
    return get_origin(kind) or kind


def bases_of(record):
    """List the TypedDicts that one extends. They are read from the source, since Python 3.11 does not keep them."""
    written = getattr(definition(record.__module__, record.__name__).node, "bases", ())
    bases = [eval(ast.unparse(base), vars(import_module(record.__module__))) for base in written]
    return [base for base in bases if is_typeddict(bare(base))]


def variables_of(kind):
    """Pair a generic class's type variables with their values, or else their defaults. `Any` gives way to a bound."""
    variables = getattr(bare(kind), "__parameters__", ())
    values = get_args(kind) or [getattr(variable, "__default__", Any) for variable in variables]
    pairs = zip(variables, values, strict=True)
    return {variable: variable.__bound__ or Any if value is Any else value for variable, value in pairs}


def filled(kind, variables):
    """Replace the type variables in a type."""
    if isinstance(kind, TypeVar):
        return variables[kind]
    if get_origin(kind) and getattr(kind, "__parameters__", ()):
        return kind[tuple(variables[variable] for variable in kind.__parameters__)]
    return kind


def fields_of(kind):
    """List a TypedDict's fields by name, the inherited ones included."""
    record = bare(kind)
    variables = variables_of(kind)
    fields = {}
    for base in bases_of(record):
        fields |= fields_of(filled(base, variables))
    hints = get_type_hints(record, include_extras=True)
    for name, (_, doc) in members(record).items():
        hint = hints[name]
        while get_origin(hint) in (ReadOnly, Required, NotRequired):
            [hint] = get_args(hint)
        fields[name] = Field(filled(hint, variables), name in record.__required_keys__, doc)
    return fields


def is_union(kind):
    return get_origin(kind) in (Union, UnionType)


def positions_of(kind):
    """List the types in a tuple of fixed length, named or not. Any other type gives None."""
    if get_origin(kind) is tuple and ... not in get_args(kind):
        return list(get_args(kind))
    return list(get_type_hints(kind).values()) if hasattr(kind, "_fields") else None


PLAIN = {str: "text", int: "integer", float: "number", bool: "boolean", NoneType: "null", Any: "any", object: "any"}


def worded(kind, link):
    """Word a type as its JSON. `link` words a TypedDict."""
    origin, arguments = get_origin(kind), get_args(kind)
    if is_typeddict(bare(kind)):
        return link(kind)
    if isinstance(kind, NewType):
        return worded(kind.__supertype__, link)
    if origin is Literal:
        return " or ".join(f"`{json.dumps(value)}`" for value in arguments)
    if is_union(kind):  # Python's cache of types does not keep a union's order
        return " or ".join(sorted({worded(choice, link) for choice in arguments}, key=lambda s: (s == "null", s)))
    if positions := positions_of(kind):
        return "[" + ", ".join(worded(position, link) for position in positions) + "]"
    if origin in (list, tuple, Sequence):
        return f"list of {bracketed(arguments[0], link)}"
    if origin in (dict, Mapping):
        names = "" if arguments[0] is str else f", by {bracketed(arguments[0], link)}"
        return "object" if arguments[1] in (Any, object) else f"object of {bracketed(arguments[1], link)}{names}"
    return PLAIN[kind]


def bracketed(kind, link):
    words = worded(kind, link)
    return f"({words})" if " or " in words else words


class Catalogue:
    """Describes each TypedDict once, in the first section that reaches it."""

    def __init__(self):
        self.headings = {}
        self.waiting = []
        self.owner = None

    def link(self, kind):
        record = bare(kind)
        if record not in self.headings:
            is_taken = record.__name__ in self.headings.values()
            self.headings[record] = f"{record.__name__} in {self.owner}" if is_taken else record.__name__
            self.waiting.append(record)
        heading = self.headings[record]
        given = [worded(argument, self.link) for argument in get_args(kind)]
        return f"[{heading}](#{heading.lower().replace(' ', '-')})" + (f" with {', '.join(given)}" if given else "")

    def section(self, owner, kind):
        self.owner = owner
        yield f"## {owner}"
        yield f"The figures are {worded(kind, self.link)}."
        while self.waiting:
            yield from self.entry(self.waiting.pop(0))

    def entry(self, record):
        yield f"### {self.headings[record]}"
        yield definition(record.__module__, record.__name__).doc
        bases = [bare(base) for base in bases_of(record)]
        inherited = {name: field for base in bases for name, field in fields_of(base).items()}
        if bases:
            yield f"It has the fields of {' and '.join(map(self.link, bases))}."
        rows = [
            [f"`{name}`" + ("" if field.required else " *optional*"), worded(field.kind, self.link), field.doc]
            for name, field in fields_of(record).items()
            if field != inherited.get(name)
        ]
        yield table(["Field", "Type", "Meaning"], rows) if rows else ""


def built_in_protocols():
    return [name for name in protocol_names() if protocol_class(name).__module__.startswith("rasero.")]


def figures_page():
    catalogue = Catalogue()
    parts = [FIGURES_OPENING, *catalogue.section("Every study", Figures)]
    for name in built_in_protocols():
        parts += catalogue.section(f"Protocol {name}", figures_type(name))
    return page("The figures' JSON", parts)


def reference():
    """The text of each file, by its path under docs/."""
    return {"api.md": api_page(), "figures.md": figures_page()}


if __name__ == "__main__":
    for name, text in reference().items():
        (DOCS / name).write_text(text, "utf-8", newline="\n")
