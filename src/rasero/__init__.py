"""Rasero: experiments on language models in which no model judges a model.

Each command has a function here, beside the type of its result.
They load on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rasero.core.errors import BadInput, RaseroError
from rasero.core.version import __version__

if TYPE_CHECKING:
    from rasero.analysis.coding_types import CodingFigures
    from rasero.coding.masking.suspects import Suspect
    from rasero.commands.check import Checked, check
    from rasero.commands.code_adjudicate import code_adjudicate
    from rasero.commands.code_agree import Agreement, code_agree
    from rasero.commands.code_export import Packets, code_export
    from rasero.commands.code_import import ImportedCodes, code_import
    from rasero.commands.code_lock import code_lock
    from rasero.commands.code_precode import Precoded, code_precode
    from rasero.commands.compare import Compared, compare
    from rasero.commands.demo import demo
    from rasero.commands.doctor import Diagnosis, doctor
    from rasero.commands.erratum import erratum
    from rasero.commands.export import export
    from rasero.commands.import_replies import Imported, import_replies
    from rasero.commands.import_reply import ImportedReply, import_reply
    from rasero.commands.init import init
    from rasero.commands.items import families, items
    from rasero.commands.paste import PastePage, paste
    from rasero.commands.plan import Plan, plan
    from rasero.commands.publish import Published, publish
    from rasero.commands.raw import RawTry, raw
    from rasero.commands.report import Report, report
    from rasero.commands.retract import Retracted, retract
    from rasero.commands.run import run
    from rasero.commands.solve import Solved, SolvedCertified, solve
    from rasero.commands.verify import Verified, verify
    from rasero.files.frames import Frame
    from rasero.grading.keys import GradedKey
    from rasero.lab.rows import CodeRow, ItemRow, ResultRow

_HOMES = {
    "Agreement": "commands.code_agree",
    "Checked": "commands.check",
    "CodeRow": "lab.rows",
    "CodingFigures": "analysis.coding_types",
    "Compared": "commands.compare",
    "Diagnosis": "commands.doctor",
    "Frame": "files.frames",
    "GradedKey": "grading.keys",
    "Imported": "commands.import_replies",
    "ImportedCodes": "commands.code_import",
    "ImportedReply": "commands.import_reply",
    "ItemRow": "lab.rows",
    "Packets": "commands.code_export",
    "PastePage": "commands.paste",
    "Plan": "commands.plan",
    "Precoded": "commands.code_precode",
    "Published": "commands.publish",
    "RawTry": "commands.raw",
    "Report": "commands.report",
    "ResultRow": "lab.rows",
    "Retracted": "commands.retract",
    "Solved": "commands.solve",
    "SolvedCertified": "commands.solve",
    "Suspect": "coding.masking.suspects",
    "Verified": "commands.verify",
    "families": "commands.items",
}
"""Where each name is defined, unless it is a function in the file of its own name in `commands`."""

__all__ = [
    "Agreement", "BadInput", "Checked", "CodeRow", "CodingFigures", "Compared", "Diagnosis", "Frame", "GradedKey",
    "Imported", "ImportedCodes", "ImportedReply", "ItemRow", "Packets", "PastePage", "Plan", "Precoded", "Published",
    "RaseroError", "RawTry", "Report", "ResultRow", "Retracted", "Solved", "SolvedCertified", "Suspect", "Verified",
    "__version__", "check", "code_adjudicate", "code_agree", "code_export", "code_import", "code_lock", "code_precode",
    "compare", "demo", "doctor", "erratum", "export", "families", "import_replies", "import_reply", "init", "items",
    "paste", "plan", "publish", "raw", "report", "retract", "run", "solve", "verify",
]  # fmt: skip

if not TYPE_CHECKING:  # a type checker should still catch a mistyped name

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'rasero' has no attribute {name!r}")
        return getattr(import_module("rasero." + _HOMES.get(name, f"commands.{name}")), name)

    def __dir__() -> list[str]:
        return __all__
