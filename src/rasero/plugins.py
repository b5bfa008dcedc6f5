"""What a package needs to add a family or a protocol. docs/extending.md shows how."""

from rasero.analysis.accuracy import Contrast
from rasero.analysis.accuracy_types import AccuracyAnalysis, ScoredFigures
from rasero.analysis.coding_types import CodingFigures
from rasero.analysis.figure_types import Figures, SubjectFigures
from rasero.analysis.results import Results
from rasero.analysis.retractions import Withdrawn
from rasero.coding.codebook import Codebook
from rasero.coding.guessing import GuessedTag
from rasero.coding.settling import Coding
from rasero.core.draws import Draws
from rasero.core.errors import BadInput
from rasero.core.facts import ErratumRecord, SittingFacts, StudyFacts
from rasero.core.records import (
    CustomOutcome,
    Erratum,
    Item,
    Json,
    Outcome,
    Reply,
    Result,
    Sitting,
    Slot,
    Status,
    Verdict,
)
from rasero.core.turns import Episode
from rasero.core.words import Language, Translated, Voice, Words
from rasero.document import Block, Bullets, Cell, Chart, Quote, Section, Table, replies_link
from rasero.extension.family import Family, Sizes
from rasero.extension.proofs.errors import ErrorWords
from rasero.extension.protocol import Protocol, SubjectNote
from rasero.extension.roles.view import Mark
from rasero.extension.scored import Scored
from rasero.files.rows import Row
from rasero.files.settings import Settings
from rasero.grading.finding import final_text
from rasero.grading.grader import FINAL_LINE
from rasero.grading.keys import GradedKey
from rasero.grading.reasons import Unanswered
from rasero.protocols.certified.answers import Answer, ProofError
from rasero.protocols.certified.problem import CertifiedProblem
from rasero.protocols.question_types import QuestionProtocol as Graded
from rasero.protocols.urban.question import Question
from rasero.protocols.urban.theory import QuestionFamily
from rasero.study.config import Study, Subject

__all__ = [
    "FINAL_LINE", "AccuracyAnalysis", "Answer", "BadInput", "Block", "Bullets", "Cell", "CertifiedProblem", "Chart",
    "Codebook", "Coding", "CodingFigures", "Contrast", "CustomOutcome", "Draws", "Episode", "Erratum", "ErratumRecord",
    "ErrorWords", "Family", "Figures", "Graded", "GradedKey", "GuessedTag", "Item", "Json", "Language", "Mark",
    "Outcome", "ProofError", "Protocol", "Question", "QuestionFamily", "Quote", "Reply", "Result", "Results", "Row",
    "Scored", "ScoredFigures", "Section", "Settings", "Sitting", "SittingFacts", "Sizes", "Slot", "Status", "Study",
    "StudyFacts", "Subject", "SubjectFigures", "SubjectNote", "Table", "Translated", "Unanswered", "Verdict", "Voice",
    "Withdrawn", "Words", "final_text", "replies_link",
]  # fmt: skip
