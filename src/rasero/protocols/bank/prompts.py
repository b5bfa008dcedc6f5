"""Make a row's prompt, with a template or without."""

import re
from collections.abc import Callable, Sequence

from rasero.core.errors import BadInput, suggestion
from rasero.core.words import Language
from rasero.grading.finding import has_label
from rasero.grading.grader import FINAL_LINE
from rasero.protocols.bank.choices import are_shown_in, lettered

_PIECES = re.compile(
    r"""
      (?:\\(?![nt]\{)[A-Za-z]++|\^)(?:\{[^{}]*+\})++    # LaTeX's own braces: \boxed{answer}, \frac{a}{b}, x^{n}
    | \{(?P<name>\w[\w .-]*+)\}
    """,
    re.VERBOSE,
)


def plain_prompt(question: str, choices: Sequence[str], language: Language) -> str:
    """Gives the question, its options, and the instruction unless the question has one."""
    parts = [question]
    if choices and not are_shown_in(question, choices):
        parts.append(lettered(choices))
    if not has_label(question):
        parts.append(FINAL_LINE.say(language))
    return "\n\n".join(parts)


def fields_of(template: str, is_field: Callable[[str], bool], known: Sequence[str]) -> list[str]:
    """Lists the names that a template fills in. An unknown word in braces is an error, but `{x}` or `{7}` is text."""
    fields = []
    for name in (match["name"] for match in _PIECES.finditer(template) if match["name"]):
        if is_field(name):
            fields.append(name)
        elif re.search(r"[^\W\d]{2}", name):
            raise BadInput(
                f"the template has {{{name}}}, which is no column. {suggestion(name, known)} "
                f"To send it as text, write {{ {name} }}."
            )
    return fields


def filled(template: str, values: dict[str, str]) -> str:
    """Fills the template in one pass, so that braces in a cell stay text."""
    return _PIECES.sub(lambda match: values.get(match["name"], match[0]), template)
