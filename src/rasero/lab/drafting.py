"""The items that a study's files give now, and how they differ from the sealed ones. Nothing here writes."""

import hashlib
import re
import secrets
import time
from dataclasses import dataclass, replace
from typing import NamedTuple

from rasero.analysis.results import grouped
from rasero.core.errors import BadInput, clip, some
from rasero.core.facts import Energy
from rasero.core.progress import tracked
from rasero.core.records import Item, Json
from rasero.core.words import Language
from rasero.costs.meters import metered
from rasero.extension.registry import protocol_of
from rasero.extension.scored import Scored
from rasero.extension.written_keys import for_grader
from rasero.files.text import read_bytes
from rasero.grading.confidence import with_request
from rasero.grading.grader import FINAL_LINE, checked_key
from rasero.lab.earlier_versions import has_earlier_versions, stand_ins
from rasero.lab.opening import Lab
from rasero.study.seal import digest_of

_RESCALING_UNITS = ("percent", "share")
"""Every release has sealed these, so gaining one is a change."""


class Draft(NamedTuple):
    items: list[Item]
    seed: int
    seconds: dict[str, float]
    """The time that each key took, if the protocol computes its keys."""
    energy: Energy | None


@dataclass(frozen=True)
class Changes:
    """How a draft differs from what is sealed. It is false if they are the same."""

    added: list[Item]
    others: list[str]
    """Every other difference, in words."""

    def __bool__(self) -> bool:
        return bool(self.added or self.others)

    def __str__(self) -> str:
        added = [_described("items were added", [item.id for item in self.added])] if self.added else []
        return "; ".join(added + self.others)


def fingerprint(lab: Lab) -> str:
    """A digest of all that the items depend on. While it stays the same, they need not be built again."""
    options = lab.protocol.options.model_dump(mode="json", exclude=set(lab.protocol.unsealed), exclude_defaults=True)
    files = [hashlib.sha256(read_bytes(path)).hexdigest() for path in lab.protocol.sources()]
    asks = ["confidence"] if lab.study.confidence else []
    return digest_of([lab.study.protocol, lab.study.language, lab.study.seed, options, files, *asks])


def as_asked(lab: Lab, prompt: str) -> str:
    """Gives a protocol's prompt as the study sends it: with the request for a confidence, if it makes one."""
    language = lab.study.language
    return with_request(prompt, language, FINAL_LINE.say(language)) if lab.study.confidence else prompt


def drafted(lab: Lab) -> Draft:
    """Makes the items. Where an earlier version of a family made a sealed item, that item keeps its place."""
    if lab.study.confidence and not isinstance(lab.protocol, Scored):
        raise BadInput(
            f"{lab.folder / 'study.toml'}: confidence = true needs replies that are right or wrong, and those of the "
            f"{lab.study.protocol} protocol are not. Remove that line."
        )
    draft = _made_today(lab, _seed(lab))
    sealed = lab.store.items()
    prompts = {item.id: item.prompt for item in sealed}
    draft = draft._replace(items=[_in_sealed_wording(lab, item, prompts.get(item.id)) for item in draft.items])
    if not has_earlier_versions(sealed, draft.items):
        return draft
    # Settings that made the sealed items give other items today. Only a departure from those is the user's change.
    try:
        twins = _made_today(with_sealed_settings(lab), int(lab.store.facts()["seed"])).items
    except BadInput:  # a file or a family of the sealed study is gone, which is a change in any case
        return draft
    kept = stand_ins(sealed, twins, draft.items)
    seconds = {kept[id].id if id in kept else id: took for id, took in draft.seconds.items()}
    return draft._replace(items=[kept.get(item.id, item) for item in draft.items], seconds=seconds)


def _in_sealed_wording(lab: Lab, item: Item, sealed_prompt: str | None) -> Item:
    if sealed_prompt and sealed_prompt in (as_asked(lab, prompt) for prompt in lab.protocol.earlier_prompts(item)):
        return replace(item, prompt=sealed_prompt)
    return item


def with_sealed_settings(lab: Lab) -> Lab:
    """The settings that made the items. Options that change no item stay as study.toml has them now."""
    facts = lab.store.facts()
    options = dict(facts.get("options", lab.study.options))
    if facts["protocol"] == lab.study.protocol:
        free = lab.protocol.unsealed
        options = {name: value for name, value in options.items() if name not in free}
        options |= {name: value for name, value in lab.study.options.items() if name in free}
    sealed = {"protocol": facts["protocol"], "language": facts["language"], "options": options}
    study = lab.study.model_copy(update=sealed | {"confidence": facts.get("confidence", False)})
    return replace(lab, study=study, protocol=protocol_of(study, lab.folder))


def _made_today(lab: Lab, seed: int) -> Draft:
    items, seconds = dict[str, Item](), {}
    with metered(gpus=False) as reading:
        started = time.perf_counter()
        for item in tracked(lab.protocol.items(seed), "Making items and keys"):
            if item.id in items:
                raise BadInput(f"{lab.folder}: two items have the id {clip(item.id)!r}. Give each its own.")
            items[item.id] = replace(item, prompt=as_asked(lab, item.prompt))
            seconds[item.id] = time.perf_counter() - started
            started = time.perf_counter()
    return Draft(list(items.values()), seed, seconds if lab.protocol.computes_keys else {}, reading.energy)


def changes_in(lab: Lab, draft: Draft) -> Changes:
    facts = lab.store.facts()
    for name, was, now in (
        ("protocol", facts["protocol"], lab.study.protocol),
        ("language", facts["language"], lab.study.language),
    ):
        if was != now:
            return Changes([], [f"the {name} went from {was} to {now}"])
    old = {item.id: item for item in lab.store.items()}
    new = {item.id: item for item in draft.items}
    errata = grouped(lab.store.errata(), lambda erratum: erratum.item)

    def is_on_record(item: Item) -> bool:
        """The files may hold the sealed key, or that of any erratum."""
        keys = [old[item.id].key, *(erratum.key for erratum in errata.get(item.id, ()))]
        return any(is_same_key(key, item.key, lab.study.language) for key in keys)

    kept = [id for id in new if id in old]
    changed = {
        "items were removed": [id for id in old if id not in new],
        "prompts changed": [id for id in kept if new[id].prompt != old[id].prompt],
        "keys changed": [id for id in kept if not is_on_record(new[id])],
        "tags changed": [id for id in kept if new[id].tags != old[id].tags],
    }
    added = [item for item in draft.items if item.id not in old]
    return Changes(added, [_described(what, ids) for what, ids in changed.items() if ids])


def is_same_key(sealed: Json, new: Json, language: Language) -> bool:
    """Says whether a key is the sealed one, but for the kind and the unit that an earlier release did not seal."""
    if sealed == new or all(key.get("truth", "") is None for key in (sealed, new)):
        return True
    if "kind" in sealed or "kind" not in new or not {"truth", "tolerance"} <= sealed.keys():
        return False
    try:
        unit = for_grader(sealed).get("unit")
        today = sealed | checked_key(sealed["truth"], sealed["tolerance"], unit, language=language)
    except BadInput:
        today = sealed | {"kind": new["kind"]}
    if new.get("unit") not in (None, *_RESCALING_UNITS):
        today.setdefault("unit", new["unit"])
    was_interval_as_list = isinstance(sealed["truth"], list) and new["kind"] == "expression"
    if was_interval_as_list and re.split(r"\s*[,;]\s*", new["truth"].strip("[ ]")) == sealed["truth"]:
        today |= {"truth": new["truth"], "kind": "expression"}
    return today == new


def unsealed_changes(lab: Lab) -> Changes:
    """What has changed in the study's files since it was sealed. Raises BadInput if they cannot be read."""
    if lab.store.facts().get("fingerprint") == fingerprint(lab):
        return Changes([], [])
    return changes_in(lab, drafted(lab))


def way_forward(lab: Lab, changes: Changes) -> str:
    if not lab.store.has_replies():
        return f"Undo the change, or seal it with `rasero plan {lab.folder}`."
    if not changes.others:
        return f"Undo the change, or add them with `rasero plan {lab.folder} --extend`."
    return "Undo the change, mend a wrong key with `rasero erratum`, or start a new study in another folder."


def _seed(lab: Lab) -> int:
    """The one in study.toml, or else the study's secret, which is drawn once."""
    if lab.study.seed is not None:
        return lab.study.seed
    facts = lab.store.facts()
    return int(facts["seed"]) if facts.get("seed_is_secret") else secrets.randbits(128)


def _described(what: str, ids: list[str]) -> str:
    return f"{what} ({some((f'item {id}' if id.isdigit() else id for id in ids), 3)})"
