"""Check a bundle's items: against their seals, and against the keys that Rasero computes."""

from rasero.analysis.seals import seal_history
from rasero.bundle.findings import Verified
from rasero.core.errors import clip
from rasero.core.progress import tracked
from rasero.core.records import Item, Json
from rasero.lab.drafting import as_asked
from rasero.lab.opening import Lab
from rasero.study.seal import seal_of


def check_seals(lab: Lab, posted: str | None, found: Verified) -> None:
    facts, items = lab.store.facts(), lab.store.items()
    history = seal_history(facts, [item.id for item in items])
    for record in history:
        if record["state"] == "replaced":
            found.notes.append(f"The earlier seal {record['seal']} was replaced, and its items are not in the bundle.")
        elif seal_of(items[: record["items"]], facts["salt"]) != record["seal"]:
            which = "the seal" if record["state"] == "current" else f"the earlier seal {record['seal']}"
            found.differences.append(f"items.jsonl does not match {which}")
        elif record["state"] == "extended":
            found.notes.append(f"The earlier seal {record['seal']} covers the first {record['items']} items.")
    if posted is None:
        return
    state = next((record["state"] for record in reversed(history) if record["seal"] == posted), None)
    if state is None:
        found.differences.append(f"the bundle's seal is {facts['seal']}, not the one given")
    elif state == "replaced":
        found.differences.append(f"the seal given was replaced, and the bundle's seal is {facts['seal']}")


def check_keys(lab: Lab, found: Verified) -> None:
    """An erratum may put a key right, or overrule a computed one. The second is allowed, and is called out."""
    facts, items = lab.store.facts(), lab.store.items()
    reasons = {erratum.item: erratum.reason for erratum in lab.store.errata()}
    recomputed = 0
    for item, mended in zip(tracked(items, "Recomputing keys"), lab.amended(items), strict=True):
        if (expected := lab.protocol.recomputed(item, int(facts["seed"]))) is None:
            continue
        recomputed += 1
        if "prompt" in expected:
            expected = expected | {"prompt": as_asked(lab, expected["prompt"])}
        for name, value in expected.items():
            if (used := _fields(mended).get(name)) == value:
                continue
            if _fields(item).get(name) != value:
                found.differences.append(f"items.jsonl: the {name} of {item.id} is not what Rasero computes")
            else:
                found.notes.append(
                    f"An erratum overrules a key that Rasero computes: the {name} of {item.id} is "
                    f"{clip(str(value), 60)}, and replies were judged by {clip(str(used), 60)}. "
                    f"Its reason: {clip(reasons[item.id], 200)}"
                )
    found.notes.append(f"Seal {facts['seal']}. Keys recomputed: {recomputed} of {len(items)}.")


def _fields(item: Item) -> Json:
    return {"prompt": item.prompt} | item.key
