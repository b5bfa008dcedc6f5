"""`erratum`: mend a sealed key in the open."""

from typing import cast

from rasero.core.errors import BadInput, suggestion
from rasero.grading.keys import GradedKey
from rasero.lab.drafting import is_same_key
from rasero.lab.opening import Location
from rasero.lab.reading import as_sealed


def erratum(
    folder: Location, item: str, *, reason: str, truth: str | None = None, tolerance: str | None = None
) -> GradedKey:
    """Appends a new truth or tolerance for one item, and returns its key. The seal stays, and the report shows both."""
    with as_sealed(folder, write=True) as lab:
        lab.print_warnings()
        items = {sealed.id: sealed for sealed in lab.amended(lab.store.items())}
        if item not in items:
            raise BadInput(f"{folder}: there is no item {item!r}. {suggestion(item, items)}")
        if not reason.strip():
            raise BadInput("an erratum needs a reason. Give it with --reason.")
        key = lab.protocol.amended_key(items[item], truth, tolerance)
        if is_same_key(items[item].key, key, lab.study.language):
            raise BadInput(f"that is already the key of {item}. Give another --truth or --tolerance.")
        lab.store.add_erratum(item, key, reason.strip())
        return cast(GradedKey, key)
