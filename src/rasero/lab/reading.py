"""Open a study as it was sealed, whatever has become of its files since."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rasero.core.errors import BadInput
from rasero.lab.drafting import unsealed_changes, way_forward, with_sealed_settings
from rasero.lab.opening import Lab, Location, opened
from rasero.lab.prices import known_prices
from rasero.lab.roster import check_subjects, record_subjects
from rasero.lab.rounds import round_to_show
from rasero.lab.scales import known_scales
from rasero.lab.sealing import seal_once
from rasero.study.lock import exclusive


@contextmanager
def as_sealed(folder: Location, *, write: bool = False) -> Iterator[Lab]:
    """A study that has no seal gets its first. Beyond that, nothing is stored unless the caller stores it."""
    if Path(folder, "study.db").exists():
        with opened(folder, write=write) as lab:
            if lab.store.is_sealed():
                yield sealed_view(lab)
                return
    with opened(folder) as lab, exclusive(lab.folder):
        check_subjects(lab)
        seal_once(lab)
        record_subjects(lab)
    with opened(folder, write=write) as lab:
        yield sealed_view(lab)


def sealed_view(current: Lab) -> Lab:
    """The same open study with its sealed settings, and a warning for each way in which its files differ."""
    current = current.followed()
    departures = [f"The study is shown as it was sealed. {departure}" for departure in _departures(current)]
    warnings = current.warnings + departures
    lab = with_sealed_settings(current)
    round, about_the_round = round_to_show(lab)
    scales = known_scales(lab.store.items(tagged="family"))
    unstored = {"prices": known_prices(lab), "round": round and round.id, "scales": scales}
    return replace(
        lab, warnings=warnings + about_the_round, unstored={name: fact for name, fact in unstored.items() if fact}
    )


def _departures(lab: Lab) -> Iterator[str]:
    try:
        if changes := unsealed_changes(lab):
            yield f"The files in {lab.folder} have changed since: {changes}. {way_forward(lab, changes)}"
    except BadInput as error:
        yield f"Its files have changed since, and cannot be read: {error}"
    try:
        check_subjects(lab)
    except BadInput as error:
        yield str(error)
