"""The only code that writes a seal. Each function expects the study's lock to be held."""

import secrets
from collections.abc import Sequence
from typing import Literal

from rasero.core.errors import BadInput, some
from rasero.core.facts import EarlierSeal
from rasero.core.records import Item, now
from rasero.core.version import __version__
from rasero.lab.drafting import Changes, Draft, changes_in, drafted, fingerprint, way_forward
from rasero.lab.earlier_versions import version_notes
from rasero.lab.opening import Lab
from rasero.study.seal import seal_of


def seal_once(lab: Lab) -> None:
    """Makes the study's first seal, which any command may do."""
    if lab.store.is_sealed():
        return
    files, draft = fingerprint(lab), drafted(lab)
    with lab.store.transaction():
        _note_files(lab, files)
        _seal_afresh(lab, draft)


def is_up_to_date(lab: Lab) -> bool:
    return lab.store.facts().get("fingerprint") == fingerprint(lab)


def seal_changes(lab: Lab, *, extend: bool = False) -> list[str]:
    """For `plan` and `run`: brings the seal up to date with the study's files, and says what that took."""
    seal_once(lab)
    if (files := fingerprint(lab)) == lab.store.facts().get("fingerprint"):
        return []
    draft = drafted(lab)
    changes = changes_in(lab, draft)
    _refuse_if_forbidden(lab, changes, extend)
    with lab.store.transaction():
        _note_files(lab, files)
        if not changes:
            return []
        return _extend(lab, draft, changes.added) if extend else _replace(lab, draft, changes)


def _refuse_if_forbidden(lab: Lab, changes: Changes, extend: bool) -> None:
    if extend and changes.others:
        raise BadInput(f"{lab.folder}: --extend can only add items, but {changes}. {way_forward(lab, changes)}")
    if changes and not extend and lab.store.has_replies():
        raise BadInput(
            f"{lab.folder}: replies exist, so the sealed items cannot change, but {changes}. "
            f"{way_forward(lab, changes)}"
        )


def _replace(lab: Lab, draft: Draft, changes: Changes) -> list[str]:
    """An erratum still holds if its item is the same, and lapses otherwise. Either way it stays on record."""
    earlier = _put_on_record(lab, "replaced")
    new = {item.id: item for item in draft.items}
    unchanged = {item.id for item in lab.store.items() if new.get(item.id) == item}
    lab.store.clear_items(keep_errata_of=unchanged)
    _seal_afresh(lab, draft)
    notes = [f"The items changed, so this seal replaces {earlier['seal']}, which stays on record: {changes}."]
    mended = list(dict.fromkeys(erratum["item"] for erratum in earlier["errata"]))
    if holding := [id for id in mended if id in unchanged]:
        notes.append(f"The errata of {some(holding)} still hold.")
    if lapsed := [id for id in mended if id not in unchanged]:
        notes.append(f"The errata of {some(lapsed)} no longer apply, because their items changed. Check those keys.")
    return notes


def _extend(lab: Lab, draft: Draft, added: Sequence[Item]) -> list[str]:
    """The new items go last and the salt stays, so the earlier seal still covers the items that come first."""
    earlier = _put_on_record(lab, "extended")
    on_versions = version_notes(lab.store.items(), added)
    lab.store.add_items(added, draft.seconds)
    _write_seal(lab, lab.store.items(), draft, lab.store.facts()["salt"])
    return [
        f"Items added: {len(added)}. This seal covers them all, and {earlier['seal']} still holds for the first "
        f"{earlier['items']}.",
        *on_versions,
    ]


def _seal_afresh(lab: Lab, draft: Draft) -> None:
    lab.store.add_items(draft.items, draft.seconds)
    _write_seal(lab, draft.items, draft, secrets.token_hex(16))


def _write_seal(lab: Lab, items: Sequence[Item], draft: Draft, salt: str) -> None:
    lab.store.set_facts(
        {
            "protocol": lab.study.protocol,
            "language": lab.study.language,
            "seed": str(draft.seed),
            "seed_is_secret": lab.study.seed is None,
            "salt": salt,
            "seal": seal_of(items, salt),
            "sealed_at": now(),
            "sealed_by": __version__,
            "key_energy": draft.energy,
        }
    )


def _put_on_record(lab: Lab, fate: Literal["replaced", "extended"]) -> EarlierSeal:
    facts = lab.store.facts()
    errata = lab.store.errata() if fate == "replaced" else []
    earlier: EarlierSeal = {
        "seal": facts["seal"],
        "sealed_at": facts["sealed_at"],
        "sealed_by": facts["sealed_by"],
        "items": len(lab.store.items()),
        "fate": fate,
        "errata": [erratum.as_json() for erratum in errata],
    }
    lab.store.set_facts({"earlier_seals": [*facts.get("earlier_seals", []), earlier]})
    return earlier


def _note_files(lab: Lab, files: str) -> None:
    lab.store.set_facts({"fingerprint": files, "options": lab.study.options})
    if lab.study.confidence != lab.store.facts().get("confidence", False):
        lab.store.set_facts({"confidence": lab.study.confidence})
