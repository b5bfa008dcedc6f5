"""Rasero: experiments on language models in which no model judges a model.

Each command has a function here. They load on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rasero.core.errors import BadInput, RaseroError
from rasero.core.version import __version__

if TYPE_CHECKING:
    from rasero.commands.check import check
    from rasero.commands.code_adjudicate import code_adjudicate
    from rasero.commands.code_agree import code_agree
    from rasero.commands.code_export import code_export
    from rasero.commands.code_import import code_import
    from rasero.commands.code_lock import code_lock
    from rasero.commands.code_precode import code_precode
    from rasero.commands.demo import demo
    from rasero.commands.doctor import doctor
    from rasero.commands.erratum import erratum
    from rasero.commands.export import export
    from rasero.commands.import_replies import import_replies
    from rasero.commands.init import init
    from rasero.commands.items import families, items
    from rasero.commands.plan import Plan, plan
    from rasero.commands.publish import publish
    from rasero.commands.report import Report, report
    from rasero.commands.run import run
    from rasero.commands.solve import solve
    from rasero.commands.verify import verify

_HOMES = {"families": "items", "Plan": "plan", "Report": "report"}
"""The names that are not in a file of their own name in `commands`."""

__all__ = [
    "BadInput", "Plan", "RaseroError", "Report", "__version__", "check", "code_adjudicate", "code_agree",
    "code_export", "code_import", "code_lock", "code_precode", "demo", "doctor", "erratum", "export", "families",
    "import_replies", "init", "items", "plan", "publish", "report", "run", "solve", "verify",
]  # fmt: skip

if not TYPE_CHECKING:  # a type checker should still catch a mistyped name

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'rasero' has no attribute {name!r}")
        return getattr(import_module(f"rasero.commands.{_HOMES.get(name, name)}"), name)

    def __dir__() -> list[str]:
        return __all__
