"""Rasero: experiments on language models in which no model judges a model.

Each command has a function here. They load on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rasero.core.errors import BadInput, RaseroError
from rasero.core.version import __version__

if TYPE_CHECKING:
    from rasero.pipeline.bundling.publishing import publish
    from rasero.pipeline.bundling.verifying import verify
    from rasero.pipeline.checking import check
    from rasero.pipeline.coding.agreeing import code_agree
    from rasero.pipeline.coding.handing_out import code_adjudicate, code_export, code_lock
    from rasero.pipeline.coding.precoding import code_precode
    from rasero.pipeline.coding.taking_in import code_import
    from rasero.pipeline.demonstration import demo
    from rasero.pipeline.errata import erratum
    from rasero.pipeline.examining import doctor
    from rasero.pipeline.exporting import export
    from rasero.pipeline.importing import import_replies
    from rasero.pipeline.listing import families, items
    from rasero.pipeline.planning import Plan, plan
    from rasero.pipeline.reports import Report, report
    from rasero.pipeline.running import run
    from rasero.pipeline.starting import init
    from rasero.protocols.scheduling.solving import solve

_HOMES = {
    "pipeline.bundling.publishing": ["publish"],
    "pipeline.bundling.verifying": ["verify"],
    "pipeline.checking": ["check"],
    "pipeline.coding.agreeing": ["code_agree"],
    "pipeline.coding.handing_out": ["code_adjudicate", "code_export", "code_lock"],
    "pipeline.coding.precoding": ["code_precode"],
    "pipeline.coding.taking_in": ["code_import"],
    "pipeline.demonstration": ["demo"],
    "pipeline.errata": ["erratum"],
    "pipeline.examining": ["doctor"],
    "pipeline.exporting": ["export"],
    "pipeline.importing": ["import_replies"],
    "pipeline.listing": ["families", "items"],
    "pipeline.planning": ["Plan", "plan"],
    "pipeline.reports": ["Report", "report"],
    "pipeline.running": ["run"],
    "pipeline.starting": ["init"],
    "protocols.scheduling.solving": ["solve"],
}

__all__ = [
    "BadInput", "Plan", "RaseroError", "Report", "__version__", "check", "code_adjudicate", "code_agree",
    "code_export", "code_import", "code_lock", "code_precode", "demo", "doctor", "erratum", "export", "families",
    "import_replies", "init", "items", "plan", "publish", "report", "run", "solve", "verify",
]  # fmt: skip

if not TYPE_CHECKING:  # a type checker should still catch a mistyped name

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"rasero.{home}"), name)
        raise AttributeError(f"module 'rasero' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
