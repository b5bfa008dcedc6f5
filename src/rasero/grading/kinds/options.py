"""Which options of a multiple-choice question an answer names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rasero.core.words import Language, folded
from rasero.grading.kinds.elements import same_element
from rasero.grading.kinds.letters import LEAD, LETTERS, Letter, closing_letter, letter_at, next_letter, require_no_other
from rasero.grading.kinds.spelling import legible, same_text, undressed
from rasero.grading.kinds.splitting import unbracketed
from rasero.grading.patterns import lazy
from rasero.grading.reasons import Unanswered

_PAUSE = lazy(r"[,;.:](?= |$)| (?=[(\[-]|(?:and|or|y|o|u|because|since|porque|ya que|pues|which|is|es) )|$")
_MOST_PAUSES = 40
_LONGEST_VALUE = 300
_SHORT_VALUE = lazy(r"(?!because|since|porque|ya que|pues)\S+?(?: \S+?){0,5}?(?=\.?$|\. |,? (?:because|porque) )")
"""A few words that end a sentence. More are an explanation, whose numbers name nothing."""
_NO_OPTION = lazy(r"\b(?:not (?:among|an option|one of|listed|in the)|no (?:está|aparece|figura))\b")
"""A value that the reply itself says is no option does not choose one."""
_RUN = lazy(r"\(?([A-Z]{2,26})\)?\.?")
_COMMAS = lazy(r"(?:[,;] ?(?:and |y )?| (?:and|y|e) )")


class Options(NamedTuple):
    """The options of one question. With no texts, any letter may be one."""

    texts: Sequence[str]
    language: Language
    several: bool
    """Whether the question takes more than one."""

    @property
    def letters(self) -> str:
        return LETTERS[: len(self.texts) or None]

    def named_in(self, answer: str) -> set[str]:
        """Gives the letters that an answer names. Raises Unanswered if it names none, or hedges."""
        as_written = undressed(answer)
        whole = legible(as_written)
        text = whole[lead.end() :] if (lead := LEAD.match(whole)) else whole
        if self.several:
            text = unbracketed(text, ("[", "{", "("))
        first = letter_at(text, self.letters)
        if first and not text[first.end :].strip(" ."):
            return self._letter_alone(first, text)
        if self.several and (run := _RUN.fullmatch(text)) and self._is_run(run[1]):
            return set(run[1])
        if worded := self.worded(whole) or self.worded(text) or self.worded(answer):
            return _only(worded)
        if first and (lettered := self._from_letter(first, text)):
            return lettered
        return self._from_closing_letter(text) or self._from_texts(text) or _only(self.valued(as_written))

    def worded(self, text: str) -> set[str]:
        """Gives the options that have this text. Case decides between `Aa` and `AA`."""
        alike = {letter: option for letter, option in self._lettered() if same_text(text, option)}
        exact = {letter for letter, option in alike.items() if legible(option).rstrip(".") == text.rstrip(".")}
        return exact or set(alike)

    def valued(self, text: str) -> set[str]:
        """Gives the options for which this answer would pass, if each were the key."""
        if not text or len(text) > _LONGEST_VALUE or _NO_OPTION.search(text):
            return set()
        return {letter for letter, option in self._lettered() if same_element(text, option, "exact", self.language)}

    def _lettered(self) -> list[tuple[str, str]]:
        return list(zip(LETTERS, self.texts, strict=False))

    def _is_run(self, run: str) -> bool:
        return len(set(run)) == len(run) and set(run) <= set(self.letters)

    def _letter_alone(self, letter: Letter, text: str) -> set[str]:
        """The letter decides, unless it is in lower case and is the very text of another option."""
        bare = text.rstrip(" .")
        if bare.islower() and any(legible(option) == bare != other.lower() for other, option in self._lettered()):
            raise Unanswered("hedged")
        return {letter.name}

    def _opening_option(self, text: str) -> tuple[set[str], int]:
        """Gives the options whose text is the longest opening of this one, and where that ends."""
        reach = 2 * max(map(len, self.texts), default=-20) + 40
        pauses = [pause.start() for pause in _PAUSE.finditer(text) if 0 < pause.start() <= reach]
        for end in reversed(pauses[:_MOST_PAUSES] + pauses[_MOST_PAUSES:][-1:]):
            opening = text[:end]
            in_brackets = opening[1:-1] if opening[0] + opening[-1] == "()" else None
            if worded := self.worded(opening) or (in_brackets and self.worded(in_brackets)):
                return worded, end
        return set(), 0

    def _from_letter(self, first: Letter, text: str) -> set[str]:
        """Reads letters, each with or without its text, and a remark. Gives none if the first is only a word."""
        worded, end = self._opening_option(text)
        if worded and end > first.end + 1 and not text.startswith("("):  # "E. coli, because…"
            return set()
        named: set[str] = set()
        letter, rest = first, text
        while len(named) < len(self.letters):
            rest = rest[letter.end :]
            after_text = self._after_own_text(letter, rest)
            if after_text is None and not letter.is_clear:
                return set()
            named.add(letter.name)
            rest = rest if after_text is None else after_text
            following = next_letter(rest, self.letters, skip_text=self.several and not self.texts)
            if following is None or following.name in named:
                break
            letter = following
        require_no_other(rest, named, self.letters, lower_case=first.is_lower_case)
        return named

    def _after_own_text(self, letter: Letter, rest: str) -> str | None:
        """Gives what follows the option's text, if that comes next. Raises Unanswered if another's does."""
        if not self.texts or not rest.strip(" ."):
            return None
        text = rest.lstrip(" .:,=→")
        worded, end = self._opening_option(text)
        if letter.name not in worded and text.startswith("- "):  # a dash, unless it is the sign of an option
            after_dash, after_end = self._opening_option(text[2:])
            if letter.name in after_dash or not worded:
                text, worded, end = text[2:], after_dash, after_end
        if letter.name in worded:
            joint = _COMMAS.match(text, end)
            adds_a_text = joint and self.worded(text[joint.end() :]) - worded  # "B) Quito and Lima"
            if adds_a_text and not next_letter(text[end:], self.letters):
                raise Unanswered("hedged")
            return text[end:]
        if not letter.is_clear or next_letter(rest, self.letters):
            return None
        # "(B). Water is…" only opens a sentence with the word of another option.
        if not worded or re.match(r" (?:is|es|and|y) ", text[end:]):
            short = _SHORT_VALUE.match(text)
            worded = self.valued(short[0]) if short else set()
        if worded and letter.name not in worded:
            raise Unanswered("hedged")
        return None

    def _from_closing_letter(self, text: str) -> set[str]:
        """Reads `Nitrogen (C)` and `42, which is option C`."""
        closing = closing_letter(text, self.letters)
        if closing is None:
            return set()
        named = self.worded(closing.before) or self.valued(closing.before)
        if named and closing.name not in named:
            raise Unanswered("hedged")
        return {closing.name} if named or (closing.is_plain and (closing.is_called_option or not self.texts)) else set()

    def _from_texts(self, text: str) -> set[str]:
        """Reads `Oxygen and Helium`, and an option's text in brackets or before its reason."""
        worded, end = self._opening_option(text)
        reason = folded(text[end:])
        if worded and re.fullmatch(r"\.?|,? (?:because|since|porque|ya que|pues) .*", reason):
            require_no_other(text[end:], worded, self.letters, lower_case=False)
            return _only(worded)
        parts = _COMMAS.split(text)
        if not 1 < len(parts) <= len(self.texts):
            return set()
        each = [self.worded(part) for part in parts]
        return set().union(*each) if all(len(letters) == 1 for letters in each) else set()


def _only(letters: set[str]) -> set[str]:
    if len(letters) != 1:
        raise Unanswered("hedged" if letters else "not_a_value")
    return letters
