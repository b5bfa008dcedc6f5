"""The built-in problems. Each is a folder here, whose `__init__.py` has a `PROBLEM`."""

import pkgutil
from importlib import import_module
from typing import Any

from rasero.protocols import certified
from rasero.protocols.certified.problem import CertifiedProblem

FAMILIES: list[CertifiedProblem[Any]] = [
    import_module(f"{certified.__name__}.{module.name}").PROBLEM
    for module in pkgutil.iter_modules(certified.__path__)
    if module.ispkg
]
