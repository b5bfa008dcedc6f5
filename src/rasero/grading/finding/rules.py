"""The rules that find an answer. The first tier that has a match decides, and within it the last match."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rasero.core.words import Words, same
from rasero.grading.finding import boxes, fields, labels, statements
from rasero.grading.finding.scan import Found, Scan


class Rule(NamedTuple):
    """One way in which a reply gives its answer."""

    name: str
    tier: int
    find: Callable[[Scan], Iterator[Found]]
    """Gives its matches, from the last one back."""
    title: Words
    example: Words
    """A reply whose answer this rule finds to be 18, in a study whose marker is `A:`."""
    needs_whole_reply: bool = False
    """It finds nothing in a reply that was cut off, which may have been about to go on."""
    needs_the_word: bool = False
    """It finds nothing in a reply that says neither "answer" nor "respuesta"."""


RULES = (
    Rule("marker", 1, labels.marked, Words("The study's marker", "La marca del estudio"), same("A: 18")),
    Rule(
        "final_line",
        1,
        labels.final_labels,
        Words("The final line", "La línea final"),
        Words("Final answer: 18", "Respuesta final: 18"),
        needs_the_word=True,
    ),
    Rule(
        "final_statement",
        1,
        statements.final_statements,
        Words("“The final answer is”", "«La respuesta final es»"),
        Words("So the final answer is 18", "Así que la respuesta final es 18"),
        needs_the_word=True,
    ),
    Rule(
        "final_heading",
        1,
        labels.final_headings,
        Words("A “Final answer” heading", "Un título «Respuesta final»"),
        Words("## Final answer\n18", "## Respuesta final\n18"),
        needs_the_word=True,
    ),
    Rule("box", 2, boxes.boxes, Words("A box", "Un recuadro"), same(r"$\boxed{18}$")),
    Rule(
        "answer_line",
        2,
        labels.answer_lines,
        Words("An “Answer:” line", "Una línea «Respuesta:»"),
        Words("Answer: 18", "Respuesta: 18"),
        needs_the_word=True,
    ),
    Rule("hash_line", 2, labels.hash_lines, Words("A “####” line", "Una línea «####»"), same("#### 18")),
    Rule(
        "answer_tag",
        2,
        fields.tagged,
        Words("Answer tags", "Etiquetas de respuesta"),
        Words("<answer>18</answer>", "<respuesta>18</respuesta>"),
        needs_the_word=True,
    ),
    Rule(
        "json_field",
        2,
        fields.json_answers,
        Words("A JSON field", "Un campo JSON"),
        Words('{"answer": 18}', '{"respuesta": 18}'),
        needs_the_word=True,
    ),
    Rule(
        "closing_statement",
        3,
        statements.closing_statements,
        Words("A closing statement", "Una frase de cierre"),
        Words("So the answer is 18", "Por tanto, la respuesta es 18"),
        needs_whole_reply=True,
    ),
    Rule("bare_value", 4, labels.only_line, Words("A value alone", "Un valor solo"), same("18")),
)
