"""Regular expressions that are compiled on first use. A study needs few of them, and all take 0.1 s to compile."""

import re
from typing import cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)  # so that later uses go straight to the compiled pattern
        return found


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Stands in for `re.compile`. Call the result's own methods: functions such as `re.sub` do not take it."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
