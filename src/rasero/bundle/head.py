"""study.json: a study's settings and what was fixed at planning. How it is made, and what it must agree with."""

from collections.abc import Iterator
from pathlib import Path

from rasero.bundle.findings import unequal
from rasero.bundle.shapes import is_of
from rasero.core.facts import StudyFacts
from rasero.core.records import Json, now
from rasero.core.version import EARLIER_RELEASES, __version__
from rasero.extension.registry import protocol_of
from rasero.files.settings import validated
from rasero.grading.grader import GRADER_VERSION
from rasero.lab.opening import Lab
from rasero.study.conditions import as_asked, unmet_settings
from rasero.study.config import Study, Subject
from rasero.study.store import Store

BUNDLE_FORMAT = 1
_FIELDS = ("bundle_format", "rasero", "published", "grader_version", "settings", "facts")
_PRIVATE_FACTS = ("fingerprint", "options")
_GRADER_OF = {"0.1.0": 1}


def head_of(settings: Json, facts: Json) -> Json:
    public = {name: fact for name, fact in facts.items() if name not in _PRIVATE_FACTS}
    return {
        "bundle_format": BUNDLE_FORMAT,
        "rasero": __version__,
        "published": now(),
        "grader_version": GRADER_VERSION,
        "settings": settings,
        "facts": public | {"seed_is_secret": False},
    }


def settings_as_asked(lab: Lab) -> Study:
    """Gives the study's settings, with the seed and the conditions on record where study.toml has left them."""
    stored, collected = lab.store.subjects(), lab.store.subjects_with_collected_replies()
    subjects = [
        Subject.model_validate(subject.model_dump() | stored[subject.name].conditions())
        if subject.name in collected
        else subject
        for subject in lab.study.subjects
    ]
    seed = None if lab.study.seed is None else int(lab.facts()["seed"])
    study = lab.study.model_copy(update={"subjects": subjects, "seed": seed})
    return study.model_copy(update={"conditions": [as_asked(study, condition) for condition in study.conditions]})


def lab_of(folder: Path, head: Json, store: Store) -> Lab:
    """Opens a bundle as a study. `store` is for its records."""
    study = validated(Study, head["settings"], "study.json")
    store.set_facts(head["facts"])
    return Lab(folder, study, protocol_of(study, folder), store, first_pricing=head["rasero"] == "0.1.0")


def head_differences(head: Json, lab: Lab) -> Iterator[str]:
    facts, release = head["facts"], head["rasero"]
    is_earlier = release in EARLIER_RELEASES
    unknown = [name for name in head if name not in _FIELDS]
    unknown += [f"facts.{name}" for name in facts if name not in StudyFacts.__annotations__]
    yield from (f"{name} is not a field of this file" for name in unknown)
    if head["bundle_format"] != BUNDLE_FORMAT:
        yield f"there is no bundle_format {head['bundle_format']}"
    if release != __version__ and not is_earlier:
        yield f"Rasero {release} made it, which this one does not know. If that is a later release, upgrade"
    if not is_of("datetime", head["published"]):
        yield "published is not a date"
    if head["grader_version"] != _GRADER_OF.get(release, head["grader_version"]):
        yield f"Rasero {release} had no grader_version {head['grader_version']}"
    if is_earlier and facts["sealed_by"] == __version__:
        yield f"it claims to be from Rasero {release}, but was sealed by the later {facts['sealed_by']}"
    if facts["seed_is_secret"] is not False:
        yield "facts.seed_is_secret is set, though the seed is published"
    if "round" in facts and facts["round"] not in [round.id for round in lab.store.rounds()]:
        yield f"facts.round is {facts['round']}, which is not in codebooks.jsonl"
    # Release 0.1.0 copied the seed from study.toml, even if it had been edited to no effect.
    for name in ("protocol", "language") if is_earlier else ("protocol", "language", "seed"):
        if (setting := getattr(lab.study, name)) is not None and str(setting) != facts[name]:
            yield f"settings.{name} is {setting}, and facts.{name} is {facts[name]}"
    if lab.study.confidence != facts.get("confidence", False):
        yield "settings.confidence and facts.confidence differ"
    yield from _subject_differences(lab, is_earlier)
    for condition in lab.study.conditions:
        for name in unmet_settings(lab.study, condition):
            yield f"condition {condition.name} sets {name} to what its subjects do not have"


def _subject_differences(lab: Lab, is_earlier: bool) -> Iterator[str]:
    """Release 0.1.0 kept the two in step only for the conditions of subjects that had replied."""
    stored, collected = lab.store.subjects(), lab.store.subjects_with_collected_replies()
    for subject in lab.study.subjects:
        if (other := stored.get(subject.name)) is None or (is_earlier and subject.name not in collected):
            continue
        here, there = (s.conditions() if is_earlier else s.model_dump() for s in (subject, other))
        for what in unequal(here, there):
            yield f"subject {subject.name}: {what.replace('and rebuilds as', 'and subjects.jsonl has', 1)}"
