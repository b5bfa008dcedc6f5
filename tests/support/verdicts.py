"""One answer line against one key, read as a bank reads it."""

from rasero.core.records import Reply
from rasero.grading.grader import checked_key, grade


def verdict_on(line, truth, tolerance="exact", language="en", **more):
    key = checked_key(truth, tolerance, language=language, **more)
    return grade(key, Reply("ok", f"Some working.\nFinal answer: {line}"), language)


def passes(line, truth, tolerance="exact", language="en", **more):
    return verdict_on(line, truth, tolerance, language, **more).outcome == "correct"
