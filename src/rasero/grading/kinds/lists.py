"""Judge an ordered list."""

import re
from collections.abc import Sequence
from typing import ClassVar

from rasero.core.errors import BadInput, clip
from rasero.core.records import Verdict
from rasero.core.words import Language, Words
from rasero.grading.finding import Found
from rasero.grading.keys import GradedKey, KindName, truth_text
from rasero.grading.kinds.base import KeyKind
from rasero.grading.kinds.elements import is_value, same_element
from rasero.grading.kinds.spelling import LAYOUT, applied, undressed
from rasero.grading.kinds.splitting import cuttings, key_elements, unbracketed
from rasero.grading.kinds.texts import committed, within_reach, without_comment
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered

_LEAD = lazy(
    r"(?![^:,;]*\b(?:not?|never|nunca|wrong|incorrect[oa]?|reversed?|invers[oa])\b)"
    r"(?:(?:the|el|la|los|las) [^\W\d]++(?: [^\W\d]++){0,5}? (?:is|are|es|son):?|[^\W\d]{3,}+(?: [^\W\d]++){0,5}:"
    r"|[a-z] (?:∈|\\in)) ",
    re.IGNORECASE,
)
_GOES_ON = lazy(
    r"\((?:and|y|e|plus|also|más|también) "
    r"|\([^()]*\b(?:reversed?|invers[oa]|revés)\b|\b(?:more|others|so on|más|otros)$"
)
"""A comment or an ending that adds elements, or changes their order."""
_MOST_WORDS = 3
"""Between commas, in a key that is taken for a list. More make it a sentence."""


class List(KeyKind):
    name: ClassVar[KindName] = "list"
    brackets: ClassVar[tuple[str, ...]] = ("[", "(", "{", "\\{")
    """Those that may hold the elements."""

    def fits(self, key: GradedKey, language: Language) -> bool:
        truth = key["truth"]
        if not isinstance(truth, str):
            return True
        elements = key_elements(applied(LAYOUT, truth), language)
        if len(elements) < 2 or not all(elements):
            return False
        is_enumeration = len(elements) > 2 and all(len(element.split()) <= _MOST_WORDS for element in elements)
        return ";" in truth or is_enumeration or all(is_value(element, language) for element in elements)

    def checked(self, key: GradedKey, language: Language) -> GradedKey:
        if not all(self.elements(key, language)):
            raise BadInput(
                f"the {self.name} {clip(truth_text(key))!r} has an empty element. "
                "Remove the spare separator, or make its kind text."
            )
        return key

    def elements(self, key: GradedKey, language: Language) -> list[str]:
        """Gives the elements of the key."""
        if isinstance(key["truth"], list):
            return [element.strip() for element in key["truth"]]
        return key_elements(unbracketed(applied(LAYOUT, truth_text(key)), self.brackets), language)

    def judge(self, found: Found, key: GradedKey, language: Language) -> Verdict:
        truth = self.spelt_out(self.elements(key, language))
        text = undressed(within_reach(found.text, truth_text(key)))
        if _GOES_ON.search(text.rstrip(" .")) and not _GOES_ON.search(truth_text(key)):
            raise Unanswered("hedged")
        ways = self._ways_to_read(text, language)
        complete = [given for given in ways if len(given) == len(truth)]
        faults: list[Words] = []
        for given in complete:
            fault = self.fault(given, truth, key["tolerance"], language)
            if fault is None:
                note = Words(f"all {len(truth)} elements match", f"coinciden los {len(truth)} elementos")
                return Verdict("correct", note, _shown(given))
            faults.append(fault)
        committed(text, " ".join(truth))
        if complete:
            return Verdict("incorrect", faults[0], _shown(complete[0]))
        if found.bare:
            raise Unanswered("no_final_line")
        count = len(ways[0])
        note = Words(f"{count} elements, not {len(truth)}", f"{count} elementos, no {len(truth)}")
        return Verdict("incorrect", note, _shown(ways[0]))

    def spelt_out(self, elements: list[str]) -> list[str]:
        """Gives the elements with any that stands for several written as those."""
        return elements

    def fault(self, given: Sequence[str], truth: Sequence[str], tolerance: str, language: Language) -> Words | None:
        """Says what is wrong with as many elements as the key has, if anything is."""
        for place, (mine, true) in enumerate(zip(given, truth, strict=True), start=1):
            if not same_element(mine, true, tolerance, language):
                fault = f"{place}: «{clip(mine)}» ≠ «{clip(true)}»"
                return Words(f"element {fault}", f"elemento {fault}")
        return None

    def _ways_to_read(self, text: str, language: Language) -> list[list[str]]:
        """Cuts the line as it stands, and without its opening words, its comment and its brackets."""
        line = text if text.endswith("..") else text.removesuffix(".").rstrip()
        core = line[lead.end() :] if (lead := _LEAD.match(line)) else line
        if without_comment(core) != core and _is_plain_comment(core):
            core = without_comment(core)
        if core.count('"') == 2 and core[0] == core[-1] == '"':
            core = core[1:-1]
        lines = dict.fromkeys([unbracketed(core, self.brackets), line])
        ways = dict.fromkeys(tuple(way) for line in lines for way in cuttings(line, language))
        return [self.spelt_out(list(way)) for way in ways]


def _is_plain_comment(line: str) -> bool:
    try:
        committed(line[len(without_comment(line)) :], "")
    except Unanswered:
        return False
    return True


def _shown(elements: Sequence[str]) -> str:
    separator = "; " if any("," in element for element in elements) else ", "
    return clip(separator.join(elements), 2000)
