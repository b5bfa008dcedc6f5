"""Shortens names for a chart without making two of them alike."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from os.path import commonprefix

_SHORTEST = 6
"""With less room than this, a piece of a name says nothing."""


def short_names(names: Iterable[str], limit: int) -> dict[str, str]:
    """Gives each name a form of at most `limit` characters, unlike that of any other.

    A long name loses its middle, unless that is where it differs. As a last resort, names are numbered.
    """
    short = _shortened(list(dict.fromkeys(names)), limit)
    taken = set(short.values())
    for form, alike in _sharing_a_form(short).items():
        tags = (f" #{number}" for number in count(1))
        free = (new for tag in tags if (new := _without_middle(form, limit - len(tag)) + tag) not in taken)
        for name in alike:
            if len(name) > limit:
                short[name] = next(free)
                taken.add(short[name])
    return short


def _shortened(names: list[str], limit: int) -> dict[str, str]:
    short = {name: _without_middle(name, limit) for name in names}
    for alike in _sharing_a_form(short).values():
        head = limit // 4
        room = limit - head - 1
        start = _word_start(commonprefix(alike), room // 4)  # noqa: RUF071  these are not paths
        if room >= _SHORTEST and start > head:
            rests = _shortened([name[start:] for name in alike], room)
            short |= {name: f"{name[:head]}…{rests[name[start:]]}" for name in alike}
    return short


def _without_middle(name: str, limit: int) -> str:
    if len(name) <= limit:
        return name
    head = limit // 2
    return f"{name[:head]}…{name[len(name) - (limit - head - 1) :]}"


def _word_start(text: str, reach: int) -> int:
    """Finds where the last word of a text starts, looking back no further than `reach`."""
    last_word = re.split(r"[\W_]", text)[-1]
    return len(text) - min(len(last_word), reach)


def _sharing_a_form(short: dict[str, str]) -> dict[str, list[str]]:
    by_form = defaultdict(list)
    for name, form in short.items():
        by_form[form].append(name)
    return {form: names for form, names in by_form.items() if len(names) > 1}
