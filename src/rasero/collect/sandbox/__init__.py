"""Runs a model's Python in WebAssembly, with no file, network or environment of the host."""

from rasero.collect.sandbox.limits import Limits
from rasero.collect.sandbox.session import Ran, Sandbox, missing

__all__ = ["Limits", "Ran", "Sandbox", "missing"]
