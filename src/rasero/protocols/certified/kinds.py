"""Find a certified problem's class by its `kind`, built in or from a plug-in."""

from typing import Any

from rasero.core.errors import BadInput, clip, suggestion
from rasero.core.records import Json
from rasero.extension.registry import families
from rasero.protocols.certified.problem import CertifiedProblem


def is_certified(given: object) -> bool:
    """Says whether a problem's JSON is for this protocol. One with no `kind` is a scheduling problem."""
    if not isinstance(given, dict) or given.get("kind") in (None, "scheduling"):
        return False
    # A scheduling problem may carry fields of the user's, and one may be called `kind`.
    return "tasks" not in given or any(family.kind == given["kind"] for family in installed())


def family_of(given: Json) -> CertifiedProblem[Any]:
    """Finds the class that reads and judges a problem. Raises BadInput unless exactly one is installed."""
    kind = clip(str(given.get("kind")))
    found = [family for family in installed() if family.kind == given.get("kind")]
    if not found:
        known = [family.kind for family in installed()]
        raise BadInput(
            f"unknown kind of problem {kind!r}. {suggestion(kind, known)} If a plug-in adds it, install that package."
        )
    if len(found) > 1:
        raise BadInput(f"{found[0].name} and {found[1].name} both claim the kind {kind!r}. Uninstall one.")
    return found[0]


def installed() -> list[CertifiedProblem[Any]]:
    return [family for family in families().values() if isinstance(family, CertifiedProblem)]
