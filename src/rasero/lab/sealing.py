"""Fix the items, keys and conditions before any call, and refuse to move them afterwards."""

import hashlib
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from rasero.core.errors import BadInput, clip, some
from rasero.core.records import Item, Json, now
from rasero.core.version import __version__
from rasero.costs.meters import metered
from rasero.files.text import read_bytes
from rasero.lab.money import record_prices
from rasero.lab.opening import Lab
from rasero.study.config import CONDITIONS
from rasero.study.lock import exclusive
from rasero.study.seal import digest_of, seal_of


def seal(lab: Lab, *, locked: bool = False) -> list[Item]:
    """The sealed items. They are built only when something that they depend on has changed."""
    facts, fingerprint = lab.store.facts(), _fingerprint(lab)
    if facts.get("fingerprint") == fingerprint:
        return lab.store.items()
    with nullcontext() if locked else exclusive(lab.folder):
        kept_secret = facts["seed"] if facts.get("seed_is_secret") else secrets.randbits(128)
        seed = int(kept_secret) if lab.study.seed is None else lab.study.seed
        with metered(gpus=False) as reading:
            timed = list(_timed_items(lab, seed))
        items, sealed = [item for item, _ in timed], lab.store.items()
        changes = _changes(lab, facts, sealed, items)
        if changes and lab.store.has_replies():
            raise BadInput(
                f"{lab.folder}: replies exist, so the sealed items cannot change, but {changes}. Undo the change, "
                "mend a wrong key with `rasero erratum`, or start a new study in another folder."
            )
        with lab.store.transaction():
            lab.store.set_facts({"fingerprint": fingerprint, "options": lab.study.options})
            if changes:
                lab.store.replace_items(timed)
                lab.store.set_facts(_new_seal(lab, items, seed) | {"key_energy": reading.energy})
        return items if changes else sealed


def record_subjects(lab: Lab, *, locked: bool = False) -> None:
    stored = lab.store.subjects()
    for subject in lab.study.subjects:
        try:
            lab.protocol.check_subject(subject)
        except BadInput as error:
            raise BadInput(f"{lab.folder / 'study.toml'}: subject {subject.name!r}: {error}") from None
        before, settings = stored.get(subject.name), subject.model_dump()
        changed = [name for name in CONDITIONS if before and before[name] != settings[name]]
        if changed and subject.name in lab.store.subjects_with_collected_replies():
            was = stored[subject.name]
            how = some(f"{n} from {clip(repr(was[n]), 40)} to {clip(repr(settings[n]), 40)}" for n in changed)
            raise BadInput(
                f"{lab.folder / 'study.toml'}: subject {subject.name!r} has replies, so it cannot change {how}. "
                "Undo the change, or add a new subject under another name."
            )
        if before != settings:
            # A run in progress may be waiting for its first reply under the old conditions.
            with exclusive(lab.folder) if changed and not locked else nullcontext():
                lab.store.set_subject(subject.name, settings)
    record_prices(lab)


def _fingerprint(lab: Lab) -> str:
    options = lab.protocol.options.model_dump(mode="json", exclude=set(lab.protocol.unsealed), exclude_defaults=True)
    files = [hashlib.sha256(read_bytes(path)).hexdigest() for path in lab.protocol.sources()]
    return digest_of([lab.study.protocol, lab.study.language, lab.study.seed, options, files])


def _timed_items(lab: Lab, seed: int) -> Iterator[tuple[Item, float | None]]:
    started = time.perf_counter()
    seen: set[str] = set()
    for item in lab.protocol.items(seed):
        if item.id in seen:
            raise BadInput(f"{lab.folder}: two items have the id {clip(item.id)!r}. Give each its own.")
        seen.add(item.id)
        yield item, time.perf_counter() - started if lab.protocol.computes_keys else None
        started = time.perf_counter()


def _changes(lab: Lab, facts: Json, sealed: Sequence[Item], items: Sequence[Item]) -> str:
    for name in ("protocol", "language"):
        if facts.get(name) != getattr(lab.study, name):
            return f"the {name} went from {facts.get(name)} to {getattr(lab.study, name)}"
    old, new = {item.id: item for item in sealed}, {item.id: item for item in items}
    mended = {item.id: item.key for item in lab.amended(sealed)}
    kept = [id for id in new if id in old]
    changed = {
        "items were added": [id for id in new if id not in old],
        "items were removed": [id for id in old if id not in new],
        "prompts changed": [id for id in kept if new[id].prompt != old[id].prompt],
        "keys changed": [id for id in kept if new[id].key not in (old[id].key, mended[id])],
        "tags changed": [id for id in kept if new[id].tags != old[id].tags],
    }
    return "; ".join(
        f"{what} ({some((f'item {id}' if id.isdigit() else id for id in ids), 3)})"
        for what, ids in changed.items()
        if ids
    )


def _new_seal(lab: Lab, items: Sequence[Item], seed: int) -> Json:
    salt = secrets.token_hex(16)
    return {
        "protocol": lab.study.protocol,
        "language": lab.study.language,
        "seed": str(seed),  # as text: 128 bits do not survive most JSON readers
        "seed_is_secret": lab.study.seed is None,
        "salt": salt,
        "seal": seal_of(items, salt),
        "sealed_at": now(),
        "sealed_by": __version__,
    }
