"""What a package needs to add a family or a protocol. docs/extending.md shows how."""

from rasero.analysis.results import Results
from rasero.core.draws import Draws
from rasero.core.records import Item, Reply, Result, Verdict
from rasero.core.words import Voice, Words
from rasero.document import Bullets, Cell, Section, Table, replies_link
from rasero.extension.graded import Graded
from rasero.extension.protocol import Protocol
from rasero.files.settings import Settings
from rasero.grading.grader import FINAL_LINE
from rasero.protocols.urban.question import Question
from rasero.protocols.urban.theory import QuestionFamily

__all__ = [
    "FINAL_LINE", "Bullets", "Cell", "Draws", "Graded", "Item", "Protocol", "Question", "QuestionFamily", "Reply",
    "Result", "Results", "Section", "Settings", "Table", "Verdict", "Voice", "Words", "replies_link",
]  # fmt: skip
