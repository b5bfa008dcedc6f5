"""The format that a prompt asks for, whether a reply followed it, and the marker that a reply seems to use."""

from collections.abc import Collection

from rasero.core.records import Reply
from rasero.grading.finding import RULES, final_answer, has_label, readable_text
from rasero.grading.finding.scan import Scan
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered

_REQUESTS = [
    # What a prompt says, and the rules that find an answer given in that way.
    (lazy(r"\\boxed"), ("box",)),
    (lazy(r"(?i)(?:[\"'“«`]|: )(?:\w++, )?(?:the final answer is|la respuesta final es)"), ("final_statement",)),
    (lazy(r"(?i)(?:[\"'“«`]|: )(?:\w++, )?(?:the answer is|la respuesta es)"), ("closing_statement",)),
    (lazy(r"(?i)<(?:answer|respuesta)>"), ("answer_tag",)),
    (lazy(r'(?i)"(?:answer|respuesta)" ?:'), ("json_field",)),
    (lazy(r"(?i)[\"'“«`]####|#### ?[<\[{]|(?:after|with|tras|con|de) ####"), ("hash_line",)),
    (lazy(r"(?i)[\"'“«`](?:answer|respuesta):|\b(?:answer|respuesta): ?[<\[$]\w"), ("answer_line",)),
]
_RULES = {rule.name: rule for rule in RULES}
_LAST_SENTENCE = lazy(r"(?<=[.!?])\s++")
_LABELLED_VALUE = lazy(r"[\s*_`]*+(?P<marker>[^\d:=>→]{0,40}+[:=>→]++)[\s*_]*+\S")
_WORDS_AND_VALUE = lazy(r"[\s*_`]*+(?P<marker>\D{2,40}?)\s[*_$(\-]*+(?:\d|[A-J]\b[).*]*+$)")


def rules_asked(prompt: str, marker: str | None) -> tuple[str, ...]:
    """Names the rules that find an answer given as a prompt asks. Gives none if its words don't show a format."""
    if marker:
        return ("marker",)
    if has_label(prompt):
        return ("final_line",)
    return tuple(rule for request, rules in _REQUESTS if request.search(prompt) for rule in rules)


def is_found_by(rules: Collection[str], reply: Reply, marker: str | None) -> bool:
    r"""Says whether one of these rules finds the answer that decides, as `box` does in `Answer: \boxed{5}`."""
    try:
        scan = Scan(readable_text(reply), marker)
        latest = (next(rule.find(scan), None) for rule in RULES if rule.name in rules)
        return any(found and _agree(found.text, final_answer(reply, marker).text) for found in latest)
    except Unanswered:
        return False


def outrank(rules: Collection[str], other: str) -> bool:
    """Says whether a match of any of these rules would decide before a match of the other."""
    return all(_RULES[name].tier < _RULES[other].tier and not _RULES[name].needs_whole_reply for name in rules)


def apparent_marker(reply: Reply) -> str | None:
    """Gives what stands before the value that ends a reply, if it would be found as a marker."""
    try:
        last_line = readable_text(reply).rstrip().rpartition("\n")[2]
        ending = _LAST_SENTENCE.split(last_line[-200:])[-1]
        shape = _LABELLED_VALUE.match(ending) or _WORDS_AND_VALUE.match(ending)
        marker = shape["marker"].strip() if shape else None
        return marker if marker and final_answer(reply, marker).rule == "marker" else None
    except Unanswered:
        return None


def _agree(one: str, other: str) -> bool:
    """One holds the other, and not as part of a longer word or number."""
    shorter, longer = sorted((one, other), key=len)
    before, held, after = longer.partition(shorter) if shorter else ("", "", "")
    return bool(held) and not before[-1:].isalnum() and not after[:1].isalnum()
